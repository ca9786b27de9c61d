/* `wildkin diff`: what differs between two versions of a pack, in values and in behaviour. */
#include "diff.h"

#include <support/guests.h>
#include <wildkin/server/tool.h>

typedef struct diff_arguments {
    wk_text packs[SIDES];
    wk_list bases[SIDES];
} diff_arguments;

static const wk_field diff_fields[] = {
    WK_TEXT(diff_arguments, packs[OLD], "OLD", .required = true, .help = "The pack as it was."),
    WK_TEXT(diff_arguments, packs[NEW], "NEW", .required = true, .help = "The pack as it is."),
    WK_TEXT(diff_arguments, bases[OLD], "old-pack", .keyword = true, .list = true, .kind = "PATH",
            .help = "A pack that lies beneath OLD alone. Repeatable."),
    WK_TEXT(diff_arguments, bases[NEW], "new-pack", .keyword = true, .list = true, .kind = "PATH",
            .help = "A pack that lies beneath NEW alone. Repeatable."),
};

diff_plugin *instance_in(const comparison *job, wk_host *guest)
{
    return wk_guest_plugin(job->plugin, guest)->instance;
}

void clear_world(const comparison *job, wk_host *guest)
{
    if (instance_in(job, guest)->plugin->clock->tick > 0) {
        wk_guest_reset(job->plugin, guest, job->plugin->clock->seed);
    }
}

static wk_exit open_side(comparison *job, const diff_arguments *asked, int side)
{
    wk_plugin *plugin = job->plugin;
    wk_list *settings = &job->settings[side];
    job->packs[side] = wk_spelling(plugin, asked->packs[side]);
    if (wk_add_pack_settings(((diff_plugin *)plugin->instance)->workspace, job->packs[side],
                             settings) != WK_OK) {
        return WK_EXIT_USAGE;
    }
    for (uint32_t i = 0; i < asked->bases[side].count; i++) {
        const char *base = wk_spelling(plugin, WK_ITEMS(wk_text, asked->bases[side])[i]);
        pointers_push(settings, wk_format(plugin, plugin->arena, "assets.pack=%s", base));
    }
    job->guests[side] = open_quiet_guest(plugin, settings);
    if (!job->guests[side]) {
        return WK_EXIT_USAGE;
    }
    /* What is no pack would compare as one that has lost every role. */
    const char *problem = wk_unusable_pack(instance_in(job, job->guests[side])->workspace);
    if (problem) {
        wk_fail(plugin, "%s", problem);
        return WK_EXIT_USAGE;
    }
    wk_guest_reset(plugin, job->guests[side], plugin->clock->seed);
    return WK_EXIT_OK;
}

static void free_comparison(comparison *job)
{
    for (int side = OLD; side < SIDES; side++) {
        list_free(&job->settings[side]);
        if (job->guests[side]) {
            wk_guest_close(job->plugin, job->guests[side]);
        }
    }
    for (uint32_t i = 0; i < job->roles.count; i++) {
        list_free(&role_at(job, i)->values);
        list_free(&role_at(job, i)->partings);
        list_free(&role_at(job, i)->files);
        arena_destroy(role_at(job, i)->arena);
    }
    list_free(&job->roles);
    list_free(&job->edits);
    list_free(&job->scenarios);
    map_free(&job->edit_by_spot);
    map_free(&job->assets);
}

static wk_exit run_diff(wk_plugin *plugin, const wk_tool_call *call)
{
    const diff_arguments *asked = call->arguments;
    comparison job = {plugin,
                      .shares_base = asked->bases[OLD].count + asked->bases[NEW].count == 0};
    wk_exit result = open_side(&job, asked, OLD);
    result = result == WK_EXIT_OK ? open_side(&job, asked, NEW) : result;
    if (result == WK_EXIT_OK) {
        find_edits(&job);
        if (job.edits.count > 0) {
            compare_roles(&job);
            compare_scenarios(&job);
        }
        result = print_comparison(&job, call->format) ? WK_EXIT_FINDINGS : WK_EXIT_OK;
    }
    free_comparison(&job);
    return result;
}

static wk_status start(wk_plugin *plugin)
{
    const diff_plugin *previous = plugin->previous;
    *(diff_plugin *)plugin->instance = (diff_plugin){
        .plugin = plugin,
        .assets = wk_assets_service(plugin),
        .workspace = wk_workspace_service(plugin),
        .instructions = wk_instruction_service(plugin),
        .outlines = wk_outline_service(plugin),
        .world = wk_world_service(plugin),
        .npcs = wk_npc_service(plugin),
        .probes = wk_probe_service(plugin),
        .scenarios = wk_scenario_service(plugin),
        .timeline = previous ? previous->timeline : NULL,
    };
    add_recording(plugin);
    return WK_ADD_TOOL(plugin, .name = "diff", .config = WK_LAYOUT(diff_arguments, diff_fields),
                       .help = "Tells which roles differ between two versions of a pack, and how.",
                       .run = run_diff, .formats = "text|json|markdown");
}

WK_PLUGIN(.name = "diff", .version = WILDKIN_VERSION, .needs = "probe, scenario",
          .instance_size = sizeof(diff_plugin), .start = start);
