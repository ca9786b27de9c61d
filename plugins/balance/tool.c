/* The sub-command `balance`: its options, and its duels for each value of the varied parameter. */
#include "duel.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <support/escape.h>
#include <support/files.h>
#include <support/guests.h>
#include <support/json.h>
#include <support/ticks.h>
#include <support/words.h>
#include <wildkin/assets/reader.h>
#include <wildkin/instruction/roles.h>
#include <wildkin/server/tool.h>

enum { LEAST_DUELS_FOR_THREAD = 25, MOST_SEEDS = 100000, MOST_FIGHTERS = 100, MOST_VALUES = 50 };

typedef struct balance_arguments {
    wk_text role;
    wk_text against;
    int32_t count;
    int32_t against_count;
    wk_text weapon;
    wk_list armour;
    int32_t seeds;
    wk_text vary;
    wk_text plot;
    double distance;
    double limit;
} balance_arguments;

#define OPTION(type, member, name, ...)                                                            \
    type(balance_arguments, member, name, .keyword = true, __VA_ARGS__)

static const wk_field balance_fields[] = {
    WK_TEXT(balance_arguments, role, "role", .required = true,
            .help = "The role whose wins count."),
    OPTION(WK_TEXT, against, "against", .required = true, .kind = "ROLE|player",
           .help = "Its opponent: another role, or a player who closes in and attacks."),
    OPTION(WK_INT, count, "count", .fallback = 1, WK_BETWEEN(1, MOST_FIGHTERS),
           .help = "How many of ROLE there are; they make a flock."),
    OPTION(WK_INT, against_count, "against-count", .fallback = 1, WK_BETWEEN(1, MOST_FIGHTERS),
           .help = "How many opponents there are."),
    OPTION(WK_TEXT, weapon, "weapon", .kind = "ITEM", .help = "What the player holds."),
    OPTION(WK_TEXT, armour, "armour", .kind = "ITEM", .list = true,
           .help = "What the player wears. Repeatable."),
    OPTION(WK_INT, seeds, "seeds", .fallback = 200, WK_BETWEEN(1, MOST_SEEDS),
           .help = "How many duels to fight, with seeds that count up from --seed."),
    OPTION(WK_TEXT, vary, "vary", .kind = "PARAMETER=A,B,C",
           .help = "Repeat it all for each value of one of ROLE's parameters."),
    OPTION(WK_TEXT, plot, "plot", .kind = "FILE", .help = "Draw the results there, as SVG."),
    OPTION(WK_NUMBER, distance, "distance", .fallback = 6, WK_BETWEEN(1, 100),
           .help = "Blocks between the two sides at the start."),
    OPTION(WK_NUMBER, limit, "limit", .fallback = 120, WK_BETWEEN(1, 3600), .kind = "SECONDS",
           .help = "After so long, a duel is a draw."),
};

typedef struct session {
    wk_plugin *plugin;
    const balance_arguments *arguments;
    wk_list settings;
    wk_host *guest;
    matchup who;
    report all;
    const char *value; /* the one at hand, or NULL */
    outcome *outcomes;
} session;

static const char *text_or_null(const session *run, wk_text text)
{
    return text ? wk_spelling(run->plugin, text) : NULL;
}

static balance_plugin *instance_in(const session *run, wk_host *guest)
{
    return wk_guest_plugin(run->plugin, guest)->instance;
}

static wk_status require_item(const session *run, const char *id, bool attacks)
{
    const balance_plugin *self = instance_in(run, run->guest);
    const wk_entry *kind = wk_find_asset_kind(self->plugin, "Item");
    if (wk_asset_file(self->assets, kind, id)) {
        bool fits =
            !attacks || wk_item_interaction(self->npcs, wk_intern(self->plugin, id), "Primary");
        return fits ? WK_OK : wk_fail(run->plugin, "the item %s has no Primary attack", id);
    }
    wk_suggestion nearest = {.written = id};
    const char *known = NULL;
    for (uint32_t i = 0; (known = wk_asset_id_at(self->assets, kind, i)) != NULL; i++) {
        suggest(&nearest, known);
    }
    buffer hint = {0};
    add_suggestion(&hint, &nearest);
    wk_fail(run->plugin, "no item named \"%s\"%s", id, buffer_text(&hint));
    buffer_free(&hint);
    return WK_FAILED;
}

