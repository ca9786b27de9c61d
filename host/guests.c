#include "guests.h"

#include "commands/commands.h"
#include "state/snapshot.h"

wk_host *guest_open(wk_plugin *caller, const char *const *assignments, uint32_t count)
{
    wk_host *parent = host_of(caller);
    wk_host_options options = {.settings = assignments,
                               .setting_count = count,
                               .log = parent->log,
                               .log_context = parent->log_context};
    buffer problem = {0};
    wk_host *guest = host_create(&options, parent, &problem);
    if (!guest || host_start(guest, true) != WK_OK) {
        host_clear_failure(parent);
        host_fail(parent, "%s", buffer_text(guest ? &guest->failure : &problem));
        wk_host_close(guest);
        guest = NULL;
    }
    buffer_free(&problem);
    return guest;
}

wk_plugin *guest_plugin(wk_host *guest, const char *name)
{
    hosted_plugin *found = generation_find_plugin(guest->generation, name);
    return found ? &found->public : NULL;
}

void guest_configure(wk_host *guest, const char *const *assignments, uint32_t count)
{
    setting_list fresh = {0};
    buffer problem = {0};
    settings_add_all(&fresh, &guest->parent->written);
    for (uint32_t i = 0; i < count; i++) {
        settings_add_assignment(&fresh, assignments[i], &problem);
    }
    settings_free(&guest->written);
    guest->written = fresh;
    buffer_free(&problem);
}

void guest_repeat(wk_host *guest, const char *line, wk_sender sender)
{
    guest->sender = sender;
    guest->skips_sequels = true;
    command_run(guest, line, NULL);
    guest->skips_sequels = false;
    guest->sender = WK_LOCAL;
}

static wk_status pass_on_failure(wk_plugin *caller, const wk_host *guest)
{
    return host_fail(host_of(caller), "%s", buffer_text(&guest->failure));
}

wk_status guest_run(wk_plugin *caller, wk_host *guest, const char *line)
{
    return command_run(guest, line, NULL).ok ? WK_OK : pass_on_failure(caller, guest);
}

wk_status guest_restore(wk_plugin *caller, wk_host *guest, const wk_part *parts, uint32_t count)
{
    host_clear_failure(guest);
    bool restored = snapshot_request_restore(guest, parts, count) == WK_OK &&
                    guest->sequel(guest, NULL, reply_begin(&guest->reply, guest->names)) == WK_OK;
    return restored ? WK_OK : pass_on_failure(caller, guest);
}
