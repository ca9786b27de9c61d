/* Elements that log every callback they hear. */
#include <wildkin/instruction.h>

typedef struct witness {
    wk_text name;
} witness;

typedef struct count {
    int32_t steers;
} count;

static const wk_field witness_fields[] = {WK_TEXT(witness, name, "Name", .help = "For the log.")};
static const wk_field count_fields[] = {WK_INT(count, steers, "steers")};

static void tell(wk_npc *npc, const void *config, const char *what, int figure)
{
    wk_plugin *plugin = wk_plugin_of(npc);
    wk_log(plugin, WK_INFO, "<%s %s %d>", wk_spelling(plugin, ((const witness *)config)->name),
           what, figure);
}

static void prepare(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    tell(npc, config, "prepare", 0);
}

static void begin(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)info;
    tell(npc, config, "start", ((count *)state)->steers);
}

static void end(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    tell(npc, config, reason == WK_STOP_RELOAD ? "reload" : "stop", ((count *)state)->steers);
}

static wk_progress steer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)npc;
    (void)config;
    (void)info;
    ((count *)state)->steers++;
    return WK_RUNNING;
}

static bool matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    WK_FOUND(npc, "saw %d", 7);
    WK_WANTED(npc, "wanted %d", 7);
    return true;
}

static void done(wk_npc *npc, const void *config, void *state)
{
    (void)state;
    tell(npc, config, "done", 0);
}

static void notify(wk_npc *npc, const void *config, void *state, wk_moment moment)
{
    (void)state;
    tell(npc, config, "moment", (int)moment);
}

static wk_status start(wk_plugin *plugin)
{
    const wk_layout config = WK_LAYOUT(witness, witness_fields);
    WK_ADD_SENSOR(plugin, .name = "Witness", .help = "Always matches.", .config = config,
                  .matches = matches, .done = done, .notify = notify);
    return WK_ADD_BODY_MOTION(plugin, .name = "Witness", .help = "Counts.", .config = config,
                              .state = WK_LAYOUT(count, count_fields), .prepare = prepare,
                              .start = begin, .stop = end, .steer = steer);
}

WK_PLUGIN(.name = "instruction_witness", .version = "1.0.0", .needs = "instruction",
          .start = start);