static wk_exit check_matchup(const session *run)
{
    const balance_plugin *self = instance_in(run, run->guest);
    for (int side = OURS; side < SIDES && run->who.roles[side]; side++) {
        const char *role = run->who.roles[side];
        const char *problem = NULL;
        if (!wk_find_role(self->instructions, wk_intern(self->plugin, role), 0, &problem)) {
            wk_fail(run->plugin, "%s", problem);
            return wk_role_file(self->outlines, role) ? WK_EXIT_FINDINGS : WK_EXIT_USAGE;
        }
    }
    wk_status status = run->who.weapon ? require_item(run, run->who.weapon, true) : WK_OK;
    for (uint32_t i = 0; i < run->who.armour.count && status == WK_OK; i++) {
        status = require_item(run, pointer_at(&run->who.armour, i), false);
    }
    return status == WK_OK ? WK_EXIT_OK : WK_EXIT_USAGE;
}

static void prepare_guest(void *context, wk_host *const *worlds)
{
    const session *run = context;
    if (run->value) {
        wk_arena *arena = arena_create();
        vary_role(instance_in(run, worlds[0]), arena, run->who.roles[OURS], run->all.parameter,
                  run->value);
        arena_destroy(arena);
    }
}

static void run_duel(void *context, wk_host *const *worlds, uint32_t index)
{
    const session *run = context;
    fight_duel(run->plugin, worlds[0], &run->who, run->plugin->clock->seed + index,
               &run->outcomes[index]);
}

static wk_exit fight_all(session *run)
{
    wk_plugin *plugin = run->plugin;
    const char *problem = NULL;
    if (run->value) {
        wk_guest_reset(plugin, run->guest, 0);
        problem = vary_role(instance_in(run, run->guest), plugin->arena, run->who.roles[OURS],
                            run->all.parameter, run->value);
    }
    uint32_t seeds = problem ? 0 : (uint32_t)run->arguments->seeds;
    run->outcomes = allocate(seeds * sizeof(outcome));
    run_guest_jobs(&(guest_jobs){plugin,
                                 {&run->settings},
                                 {run->guest},
                                 "duels",
                                 seeds,
                                 LEAST_DUELS_FOR_THREAD,
                                 run_duel,
                                 run,
                                 prepare_guest});
    for (uint32_t i = 0; i < seeds && !problem; i++) {
        problem = run->outcomes[i].problem;
    }
    if (problem) {
        wk_fail(plugin, "%s", problem);
    } else {
        summary *total = list_push(&run->all.summaries, sizeof *total);
        total->value = run->value;
        add_up(total, run->outcomes, seeds);
    }
    for (uint32_t i = 0; i < seeds; i++) {
        free_outcome(&run->outcomes[i]);
    }
    free(run->outcomes);
    return problem ? WK_EXIT_USAGE : WK_EXIT_OK;
}

/* What is not JSON is taken as text. */
static const char *as_json(const session *run, const char *written)
{
    wk_plugin *plugin = run->plugin;
    const char *wrapped = wk_format(plugin, plugin->arena, "{\"value\": %s}", written);
    const wk_json *value = member_named(wk_parse_json(instance_in(run, run->guest)->assets,
                                                      plugin->arena, wrapped, strlen(wrapped)),
                                        "value");
    return json_text(plugin->arena, value ? value : &(wk_json){WK_JSON_STRING, .string = written});
}

/* Commas inside brackets belong to a value, such as a range. */
static size_t length_of_value(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++) {
        depth += (text[length] == '[') - (text[length] == ']');
    }
    return length;
}

