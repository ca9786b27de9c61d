/* A mod whose state changes shape. Build 2 drops a field, reorders the others and adds one;
 * build 3 also turns seconds into minutes with a migration callback. */
#include <wildkin/command.h>
#include <wildkin/tick.h>

typedef struct ledger {
#if BUILD == 1
    int32_t ticks;
    double dropped;
    double seconds;
#else
    double added;
    double seconds;
    int64_t ticks;
#endif
} ledger;

static const wk_field ledger_fields[] = {
#if BUILD == 1
    WK_NUMBER(ledger, dropped, "dropped", .fallback = 5, .help = "Only in build 1."),
#else
    WK_NUMBER(ledger, added, "added", .fallback = 7, .help = "Not in build 1."),
#endif
    WK_INT(ledger, ticks, "ticks", .help = "Ticks seen."),
    WK_NUMBER(ledger, seconds, BUILD == 3 ? "minutes" : "seconds", .help = "Time seen."),
};

static void to_minutes(void *record, const wk_layout *old_layout, const void *old_record)
{
    const double *seconds =
        wk_record_member(old_layout, old_record, "seconds", WK_TYPE_NUMBER, sizeof *seconds);
    if (seconds) {
        ((ledger *)record)->seconds = *seconds / 60;
    }
}

static ledger *ledger_of(wk_plugin *plugin)
{
    return wk_singleton(*(wk_component **)plugin->instance);
}

static void count_tick(wk_plugin *plugin)
{
    ledger_of(plugin)->ticks++;
    ledger_of(plugin)->seconds += 1;
}

static wk_status show(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    wk_put_number(reply, "build", BUILD);
    for (size_t i = 0; i < WK_COUNT(ledger_fields); i++) {
        const wk_field *field = &ledger_fields[i];
        wk_put_field(reply, field->name, field, (char *)ledger_of(plugin) + field->offset);
    }
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    *(wk_component **)plugin->instance = WK_ADD_COMPONENT(
        plugin, .name = "ledger", .help = "Counts.", .singleton = true,
        .state = WK_MIGRATING_LAYOUT(ledger, ledger_fields, 0, BUILD == 3 ? to_minutes : NULL));
    WK_ADD_SYSTEM(plugin, .name = "count", .help = "Counts.", .run = count_tick);
    WK_ADD_COMMAND(plugin, .name = "ledger", .help = "Shows the counts.", .run = show);
#ifdef FAILS
    return wk_fail(plugin, "out of ink");
#else
    return WK_OK;
#endif
}

WK_PLUGIN(.name = "ledger", .version = "1.0.0", .instance_size = sizeof(wk_component *),
          .start = start);
