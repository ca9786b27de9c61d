/* The sub-command `check`: its options, and the world in which it reads the packs. */
#include "check/check.h"

#include <wildkin/server/guests.h>

typedef struct check_arguments {
    wk_list packs; /* wk_text */
    bool strict;
    bool portable;
    wk_text baseline;
    wk_text new_baseline;
} check_arguments;

static const wk_field check_fields[] = {
    WK_TEXT(check_arguments, packs, "PACK", .list = true,
            .help = "A pack, a folder of packs, or one file; by default the pack that you are in. "
                    "Those given with --pack lie beneath."),
    WK_BOOL(check_arguments, strict, "strict", .keyword = true, .help = "Fail on warnings too."),
    WK_BOOL(check_arguments, portable, "portable", .keyword = true,
            .help = "Report as errors what only Wildkin accepts."),
    WK_TEXT(check_arguments, baseline, "baseline", .keyword = true,
            .help = "Leave out the problems that this file records."),
    WK_TEXT(check_arguments, new_baseline, "write-baseline", .keyword = true,
            .help = "Record every problem in this file, and succeed."),
};

static const wk_field setting_fields[] = {
    WK_TEXT(check_settings, silenced, "silence", .list = true,
            .help = "A diagnostic code that `wildkin check` leaves out."),
    WK_TEXT(check_settings, baseline, "baseline", .path = true,
            .help = "The file for --baseline, when that is not given."),
};

void add_setting(wk_plugin *plugin, wk_list *settings, const char *key, const char *value)
{
    *(const char **)wk_list_push(plugin, settings, sizeof key) =
        wk_format(plugin, plugin->arena, "%s=%s", key, value);
}

wk_status add_check_settings(wk_plugin *plugin, const char *location, wk_list *settings)
{
    wk_status status = read_pack_ini(plugin, location, settings);
    add_setting(plugin, settings, "assets.check", location);
    return status;
}

wk_host *open_check_world(wk_plugin *plugin, const wk_list *packs)
{
    wk_list settings = {0};
    wk_status status = WK_OK;
    for (uint32_t i = 0; i < packs->count && status == WK_OK; i++) {
        const char *location = wk_spelling(plugin, WK_ITEMS(wk_text, *packs)[i]);
        status = add_check_settings(plugin, location, &settings);
    }
    wk_host *world = status == WK_OK ? wk_guest_open(plugin, settings.items, settings.count) : NULL;
    wk_list_free(plugin, &settings);
    return world;
}

static wk_status use_baseline(wk_plugin *plugin, const check_arguments *arguments,
                              const check_settings *settings, findings *found)
{
    wk_text chosen = arguments->baseline ? arguments->baseline : settings->baseline;
    if (arguments->new_baseline) {
        chosen = arguments->new_baseline;
        if (write_baseline(plugin, wk_spelling(plugin, chosen), found) != WK_OK) {
            return WK_FAILED;
        }
    }
    return chosen ? apply_baseline(plugin, wk_spelling(plugin, chosen), found) : WK_OK;
}

static wk_exit print_findings(findings *found, const wk_tool_call *call)
{
    group_findings(found);
    if (strcmp(call->format, "json") == 0) {
        print_findings_as_json(found);
    } else if (strcmp(call->format, "github") == 0) {
        print_findings_for_github(found);
    } else {
        print_findings_as_text(found, call->colour);
    }
    bool strict = ((const check_arguments *)call->arguments)->strict;
    return found->errors || (strict && found->warnings) ? WK_EXIT_FINDINGS : WK_EXIT_OK;
}

static wk_exit check_world(wk_plugin *plugin, assets_instance *self, const wk_tool_call *call)
{
    const check_arguments *arguments = call->arguments;
    check_settings settings = self->check_settings;
    /* Interned texts are each world's own. */
    settings.baseline = wk_intern_text(plugin, wk_spelling(self->plugin, settings.baseline));
    findings found = check_packs(self, arguments->portable);
    silence_findings(&found, &settings.silenced);
    wk_exit result = arguments->new_baseline ? WK_EXIT_FINDINGS : WK_EXIT_USAGE;
    if (use_baseline(plugin, arguments, &settings, &found) == WK_OK) {
        result = print_findings(&found, call);
    }
    free_findings(&found);
    return result;
}

static wk_exit run_check(wk_plugin *plugin, const wk_tool_call *call)
{
    wk_list packs = ((const check_arguments *)call->arguments)->packs;
    wk_text here = wk_intern_text(plugin, ".");
    if (packs.count == 0 && !is_folder("Server") && !is_folder(SOURCE_TREE_ROOT "Server")) {
        wk_fail(plugin, "name a PACK, or run this in the folder of one");
        return WK_EXIT_USAGE;
    }
    packs = packs.count ? packs : (wk_list){.items = &here, .count = 1};
    wk_host *world = open_check_world(plugin, &packs);
    if (!world) {
        return WK_EXIT_FINDINGS;
    }
    wk_exit result = check_world(plugin, wk_guest_plugin(plugin, world)->instance, call);
    wk_guest_close(plugin, world);
    return result;
}

wk_status add_check_tool(wk_plugin *plugin)
{
    static const wk_layout layout = WK_LAYOUT(check_settings, setting_fields);
    WK_ADD_TOOL(plugin, .name = "check", .help = "Reports every problem in these packs.",
                .config = WK_LAYOUT(check_arguments, check_fields), .run = run_check,
                .formats = "text|json|github");
    return wk_read_settings(plugin, "check", &layout,
                            &((assets_instance *)plugin->instance)->check_settings);
}
