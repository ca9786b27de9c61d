/* The state of markers, beacons and suppressors, and the round that tends them. */
#include "spawning.h"

#include <stdlib.h>

static const wk_field offspring_fields[] = {
    WK_ENTITY(offspring, entity, "entity"),
    WK_INT(offspring, idle_ticks, "idle_ticks", WK_BETWEEN(0, 2e9)),
};

static const wk_layout offspring_layout = WK_LAYOUT(offspring, offspring_fields);

static const wk_field spawner_fields[] = {
    WK_CHOICE(spawner, kind, "kind", .choices = SPAWNER_KINDS),
    WK_NAME(spawner, file, "file"),
    WK_VECTOR(spawner, position, "position"),
    WK_NUMBER(spawner, yaw, "yaw"),
    WK_BOOL(spawner, manual, "manual"),
    WK_BOOL(spawner, natural, "natural"),
    WK_CHOICE(spawner, status, "status", .choices = SPAWNER_STATUSES),
    WK_RECORD(spawner, offspring, "offspring", .list = true, .layout = &offspring_layout),
    WK_NUMBER(spawner, wait, "wait"),
    WK_INT(spawner, ready_tick, "ready_tick"),
    WK_NUMBER(spawner, ready_game_seconds, "ready_game_seconds"),
    WK_NUMBER(spawner, visited_game_seconds, "visited_game_seconds"),
};

static void note_suppression(spawning *self, wk_entity id, file_kind kind, const void *file)
{
    if (kind == SUPPRESSOR ||
        (kind == BEACON && file && ((const beacon_file *)file)->suppression.data)) {
        wk_attach(self->plugin, self->suppressing, id);
    }
}

spawner *attach_spawner(spawning *self, wk_entity id, file_kind kind, wk_name file,
                        wk_vec3 position)
{
    spawner *source = wk_attach(self->plugin, self->spawners, id);
    if (source) {
        source->kind = kind;
        source->file = file;
        source->position = position;
        source->visited_game_seconds = game_seconds(self);
        note_suppression(self, id, kind, file_of(self, kind, file));
    }
    return source;
}

wk_entity place_spawner(spawning *self, file_kind kind, wk_name file, wk_vec3 position)
{
    wk_entity id = wk_create_entity(self->plugin);
    spawner *placed = attach_spawner(self, id, kind, file, position);
    const beacon_file *beacon = placed && kind == BEACON ? file_of(self, kind, file) : NULL;
    if (beacon && beacon->first_wait.max > 0) {
        begin_wait(self, placed, wk_random_in(wk_random_of(self->plugin, id), beacon->first_wait),
                   true);
    }
    return id;
}

void adopt_spawned(spawning *self, spawner *source)
{
    for (uint32_t i = 0; i < self->spawned.count; i++) {
        offspring *child = wk_list_push(self->plugin, &source->offspring, sizeof *child);
        child->entity = WK_ITEMS(wk_entity, self->spawned)[i];
    }
}

void forget_lost_offspring(const spawning *self, spawner *source)
{
    offspring *all = source->offspring.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < source->offspring.count; i++) {
        const wk_creature *creature = wk_creature_of(self->npcs, all[i].entity);
        if (creature && creature->alive) {
            all[kept++] = all[i];
        }
    }
    source->offspring.count = kept;
}

void dismiss_offspring(spawning *self, spawner *source)
{
    for (uint32_t i = 0; i < source->offspring.count; i++) {
        dismiss(self, WK_ITEMS(offspring, source->offspring)[i].entity);
    }
}

void begin_wait(const spawning *self, spawner *source, double seconds, bool real_time)
{
    int64_t ticks = real_time ? (int64_t)ceil(seconds * WK_TICKS_PER_SECOND) : 0;
    source->ready_tick = (int64_t)self->plugin->clock->tick + ticks;
    source->ready_game_seconds = game_seconds(self) + (real_time ? 0 : seconds);
}

bool is_waiting(const spawning *self, const spawner *source)
{
    return (int64_t)self->plugin->clock->tick < source->ready_tick ||
           game_seconds(self) < source->ready_game_seconds;
}

static int compare_ids(const void *first, const void *second)
{
    wk_entity a = *(const wk_entity *)first;
    wk_entity b = *(const wk_entity *)second;
    return (a > b) - (a < b);
}

wk_list oldest_first(spawning *self, const wk_component *component)
{
    wk_list ids = {0};
    if (component->count > 0) {
        wk_list_resize(self->plugin, &ids, sizeof(wk_entity), component->count);
        memcpy(ids.items, component->entities, ids.count * sizeof(wk_entity));
        qsort(ids.items, ids.count, sizeof(wk_entity), compare_ids);
    }
    return ids;
}

static spawner_status tend(spawning *self, wk_entity id)
{
    const spawner *source = wk_get(self->spawners, id);
    const void *file = file_of(self, source->kind, source->file);
    if (!file) {
        return STATUS_NO_FILE;
    }
    /* A reloaded pack may have given a beacon a suppression. */
    note_suppression(self, id, source->kind, file);
    if (source->kind == MARKER) {
        return tend_marker(self, id, file);
    }
    return source->kind == BEACON ? tend_beacon(self, id, file) : STATUS_READY;
}

static void tend_all(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    if (plugin->clock->tick % ROUND_TICKS != 0) {
        return;
    }
    wk_list ids = oldest_first(self, self->spawners);
    for (uint32_t i = 0; i < ids.count; i++) {
        wk_entity id = WK_ITEMS(wk_entity, ids)[i];
        spawner_status status = tend(self, id);
        spawner *source = wk_get(self->spawners, id);
        if (source) {
            source->status = status;
        }
    }
    wk_list_free(plugin, &ids);
}

/* A marker keeps its NPC, or it would spawn another at once. */
static void hear_detached(wk_plugin *plugin, const wk_event *event)
{
    spawning *self = plugin->instance;
    if (wk_get(self->wildlife, event->entity)) {
        wk_detach(plugin, self->wildlife, event->entity);
    }
    for (uint32_t row = 0; row < self->spawners->count; row++) {
        spawner *source = wk_row(self->spawners, row);
        for (uint32_t i = source->kind == BEACON ? source->offspring.count : 0; i-- > 0;) {
            if (WK_ITEMS(offspring, source->offspring)[i].entity == event->entity) {
                wk_list_remove(&source->offspring, sizeof(offspring), i);
            }
        }
    }
}

void add_spawners(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    WK_ADD_LISTENER(plugin, WK_EVENT_DETACHED, hear_detached);
    self->spawners =
        WK_ADD_COMPONENT(plugin, .name = "spawner", .state = WK_LAYOUT(spawner, spawner_fields),
                         .help = "A marker, beacon or suppressor, and the NPCs that it has made.");
    self->suppressing = WK_ADD_COMPONENT(plugin, .name = "suppressing", .hidden = true,
                                         .help = "Marks a spawner that keeps others away.");
    WK_ADD_SYSTEM(plugin, .name = "spawners", .phase = WK_PHASE_APPLY, .run = tend_all,
                  .help = "Lets markers and beacons spawn, and sends their idle NPCs away.");
}
