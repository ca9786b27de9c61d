/* `help`: the commands and selectors, as their field tables describe them. */
#include <strings.h>
#include <support/usage.h>
#include <wildkin/command.h>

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

static bool put_selectors(wk_plugin *self, const char *beginning, wk_reply *reply)
{
    const wk_entry *entry;
    bool any = false;
    wk_put_list(reply, "selectors");
    for (uint32_t i = 0; (entry = wk_entry_at(self, "selector", i)); i++) {
        buffer usage = {0};
        describe_selector(&usage, entry);
        if (strncasecmp(usage.bytes, beginning, strlen(beginning)) == 0) {
            wk_put_object(reply, NULL);
            wk_put_string(reply, "usage", usage.bytes);
            wk_put_string(reply, "help", ((const wk_selector *)entry->descriptor)->help);
            wk_put_end(reply);
            any = true;
        }
        buffer_free(&usage);
    }
    wk_put_end(reply);
    return any;
}

static wk_status run_help(wk_plugin *self, const void *arguments, wk_reply *reply)
{
    const char *wanted = wk_spelling(self, ((const help_arguments *)arguments)->word);
    const wk_entry *entry;
    bool any = false;
    wk_put_list(reply, "commands");
    for (uint32_t i = 0; (entry = wk_entry_at(self, "command", i)); i++) {
        if (strncasecmp(entry->name, wanted, strlen(wanted)) == 0) {
            put_command(entry, strcasecmp(entry->name, wanted) == 0, reply);
            any = true;
        }
    }
    wk_put_end(reply);
    any |= put_selectors(self, wanted, reply);
    return any ? WK_OK : wk_fail(self, "no command begins with \"%s\"", wanted);
}

static wk_status start(wk_plugin *self)
{
    return WK_ADD_COMMAND(self, .name = "help", .run = run_help, .read_only = true,
                          .config = WK_LAYOUT(help_arguments, help_fields),
                          .help = "The commands, and how each is written.");
}

WK_PLUGIN(.name = "command_help", .version = WILDKIN_VERSION, .start = start);
