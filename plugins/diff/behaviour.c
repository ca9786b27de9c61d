/* Records what every NPC does in each tick, on both sides, and finds where the two first part. */
#include "diff.h"

#include <stdlib.h>
#include <strings.h>
#include <support/files.h>
#include <support/fnv.h>
#include <support/lists.h>
#include <wildkin/combat.h>
#include <wildkin/server/guests.h>
#include <wildkin/server/observer.h>
#include <wildkin/server/tool.h>

/* In blocks: less is not worth telling. */
#define SAME_PLACE 0.25

/* A crowd's long scenario is compared as far as this goes. */
enum { MOST_SAMPLES = 2000000 };

/* One NPC after one tick. Its strings are the timeline's. */
typedef struct sample {
    wk_entity entity;
    uint64_t tick;
    const char *role;
    const char *state;
    const char *attack; /* that it started, or NULL */
    double dealt;
    wk_vec3 position;
    bool alive;
} sample;

typedef struct deed {
    wk_entity entity;
    const char *attack;
    double dealt;
} deed;

typedef struct timeline {
    wk_arena *arena;
    wk_map strings;
    wk_list samples;
    wk_list deeds; /* of the tick at hand */
    uint64_t ticks;
} timeline;

static timeline *timeline_of(const wk_plugin *plugin)
{
    return ((const diff_plugin *)plugin->instance)->timeline;
}

static const char *kept(timeline *record, const char *text)
{
    uint64_t key = fnv64(FNV64_BASIS, text, strlen(text));
    char *known = map_get(&record->strings, key);
    if (!known) {
        known = arena_string(record->arena, text);
        map_set(&record->strings, key, known);
    }
    return known;
}

static void hear_attack(wk_plugin *plugin, const wk_event *event)
{
    timeline *record = timeline_of(plugin);
    if (record) {
        const char *id = wk_spelling(plugin, ((const wk_attack_event *)event->payload)->attack);
        *(deed *)list_push(&record->deeds, sizeof(deed)) =
            (deed){event->entity, kept(record, id), 0};
    }
}

static void hear_damage(wk_plugin *plugin, const wk_event *event)
{
    timeline *record = timeline_of(plugin);
    const wk_damage *damage = event->payload;
    if (record) {
        *(deed *)list_push(&record->deeds, sizeof(deed)) =
            (deed){damage->attacker, NULL, damage->amount};
    }
}

static void take_sample(timeline *record, const wk_npc *npc)
{
    const wk_role_state *state = wk_find_state(npc->role, wk_current_state(npc));
    sample *taken = list_push(&record->samples, sizeof *taken);
    *taken = (sample){npc->id,
                      record->ticks,
                      kept(record, npc->role->spelling),
                      kept(record, state ? state->spelling : ""),
                      .position = npc->body->position,
                      .alive = npc->creature->alive};
    for (uint32_t i = 0; i < record->deeds.count; i++) {
        const deed *done = &WK_ITEMS(deed, record->deeds)[i];
        if (done->entity == npc->id) {
            taken->attack = done->attack ? done->attack : taken->attack;
            taken->dealt += done->dealt;
        }
    }
}

static void after_tick(wk_plugin *plugin)
{
    const diff_plugin *self = plugin->instance;
    timeline *record = self->timeline;
    if (!record) {
        return;
    }
    uint32_t first = record->samples.count;
    record->ticks += first < MOST_SAMPLES;
    for (uint32_t row = 0; first < MOST_SAMPLES && row < self->npcs->minds->count; row++) {
        wk_npc npc;
        if (wk_open_npc(self->npcs, self->npcs->minds->entities[row], &npc)) {
            take_sample(record, &npc);
        }
    }
    if (record->samples.count > first + 1) {
        qsort(WK_ITEMS(sample, record->samples) + first, record->samples.count - first,
              sizeof(sample), compare_entities);
    }
    record->deeds.count = 0;
}

