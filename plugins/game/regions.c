/* The calls of game/regions.h.
 *
 * A region's bytes are pieces laid end to end, one for each role, so that a broken role holds back
 * only its own NPCs and their flocks. A piece is a piece_header and a parcel. */
#include "game.h"

#include <stdlib.h>
#include <wildkin/server/snapshot.h>

static const char piece_mark[4] = {'W', 'K', 'R', '1'};

typedef struct piece_header {
    char mark[sizeof piece_mark];
    uint32_t parcel_size;
} piece_header;

/* A living NPC, and the one whose place decides its region. */
typedef struct resident {
    wk_entity id;
    wk_entity flock; /* zero unless the whole of it can be packed */
    wk_name eldest_role;
    wk_cell cell;
} resident;

static bool can_sleep(const game *self, wk_entity id)
{
    return is_own_npc(self, id) && wk_creature_of(self->npcs, id)->alive;
}

/* Maps each flock to its oldest member, or to itself if a player, a body or a corpse is in it. */
static void find_eldest(const game *self, wk_map *eldest)
{
    const wk_component *creatures = self->npcs->creatures;
    for (uint32_t row = 0; row < creatures->count; row++) {
        wk_entity flock = ((const wk_creature *)wk_row(creatures, row))->group;
        wk_entity id = creatures->entities[row];
        wk_entity known = flock ? (uintptr_t)wk_map_get(self->plugin, eldest, flock) : 0;
        if (flock && !can_sleep(self, id)) {
            wk_map_set(self->plugin, eldest, flock, (void *)(uintptr_t)flock);
        } else if (flock && known != flock && (!known || id < known)) {
            wk_map_set(self->plugin, eldest, flock, (void *)(uintptr_t)id);
        }
    }
}

static int compare_ids(const void *first, const void *second)
{
    wk_entity a = *(const wk_entity *)first;
    wk_entity b = *(const wk_entity *)second;
    return (a > b) - (a < b);
}

static int compare_cells(const void *first, const void *second)
{
    const wk_cell *a = first;
    const wk_cell *b = second;
    if (a->x != b->x) {
        return a->x < b->x ? -1 : 1;
    }
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->y > b->y) - (a->y < b->y);
}

static void sort(wk_list *list, size_t size, int (*compare)(const void *, const void *))
{
    if (list->count > 1) {
        qsort(list->items, list->count, size, compare);
    }
}

static bool is_between(int32_t value, int32_t one_end, int32_t other_end)
{
    return (value >= one_end && value <= other_end) || (value >= other_end && value <= one_end);
}

static wk_list find_residents(const game *self, wk_cell corner, wk_cell opposite)
{
    const wk_component *creatures = self->npcs->creatures;
    wk_map eldest = {0};
    wk_list residents = {0};
    find_eldest(self, &eldest);
    for (uint32_t row = 0; row < creatures->count; row++) {
        wk_entity id = creatures->entities[row];
        wk_entity flock = ((const wk_creature *)wk_row(creatures, row))->group;
        wk_entity first = flock ? (uintptr_t)wk_map_get(self->plugin, &eldest, flock) : 0;
        flock = first == flock ? 0 : flock;
        first = flock ? first : id;
        wk_cell cell = wk_cell_of(wk_body_of(self->world, first)->position);
        if (is_between(cell.x, corner.x, opposite.x) && is_between(cell.y, corner.y, opposite.y) &&
            is_between(cell.z, corner.z, opposite.z) && can_sleep(self, id)) {
            *(resident *)wk_list_push(self->plugin, &residents, sizeof(resident)) =
                (resident){id, flock, wk_creature_of(self->npcs, first)->role, cell};
        }
    }
    wk_map_free(self->plugin, &eldest);
    return residents;
}

static int32_t round_down(int32_t value, int32_t side)
{
    return (int32_t)(value - ((int64_t)(value % side) + side) % side);
}

