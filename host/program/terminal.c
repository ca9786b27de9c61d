/* What the program says to people: complaints and help. */
#include "cli.h"

#include <stdlib.h>
#include <support/escape.h>
#include <support/usage.h>
#include <unistd.h>

bool wants_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    return isatty(fileno(stream)) && !(no_colour && *no_colour);
}

void print_plain(FILE *stream, const char *text)
{
    buffer line = {0};
    append_plain(&line, text);
    fputs(buffer_text(&line), stream);
    buffer_free(&line);
}

wk_exit complain(wk_exit status, const char *format, ...)
{
    buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&message, format, arguments);
    va_end(arguments);
    log_catch_up(true);
    fputs("wildkin: ", stderr);
    print_plain(stderr, buffer_text(&message));
    fputs("\n", stderr);
    buffer_free(&message);
    return status;
}

static void print_common_options(void)
{
    puts("\nOptions for any command:\n"
         "  --config FILE            Read settings from this ini. Repeatable; the later wins.\n"
         "  --set SECTION.KEY=VALUE  Override one setting.\n"
         "  --pack PATH              Load a pack: a folder, .zip or .jar. Repeatable.\n"
         "  --game DIR               Load the Assets.zip of the game that is installed there, "
         "first.\n"
         "  --plugin PATH            Load a mod. Repeatable.\n"
         "  --seed N                 Seed the world.\n"
         "  --threads N              Run ticks on N threads.\n"
         "  --format FORMAT          Write results as text or json.\n"
         "  --help, --version");
}

void print_overview(const wk_list *tools)
{
    puts("Wildkin, an NPC server and modding host.\n\nUsage: wildkin COMMAND [OPTION...]\n");
    for (uint32_t i = 0; i < tools->count; i++) {
        const wk_tool *tool = pointer_at(tools, i);
        printf("  %-10s %s\n", tool->name, tool->help ? tool->help : "");
    }
    print_common_options();
}

void print_tool_help(const wk_tool *tool)
{
    buffer text = {0};
    describe_arguments(&text, &tool->config, STYLE_TOOL);
    printf("Usage: wildkin %s%s\n\n%s\n", tool->name, buffer_text(&text),
           tool->help ? tool->help : "");
    for (uint32_t i = 0; i < tool->config.count; i++) {
        wk_field field = wk_field_at(&tool->config, i);
        buffer_truncate(&text, 0);
        describe_argument(&text, &field, STYLE_TOOL);
        printf("%s  %-24s %s\n", i ? "" : "\n", text.bytes, field.help ? field.help : "");
    }
    if (tool->formats) {
        printf("\nFormats: %s\n", tool->formats);
    }
    print_common_options();
    buffer_free(&text);
}
