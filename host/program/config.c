/* `wildkin config`: every setting, its value and where that came from. */
#include "cli.h"

#include "settings/reconfigure.h"
#include "state/layout.h"

typedef struct shown_setting {
    const char *section;
    const wk_field *field;
    const void *value;
    const char *source;
} shown_setting;

static const char *source_of(const wk_host *host, const char *section_name, const char *key)
{
    for (uint32_t i = host->written.items.count; i-- > 0;) {
        const setting *written = &WK_ITEMS(setting, host->written.items)[i];
        if (setting_is(written, section_name, key)) {
            return written->place;
        }
    }
    return "default";
}

static void put_value(wk_reply *reply, const char *key, const shown_setting *shown)
{
    if (shown->field->secret && strcmp(shown->source, "default") != 0) {
        wk_put_string(reply, key, "(hidden)");
    } else {
        wk_put_field(reply, key, shown->field, shown->value);
    }
}

static void put_setting(const wk_host *host, wk_reply *reply, const shown_setting *shown)
{
    wk_put_object(reply, NULL);
    wk_put_string(reply, "section", shown->section);
    wk_put_string(reply, "key", shown->field->name);
    put_value(reply, "value", shown);
    wk_put_string(reply, "source", shown->source);
    wk_put_string(reply, "help", shown->field->help);
    char bounds[128];
    bool unbounded = check_bounds(shown->field, NAN, bounds, sizeof bounds);
    wk_put_string(reply, "allowed", unbounded ? shown->field->choices : bounds);
    wk_put_bool(reply, "repeatable", shown->field->list);
    wk_put_bool(reply, "needs_restart", needs_restart(host, shown->section, shown->field->name));
    wk_put_end(reply);
}

static void print_setting(wk_host *host, const shown_setting *shown)
{
    wk_reply *reply = reply_begin(&host->reply, host->names);
    wk_put_list(reply, NULL);
    size_t start = host->reply.text.length;
    put_value(reply, NULL, shown);
    const char *name = arena_format(host->arena, "%s.%s", shown->section, shown->field->name);
    printf("%-30s = %-24s ; ", name, host->reply.text.bytes + start);
    print_plain(stdout, shown->source);
    putchar('\n');
}

static wk_exit show_config(wk_host *host, const wk_tool_call *call)
{
    if (host_start(host, false) != WK_OK) {
        return complain(WK_EXIT_USAGE, buffer_text(&host->failure));
    }
    bool as_json = strcmp(call->format, "json") == 0;
    wk_list sections = {0};
    host_list_sections(host, &sections);
    wk_reply *reply = reply_begin(&host->reply, host->names);
    wk_put_list(reply, "settings");
    for (uint32_t i = 0; i < sections.count; i++) {
        const section *each = &WK_ITEMS(section, sections)[i];
        for (uint32_t index = 0; index < each->layout->count; index++) {
            const wk_field *field = &each->layout->fields[index];
            shown_setting shown = {each->name, field, (const char *)each->values + field->offset,
                                   source_of(host, each->name, field->name)};
            if (as_json) {
                put_setting(host, reply, &shown);
            } else {
                print_setting(host, &shown);
            }
        }
    }
    if (as_json) {
        puts(reply_text(reply));
    }
    list_free(&sections);
    return WK_EXIT_OK;
}

const builtin config_builtin = {
    .tool = {.name = "config",
             .help = "Prints every setting, with its value and its source.",
             .looks_for_ini = true},
    .run = show_config,
};
