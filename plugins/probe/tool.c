/* The sub-command `probe`: its options, its report, and the scenarios that it keeps. */
#include "study.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/escape.h>
#include <support/files.h>
#include <support/guests.h>
#include <wildkin/instruction/roles.h>
#include <wildkin/server/tool.h>

enum { LEAST_ROLES_FOR_THREAD = 6, ROLE_COLUMN = 24 };

typedef struct probe_arguments {
    wk_text pack;
    wk_list roles;
    wk_text keep;
} probe_arguments;

static const wk_field probe_fields[] = {
    WK_TEXT(probe_arguments, pack, "PACK", .fallback_text = ".",
            .help = "The pack whose roles to try; by default the one that you are in."),
    WK_TEXT(probe_arguments, roles, "role", .keyword = true, .list = true, .kind = "ID",
            .help = "Try only the roles that match, as Wolf* does. Repeatable."),
    WK_TEXT(probe_arguments, keep, "keep", .keyword = true, .kind = "DIR",
            .help = "Write each finding into this folder, as a scenario that fails until mended."),
};

/* The findings of one code at one place, as a template's fault gives many. */
typedef struct cause {
    const finding *first;
    wk_list studies; /* of const study * */
} cause;

typedef struct session {
    wk_plugin *plugin;
    const probe_arguments *arguments;
    wk_list settings;
    wk_host *guest;
    wk_list studies; /* of study */
    wk_list causes;
} session;

static study *study_at(const session *run, uint32_t index)
{
    return &WK_ITEMS(study, run->studies)[index];
}

static probe_plugin *guest_instance(const session *run)
{
    return wk_guest_plugin(run->plugin, run->guest)->instance;
}

static bool is_chosen(const session *run, const char *id)
{
    const wk_list *patterns = &run->arguments->roles;
    bool chosen = patterns->count == 0;
    for (uint32_t i = 0; i < patterns->count; i++) {
        const char *pattern = wk_spelling(run->plugin, WK_ITEMS(wk_text, *patterns)[i]);
        chosen |= wk_pattern_matches(guest_instance(run)->world, pattern, id);
    }
    return chosen;
}

static void list_roles(session *run)
{
    const probe_plugin *self = guest_instance(run);
    const char *id = NULL;
    for (uint32_t i = 0; (id = wk_role_id_at(self->instructions, i)) != NULL; i++) {
        const wk_json *root = wk_role_file(self->outlines, id);
        const wk_pack_file *file = wk_pack_file_of(self->workspace, root->source);
        if (file && file->checked && is_chosen(run, id)) {
            study *added = list_push(&run->studies, sizeof *added);
            added->arena = arena_create();
            added->role = arena_string(added->arena, id);
            added->role_file =
                (wk_location){arena_string(added->arena, file->path), root->line, root->column};
        }
    }
}

static void run_study(void *context, wk_host *const *worlds, uint32_t index)
{
    const session *run = context;
    study_role(study_at(run, index), run->plugin, worlds[0]);
}

static cause *cause_of(session *run, const finding *found)
{
    for (uint32_t i = 0; i < run->causes.count; i++) {
        cause *known = &WK_ITEMS(cause, run->causes)[i];
        wk_location place = known->first->where;
        if (strcmp(known->first->code, found->code) == 0 && place.line == found->where.line &&
            place.column == found->where.column && strcmp(place.path, found->where.path) == 0) {
            return known;
        }
    }
    cause *added = list_push(&run->causes, sizeof *added);
    added->first = found;
    return added;
}

static void gather_causes(session *run)
{
    for (uint32_t i = 0; i < run->studies.count; i++) {
        study *seen = study_at(run, i);
        for (uint32_t j = seen->findings.count; j-- > 0;) {
            const char *code = WK_ITEMS(finding, seen->findings)[j].code;
            if (wk_is_silenced(guest_instance(run)->workspace, code)) {
                wk_list_remove(&seen->findings, sizeof(finding), j);
            }
        }
        for (uint32_t j = 0; j < seen->findings.count; j++) {
            pointers_push(&cause_of(run, &WK_ITEMS(finding, seen->findings)[j])->studies, seen);
        }
    }
}

