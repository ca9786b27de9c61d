/* The `instruction` plugin: builds roles into programs, and runs them. */
#include "compile/builder.h"
#include "elements/elements.h"
#include "inspect/trace.h"
#include "run/run.h"

static const wk_instructions_table table = {
    .find_role = find_role,
    .role_of_memory = role_of_memory,
    .drop_memory = drop_memory,
    .rewind_state = rewind_state,
    .rearm_siblings = rearm_siblings,
    .claim_places = claim_places,
    .check_file = check_role_file,
    .class_in_reading = class_in_reading,
    .role_id_at = role_id_at,
    .check_role = check_role,
    .compare_roles = compare_roles,
    .begin = begin_role,
    .think = think,
    .run_context = run_context,
    .has_context = has_context,
    .stop_motions = stop_motions,
    .notify = notify_all,
    .apply_effect = apply_effect,
    .sense = sense,
    .action_ready = action_ready,
    .action_run = action_run,
    .motion_start = motion_start,
    .motion_steer = motion_steer,
    .motion_stop = motion_stop,
    .provided_by = provided_by,
    .apply_later = apply_later,
    .filters_pass = filters_pass,
    .set_state = set_state,
    .past_state = past_state_at,
    .is_busy = is_busy,
    .in_transition = in_transition,
    .lock_states = lock_states,
    .explain = explain,
    .claim_slot = claim_slot,
    .provide = provide,
    .need = need,
    .context = context_of,
    .enclosing_state = enclosing_state,
    .link_state = link_state,
    .link_tested_state = link_tested_state,
    .keys_in_reading = keys_in_reading,
};

static const wk_field setting_fields[] = {
    WK_TEXT(options, stand_ins, "stand_in", .list = true,
            .help = "Element types that exist elsewhere, as a pattern like Tamework*. They load as "
                    "stand-ins that `mock` controls."),
    WK_BOOL(options, coverage, "coverage",
            .help = "Count what runs, for the `coverage` command. It slows every NPC."),
};

static const wk_field state_change_fields[] = {
    WK_TEXT(wk_state_change, from, "from", .help = "The state that it left."),
    WK_TEXT(wk_state_change, to, "to", .help = "The state that it entered."),
};

static void add_format(wk_plugin *plugin)
{
    add_roles(plugin);
    add_element_kinds(plugin);
    add_instruction_types(plugin);
    add_own_role_keys(plugin);
    add_transitions(plugin);
    add_slot_link(plugin);
    add_state_links(plugin);
    add_action_lists(plugin);
}

static void add_elements(wk_plugin *plugin)
{
    add_logic(plugin);
    add_flags(plugin);
    add_states(plugin);
    add_timers(plugin);
    add_delays(plugin);
    add_flow(plugin);
    add_for_each(plugin);
    add_motions(plugin);
    add_messages(plugin);
    add_stand_ins(plugin);
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_layout setting_layout = WK_LAYOUT(options, setting_fields);
    engine *self = plugin->instance;
    self->service.table = &table;
    self->plugin = plugin;
    self->assets = wk_assets_service(plugin);
    self->effect_event = WK_ADD_EVENT(plugin, .name = WK_EVENT_APPLY_ACTION, .internal = true,
                                      .help = "An action's change to the world.");
    self->state_event = WK_ADD_EVENT(plugin, .name = WK_EVENT_STATE_CHANGED,
                                     .help = "An NPC entered another state.",
                                     .config = WK_LAYOUT(wk_state_change, state_change_fields));
    add_format(plugin);
    add_elements(plugin);
    add_tracing(plugin);
    add_why(plugin);
    add_memory_command(plugin);
    add_tree(plugin);
    add_outlines(plugin);
    add_coverage(plugin);
    add_show(plugin);
    if (wk_read_settings(plugin, "instruction", &setting_layout, &self->settings) != WK_OK) {
        return WK_FAILED;
    }
    add_stand_in_patterns(self);
    return wk_offer(plugin, "instruction", 1, &self->service);
}

static wk_status ready(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    ready_tracing(self);
    if (check_element_types(plugin) != WK_OK) {
        return WK_FAILED;
    }
    /* An operator should hear of a broken role now, not when it first spawns. */
    if (plugin->clock->serving && plugin->change == WK_CHANGE_FIRST) {
        check_all_roles(self);
    }
    self->has_new_files = plugin->clock->serving && plugin->change == WK_CHANGE_REFRESH;
    return WK_OK;
}

static void stop(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    self->plugin = plugin;
    free_traces(self);
    free_roles(self);
}

WK_PLUGIN(.name = "instruction", .version = WILDKIN_VERSION, .needs = "assets",
          .instance_size = sizeof(engine), .start = start, .ready = ready, .stop = stop);