static wk_exit fight_each_value(session *run, const char *vary)
{
    wk_plugin *plugin = run->plugin;
    const char *rest = strchr(vary, '=');
    if (!rest || rest == vary || !rest[1]) {
        wk_fail(plugin, "--vary takes a parameter and its values, such as MaxHealth=20,40,60");
        return WK_EXIT_USAGE;
    }
    run->all.parameter = wk_format(plugin, plugin->arena, "%.*s", (int)(rest - vary), vary);
    wk_list values = {0};
    for (size_t length = 0; *rest; rest += length) {
        length = length_of_value(++rest);
        pointers_push(&values, trim(wk_format(plugin, plugin->arena, "%.*s", (int)length, rest)));
    }
    wk_exit result = WK_EXIT_OK;
    if (values.count > MOST_VALUES) {
        wk_fail(plugin, "--vary takes at most %d values", MOST_VALUES);
        result = WK_EXIT_USAGE;
    }
    for (uint32_t i = 0; i < values.count && result == WK_EXIT_OK; i++) {
        run->value = as_json(run, pointer_at(&values, i));
        result = fight_all(run);
    }
    list_free(&values);
    return result;
}

static wk_exit show(const session *run, const char *format)
{
    if (strcmp(format, "json") == 0) {
        print_as_json(run->plugin, &run->all);
    } else {
        print_as_text(&run->all);
    }
    const char *path = text_or_null(run, run->arguments->plot);
    buffer svg = {0};
    bool written = true;
    if (path) {
        draw_plot(&svg, &run->all);
        written = write_text_file(path, buffer_text(&svg));
    }
    if (!written) {
        wk_fail(run->plugin, "cannot write %s: %s", path, strerror(errno));
    }
    buffer_free(&svg);
    return written ? WK_EXIT_OK : WK_EXIT_FINDINGS;
}

static wk_exit run_session(session *run, const char *format)
{
    wk_plugin *plugin = run->plugin;
    if (run->who.roles[THEIRS] && (run->who.weapon || run->who.armour.count)) {
        wk_fail(plugin, "--weapon and --armour are for --against player; a role brings its own");
        return WK_EXIT_USAGE;
    }
    bool in_pack = is_folder("Server") || is_folder("src/main/resources/Server");
    wk_workspace *workspace = ((const balance_plugin *)plugin->instance)->workspace;
    if (in_pack && wk_add_pack_settings(workspace, ".", &run->settings) != WK_OK) {
        return WK_EXIT_FINDINGS;
    }
    run->guest = open_quiet_guest(plugin, &run->settings);
    wk_exit result = run->guest ? check_matchup(run) : WK_EXIT_FINDINGS;
    if (result == WK_EXIT_OK) {
        const char *vary = text_or_null(run, run->arguments->vary);
        result = vary ? fight_each_value(run, vary) : fight_all(run);
    }
    return result == WK_EXIT_OK ? show(run, format) : result;
}

static wk_exit run_balance(wk_plugin *plugin, const wk_tool_call *call)
{
    const balance_arguments *asked = call->arguments;
    session run = {plugin, .arguments = asked};
    const char *against = wk_spelling(plugin, asked->against);
    run.who = (matchup){
        .roles = {wk_spelling(plugin, asked->role), strcasecmp(against, "player") ? against : NULL},
        .counts = {asked->count, asked->against_count},
        .weapon = text_or_null(&run, asked->weapon),
        .distance = asked->distance,
        .most_ticks = nearest_ticks(asked->limit),
    };
    for (uint32_t i = 0; i < asked->armour.count; i++) {
        pointers_push(&run.who.armour, wk_spelling(plugin, WK_ITEMS(wk_text, asked->armour)[i]));
    }
    run.all.who = &run.who;
    wk_exit result = run_session(&run, call->format);
    if (run.guest) {
        wk_guest_close(plugin, run.guest);
    }
    for (uint32_t i = 0; i < run.all.summaries.count; i++) {
        free_summary(&WK_ITEMS(summary, run.all.summaries)[i]);
    }
    list_free(&run.all.summaries);
    list_free(&run.who.armour);
    list_free(&run.settings);
    return result;
}

void add_balance_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "balance", .config = WK_LAYOUT(balance_arguments, balance_fields),
                .help = "Fights a role against another or a player many times, and adds it up.",
                .run = run_balance);
}
