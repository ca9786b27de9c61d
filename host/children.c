#include "children.h"

#include "commands/commands.h"
#include "state/snapshot.h"

wk_host *child_open(wk_plugin *caller, const char *const *assignments, uint32_t count)
{
    wk_host *parent = host_of(caller);
    wk_host_options options = {.settings = assignments,
                               .setting_count = count,
                               .log = parent->log,
                               .log_context = parent->log_context};
    buffer problem = {0};
    wk_host *child = host_create(&options, NULL, parent, &problem);
    if (!child || host_start(child, true) != WK_OK) {
        host_clear_failure(parent);
        host_fail(parent, "%s", buffer_text(child ? &child->failure : &problem));
        parent->bad_setting = !child || child->bad_setting;
        wk_host_close(child);
        child = NULL;
    }
    buffer_free(&problem);
    return child;
}

wk_plugin *child_plugin(wk_host *child, const char *name)
{
    hosted_plugin *found = generation_find_plugin(child->generation, name);
    return found ? &found->public : NULL;
}

void child_configure(wk_host *child, const char *const *assignments, uint32_t count)
{
    setting_list fresh = {0};
    buffer problem = {0};
    settings_add_all(&fresh, &child->parent->written);
    for (uint32_t i = 0; i < count; i++) {
        settings_add_assignment(&fresh, assignments[i], &problem);
    }
    settings_free(&child->written);
    child->written = fresh;
    buffer_free(&problem);
}

void child_repeat(wk_host *child, const char *line, wk_sender sender)
{
    child->sender = sender;
    child->skips_deferred = true;
    command_run(child, line, NULL);
    child->skips_deferred = false;
    child->sender = WK_LOCAL;
}

static wk_status pass_on_failure(wk_plugin *caller, const wk_host *child)
{
    return host_fail(host_of(caller), "%s", buffer_text(&child->failure));
}

wk_status child_run(wk_plugin *caller, wk_host *child, const char *line)
{
    return command_run(child, line, NULL).ok ? WK_OK : pass_on_failure(caller, child);
}

wk_status child_restore(wk_plugin *caller, wk_host *child, const wk_part *parts, uint32_t count)
{
    host_clear_failure(child);
    bool restored = snapshot_request_restore(child, parts, count) == WK_OK &&
                    child->deferred(child, NULL, reply_begin(&child->reply, child->names)) == WK_OK;
    return restored ? WK_OK : pass_on_failure(caller, child);
}