static wk_diagnostic diagnostic_of(const cause *shared)
{
    const study *seen = pointer_at(&shared->studies, 0);
    const finding *found = shared->first;
    const char *message = found->message;
    if (shared->studies.count > 1) {
        message = arena_format(seen->arena, "%s; likewise %s%s", message,
                               ((const study *)pointer_at(&shared->studies, 1))->role,
                               shared->studies.count > 2 ? arena_format(seen->arena, " and %u more",
                                                                        shared->studies.count - 2)
                                                         : "");
    }
    return (wk_diagnostic){.size = sizeof(wk_diagnostic),
                           .level = strcmp(found->code, "cannot-spawn") ? WK_WARNING : WK_ERROR,
                           .code = found->code,
                           .message = message,
                           .where = found->where,
                           .trail = &seen->role_file,
                           .trail_length = strcmp(seen->role_file.path, found->where.path) != 0};
}

static const char *line_about(const study *seen)
{
    const char *line = "";
    for (encounter which = ALONE; which < ENCOUNTERS; which++) {
        if (seen->accounts[which].played) {
            line = arena_format(seen->arena, "%s%s%s: %s", line, *line ? "; " : "",
                                encounter_at(which), seen->accounts[which].summary);
        }
    }
    return *line ? line : "cannot be spawned";
}

static void print_report(const session *run, const wk_tool_call *call)
{
    uint32_t with_fallbacks = 0;
    buffer line = {0};
    for (uint32_t i = 0; i < run->studies.count; i++) {
        const study *seen = study_at(run, i);
        with_fallbacks += seen->uses_fallbacks;
        buffer_truncate(&line, 0);
        append_plain(&line, arena_format(seen->arena, "%-*s  %s", ROLE_COLUMN, seen->role,
                                         line_about(seen)));
        if (strcmp(call->format, "text") == 0) {
            puts(buffer_text(&line));
        }
    }
    buffer_free(&line);
    for (uint32_t i = 0; i < run->causes.count; i++) {
        wk_diagnostic told = diagnostic_of(&WK_ITEMS(cause, run->causes)[i]);
        wk_print_diagnostic(guest_instance(run)->workspace, &told, call->format, call->colour);
    }
    if (with_fallbacks) {
        printf("%u of these use attacks that no loaded pack has. Fallbacks stood in, and their "
               "misses are not counted.\n",
               with_fallbacks);
    }
    printf("%u role%s: %u finding%s\n", run->studies.count, run->studies.count == 1 ? "" : "s",
           run->causes.count, run->causes.count == 1 ? "" : "s");
}

