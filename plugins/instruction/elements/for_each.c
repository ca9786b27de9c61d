/* The action ForEach, and the memory of the position sets that it goes through. */
#include "compile/builder.h"
#include "elements/elements.h"
#include "run/run.h"

#include <wildkin/instruction/places.h>

/* Room for what the actions of one ForEach have in progress: waits, cursors and Once. */
enum { PROGRESS_BYTES = 96 };

static const wk_field place_fields[] = {
    WK_ENTITY(wk_spot, entity, "entity"),
    WK_VECTOR(wk_spot, position, "position"),
};
static const wk_layout place_layout = WK_LAYOUT(wk_spot, place_fields);

typedef struct place_set {
    wk_list places;
} place_set;

static const wk_field set_fields[] = {
    WK_RECORD(place_set, places, "places", .list = true, .layout = &place_layout),
};

wk_slot claim_places(wk_reader *reader)
{
    builder *build = builder_of(reader);
    return claim_slot(reader, WK_PLACES_FAMILY,
                      wk_format(build->plugin, reader->arena, "set %u", ++build->place_sets));
}

typedef struct for_each_config {
    action_list actions;
    int32_t most;
    int32_t most_drawn;
    wk_range drawn;
    bool isolates;
    bool rearms;
    span resets;
} for_each_config;

static const wk_field for_each_fields[] = {
    ACTION_LIST(for_each_config, actions, "Actions", .required = true,
                .help = "They run for each target or position."),
    WK_INT(for_each_config, most, "MaxTargets", .fallback = 16, WK_ABOVE(0),
           .help = "The most that it serves in one tick."),
    WK_RANGE(for_each_config, drawn, "TargetCount", .fallback = -1, .fallback_max = -1,
             WK_BETWEEN(-1, INT32_MAX), .help = "How many it picks at random; [-1, -1] takes all."),
    WK_INT(for_each_config, most_drawn, "MaxCount", WK_AT_LEAST(0),
           .help = "Of more than this, it picks so many at random; 0 takes all."),
    WK_BOOL(for_each_config, isolates, "IsolatePerTarget",
            .help = "Each target has waits and blocking lists of its own."),
    WK_BOOL(for_each_config, rearms, "ClearOncePerTarget", .fallback = true,
            .help = "An action with Once runs for every target, not just the first."),
};

typedef struct progress {
    wk_entity entity;
    int32_t index; /* tells apart the places that are no entity's */
    bool served;   /* in this tick */
    uint8_t bytes[PROGRESS_BYTES];
} progress;

static const wk_field progress_fields[] = {
    WK_ENTITY(progress, entity, "entity"),
    WK_INT(progress, index, "index"),
    WK_BOOL(progress, served, "served"),
    WK_BYTES(progress, bytes, "bytes"),
};
static const wk_layout progress_layout = WK_LAYOUT(progress, progress_fields);

typedef struct for_each_state {
    wk_list targets; /* of progress */
} for_each_state;

static const wk_field state_fields[] = {
    WK_RECORD(for_each_state, targets, "targets", .list = true, .layout = &progress_layout),
};

static uint32_t size_of(const for_each_config *each, const reset *part)
{
    return part->mask ? 1 : each->isolates ? part->size : 0;
}

static void build_for_each(wk_reader *reader, void *config)
{
    builder *build = builder_of(reader);
    for_each_config *each = config;
    arrange_actions(build, &each->actions, false, false);
    each->resets = (span){build->reading->first_reset, build->program->resets.count};
    uint32_t size = 0;
    for (uint32_t i = each->resets.first; i < each->resets.end; i++) {
        size += size_of(each, &WK_ITEMS(reset, build->program->resets)[i]);
    }
    if (size > PROGRESS_BYTES) {
        FAULT(build, NULL, "limit", "this ForEach holds too many waits and Once actions; split it");
    }
}

