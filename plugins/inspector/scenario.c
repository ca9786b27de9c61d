/* The `scenario` command: a file for `wildkin test` that leads to one moment, and asserts it. */
#include "inspector.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <support/escape.h>
#include <support/lists.h>
#include <wildkin/server/mods.h>
#include <wildkin/server/observer.h>

enum { MOST_ASSERTED = 40 };

typedef struct scenario_arguments {
    wk_text who;
    int64_t tick;
} scenario_arguments;

static const wk_field scenario_fields[] = {
    WK_TEXT(scenario_arguments, who, "who", .help = "Whom it is about."),
    WK_INT(scenario_arguments, tick, "at", .keyword = true, .fallback = -1, .kind = "TICK",
           WK_AT_LEAST(-1), .help = "An earlier tick, of which `recording` has given WHO's frame."),
};

typedef struct header {
    buffer *text;
    bool game_owns_terrain;
} header;

/* How a server is run has no bearing on its world. */
static bool shapes_the_world(const char *section, const char *key)
{
    return strcasecmp(section, "plugins") == 0
               ? strcasecmp(key, "disable") == 0
               : strcasecmp(section, "log") != 0 && strcasecmp(section, "server") != 0;
}

static void write_setting(void *context, const char *section, const char *key, const char *value)
{
    header *out = context;
    out->game_owns_terrain |= strcasecmp(section, "world") == 0 &&
                              strcasecmp(key, "terrain") == 0 && strcasecmp(value, "game") == 0;
    bool is_pack = strcasecmp(section, "assets") == 0 && strcasecmp(key, "pack") == 0 && *value;
    char *absolute = is_pack ? realpath(value, NULL) : NULL;
    if (is_pack) {
        buffer_format(out->text, "pack \"%s\"\n", absolute ? absolute : value);
    } else if (shapes_the_world(section, key)) {
        buffer_format(out->text, "set %s.%s=\"%s\"\n", section, key, value);
    }
    free(absolute);
}

static wk_status write_header(wk_plugin *plugin, uint64_t tick, buffer *text)
{
    header out = {text, false};
    buffer_format(text,
                  "# All that led to tick %" PRIu64 " of a running world, and how it was then.\n",
                  tick);
    wk_each_setting(plugin, write_setting, &out);
    const wk_entry *mod;
    for (uint32_t i = 0; (mod = wk_entry_at(plugin, "mod", i)); i++) {
        const char *path = ((const wk_mod *)mod->descriptor)->path;
        char *absolute = realpath(path, NULL);
        buffer_format(text, "plugin \"%s\"\n", absolute ? absolute : path);
        free(absolute);
    }
    buffer_format(text, "set server.seed=%" PRIu64 "\n\n", plugin->clock->seed);
    return out.game_owns_terrain
               ? wk_fail(plugin, "a game owns this world's terrain, so no test can make it again")
               : WK_OK;
}

static void write_steps(buffer *text, uint64_t *reached, uint64_t tick)
{
    if (tick > *reached) {
        buffer_format(text, "step %" PRIu64 "\n", tick - *reached);
    }
    *reached = tick;
}

static void write_commands(const notes *kept, const segment *first, uint64_t tick, buffer *text)
{
    uint64_t reached = first->tick;
    if (first->snapshot.length > 0) {
        buffer_format(text, "# It begins at tick %" PRIu64 ", with the snapshot at the end.\n",
                      reached);
    }
    const segment *end = WK_ITEMS(segment, kept->segments) + kept->segments.count;
    for (const segment *each = first; each < end; each++) {
        const logged_command *commands = each->commands.items;
        for (uint32_t i = 0; i < each->commands.count && commands[i].tick <= tick; i++) {
            write_steps(text, &reached, commands[i].tick);
            buffer_format(text, "%s\n", commands[i].line);
        }
    }
    write_steps(text, &reached, tick);
    buffer_format(text, "\nexpect tick() == %" PRIu64 "\n", tick);
}

static bool is_symbol(wk_plugin *plugin, const char *label)
{
    const char *end = label;
    while (isascii(*end) && (isalnum(*end) || *end == '_')) {
        end++;
    }
    return isalpha((unsigned char)*label) && !*end &&
           wk_find_choice(plugin, "true|false|null|nobody|pi", label) < 0 &&
           !wk_find_entry(plugin, "function", label);
}

static void write_equality(buffer *text, const char *call, const char *who, const char *value)
{
    buffer_format(text, " && %s(%s) == ", call, who);
    append_json_string(text, value);
}

static void write_expectations(wk_plugin *plugin, uint64_t number, const observation *seen,
                               buffer *text)
{
    buffer name = {0};
    if (seen->label && is_symbol(plugin, wk_spelling(plugin, seen->label))) {
        buffer_add(&name, wk_spelling(plugin, seen->label));
    } else {
        buffer_format(&name, "entity(%" PRIu64 ")", number);
    }
    const char *who = name.bytes;
    buffer_format(text, "expect near(health(%s), %.2f)", who, seen->health);
    if (seen->state.main) {
        write_equality(text, "role", who, wk_spelling(plugin, seen->role));
        write_equality(text, "state", who, wk_spelling(plugin, seen->state.main));
        write_equality(text, "substate", who, wk_spelling(plugin, seen->state.sub));
    }
    buffer_format(text,
                  "\nexpect near(x(%s), %.2f) && near(y(%s), %.2f) && near(z(%s), %.2f) && "
                  "near(yaw(%s), %.2f)\n",
                  who, seen->position.x, who, seen->position.y, who, seen->position.z, who,
                  seen->yaw);
    buffer_free(&name);
}

