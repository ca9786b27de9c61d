/* `wildkin config`: every setting, its value and where that came from. */
#include "cli.h"

#include <math.h>
#include <wildkin/assets/reader.h>

typedef struct listing {
    wk_plugin *handle;
    wk_reply *reply;
} listing;

static void put_value(wk_reply *reply, const char *key, const wk_setting *shown)
{
    if (shown->field->secret && shown->source) {
        wk_put_string(reply, key, "(hidden)");
    } else {
        wk_put_field(reply, key, shown->field, shown->value);
    }
}

static void put_setting(void *context, const wk_setting *shown)
{
    const listing *all = context;
    wk_reply *reply = all->reply;
    wk_put_object(reply, NULL);
    wk_put_string(reply, "section", shown->section);
    wk_put_string(reply, "key", shown->field->name);
    put_value(reply, "value", shown);
    wk_put_string(reply, "source", shown->source ? shown->source : "default");
    wk_put_string(reply, "help", shown->field->help);
    char bounds[128];
    bool unbounded = wk_check_bounds(all->handle, shown->field, NAN, bounds, sizeof bounds);
    wk_put_string(reply, "allowed", unbounded ? shown->field->choices : bounds);
    wk_put_bool(reply, "repeatable", shown->field->list);
    wk_put_bool(reply, "needs_restart", shown->needs_restart);
    wk_put_end(reply);
}

/* The value is written as JSON, and taken out of the object round it. */
static void print_setting(void *context, const wk_setting *shown)
{
    wk_plugin *handle = ((const listing *)context)->handle;
    wk_reply *reply = wk_reply_create(handle);
    put_value(reply, "", shown);
    const char *value = strchr(wk_reply_text(reply), ':') + 1;
    printf("%-30s = %-24.*s ; ",
           wk_format(handle, handle->arena, "%s.%s", shown->section, shown->field->name),
           (int)strlen(value) - 1, value);
    print_plain(stdout, shown->source ? shown->source : "default");
    putchar('\n');
    wk_reply_destroy(reply);
}

static wk_exit show_config(wk_host *host, const wk_tool_call *call)
{
    wk_exit status = start_host(host);
    if (status != WK_EXIT_OK) {
        return status;
    }
    listing all = {.handle = wk_host_plugin(host)};
    if (strcmp(call->format, "json") != 0) {
        wk_host_list_settings(host, print_setting, &all);
        return WK_EXIT_OK;
    }
    all.reply = wk_reply_create(all.handle);
    wk_put_list(all.reply, "settings");
    wk_host_list_settings(host, put_setting, &all);
    puts(wk_reply_text(all.reply));
    wk_reply_destroy(all.reply);
    return WK_EXIT_OK;
}

const builtin config_builtin = {
    .tool = {.name = "config",
             .help = "Prints every setting, with its value and its source.",
             .looks_for_ini = true},
    .purpose = WK_FOR_TOOLS,
    .run = show_config,
};