static uint32_t occupied_regions(wk_game *service, int32_t side, wk_cell *corners,
                                 uint32_t capacity)
{
    game *self = game_of(service);
    if (side < 1) {
        wk_fail(self->plugin, "a region's side must be at least 1");
        return 0;
    }
    wk_list residents = find_residents(self, (wk_cell){INT32_MIN, INT32_MIN, INT32_MIN},
                                       (wk_cell){INT32_MAX, INT32_MAX, INT32_MAX});
    wk_list cells = {0};
    for (uint32_t i = 0; i < residents.count; i++) {
        wk_cell cell = WK_ITEMS(resident, residents)[i].cell;
        *(wk_cell *)wk_list_push(self->plugin, &cells, sizeof cell) =
            (wk_cell){round_down(cell.x, side), round_down(cell.y, side), round_down(cell.z, side)};
    }
    sort(&cells, sizeof(wk_cell), compare_cells);
    const wk_cell *all = cells.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cells.count; i++) {
        if ((i == 0 || compare_cells(&all[i - 1], &all[i]) != 0) && count++ < capacity) {
            corners[count - 1] = all[i];
        }
    }
    wk_list_free(self->plugin, &cells);
    wk_list_free(self->plugin, &residents);
    return count;
}

static void append_bytes(const game *self, wk_list *to, const void *bytes, size_t size)
{
    wk_list_resize(self->plugin, to, 1, to->count + (uint32_t)size);
    memcpy((char *)to->items + to->count - size, bytes, size);
}

static void note_key(game *self, uint64_t key)
{
    *(uint64_t *)wk_list_push(self->plugin, &self->session->region_keys, sizeof key) = key;
}

/* False if the key was in the set already. */
static bool add_to_set(const game *self, wk_map *set, uint64_t key)
{
    uint32_t count = set->count;
    wk_map_set(self->plugin, set, key, set);
    return set->count > count;
}

static void write_piece(game *self, wk_list *entities)
{
    wk_list *bytes = &self->session->region_bytes;
    wk_list parcel = {0};
    sort(entities, sizeof(wk_entity), compare_ids);
    wk_parcel_pack(self->plugin, entities, wk_sky_of(self->world)->game_seconds, &parcel);
    piece_header header = {.parcel_size = parcel.count};
    memcpy(header.mark, piece_mark, sizeof piece_mark);
    append_bytes(self, bytes, &header, sizeof header);
    append_bytes(self, bytes, parcel.items, parcel.count);
    wk_list_free(self->plugin, &parcel);
}

static void pack_role(game *self, const wk_list *residents, wk_name eldest_role)
{
    wk_plugin *plugin = self->plugin;
    wk_list entities = {0};
    wk_map flocks = {0};
    for (uint32_t i = 0; i < residents->count; i++) {
        const resident *one = &WK_ITEMS(resident, *residents)[i];
        if (one->eldest_role != eldest_role) {
            continue;
        }
        note_key(self, key_of(&self->service, one->id));
        *(wk_entity *)wk_list_push(plugin, &entities, sizeof(wk_entity)) = one->id;
        if (one->flock && add_to_set(self, &flocks, one->flock)) {
            *(wk_entity *)wk_list_push(plugin, &entities, sizeof(wk_entity)) = one->flock;
        }
    }
    write_piece(self, &entities);
    wk_map_free(plugin, &flocks);
    wk_list_free(plugin, &entities);
}

/* It lives on elsewhere. A flock that has lost its members dissolves by itself. */
static void remove_unreported(game *self, wk_entity id)
{
    self->unreported = true;
    if (wk_creature_of(self->npcs, id)) {
        wk_remove_creature(self->npcs, id);
    }
    self->unreported = false;
}

static void write_outcome(const game *self, wk_game_region *outcome, size_t size)
{
    const session *shared = self->session;
    wk_game_region region = {shared->region_bytes.items, shared->region_bytes.count,
                             shared->region_keys.items, shared->region_keys.count};
    copy_shared(outcome, size, &region, sizeof region);
}

static wk_status save_region(wk_game *service, wk_cell corner, wk_cell opposite, bool remove,
                             wk_game_region *saved, size_t size)
{
    game *self = game_of(service);
    wk_list residents = find_residents(self, corner, opposite);
    const resident *all = residents.items;
    wk_map packed = {0};
    self->session->region_bytes.count = 0;
    self->session->region_keys.count = 0;
    sort(&residents, sizeof(resident), compare_ids);
    for (uint32_t i = 0; i < residents.count; i++) {
        if (add_to_set(self, &packed, all[i].eldest_role)) {
            pack_role(self, &residents, all[i].eldest_role);
        }
    }
    for (uint32_t i = 0; remove && i < residents.count; i++) {
        remove_unreported(self, all[i].id);
    }
    wk_map_free(self->plugin, &packed);
    wk_list_free(self->plugin, &residents);
    write_outcome(self, saved, size);
    return WK_OK;
}

