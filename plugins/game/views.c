/* Views: which NPCs are near some points, and how each differs from what the game was last told. */
#include "game.h"

#include <stdlib.h>

/* One that is in view counts as this much nearer, so that none flickers at the edge. */
#define STICKINESS 1.1
#define ALL_BUT_LEFT (2U * WK_GAME_RESTYLED - 1 - WK_GAME_LEFT)

typedef struct sighting {
    wk_entity id;
    uint64_t key;
    uint64_t seen;    /* the last read that found it in view */
    uint64_t waiting; /* the read since which it has had news that did not fit; or zero */
    uint64_t moved_tick;
    uint32_t changes;
    bool told;
    figure shown;
    figure now;
} sighting;

typedef struct view {
    uint64_t reads;
    wk_list sightings;
    wk_map places; /* from an id to one more than its index there */
} view;

/* Orders NPCs by distance, or sightings by how long they have waited. */
typedef struct ranked {
    double rank;
    wk_entity id;
} ranked;

static int compare_ranks(const void *first, const void *second)
{
    const ranked *a = first;
    const ranked *b = second;
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

static void keep_first(wk_list *list, uint32_t most)
{
    if (list->count > most) {
        qsort(list->items, list->count, sizeof(ranked), compare_ranks);
        list->count = most;
    }
}

static sighting *find_sighting(const game *self, const view *memory, wk_entity id)
{
    uintptr_t place = (uintptr_t)wk_map_get(self->plugin, &memory->places, id);
    return place ? &WK_ITEMS(sighting, memory->sightings)[place - 1] : NULL;
}

static void drop_sighting(const game *self, view *memory, sighting *gone)
{
    sighting *all = memory->sightings.items;
    wk_entity id = gone->id;
    *gone = all[--memory->sightings.count];
    wk_map_set(self->plugin, &memory->places, gone->id, (void *)(uintptr_t)(gone - all + 1));
    wk_map_set(self->plugin, &memory->places, id, NULL);
}

static bool is_unseen(const game *self, wk_entity npc)
{
    const wk_role *role = wk_role_of(self->npcs, npc);
    return role && wk_common_keys_of(self->npcs, role)->unseen;
}

static void find_near(game *self, const view *memory, const wk_game_view *wanted, wk_list *near)
{
    const wk_component *minds = self->npcs->minds;
    double range = (double)wanted->range * wanted->range;
    for (uint32_t row = 0; row < minds->count && wanted->point_count > 0; row++) {
        wk_entity id = minds->entities[row];
        wk_vec3 position = wk_body_of(self->world, id)->position;
        double nearest = INFINITY;
        for (uint32_t i = 0; i < wanted->point_count; i++) {
            wk_vec3 line = wk_sub(position, wanted->points[i]);
            nearest = wk_dot(line, line) < nearest ? wk_dot(line, line) : nearest;
        }
        double sticky = nearest / (STICKINESS * STICKINESS);
        if (sticky > range || wk_puppet_of(self->npcs, id)) {
            continue;
        }
        bool known = find_sighting(self, memory, id) != NULL;
        nearest = known ? sticky : nearest;
        if (nearest <= range && (known || !is_unseen(self, id))) {
            *(ranked *)wk_list_push(self->plugin, near, sizeof(ranked)) = (ranked){nearest, id};
        }
    }
    keep_first(near, wanted->limit ? wanted->limit : UINT32_MAX);
}

static bool has_moved(const sighting *one, uint64_t tick, double slack)
{
    const figure *was = &one->shown;
    const figure *now = &one->now;
    if (slack == 0) {
        return wk_distance(was->position, now->position) > 0 ||
               wk_distance(was->velocity, now->velocity) > 0;
    }
    double seconds = ((double)tick - (double)one->moved_tick) * WK_TICK_SECONDS;
    wk_vec3 expected = wk_add(was->position, wk_scale(was->velocity, seconds));
    bool stopped = wk_length(now->velocity) == 0 && wk_length(was->velocity) > 0;
    return stopped || wk_distance(expected, now->position) > slack;
}

static bool has_turned(float was, float now, double slack)
{
    return was != now && fabs(wk_wrap_angle(now - was)) > slack;
}

static bool is_restyled(const figure *was, const figure *now)
{
    return was->style.role != now->style.role || was->style.appearance != now->style.appearance ||
           was->style.name != now->style.name || was->style.held_item != now->style.held_item ||
           was->style.width != now->style.width || was->style.height != now->style.height;
}

static uint32_t changes_of(const sighting *one, const wk_game_view *wanted, double distance,
                           uint64_t tick)
{
    const figure *was = &one->shown;
    const figure *now = &one->now;
    double scale = wanted->slack_distance > 0 ? fmax(distance / wanted->slack_distance, 1) : 1;
    double slack = wanted->angle_slack * scale;
    bool turned =
        has_turned(was->yaw, now->yaw, slack) || has_turned(was->pitch, now->pitch, slack);
    bool looked = has_turned(was->head_yaw, now->head_yaw, slack) ||
                  has_turned(was->head_pitch, now->head_pitch, slack);
    bool animated = memcmp(&was->animation, &now->animation, sizeof now->animation) != 0;
    bool hurt = was->health != now->health || was->max_health != now->max_health;
    return (has_moved(one, tick, wanted->position_slack * scale) ? WK_GAME_MOVED : 0U) |
           (turned ? WK_GAME_TURNED : 0U) | (looked ? WK_GAME_LOOKED : 0U) |
           (animated ? WK_GAME_ANIMATED : 0U) | (hurt ? WK_GAME_HEALTH : 0U) |
           (is_restyled(was, now) ? WK_GAME_RESTYLED : 0U);
}

static void look_at(game *self, view *memory, const wk_game_view *wanted, ranked near)
{
    wk_entity id = near.id;
    uint64_t key = key_of(&self->service, id);
    sighting *one = find_sighting(self, memory, id);
    if (!one) {
        one = wk_list_push(self->plugin, &memory->sightings, sizeof *one);
        *one = (sighting){.id = id, .key = key};
        wk_map_set(self->plugin, &memory->places, id, (void *)(uintptr_t)memory->sightings.count);
    }
    /* After a restore the id may be another's. The former leaves now, and this one enters next. */
    if (one->key == key) {
        one->seen = memory->reads;
        one->now = figure_of(self, id);
        one->changes = one->told ? changes_of(one, wanted, sqrt(near.rank) * STICKINESS,
                                              self->plugin->clock->tick)
                                 : ALL_BUT_LEFT;
    }
}

static void find_news(game *self, view *memory, wk_list *news)
{
    for (uint32_t i = memory->sightings.count; i-- > 0;) {
        sighting *one = &WK_ITEMS(sighting, memory->sightings)[i];
        one->changes = one->seen == memory->reads ? one->changes : WK_GAME_LEFT;
        if (one->changes == WK_GAME_LEFT && !one->told) {
            drop_sighting(self, memory, one);
        } else if (one->changes) {
            one->waiting = one->waiting ? one->waiting : memory->reads;
            *(ranked *)wk_list_push(self->plugin, news, sizeof(ranked)) =
                (ranked){(double)one->waiting, one->id};
        } else {
            one->waiting = 0;
        }
    }
}

/* A game acts on the flags alone, so what they leave out must go on counting towards its slack. */
static void note_told(sighting *one, uint64_t tick)
{
    figure was = one->shown;
    figure *shown = &one->shown;
    *shown = one->now;
    if (one->changes & WK_GAME_MOVED) {
        one->moved_tick = tick;
    } else {
        shown->position = was.position;
        shown->velocity = was.velocity;
    }
    if (!(one->changes & WK_GAME_TURNED)) {
        shown->yaw = was.yaw;
        shown->pitch = was.pitch;
    }
    if (!(one->changes & WK_GAME_LOOKED)) {
        shown->head_yaw = was.head_yaw;
        shown->head_pitch = was.head_pitch;
    }
    one->told = true;
    one->waiting = 0;
}

static wk_game_figure tell(game *self, view *memory, sighting *one)
{
    bool left = one->changes == WK_GAME_LEFT;
    wk_game_figure told = spell_out(self, left ? &(figure){0} : &one->now);
    told.id = one->id;
    told.key = one->key;
    told.changes = one->changes;
    if (left) {
        drop_sighting(self, memory, one);
    } else {
        note_told(one, self->plugin->clock->tick);
    }
    return told;
}

static void free_view(const game *self, view *memory)
{
    wk_list_free(self->plugin, &memory->sightings);
    wk_map_free(self->plugin, &memory->places);
}

static view *open_view(game *self, const wk_game_view *wanted)
{
    wk_list *views = &self->session->views;
    if (wanted->number >= WK_GAME_VIEWS || (wanted->point_count > 0 && !wanted->points) ||
        !(wanted->range >= 0 && wanted->position_slack >= 0 && wanted->angle_slack >= 0 &&
          wanted->slack_distance >= 0)) {
        wk_fail(self->plugin, "the view's number, points, range or slack is out of range");
        return NULL;
    }
    if (wanted->number >= views->count) {
        wk_list_resize(self->plugin, views, sizeof(view), wanted->number + 1);
    }
    return &WK_ITEMS(view, *views)[wanted->number];
}

static uint32_t read_view(wk_game *service, const wk_game_view *given, size_t view_size,
                          wk_game_figure *figures, size_t size, uint32_t capacity)
{
    game *self = game_of(service);
    wk_game_view wanted;
    copy_shared(&wanted, sizeof wanted, given, view_size);
    view *memory = open_view(self, &wanted);
    if (!memory) {
        return 0;
    }
    memory->reads++;
    wk_list chosen = {0};
    find_near(self, memory, &wanted, &chosen);
    for (uint32_t i = 0; i < chosen.count; i++) {
        look_at(self, memory, &wanted, WK_ITEMS(ranked, chosen)[i]);
    }
    chosen.count = 0;
    find_news(self, memory, &chosen);
    keep_first(&chosen, capacity);
    uint32_t count = chosen.count;
    for (uint32_t i = 0; i < count; i++) {
        sighting *one = find_sighting(self, memory, WK_ITEMS(ranked, chosen)[i].id);
        wk_game_figure told = tell(self, memory, one);
        copy_shared((char *)figures + i * size, size, &told, sizeof told);
    }
    wk_list_free(self->plugin, &chosen);
    if (memory->sightings.count == 0) {
        free_view(self, memory);
    }
    return count;
}

void free_views(game *self)
{
    wk_list *views = &self->session->views;
    for (uint32_t i = 0; i < views->count; i++) {
        free_view(self, &WK_ITEMS(view, *views)[i]);
    }
    wk_list_free(self->plugin, views);
}

void add_views(game *self)
{
    self->service.read_view = read_view;
}
