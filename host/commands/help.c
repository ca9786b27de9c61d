/* `help`: the commands, as their field tables describe them. */
#include "commands.h"

#include "loading/registry.h"
#include "selectors.h"

#include <strings.h>

typedef struct help_arguments {
    wk_text word;
} help_arguments;

static const wk_field help_fields[] = {
    WK_TEXT(help_arguments, word, "command", .help = "Only the commands that begin so."),
};

static void put_arguments(const wk_layout *layout, wk_reply *reply)
{
    buffer usage = {0};
    wk_put_list(reply, "arguments");
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        buffer_truncate(&usage, 0);
        describe_argument(&usage, &field, STYLE_COMMAND);
        wk_put_object(reply, NULL);
        wk_put_string(reply, "usage", buffer_text(&usage));
        wk_put_string(reply, "help", field.help);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    buffer_free(&usage);
}

static void put_command(const wk_entry *entry, bool in_full, wk_reply *reply)
{
    const wk_command *command = entry->descriptor;
    buffer usage = {0};
    buffer_add(&usage, entry->name);
    describe_arguments(&usage, &command->config, STYLE_COMMAND);
    wk_put_object(reply, NULL);
    wk_put_string(reply, "name", entry->name);
    wk_put_string(reply, "usage", usage.bytes);
    wk_put_string(reply, "help", command->help);
    wk_put_string(reply, "plugin", entry->owner->name);
    if (in_full) {
        put_arguments(&command->config, reply);
    }
    wk_put_bool(reply, "read_only", command->read_only);
    wk_put_end(reply);
    buffer_free(&usage);
}

static wk_status run_help(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    const char *wanted = wk_spelling(self, ((const help_arguments *)arguments)->word);
    const wk_list *commands = registry_entries(plugin_of(self)->generation, "command");
    bool any = false;
    wk_put_list(reply, "commands");
    for (uint32_t i = 0; i < commands->count; i++) {
        const wk_entry *entry = pointer_at(commands, i);
        if (strncasecmp(entry->name, wanted, strlen(wanted)) == 0) {
            put_command(entry, strcasecmp(entry->name, wanted) == 0, reply);
            any = true;
        }
    }
    wk_put_end(reply);
    any |= put_selectors(plugin_of(self)->generation, wanted, reply);
    return any ? WK_OK : wk_fail(self, "no command begins with \"%s\"", wanted);
}

void add_help_command(wk_plugin *self)
{
    WK_ADD_COMMAND(self, .name = "help", .run = run_help, .read_only = true,
                   .config = WK_LAYOUT(help_arguments, help_fields),
                   .help = "The commands, and how each is written.");
}
