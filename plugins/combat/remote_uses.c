/* Root interactions that run at a site of their own, and the action SpawnInteraction. */
#include "chain.h"

#include <support/streaks.h>

/* An instruction that spawns one in every tick must not fill the world. */
enum { MOST_SITES = 16384 };

static const wk_field site_fields[] = {
    WK_VECTOR(site, position, "position", .help = "Where it runs."),
    WK_NUMBER(site, yaw, "yaw", .help = "Which way it faces."),
    WK_INT(site, most_ticks, "most_ticks", .help = "When it is cut short."),
};

void run_remotely(wk_combat *service, wk_entity user, const wk_remote_use *use)
{
    const combat *self = combat_of(service);
    /* No event outlasts its tick, so the pointer in it is safe. */
    wk_emit(self->plugin, self->events.remote_use, user, use, sizeof *use);
}

static void begin_remote_use(wk_plugin *plugin, const wk_event *event)
{
    combat *self = plugin->instance;
    const wk_remote_use *use = event->payload;
    if (!use->root || !wk_creature_of(self->npcs, event->entity) ||
        !wk_within_world(use->position) || !isfinite(use->yaw + use->pitch) ||
        self->sites->count >= MOST_SITES) {
        return;
    }
    wk_entity holder = wk_create_entity(plugin);
    site *place = wk_attach(plugin, self->sites, holder);
    if (!place) {
        return;
    }
    *place = (site){use->position, use->yaw, nonzero_ticks(use->seconds)};
    chain *running = wk_attach(plugin, self->chains, holder);
    running->origin = origin_of(self, event->entity, &(wk_attack){.root = use->root}, 0);
    running->yaw = use->yaw;
    running->pitch = use->pitch;
    running->struck = true;
    begin_chain(self, holder, use->root, use->target);
}

typedef enum orientation { AS_WRITTEN, AS_OWNER, AS_TARGET, AS_SENSED } orientation;

typedef struct launch_config {
    staging stage;
    const wk_interaction *root;
    orientation orientation;
    wk_slot target;
    double yaw;
    double pitch;
    double roll;
    double seconds;
} launch_config;

static const wk_field launch_fields[] = {
    WK_ROOT_INTERACTION(launch_config, root, "Interaction", .required = true, .help = "What runs."),
    STAGING_FIELDS,
    WK_CHOICE(
        launch_config, orientation, "OrientationSource",
        .choices = "Absolute|UseOwner|UseTarget|UseSensor", .fallback_text = "UseOwner",
        .help =
            "It faces as Yaw and Pitch say, or as the NPC, its target or what was sensed does."),
    WK_TARGET_SLOT_READ(launch_config, target, "TargetSlot", .fallback_text = "LockedTarget",
                        .not_empty = true, .help = "The target of UseTarget."),
    WK_NUMBER(launch_config, yaw, "Yaw", .help = "In degrees, with Absolute."),
    WK_NUMBER(launch_config, pitch, "Pitch", .help = "Likewise."),
    WK_NUMBER(launch_config, roll, "Roll",
              .inert = "a site has no roll; a shape takes a RollOffset", .help = "Likewise."),
    WK_NUMBER(launch_config, seconds, "Ttl", .fallback = 5, WK_ABOVE(0),
              .help = "Seconds after which it is cut short."),
};

static void launch(wk_npc *npc, const void *record, const wk_info *info)
{
    combat *self = wk_instance_of(npc);
    const launch_config *config = record;
    wk_entity model = config->orientation == AS_TARGET   ? wk_target(npc, config->target)
                      : config->orientation == AS_SENSED ? info->entity
                                                         : npc->id;
    const wk_body *body = config->orientation == AS_WRITTEN ? NULL : wk_body_of(self->world, model);
    run_remotely(&self->service, npc->id,
                 &(wk_remote_use){sizeof(wk_remote_use), config->root, .position = info->position,
                                  .yaw = body ? body->yaw : config->yaw,
                                  .pitch = body ? body->head_pitch : config->pitch,
                                  .seconds = config->seconds});
}

void add_remote_uses(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->sites =
        WK_ADD_COMPONENT(plugin, .name = "attack_site", .state = WK_LAYOUT(site, site_fields),
                         .hidden = true, .help = "Where an interaction runs away from its user.");
    self->events.remote_use =
        WK_ADD_EVENT(plugin, .name = "attack_remote_use", .internal = true,
                     .apply = begin_remote_use, .help = "An interaction is to run at some place.");
    WK_ADD_ACTION(plugin, .name = "SpawnInteraction",
                  .help = "Runs a root interaction at a place, beside any attack of its own.",
                  .config = WK_LAYOUT(launch_config, launch_fields),
                  .state = WK_LAYOUT(staged_state, staged_fields), .build = build_staged,
                  .run = run_staged, .apply = launch);
}
