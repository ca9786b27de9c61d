/* Who travels together, how they leave and how they arrive: the commands `export` and `import`. */
#include "transfer.h"

#include <stdlib.h>
#include <support/base64.h>
#include <wildkin/server/snapshot.h>

typedef struct export_request {
    wk_entity who;
    bool with_flock;
} export_request;

static const wk_field export_fields[] = {
    WK_ENTITY(export_request, who, "who", .required = true, .help = "An NPC, or a flock's id."),
    WK_BOOL(export_request, with_flock, "flock", .keyword = true, .help = "Its flock goes too."),
};

static const wk_field arrival_fields[] = {
    WK_NAME(wk_life_event, role, "role", .help = "Its role."),
    WK_VECTOR(wk_life_event, position, "position", .help = "Where it stands."),
};

static wk_status require_traveller(transfer_plugin *self, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(self->npcs, entity);
    unsigned long long number = wk_entity_number(entity);
    if (!creature) {
        return wk_fail(self->plugin, "entity %llu is neither an NPC nor a flock", number);
    }
    if (!creature->role) {
        return wk_fail(self->plugin, "%s is a player, and only NPCs move between worlds",
                       wk_spelling(self->plugin, creature->name));
    }
    if (!creature->alive) {
        return wk_fail(self->plugin, "NPC %llu is dead", number);
    }
    if (!wk_role_of(self->npcs, entity)) {
        return wk_fail(self->plugin, "NPC %llu is parked, since its role cannot be built", number);
    }
    return WK_OK;
}

wk_status gather_party(transfer_plugin *self, wk_entity who, bool with_flock, wk_list *party)
{
    const wk_component *creatures = self->npcs->creatures;
    const wk_creature *named = wk_creature_of(self->npcs, who);
    wk_entity group = named ? named->group : who;
    for (uint32_t row = 0; group && (with_flock || !named) && row < creatures->count; row++) {
        if (((const wk_creature *)wk_row(creatures, row))->group == group) {
            append_entity(self->plugin, party, creatures->entities[row]);
        }
    }
    if (party->count == 0) {
        append_entity(self->plugin, party, who);
        return require_traveller(self, who);
    }
    append_entity(self->plugin, party, group);
    sort_entities(party);
    for (uint32_t i = 0; i < party->count; i++) {
        wk_entity member = WK_ITEMS(wk_entity, *party)[i];
        if (member != group && require_traveller(self, member) != WK_OK) {
            return WK_FAILED;
        }
    }
    return WK_OK;
}

/* A flock that has lost all its members dissolves by itself. */
void depart(transfer_plugin *self, const wk_list *party, wk_list *text)
{
    wk_list bytes = {0};
    wk_parcel_pack(self->plugin, party, wk_sky_of(self->world)->game_seconds, &bytes);
    buffer letters = {0};
    append_base64(&letters, bytes.items, bytes.count);
    uint32_t start = text->count;
    wk_list_resize(self->plugin, text, 1, start + (uint32_t)letters.length + 1);
    memcpy(WK_ITEMS(char, *text) + start, buffer_text(&letters), letters.length);
    buffer_free(&letters);
    wk_list_free(self->plugin, &bytes);
    for (uint32_t i = 0; i < party->count; i++) {
        wk_entity member = WK_ITEMS(wk_entity, *party)[i];
        if (wk_creature_of(self->npcs, member)) {
            wk_remove_creature(self->npcs, member);
        }
    }
}

static wk_status admit(wk_plugin *plugin, const char *component, uint32_t rows)
{
    const transfer_plugin *self = plugin->instance;
    return wk_admit_component(self->npcs, component, rows, self->ignores_limit);
}

/* The terrain may differ here, so one who would be buried is stood on top of it. */
static void settle(transfer_plugin *self, wk_entity entity, wk_vec3 shift)
{
    const wk_creature *creature = wk_creature_of(self->npcs, entity);
    wk_mind *mind = wk_get(self->npcs->minds, entity);
    wk_box box = wk_box_of(wk_body_of(self->world, entity));
    box.feet = wk_add(box.feet, shift);
    box.feet = wk_vec(wk_clamp(box.feet.x, -WK_WORLD_REACH, WK_WORLD_REACH),
                      wk_clamp(box.feet.y, WK_LOWEST_Y, WK_HIGHEST_Y),
                      wk_clamp(box.feet.z, -WK_WORLD_REACH, WK_WORLD_REACH));
    if (wk_box_traits(self->world, &box) & WK_BLOCK_SOLID) {
        double ground = wk_ground_height(self->world, wk_floor(box.feet.x), wk_floor(box.feet.z));
        box.feet.y = wk_clamp(ground, box.feet.y, WK_HIGHEST_Y);
    }
    mind->leash = wk_add(mind->leash, shift);
    /* Its role may have another MaxHealth here, and this fits its health to that. */
    wk_set_scales(self->npcs, entity, creature->scales);
    wk_life_event event = {.role = creature->role, .position = box.feet};
    wk_emit(self->plugin, self->events.arrived, entity, &event, sizeof event);
    wk_teleport(self->npcs, entity, box.feet);
}