static void exchange(wk_npc *npc, const for_each_config *each, uint8_t *bytes, bool saves)
{
    for (uint32_t i = each->resets.first; i < each->resets.end; i++) {
        const reset *part = &WK_ITEMS(reset, program_of(npc)->resets)[i];
        uint8_t *live = memory_at(npc, part->offset);
        uint32_t size = size_of(each, part);
        if (saves) {
            memcpy(bytes, live, size);
        } else if (part->mask) {
            *live = (uint8_t)((*live & ~part->mask) | (*bytes & part->mask));
        } else {
            memcpy(live, bytes, size);
        }
        bytes += size;
    }
}

static progress *progress_of(wk_npc *npc, for_each_state *own, wk_entity entity, uint32_t index)
{
    progress wanted = {entity, .index = entity ? 0 : (int32_t)index};
    for (uint32_t i = 0; i < own->targets.count; i++) {
        progress *known = &WK_ITEMS(progress, own->targets)[i];
        if (known->entity == wanted.entity && known->index == wanted.index) {
            return known;
        }
    }
    progress *added = wk_list_push(wk_plugin_of(npc), &own->targets, sizeof *added);
    *added = wanted;
    return added;
}

static void forget_unserved(for_each_state *own)
{
    for (uint32_t i = own->targets.count; i-- > 0;) {
        progress *known = &WK_ITEMS(progress, own->targets)[i];
        if (known->served) {
            known->served = false;
        } else {
            wk_list_remove(&own->targets, sizeof *known, i);
        }
    }
}

static wk_progress serve(wk_npc *npc, const for_each_config *each, wk_spot place)
{
    wk_info info = {.has = WK_POSITION};
    if (place.entity && !npc->locate(npc, place.entity, &info)) {
        return WK_DONE;
    }
    info.position = place.position;
    return step_actions(npc, &each->actions, &info);
}

/* How many of `count` it picks at random. */
static uint32_t count_drawn(wk_npc *npc, const for_each_config *each, uint32_t count)
{
    double wanted = each->most_drawn ? (double)each->most_drawn : INFINITY;
    if (each->drawn.min >= 0) {
        uint32_t choices = (uint32_t)(each->drawn.max - each->drawn.min) + 1;
        wanted = fmin(wanted, each->drawn.min + wk_random_index(random_of(npc), choices));
    }
    return wanted < count ? (uint32_t)fmin(wanted, each->most) : count;
}

static wk_progress run_for_each(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const for_each_config *each = config;
    wk_spot single;
    const wk_list places = wk_places_found(npc, info, &single);
    uint32_t left = count_drawn(npc, each, places.count);
    uint8_t at_first[PROGRESS_BYTES];
    wk_progress result = WK_DONE;
    exchange(npc, each, at_first, true);
    for (uint32_t i = 0, served = 0; i < places.count && served < (uint32_t)each->most; i++) {
        if (left < places.count - i && wk_random_index(random_of(npc), places.count - i) >= left) {
            continue;
        }
        left--;
        served++;
        wk_spot place = WK_ITEMS(wk_spot, places)[i];
        if (each->isolates || each->rearms) {
            exchange(npc, each,
                     each->isolates ? progress_of(npc, state, place.entity, i)->bytes : at_first,
                     false);
        }
        result = serve(npc, each, place) == WK_RUNNING ? WK_RUNNING : result;
        if (each->isolates) {
            progress *own = progress_of(npc, state, place.entity, i);
            exchange(npc, each, own->bytes, true);
            own->served = true;
        }
    }
    forget_unserved(state);
    return result;
}

static void notify_for_each(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)npc;
    (void)config;
    if (moment == WK_MOMENT_RESET) {
        ((for_each_state *)state)->targets.count = 0;
    }
}

void add_for_each(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = WK_PLACES_FAMILY, .help = "A set of targets or positions.",
                       .state = WK_LAYOUT(place_set, set_fields));
    WK_ADD_ACTION(plugin, .name = "ForEach",
                  .help = "Runs actions for each target or position that the sensor found.",
                  .config = WK_LAYOUT(for_each_config, for_each_fields),
                  .state = WK_LAYOUT(for_each_state, state_fields), .needs = WK_ANYWHERE,
                  .build = build_for_each, .notify = notify_for_each, .run = run_for_each);
}
