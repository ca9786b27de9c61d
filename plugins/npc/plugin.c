/* The `npc` plugin: roles come to life here. */
#include "core.h"

static const wk_field setting_fields[] = {
    WK_INT(npc_settings, limit, "limit", .fallback = 2000000, WK_ABOVE(0),
           .help =
               "The most NPCs that may exist, so that a role that breeds cannot use up memory."),
    WK_BOOL(
        npc_settings, group_grids, "group_grids", .fallback = true,
        .help =
            "Keep a grid for each small group that many NPCs search for. It only changes speed."),
    WK_INT(npc_settings, far_interval, "far_interval", .fallback = 1, WK_BETWEEN(1, 300),
           .help = "An NPC far from every player thinks and moves in one tick of so many."),
    WK_NUMBER(npc_settings, far_distance, "far_distance", .fallback = 96, WK_BETWEEN(0, 1024),
              .help = "Beyond how many blocks from every player an NPC counts as far."),
};
static const wk_layout settings_layout = WK_LAYOUT(npc_settings, setting_fields);

static void intern_names(npc_plugin *self)
{
    self->names.health = wk_intern(self->plugin, "Health");

    self->names.flag = wk_intern(self->plugin, "flag");
    self->names.target = wk_intern(self->plugin, "target");
    self->names.mailbox = wk_intern(self->plugin, "mailbox");
    self->names.position = wk_intern(self->plugin, "position");
    self->names.alarm = wk_intern(self->plugin, "alarm");
}

static void add_core(wk_plugin *plugin)
{
    add_records(plugin);
    add_role_keys(plugin);
    add_live_roles(plugin);
    add_life_cycle(plugin);
    add_thinking(plugin);
    add_damage(plugin);
    add_puppets(plugin);
    add_stats(plugin);
    add_regeneration(plugin);
    add_groups(plugin);
    add_attitudes(plugin);
    add_candidate_sets(plugin);
    add_spawn_queues(plugin);
    add_commands(plugin);
    add_reports(plugin);
    add_positions(plugin);
    add_selectors(plugin);
    add_functions(plugin);
}

static void add_elements(wk_plugin *plugin)
{
    add_entity_sensors(plugin);
    add_count_sensor(plugin);
    add_role_filters(plugin);
    add_entity_filters(plugin);
    add_target_elements(plugin);
    add_damage_sensors(plugin);
    add_stat_elements(plugin);
    add_eval_sensor(plugin);
    add_position_elements(plugin);
    add_time_elements(plugin);
    add_life_actions(plugin);
    add_spawn_action(plugin);
    add_messages(plugin);
    add_entity_events(plugin);
    add_marks(plugin);
    add_sky_sensors(plugin);
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_relations_table relations = {
        .in_group = entity_in_group,
        .faction = faction_of,
        .set_faction = set_faction,
        .override_attitude = override_attitude,
        .send = send_message,
        .broadcast = broadcast_message,
        .mark = set_mark,
        .marks = marks_of,
        .role_in_group = named_role_in_group,
    };
    npc_plugin *self = plugin->instance;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->world = wk_world_service(plugin);
    self->instructions = wk_instruction_service(plugin);
    if (!self->assets || !self->world || !self->instructions ||
        wk_read_settings(plugin, "npc", &settings_layout, &self->settings) != WK_OK) {
        return WK_FAILED;
    }
    self->service.relations = &relations;
    intern_names(self);
    add_core(plugin);
    add_elements(plugin);
    add_providers(plugin);
    add_looks(plugin);
    add_cues(plugin);
    add_position_sets(plugin);

    return wk_offer(plugin, "npc", 1, &self->service);
}

static wk_status ready(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->attitude_files = wk_find_asset_kind(plugin, "AttitudeGroup");
    if (plugin->change == WK_CHANGE_RESTORE && require_whole_creatures(self) != WK_OK) {
        return WK_FAILED;
    }
    find_stats(self);
    return find_roles_in_use(self);
}

static void stop(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    free_live_roles(self);
    free_candidate_sets(self);

    free_entity_event_index(self);
    wk_list_free(plugin, &self->recipients);
    wk_map_free(plugin, &self->stat_types);
    wk_list_free(plugin, &self->drifting_stats);
    wk_list_free(plugin, &self->regenerating_stats);
    wk_list_free(plugin, &self->stepping_stats);
}

WK_PLUGIN(.name = "npc", .version = WILDKIN_VERSION, .needs = "instruction, world",
          .instance_size = sizeof(npc_plugin), .start = start, .ready = ready, .stop = stop);
