/* A mod called NAME that needs NEEDS, and whose command COMMAND answers with its name. It may say
 * that it PROVIDES a service, have an OPTIONAL one, and be one that OFFERS version 1 of one. */
#include <wildkin/command.h>

#define QUOTE(word) #word
#define TEXT(word) QUOTE(word)

#ifndef NEEDS
#define NEEDS
#endif
#ifndef PROVIDES
#define PROVIDES
#endif
#ifndef OPTIONAL
#define OPTIONAL
#endif
#ifndef OFFERS
#define OFFERS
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
    (void)arguments;
    wk_put_string(reply, "from", own_name());
    if (*TEXT(OPTIONAL)) {
        wk_put_bool(reply, "helped", wk_service(plugin, TEXT(OPTIONAL), 1) != NULL);
    }
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    if (*TEXT(OFFERS)) {
        wk_offer(plugin, TEXT(OFFERS), 1, plugin);
    }
    return WK_ADD_COMMAND(plugin, .name = TEXT(COMMAND), .help = "Greets.", .run = greet);
}

WK_PLUGIN(.name = TEXT(NAME), .version = "1.0.0", .needs = TEXT(NEEDS), .start = start,
          .provides = TEXT(PROVIDES), .optional = TEXT(OPTIONAL));
