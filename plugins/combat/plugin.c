/* The `combat` plugin: attacks, hit shapes, projectiles, effects and knockback. */
#include "chain.h"
#include "effects.h"

static bool is_under_effect(const wk_combat *service, wk_entity entity, wk_name id)
{
    return has_effect((const combat *)service, entity, id);
}

static const wk_combat_table table = {
    .can_attack = can_attack,
    .aim = aim_attack,
    .start = start_attack,
    .is_attacking = is_attacking,
    .cooldown = cooldown_left,
    .give_effect = give_effect,
    .clear_effect = clear_effect,
    .branch = add_branch,
    .run_remotely = run_remotely,
    .has_effect = is_under_effect,
};

static bool change_damage(wk_plugin *plugin, wk_damage *damage)
{
    return resist_damage(plugin->instance, damage) && guard_against(plugin->instance, damage);
}

static void intern_names(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->names = (combat_names){
        .health = wk_intern(plugin, "Health"),
        .stamina = wk_intern(plugin, "Stamina"),
        .physical = wk_intern(plugin, "Physical"),
        .projectile = wk_intern(plugin, "Projectile"),
        .aim = wk_intern(plugin, "aim"),
        .default_attack = wk_intern(plugin, "Default_Attack"),
        .default_damage = wk_intern(plugin, "Default_Damage"),
        .default_projectile = wk_intern(plugin, "Default_Projectile"),
    };
    self->events.hinder_player = wk_intern(plugin, WK_EVENT_HINDER_PLAYER);
    self->fallbacks[FALLBACK_MELEE] = refer_to(self, "Default_Melee_Attack", true);
    self->fallbacks[FALLBACK_RANGED] = refer_to(self, "Default_Ranged_Attack", true);
    self->fallbacks[FALLBACK_BLOCK] = refer_to(self, "Default_Block", true);
    self->fallbacks[FALLBACK_HIT] = refer_to(self, "Default_Hit", true);
}

static void add_interactions(wk_plugin *plugin)
{
    add_flow_interactions(plugin);
    add_combo_interactions(plugin);
    add_condition_interactions(plugin);
    add_selector_interaction(plugin);
    add_damage_interactions(plugin);
    add_guard_interaction(plugin);
    add_entity_interactions(plugin);
    add_summon_interaction(plugin);
    add_dash_interaction(plugin);
    add_launch_interactions(plugin);
}

static wk_status start(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->service.table = &table;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->world = wk_world_service(plugin);
    self->instructions = wk_instruction_service(plugin);
    self->npcs = wk_npc_service(plugin);
    intern_names(plugin);
    add_library(plugin);
    add_variables(plugin);
    add_chains(plugin);
    add_attacks(plugin);
    add_remote_uses(plugin);
    add_commands(plugin);
    add_attack_action(plugin);
    add_combat_filter(plugin);
    add_aim_motions(plugin);
    add_projectiles(plugin);
    add_projectile_files(plugin);
    add_effects(plugin);
    add_effect_files(plugin);
    add_amounts(plugin);
    add_interactions(plugin);
    WK_ADD_NPC_HOOKS(plugin, .name = "combat", .help = "Lets effects and guards weaken damage.",
                     .change_damage = change_damage);
    return wk_offer(plugin, "combat", 1, &self->service);
}

static void stop(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    wk_map_free(plugin, &self->interactions);
    wk_map_free(plugin, &self->variables);
    wk_map_free(plugin, &self->references);
    wk_map_free(plugin, &self->weapons);
    wk_map_free(plugin, &self->complaints);
    wk_list_free(plugin, &self->unresolved);
    wk_list_free(plugin, &self->new_branches);
}

WK_PLUGIN(.name = "combat", .version = WILDKIN_VERSION, .needs = "npc",
          .instance_size = sizeof(combat), .start = start, .stop = stop);