static bool is_whole_npc(transfer_plugin *self, wk_entity entity)
{
    wk_npc npc;
    return wk_open_npc(self->npcs, entity, &npc) && npc.body->kind == WK_BODY_NPC;
}

/* `export` makes no other kind of parcel than whole NPCs and, having no body, their flock. */
static wk_status pick_npcs(transfer_plugin *self, const wk_list *party, wk_list *npcs)
{
    bool sound = true;
    for (uint32_t i = 0; i < party->count; i++) {
        wk_entity entity = WK_ITEMS(wk_entity, *party)[i];
        if (is_whole_npc(self, entity)) {
            append_entity(self->plugin, npcs, entity);
        } else {
            sound &= !wk_creature_of(self->npcs, entity) && !wk_body_of(self->world, entity) &&
                     !wk_get(self->npcs->minds, entity);
        }
        sound &= !wk_player_of(self->world, entity);
    }
    if (sound && npcs->count > 0) {
        return WK_OK;
    }
    for (uint32_t i = 0; i < party->count; i++) {
        wk_destroy_entity(self->plugin, WK_ITEMS(wk_entity, *party)[i]);
    }
    return wk_fail(self->plugin, "the parcel holds something other than whole NPCs");
}

static wk_status unpack(transfer_plugin *self, const char *text, wk_list *npcs)
{
    wk_plugin *plugin = self->plugin;
    buffer bytes = {0};
    wk_list party = {0};
    wk_status status =
        decode_base64(text, &bytes)
            ? wk_parcel_unpack(plugin,
                               &(wk_parcel){.bytes = buffer_text(&bytes),
                                            .byte_count = bytes.length,
                                            .admit = admit,
                                            .date = wk_sky_of(self->world)->game_seconds},
                               &party)
            : wk_fail(plugin, "the parcel is damaged: it is not base64");
    status = status == WK_OK ? pick_npcs(self, &party, npcs) : status;
    buffer_free(&bytes);
    wk_list_free(plugin, &party);
    return status;
}

wk_status arrive(transfer_plugin *self, const char *text, const wk_vec3 *place, wk_list *npcs)
{
    if ((place && require_in_world(self->plugin, *place) != WK_OK) ||
        unpack(self, text, npcs) != WK_OK) {
        return WK_FAILED;
    }
    const wk_entity *ids = npcs->items;
    wk_vec3 origin = wk_body_of(self->world, ids[0])->position;
    wk_vec3 shift = wk_sub(place ? *place : origin, origin);
    for (uint32_t i = 0; i < npcs->count; i++) {
        settle(self, ids[i], shift);
    }
    return WK_OK;
}

/* Base64 has no spaces, so any space means that a place comes first. */
static bool read_place(const char **rest, wk_vec3 *place)
{
    double *axes[] = {&place->x, &place->y, &place->z};
    for (size_t i = 0; i < WK_COUNT(axes); i++) {
        char *end;
        *axes[i] = strtod(*rest, &end);
        if (end == *rest || *end != ' ') {
            return false;
        }
        *rest = end + strspn(end, " ");
    }
    return true;
}

wk_entity arrive_as_written(transfer_plugin *self, const char *rest, wk_reply *reply)
{
    wk_vec3 place;
    bool placed = strchr(rest, ' ') != NULL;
    if (!*rest || (placed && !read_place(&rest, &place))) {
        wk_fail(self->plugin, "expected [X Y Z] PARCEL, with a parcel as `export` gives it");
        return 0;
    }
    wk_list npcs = {0};
    wk_entity first = 0;
    if (arrive(self, rest, placed ? &place : NULL, &npcs) == WK_OK) {
        first = WK_ITEMS(wk_entity, npcs)[0];
        wk_put_list(reply, "ids");
        for (uint32_t i = 0; i < npcs.count; i++) {
            wk_put_entity(reply, NULL, WK_ITEMS(wk_entity, npcs)[i]);
        }
        wk_put_end(reply);
    }
    wk_list_free(self->plugin, &npcs);
    return first;
}

static wk_status run_export(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const export_request *request = arguments;
    wk_list party = {0};
    wk_list text = {0};
    wk_status status = gather_party(plugin->instance, request->who, request->with_flock, &party);
    if (status == WK_OK) {
        depart(plugin->instance, &party, &text);
        wk_put_string(reply, "parcel", text.items);
    }
    wk_list_free(plugin, &party);
    wk_list_free(plugin, &text);
    return status;
}

static wk_status run_import(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    return arrive_as_written(plugin->instance, arguments, reply) ? WK_OK : WK_FAILED;
}

void add_parties(wk_plugin *plugin)
{
    transfer_plugin *self = plugin->instance;

    self->events.arrived = WK_ADD_EVENT(plugin, .name = WK_EVENT_ARRIVED,
                                        .help = "An NPC has come from another world.",
                                        .config = WK_LAYOUT(wk_life_event, arrival_fields));
    WK_ADD_COMMAND(plugin, .name = "export", .run = run_export,
                   .config = WK_LAYOUT(export_request, export_fields),
                   .help = "Takes an NPC or a flock out of the world, and gives it as a parcel.");
    WK_ADD_COMMAND(plugin, .name = "import", .run = run_import, .raw = true, .local = true,
                   .help = "[X Y Z] PARCEL: brings in the NPCs that `export` gave.");
}
