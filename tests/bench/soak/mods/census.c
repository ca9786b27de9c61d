/* Counts the interned names. They are numbered in order, so a new one's number is their count. */
#include <stdio.h>
#include <wildkin/command.h>

typedef struct census {
    int32_t taken;
} census;

static const wk_field census_fields[] = {
    WK_INT(census, taken, "taken", .required = true, .help = "How many were taken before."),
};

static wk_status take_census(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    int32_t taken = ((const census *)arguments)->taken;
    char fresh[32];
    snprintf(fresh, sizeof fresh, "census %d", taken);
    wk_put_number(reply, "names", (double)wk_intern(plugin, fresh) - taken);
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = "census", .run = take_census, .read_only = true,
                          .config = WK_LAYOUT(census, census_fields),
                          .help = "Counts the interned names, but for its own.");
}

WK_PLUGIN(.name = "census", .version = "1.0.0", .start = start);