/* The oldest of each role come first, so that a change to any role is noticed. */
static wk_list choose_asserted(const inspector *self, wk_entity subject)
{
    const wk_component *creatures = self->npcs->creatures;
    wk_list all = {0};
    wk_list chosen = {0};
    wk_map roles = {0};
    for (uint32_t row = 0; row < creatures->count; row++) {
        *(wk_entity *)list_push(&all, sizeof subject) = creatures->entities[row];
    }
    sort_entities(&all);
    if (subject) {
        *(wk_entity *)list_push(&chosen, sizeof subject) = subject;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (wk_entity *each = all.items; all.count && each < WK_ITEMS(wk_entity, all) + all.count;
             each++) {
            uint64_t role = *each ? wk_creature_of(self->npcs, *each)->role + 1ULL : 0;
            if (role && *each != subject &&
                (pass == 0 ? !map_get(&roles, role) : chosen.count < MOST_ASSERTED)) {
                map_set(&roles, role, each);
                *(wk_entity *)list_push(&chosen, sizeof subject) = *each;
                *each = 0;
            }
        }
    }
    map_free(&roles);
    list_free(&all);
    return chosen;
}

static wk_status assert_present(const inspector *self, const char *who, buffer *text)
{
    wk_entity subject = who ? wk_find_entity(self->plugin, who) : 0;
    if (who && !wk_creature_of(self->npcs, subject)) {
        return wk_fail(self->plugin, "no NPC or player is \"%.80s\"", who);
    }
    wk_list chosen = choose_asserted(self, subject);
    for (uint32_t i = 0; i < chosen.count; i++) {
        wk_entity each = WK_ITEMS(wk_entity, chosen)[i];
        observation seen;
        if (observe(self, each, &seen)) {
            write_expectations(self->plugin, wk_entity_number(each), &seen, text);
        }
    }
    bool any = chosen.count > 0;
    list_free(&chosen);
    return any ? WK_OK : wk_fail(self->plugin, "the world has no creature to assert anything of");
}

static wk_status assert_past(const inspector *self, const char *who, uint64_t tick, buffer *text)
{
    wk_entity present = who ? wk_find_entity(self->plugin, who) : 0;
    uint64_t number = present ? wk_entity_number(present) : who ? strtoull(who, NULL, 10) : 0;
    const observation *seen = recall(self->notes, number, tick);
    if (!seen) {
        return wk_fail(self->plugin, "tick %" PRIu64 " is not in the recording of \"%.80s\"", tick,
                       who ? who : "");
    }
    write_expectations(self->plugin, number, seen, text);
    return WK_OK;
}

static wk_status write_scenario(const inspector *self, const char *who, uint64_t tick, buffer *text)
{
    wk_plugin *plugin = self->plugin;
    const segment *first = self->notes->segments.items;
    const segment *last = first + self->notes->segments.count - 1;
    first = first->too_large && tick >= last->tick ? last : first;
    if (tick < first->tick) {
        return wk_fail(plugin, "the record begins at tick %" PRIu64, first->tick);
    }
    if (write_header(plugin, tick, text) != WK_OK) {
        return WK_FAILED;
    }
    write_commands(self->notes, first, tick, text);
    if ((tick == plugin->clock->tick ? assert_present(self, who, text)
                                     : assert_past(self, who, tick, text)) != WK_OK) {
        return WK_FAILED;
    }
    if (first->snapshot.length > 0) {
        buffer_format(text, "\n%s", first->snapshot.bytes);
    }
    return first->too_large || text->length > LARGEST_SCENARIO
               ? wk_fail(
                     plugin,
                     "a scenario holds 4 MB or %d creatures at most; `save` keeps a larger world",
                     MOST_CREATURES_KEPT)
               : WK_OK;
}

static wk_status run_scenario(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const scenario_arguments *asked = arguments;
    const inspector *self = plugin->instance;
    uint64_t tick = asked->tick < 0 ? plugin->clock->tick : (uint64_t)asked->tick;
    buffer text = {0};
    note_interest(self);
    wk_status status =
        write_scenario(self, asked->who ? wk_spelling(plugin, asked->who) : NULL, tick, &text);
    wk_put_number(reply, "tick", (double)tick);
    wk_put_string(reply, "text", buffer_text(&text));
    buffer_free(&text);
    return status;
}

void add_scenario(wk_plugin *plugin)
{
    WK_ADD_COMMAND(
        plugin, .name = "scenario", .run = run_scenario, .read_only = true,
        .config = WK_LAYOUT(scenario_arguments, scenario_fields),
        .help = "Gives a file for `wildkin test` that leads to this moment, and asserts it.");
}
