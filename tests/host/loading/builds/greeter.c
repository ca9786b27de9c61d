/* A mod called NAME that needs NEEDS, and whose command COMMAND answers with its name. */
#include <wildkin/command.h>

#define QUOTE(word) #word
#define TEXT(word) QUOTE(word)

#ifndef NEEDS
#define NEEDS
#endif
#ifndef COMMAND
#define COMMAND NAME
#endif

/* Not static: every build has a helper of this name. */
const char *own_name(void);

const char *own_name(void)
{
    return TEXT(NAME);
}

static wk_status greet(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)plugin;
    (void)arguments;
    wk_put_string(reply, "from", own_name());
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = TEXT(COMMAND), .help = "Greets.", .run = greet);
}

WK_PLUGIN(.name = TEXT(NAME), .version = "1.0.0", .needs = TEXT(NEEDS), .start = start);
