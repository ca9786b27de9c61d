/* The code of a mod that is a folder or zip. Build 2 gives its action a required attribute, so its
 * code and its roles can only change together. Merely loading it makes the file LANTERN_RAN. */
#include <stdio.h>
#include <stdlib.h>
#include <wildkin/command.h>
#include <wildkin/npc.h>

typedef struct number {
    int32_t value;
} number;

static const wk_field setting_fields[] = {WK_INT(number, value, "oil", .fallback = 1)};
static const wk_field state_fields[] = {WK_INT(number, value, "glows")};
#if BUILD == 2
static const wk_field glow_fields[] = {WK_INT(number, value, "Colour", .required = true)};
#else
static const wk_field glow_fields[] = {WK_INT(number, value, "Size", .required = true)};
#endif

__attribute__((constructor)) static void leave_mark(void)
{
    FILE *mark = getenv("LANTERN_RAN") ? fopen(getenv("LANTERN_RAN"), "we") : NULL;
    if (mark) {
        fclose(mark);
    }
}

static wk_progress glow(wk_npc *npc, const void *config, void *state, const wk_info *found)
{
    (void)npc;
    (void)config;
    (void)found;
    ((number *)state)->value++;
    return WK_DONE;
}

static wk_status report(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    wk_put_number(reply, "build", BUILD);
    wk_put_number(reply, "oil", ((const number *)plugin->instance)->value);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    static const wk_layout settings = WK_LAYOUT(number, setting_fields);
    WK_ADD_ACTION(plugin, .name = "Glow", .help = "Counts.", .extension = true, .run = glow,
                  .config = WK_LAYOUT(number, glow_fields),
                  .state = WK_LAYOUT(number, state_fields));
    WK_ADD_COMMAND(plugin, .name = "lantern", .help = "Reports.", .run = report);
    return wk_read_settings(plugin, "lantern", &settings, plugin->instance);
}

WK_PLUGIN(.name = "lantern", .version = "0.0.1", .needs = "npc", .instance_size = sizeof(number),
          .start = start);