static void put_study(wk_reply *reply, const study *seen)
{
    wk_put_object(reply, NULL);
    wk_put_string(reply, "id", seen->role);
    wk_put_string(reply, "summary", line_about(seen));
    wk_put_object(reply, "encounters");
    for (encounter which = ALONE; which < ENCOUNTERS; which++) {
        if (seen->accounts[which].played) {
            wk_put_string(reply, encounter_at(which), seen->accounts[which].summary);
        }
    }
    wk_put_end(reply);
    wk_put_bool(reply, "fallbacks", seen->uses_fallbacks);
    wk_put_list(reply, "findings");
    for (uint32_t i = 0; i < seen->findings.count; i++) {
        wk_put_string(reply, NULL, WK_ITEMS(finding, seen->findings)[i].code);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}

static void put_cause(wk_reply *reply, wk_workspace *workspace, const cause *shared)
{
    wk_diagnostic told = diagnostic_of(shared);
    wk_put_object(reply, NULL);
    wk_put_diagnostic(workspace, &told, reply);
    wk_put_string(reply, "role", ((const study *)pointer_at(&shared->studies, 0))->role);
    wk_put_string(reply, "encounter", encounter_at(shared->first->shown_by));
    wk_put_list(reply, "roles");
    for (uint32_t i = 0; i < shared->studies.count; i++) {
        wk_put_string(reply, NULL, ((const study *)pointer_at(&shared->studies, i))->role);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}

static void print_json(const session *run)
{
    wk_reply *reply = wk_reply_create(run->plugin);
    wk_put_list(reply, "roles");
    for (uint32_t i = 0; i < run->studies.count; i++) {
        put_study(reply, study_at(run, i));
    }
    wk_put_end(reply);
    wk_put_list(reply, "diagnostics");
    for (uint32_t i = 0; i < run->causes.count; i++) {
        put_cause(reply, guest_instance(run)->workspace, &WK_ITEMS(cause, run->causes)[i]);
    }
    wk_put_end(reply);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}

/* So that the scenario can be kept with the pack, if it lies in that. */
static const char *path_from(wk_arena *arena, const char *folder, const char *pack)
{
    size_t length = strlen(pack);
    if (strncmp(folder, pack, length) != 0 || (folder[length] && folder[length] != '/')) {
        return pack;
    }
    const char *path = ".";
    for (const char *slash = strchr(folder + length, '/'); slash; slash = strchr(slash + 1, '/')) {
        path = path[1] ? arena_format(arena, "%s/..", path) : "..";
    }
    return path;
}

static void add_header(const session *run, const study *seen, const char *folder, buffer *text)
{
    char *real = realpath(folder, NULL);
    const char *pack = NULL;
    for (uint32_t i = 1; (pack = wk_pack_at(guest_instance(run)->workspace, i)) != NULL; i++) {
        buffer_format(text, "pack \"%s\"\n", path_from(seen->arena, real ? real : "", pack));
    }
    free(real);
    for (uint32_t i = 0; i < run->settings.count; i++) {
        const char *setting = pointer_at(&run->settings, i);
        if (strncmp(setting, "instruction.", strlen("instruction.")) == 0) {
            buffer_format(text, "set %s\n", setting);
        }
    }
    buffer_format(text, "set server.seed=%llu\n", (unsigned long long)run->plugin->clock->seed);
}

static wk_status keep_finding(const session *run, const study *seen, const finding *found)
{
    const char *folder = wk_spelling(run->plugin, run->arguments->keep);
    char *name = arena_format(seen->arena, "%s-%s.scenario", seen->role, found->code);
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '_';
    }
    const char *path = arena_format(seen->arena, "%s/%s", folder, name);
    buffer text = {0};
    bool written = make_parent_folders(path, 0777);
    buffer_add(&text, "# ");
    append_plain(&text, found->message);
    buffer_add(&text, "\n");
    add_header(run, seen, folder, &text);
    buffer_add(&text, found->scenario);
    written = written && write_text_file(path, buffer_text(&text));
    buffer_free(&text);
    return written ? WK_OK : wk_fail(run->plugin, "cannot write %s: %s", path, strerror(errno));
}

static wk_exit probe_roles(session *run, const wk_tool_call *call)
{
    const char *problem = wk_unusable_pack(guest_instance(run)->workspace);
    list_roles(run);
    if (!problem && run->studies.count == 0 && run->arguments->roles.count > 0) {
        problem = "no role of the pack matches --role";
    }
    if (problem) {
        wk_fail(run->plugin, "%s", problem);
        return WK_EXIT_USAGE;
    }
    run_guest_jobs(&(guest_jobs){run->plugin,
                                 {&run->settings},
                                 {run->guest},
                                 "roles",
                                 run->studies.count,
                                 LEAST_ROLES_FOR_THREAD,
                                 run_study,
                                 .context = run});
    gather_causes(run);
    if (strcmp(call->format, "json") == 0) {
        print_json(run);
    } else {
        print_report(run, call);
    }
    wk_status kept = WK_OK;
    for (uint32_t i = 0; run->arguments->keep && i < run->studies.count; i++) {
        const study *seen = study_at(run, i);
        for (uint32_t j = 0; j < seen->findings.count && kept == WK_OK; j++) {
            kept = keep_finding(run, seen, &WK_ITEMS(finding, seen->findings)[j]);
        }
    }
    return run->causes.count ? WK_EXIT_FINDINGS : WK_EXIT_OK;
}

static wk_exit run_probe(wk_plugin *plugin, const wk_tool_call *call)
{
    const probe_plugin *self = plugin->instance;
    session run = {plugin, .arguments = call->arguments};
    const char *pack = wk_spelling(plugin, run.arguments->pack);
    if (wk_add_pack_settings(self->workspace, pack, &run.settings) == WK_OK) {
        run.guest = open_quiet_guest(plugin, &run.settings);
    }
    wk_exit result = run.guest ? probe_roles(&run, call) : WK_EXIT_FINDINGS;
    if (run.guest) {
        wk_guest_close(plugin, run.guest);
    }
    for (uint32_t i = 0; i < run.causes.count; i++) {
        list_free(&WK_ITEMS(cause, run.causes)[i].studies);
    }
    for (uint32_t i = 0; i < run.studies.count; i++) {
        free_study(study_at(&run, i));
    }
    list_free(&run.causes);
    list_free(&run.studies);
    list_free(&run.settings);
    return result;
}

void add_probe_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "probe", .config = WK_LAYOUT(probe_arguments, probe_fields),
                .help =
                    "Tries each role in standard encounters, and tells where it fails its intent.",
                .run = run_probe, .formats = "text|json|github");
}
