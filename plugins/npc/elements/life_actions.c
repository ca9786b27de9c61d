/* The actions that end or guard an NPC's life, or change its role. */
#include "../core.h"

static void die(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)config;
    (void)info;
    wk_kill(npc->npcs, npc->id, 0);
}

typedef struct despawning {
    bool force;
} despawning;

static const wk_field despawn_fields[] = {
    WK_BOOL(despawning, force, "Force", .help = "Leaves at once, even if busy or delayed."),
};

static void despawn(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const despawning *how = config;
    if (how->force) {
        wk_remove_creature(npc->npcs, npc->id);
    } else {
        wk_despawn(npc->npcs, npc->id);
    }
}

typedef struct despawn_delay {
    double seconds;
    bool shorten;
} despawn_delay;

static const wk_field delay_fields[] = {
    WK_NUMBER(despawn_delay, seconds, "Time", .required = true, WK_ABOVE(0),
              .help = "Seconds for which it will not despawn."),
    WK_BOOL(despawn_delay, shorten, "Shorten",
            .help = "Cuts a longer delay down to Time, instead of raising a shorter one."),
};

static wk_progress delay_despawn(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const despawn_delay *delay = config;
    int32_t ticks = nearest_ticks(delay->seconds);
    int32_t *left = &life_of(npc)->despawn_delay;
    if (delay->shorten ? ticks < *left : ticks > *left) {
        *left = ticks;
    }
    return WK_DONE;
}

typedef struct removal {
    bool of_target;
} removal;

static const wk_field removal_fields[] = {
    WK_BOOL(removal, of_target, "UseTarget", .fallback = true,
            .help = "Removes the NPC that the sensor found, not itself."),
};

static void build_removal(wk_reader *reader, void *config)
{
    const removal *remove = config;
    wk_need(reader, remove->of_target ? WK_LIVING_TARGET : 0);
}

static void remove_npc(wk_npc *npc, const void *config, const wk_info *info)
{
    const removal *remove = config;
    wk_entity entity = remove->of_target ? info->entity : npc->id;
    const wk_creature *creature = wk_creature_of(npc->npcs, entity);
    if (creature && creature->role) {
        wk_remove_creature(npc->npcs, entity);
    }
}

typedef struct role_change {
    wk_name role;
    bool change_appearance;
    bool detaches;
    wk_state state;
} role_change;

static const wk_field role_change_fields[] = {
    WK_NAME(role_change, role, "Role", .format_type = "Asset", .required = true, .not_empty = true,
            .help = "The role to take."),
    WK_BOOL(role_change, change_appearance, "ChangeAppearance", .fallback = true,
            .help = "Takes that role's model and name too."),
    WK_FOREIGN_STATE(role_change, state, "State",
                     .help = "The state to begin in, if that role has it."),
    WK_BOOL(role_change, detaches, "DetachFromSpawning",
            .help = "World spawning and beacons no longer count it, or send it away."),
};

static void build_role_change(wk_reader *reader, void *config)
{
    const role_change *change = config;
    check_role_exists(reader, WK_ERROR, "Role", change->role);
}

static void change_role(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const role_change *change = config;
    npc_plugin *self = npc_plugin_of(npc);
    wk_entity id = npc->id;
    const wk_role *role = role_for_action(self, change->role, npc);
    if (role && npc->creature->alive) {
        wk_state state = wk_find_state(role, change->state) ? change->state : (wk_state){0};
        wk_change_role(npc->npcs, npc->id, change->role, state, !change->change_appearance);
    }
    if (role && change->detaches) {
        wk_emit(self->plugin, self->events.detached, id, NULL, 0);
    }
}

typedef struct switching {
    bool on;
} switching;

static const wk_field invulnerable_fields[] = {
    WK_BOOL(switching, on, "Invulnerable", .required = true,
            .help = "Whether nothing can hurt it."),
};

static void switch_invulnerability(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    set_invulnerable(npc->npcs, npc->id, ((const switching *)config)->on);
}

static const wk_field regeneration_fields[] = {
    WK_BOOL(switching, on, "EnableRegen", .required = true,
            .help = "Whether its health regenerates."),
};

static void switch_regeneration(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    life_of(npc)->never_heals = !((const switching *)config)->on;
}

void add_life_actions(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "SetInvulnerable",
                  .help = "Overrides the role's Invulnerable, until the role changes.",
                  .config = WK_LAYOUT(switching, invulnerable_fields),
                  .apply = switch_invulnerability);
    WK_ADD_ACTION(plugin, .name = "SetHealthRegen",
                  .help = "Stops or resumes the regeneration of its health.",
                  .config = WK_LAYOUT(switching, regeneration_fields),
                  .apply = switch_regeneration);
    WK_ADD_ACTION(plugin, .name = "Die", .help = "Kills the NPC.", .apply = die);
    WK_ADD_ACTION(plugin, .name = "Despawn", .help = "Has the NPC leave the world without dying.",
                  .config = WK_LAYOUT(despawning, despawn_fields), .apply = despawn);
    WK_ADD_ACTION(plugin, .name = "DelayDespawn",
                  .help = "Keeps the NPC from despawning for a while.",
                  .config = WK_LAYOUT(despawn_delay, delay_fields), .run = delay_despawn);
    WK_ADD_ACTION(
        plugin, .name = "Remove", .help = "Takes an NPC out of the world at once; never a player.",
        .config = WK_LAYOUT(removal, removal_fields), .build = build_removal, .apply = remove_npc);
    WK_ADD_ACTION(plugin, .name = "Role", .help = "Gives the NPC another role.",
                  .config = WK_LAYOUT(role_change, role_change_fields), .build = build_role_change,
                  .apply = change_role);
}