/* The size of the piece that the bytes begin with; zero if they begin with none. */
static size_t measure_piece(const char *bytes, size_t size)
{
    piece_header header;
    if (size < sizeof header) {
        return 0;
    }
    memcpy(&header, bytes, sizeof header);
    bool whole = memcmp(header.mark, piece_mark, sizeof piece_mark) == 0 &&
                 header.parcel_size <= size - sizeof header;
    return whole ? sizeof header + header.parcel_size : 0;
}

static wk_status admit(wk_plugin *plugin, const char *component, uint32_t rows)
{
    return wk_admit_component(((const game *)plugin->instance)->npcs, component, rows, false);
}

/* A piece holds nothing but whole NPCs with keys and, having no body, their flocks. */
static wk_status require_npcs(game *self, const wk_list *entities)
{
    bool sound = true;
    for (uint32_t i = 0; i < entities->count; i++) {
        wk_entity id = WK_ITEMS(wk_entity, *entities)[i];
        const wk_body *body = wk_body_of(self->world, id);
        sound &= !wk_player_of(self->world, id) &&
                 (body ? body->kind == WK_BODY_NPC && is_own_npc(self, id) &&
                             wk_role_of(self->npcs, id) && known_key(self, id)
                       : !wk_creature_of(self->npcs, id) && !wk_get(self->npcs->minds, id));
    }
    for (uint32_t i = 0; !sound && i < entities->count; i++) {
        wk_destroy_entity(self->plugin, WK_ITEMS(wk_entity, *entities)[i]);
    }
    return sound ? WK_OK : wk_fail(self->plugin, "the bytes hold something other than whole NPCs");
}

/* Its role may have been edited while it slept. */
static void wake(game *self, wk_entity id)
{
    wk_creature *creature = wk_creature_of(self->npcs, id);
    wk_npc npc;
    creature->parked = false;
    if (!wk_open_npc(self->npcs, id, &npc)) {
        wk_change_role(self->npcs, id, creature->role, (wk_state){0}, true);
    }
    wk_set_scales(self->npcs, id, wk_creature_of(self->npcs, id)->scales);
    wk_teleport(self->npcs, id, wk_body_of(self->world, id)->position);
    note_key(self, known_key(self, id));
}

static wk_status restore_piece(game *self, const char *piece, size_t size,
                               wk_game_accept_fn *accept, void *context)
{
    wk_parcel parcel = {.bytes = piece + sizeof(piece_header),
                        .byte_count = size - sizeof(piece_header),
                        .admit = admit,
                        .date = wk_sky_of(self->world)->game_seconds};
    wk_list entities = {0};
    bool whole = wk_parcel_unpack(self->plugin, &parcel, &entities) == WK_OK &&
                 require_npcs(self, &entities) == WK_OK;
    for (uint32_t i = 0; whole && i < entities.count; i++) {
        wk_entity id = WK_ITEMS(wk_entity, entities)[i];
        uint64_t key = known_key(self, id);
        if (!wk_body_of(self->world, id)) {
            continue;
        }
        if (find_npc(&self->service, key) == id && (!accept || accept(context, key))) {
            wake(self, id);
        } else {
            remove_unreported(self, id);
        }
    }
    wk_list_free(self->plugin, &entities);
    return whole ? WK_OK : WK_FAILED;
}

static wk_status restore_region(wk_game *service, const void *bytes, size_t byte_count,
                                wk_game_accept_fn *accept, void *context, wk_game_region *outcome,
                                size_t size)
{
    game *self = game_of(service);
    wk_list refused = {0}; /* apart, since the bytes may be the last call's outcome */
    self->session->region_keys.count = 0;
    for (size_t done = 0; done < byte_count;) {
        const char *start = (const char *)bytes + done;
        size_t framed = measure_piece(start, byte_count - done);
        size_t length = framed ? framed : byte_count - done;
        if (!framed) {
            wk_fail(self->plugin, "the region is damaged from byte %zu on", done);
        }
        if (!framed || restore_piece(self, start, length, accept, context) != WK_OK) {
            append_bytes(self, &refused, start, length);
        }
        done += length;
    }
    wk_list_free(self->plugin, &self->session->region_bytes);
    self->session->region_bytes = refused;
    write_outcome(self, outcome, size);
    return refused.count == 0 ? WK_OK : WK_FAILED;
}

void add_regions(game *self)
{
    self->service.occupied_regions = occupied_regions;
    self->service.save_region = save_region;
    self->service.restore_region = restore_region;
}
