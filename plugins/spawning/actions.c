/* The actions and the interaction by which an NPC sets off markers and beacons. */
#include "spawning.h"

#include <support/actors.h>
#include <wildkin/interaction_types.h>

typedef struct trigger {
    wk_asset_ref file;
    double range;
    int32_t whole_range;
    int32_t count;
    wk_slot target;
    bool rebind;
} trigger;

static const wk_field marker_trigger_fields[] = {
    WK_ASSET(trigger, file, "SpawnMarker", .kind = "SpawnMarker",
             .help = "Only the markers of this file; any if it is left out."),
    WK_NUMBER(trigger, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far away they may be, in blocks."),
    WK_INT(trigger, count, "Count", WK_AT_LEAST(0),
           .help = "How many, drawn at random; 0 triggers them all."),
    WK_TARGET_SLOT(trigger, target, "TargetSlot", .not_empty = true,
                   .help = "Gets the first NPC that spawns."),
    REBIND_FIELD(trigger),
};

static const wk_field interaction_fields[] = {
    WK_ASSET(trigger, file, "MarkerType", .kind = "SpawnMarker",
             .help = "Only the markers of this file; any if it is left out."),
    WK_NUMBER(trigger, range, "Range", .fallback = 10, WK_ABOVE(0),
              .help = "How far from the attacker they may be, in blocks."),
    WK_INT(trigger, count, "Count", WK_AT_LEAST(0), .help = "How many, drawn at random; 0 is all."),
};

static const wk_field beacon_trigger_fields[] = {
    WK_ASSET(trigger, file, "BeaconSpawn", .kind = "BeaconSpawn", .required = true,
             .help = "The beacon's file."),
    WK_INT(trigger, whole_range, "Range", .required = true, WK_ABOVE(0),
           .help = "How far away it may be, in blocks."),
    WK_TARGET_SLOT(trigger, target, "TargetSlot", .not_empty = true,
                   .help = "Holds the target for those that spawn; without it, this NPC is."),
};

static bool is_manual_marker(const spawning *self, const spawner *source)
{
    const marker_file *file = source->kind == MARKER ? file_of(self, MARKER, source->file) : NULL;
    return file && (file->manual || source->manual);
}

/* Gives the first NPC that spawned, or zero. */
static wk_entity trigger_markers(spawning *self, const trigger *wanted, wk_vec3 centre,
                                 wk_random random)
{
    wk_list list = oldest_first(self, self->spawners);
    wk_entity *ids = list.items;
    uint32_t found = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const spawner *source = wk_get(self->spawners, ids[i]);
        if ((!wanted->file.id || source->file == wanted->file.id) &&
            wk_distance(source->position, centre) <= wanted->range &&
            is_manual_marker(self, source)) {
            ids[found++] = ids[i];
        }
    }
    wk_entity first = 0;
    uint32_t left = wanted->count > 0 ? (uint32_t)wanted->count : found;
    while (left > 0 && found > 0) {
        uint32_t pick = wk_random_index(&random, found);
        self->spawned.count = 0;
        left -= trigger_marker(self, ids[pick]);
        first = !first && self->spawned.count ? WK_ITEMS(wk_entity, self->spawned)[0] : first;
        ids[pick] = ids[--found];
    }
    wk_list_free(self->plugin, &list);
    return first;
}

static void apply_marker_trigger(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    spawning *self = wk_instance_of(npc);
    const trigger *wanted = config;
    wk_entity id = npc->id;
    wk_entity first = trigger_markers(self, wanted, npc->body->position,
                                      (wk_random){wk_random_bits(wk_npc_random(npc))});
    wk_npc reopened;
    if (first && wk_open_npc(self->npcs, id, &reopened)) {
        wk_set_target(&reopened, wanted->target, first);
    }
}

static wk_outcome run_marker_trigger(wk_plugin *plugin, wk_use *use, const void *config)
{
    trigger_markers(plugin->instance, config, use->position,
                    (wk_random){wk_random_bits(use->random)});
    return WK_GO_NEXT;
}

static void trigger_nearest_beacon(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    spawning *self = wk_instance_of(npc);
    const trigger *wanted = config;
    wk_entity nearest = 0;
    double least = wanted->whole_range;
    for (uint32_t i = 0; i < self->spawners->count; i++) {
        const spawner *source = wk_row(self->spawners, i);
        wk_entity id = self->spawners->entities[i];
        double distance = wk_distance(source->position, npc->body->position);
        bool nearer = distance < least || (distance == least && (!nearest || id < nearest));
        if (source->kind == BEACON && source->file == wanted->file.id && nearer) {
            nearest = id;
            least = distance;
        }
    }
    if (nearest) {
        trigger_beacon(self, nearest,
                       wanted->target.offset ? wk_target(npc, wanted->target) : npc->id);
    }
}

void add_actions(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "TriggerSpawners", .apply = apply_marker_trigger,
                  .config = WK_LAYOUT(trigger, marker_trigger_fields),
                  .help = "Has the manual spawn markers nearby spawn.");
    WK_ADD_INTERACTION(plugin, .name = "TriggerSpawnMarkers", .run = run_marker_trigger,
                       .config = WK_LAYOUT(trigger, interaction_fields),
                       .help = "Has the manual spawn markers near the attacker spawn.");
    WK_ADD_ACTION(plugin, .name = "TriggerSpawnBeacon", .apply = trigger_nearest_beacon,
                  .config = WK_LAYOUT(trigger, beacon_trigger_fields),
                  .help = "Has the nearest spawn beacon of a kind spawn one round.");
}