void add_recording(wk_plugin *plugin)
{
    WK_ADD_OBSERVER(plugin, .name = "diff", .help = "Records the worlds that are being compared.",
                    .after_tick = after_tick);
    WK_ADD_LISTENER(plugin, WK_EVENT_ATTACK_STARTED, hear_attack);
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
}

typedef enum aspect { PRESENCE, STATE, SUB_STATE, ATTACK, DAMAGE, PLACE, NO_ASPECT } aspect;

static aspect differing_aspect(const sample *old, const sample *new)
{
    if (!old || !new || old->alive != new->alive || strcasecmp(old->role, new->role) != 0) {
        return PRESENCE;
    }
    if (strcasecmp(old->state, new->state) != 0) {
        return strncasecmp(old->state, new->state, strcspn(old->state, ".") + 1) ? STATE
                                                                                 : SUB_STATE;
    }
    if (old->attack && new->attack ? strcasecmp(old->attack, new->attack) != 0
                                   : old->attack != new->attack) {
        return ATTACK;
    }
    if (old->dealt != new->dealt) {
        return DAMAGE;
    }
    return wk_distance(old->position, new->position) > SAME_PLACE ? PLACE : NO_ASPECT;
}

static const char *describe(wk_arena *arena, const sample *seen, aspect what)
{
    if (!seen || !seen->alive) {
        return seen ? "dead" : "absent";
    }
    switch (what) {
    case PRESENCE:
        return arena_format(arena, "a living %s", seen->role);
    case STATE:
        return arena_format(arena, "%.*s", (int)strcspn(seen->state, "."), seen->state);
    case SUB_STATE:
        return arena_string(arena, seen->state);
    case ATTACK:
        return seen->attack
                   ? arena_format(arena, "attacks%s%s", *seen->attack ? " with " : "", seen->attack)
                   : "does not attack";
    case DAMAGE:
        return arena_format(arena, "deals %.4g", seen->dealt);
    default:
        return arena_format(arena, "at %.1f %.1f %.1f", seen->position.x, seen->position.y,
                            seen->position.z);
    }
}

static bool comes_before(const sample *first, const sample *second)
{
    return first && (!second || first->tick < second->tick ||
                     (first->tick == second->tick && first->entity < second->entity));
}

/* Only the ticks that both have run count. Its role is NULL if they never part. */
static parting find_parting(wk_arena *arena, const timeline *records)
{
    uint64_t last =
        records[OLD].ticks < records[NEW].ticks ? records[OLD].ticks : records[NEW].ticks;
    for (uint32_t i = 0;; i++) {
        const sample *seen[SIDES];
        for (int side = OLD; side < SIDES; side++) {
            const wk_list *samples = &records[side].samples;
            bool counts = i < samples->count && WK_ITEMS(sample, *samples)[i].tick <= last;
            seen[side] = counts ? &WK_ITEMS(sample, *samples)[i] : NULL;
        }
        const sample *old = comes_before(seen[NEW], seen[OLD]) ? NULL : seen[OLD];
        const sample *new = comes_before(seen[OLD], seen[NEW]) ? NULL : seen[NEW];
        const sample *either = old ? old : new;
        if (!either) {
            return (parting){0};
        }
        aspect what = differing_aspect(old, new);
        if (what != NO_ASPECT) {
            return (parting){.role = arena_string(arena, either->role),
                             .tick = either->tick,
                             .texts = {describe(arena, old, what), describe(arena, new, what)}};
        }
    }
}

static parting conclude(wk_arena *arena, timeline *records)
{
    parting found = find_parting(arena, records);
    for (int side = OLD; side < SIDES; side++) {
        arena_destroy(records[side].arena);
        map_free(&records[side].strings);
        list_free(&records[side].samples);
        list_free(&records[side].deeds);
    }
    return found;
}

void compare_encounters(const comparison *job, wk_host *const *worlds, role_diff *role)
{
    wk_probes *probes = ((const diff_plugin *)job->plugin->instance)->probes;
    const char *name = NULL;
    for (uint32_t i = 0; (name = wk_encounter_at(probes, i)) != NULL; i++) {
        timeline records[SIDES] = {{.arena = arena_create()}, {.arena = arena_create()}};
        for (int side = OLD; side < SIDES; side++) {
            clear_world(job, worlds[side]);
            instance_in(job, worlds[side])->timeline = &records[side];
            wk_play_encounter(probes, worlds[side], role->id, i);
            instance_in(job, worlds[side])->timeline = NULL;
        }
        parting found = conclude(role->arena, records);
        found.encounter = name;
        if (found.role) {
            *(parting *)list_push(&role->partings, sizeof found) = found;
        }
    }
}

typedef struct rehearsal {
    const comparison *job;
    int side;
    timeline *record;
} rehearsal;

/* Where the file names either version of the pack, it gets this side's. */
static void configure(void *context, wk_list *settings)
{
    static const char key[] = "assets.pack=";
    const rehearsal *run = context;
    const comparison *job = run->job;
    wk_list all = {0};
    for (uint32_t i = 0; i < job->settings[run->side].count; i++) {
        pointers_push(&all, pointer_at(&job->settings[run->side], i));
    }
    for (uint32_t i = 0; i < settings->count; i++) {
        const char *setting = pointer_at(settings, i);
        const char *pack = strncmp(setting, key, strlen(key)) == 0 ? setting + strlen(key) : "";
        if (same_file(pack, job->packs[OLD]) || same_file(pack, job->packs[NEW])) {
            setting = arena_format(job->plugin->arena, "%s%s", key, job->packs[run->side]);
        }
        pointers_push(&all, setting);
    }
    pointers_push(&all, "log.level=error");
    list_free(settings);
    *settings = all;
}

static void begin_recording(void *context, wk_host *guest)
{
    const rehearsal *run = context;
    wk_plugin *counterpart = wk_guest_plugin(run->job->plugin, guest);
    if (counterpart) {
        ((diff_plugin *)counterpart->instance)->timeline = run->record;
    }
}

static void add_parting(comparison *job, parting found)
{
    for (uint32_t i = 0; found.role && i < job->roles.count; i++) {
        role_diff *role = role_at(job, i);
        if (strcasecmp(role->id, found.role) == 0 && role->present[OLD] && role->present[NEW]) {
            *(parting *)list_push(&role->partings, sizeof found) = found;
            role->verdict = role->verdict ? role->verdict : "changed";
        }
    }
}

static void compare_scenario(comparison *job, wk_scenarios *scenarios, const char *path)
{
    const char *inner = path + strlen(job->packs[NEW]);
    scenario_diff result = {.name = inner + strspn(inner, "/")};
    timeline records[SIDES] = {{.arena = arena_create()}, {.arena = arena_create()}};
    for (int side = OLD; side < SIDES; side++) {
        rehearsal run = {job, side, &records[side]};
        result.failures[side] = wk_run_scenario(
            scenarios, WK_DESCRIBE(wk_scenario_run, .path = path, .context = &run,
                                   .configure = configure, .begin = begin_recording));
    }
    parting found = conclude(job->plugin->arena, records);
    found.encounter = result.name;
    add_parting(job, found);
    if (!result.failures[OLD] != !result.failures[NEW]) {
        *(scenario_diff *)list_push(&job->scenarios, sizeof result) = result;
    }
}

void compare_scenarios(comparison *job)
{
    wk_scenarios *scenarios = ((const diff_plugin *)job->plugin->instance)->scenarios;
    wk_list paths = {0};
    wk_find_scenarios(scenarios, job->packs[NEW], &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        compare_scenario(job, scenarios, pointer_at(&paths, i));
        wk_show_progress(job->plugin, "scenarios", i + 1, paths.count);
    }
    list_free(&paths);
}
