/* What a world sets out for its roles and encounters: tagged points, and game flags. */
#include "encounters.h"

#include <support/creatures.h>
#include <wildkin/instruction/places.h>

typedef struct point {
    wk_name tag;
    wk_vec3 position;
} point;

typedef struct game_flag {
    wk_name name;
    int32_t level;
} game_flag;

typedef struct stage {
    wk_list points;
    wk_list flags;
} stage;

static const wk_field point_fields[] = {
    WK_NAME(point, tag, "tag", .required = true, .help = "What Points sensors ask for."),
    WK_VECTOR(point, position, "position", .required = true, .help = "Where it lies."),
};
static const wk_layout point_layout = WK_LAYOUT(point, point_fields);

static const wk_field flag_fields[] = {
    WK_NAME(game_flag, name, "name", .required = true, .help = "What GameFlag sensors ask for."),
    WK_INT(game_flag, level, "level", .required = true, .help = "Every flag starts at 0."),
};
static const wk_layout flag_layout = WK_LAYOUT(game_flag, flag_fields);

static const wk_field stage_fields[] = {
    WK_RECORD(stage, points, "points", .list = true, .layout = &point_layout,
              .help = "Tagged places."),
    WK_RECORD(stage, flags, "flags", .list = true, .layout = &flag_layout,
              .help = "The game flags that have been set."),
};

static stage *stage_of(const wk_plugin *plugin)
{
    return wk_singleton(((const encounters *)plugin->instance)->stage);
}

static wk_status add_point(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const point *given = arguments;
    if (require_in_world(plugin, given->position) != WK_OK) {
        return WK_FAILED;
    }
    *(point *)wk_list_push(plugin, &stage_of(plugin)->points, sizeof *given) = *given;
    return WK_OK;
}

static wk_status remove_points(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_list *points = &stage_of(plugin)->points;
    uint32_t before = points->count;
    for (uint32_t i = before; i-- > 0;) {
        if (WK_ITEMS(point, *points)[i].tag == ((const point *)arguments)->tag) {
            wk_list_remove(points, sizeof(point), i);
        }
    }
    wk_put_number(reply, "removed", before - points->count);
    return WK_OK;
}

typedef struct points_config {
    double range;
    wk_name tag;
    wk_slot found;
} points_config;

static const wk_field points_fields[] = {
    WK_NUMBER(points_config, range, "Range", .required = true, WK_ABOVE(0),
              .help = "How far to look, in blocks."),
    WK_NAME(points_config, tag, "Tag",
            .help = "Only the points with this tag; any if it is left out."),
};

static void build_points(wk_reader *reader, void *config)
{
    ((points_config *)config)->found = wk_claim_places(reader);
}

static bool find_points(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const points_config *wanted = config;
    const wk_list *points = &stage_of(wk_plugin_of(npc))->points;
    wk_list *places = wk_begin_places(npc, wanted->found, found);
    for (uint32_t i = 0; i < points->count; i++) {
        const point *each = &WK_ITEMS(point, *points)[i];
        if ((!wanted->tag || each->tag == wanted->tag) &&
            wk_distance(each->position, npc->body->position) <= wanted->range) {
            wk_add_place(npc, places, (wk_spot){0, each->position});
        }
    }
    WK_FOUND(npc, "%u such points", places->count);
    WK_WANTED(npc, "one within %g", wanted->range);
    if (places->count > 0) {
        found->position = WK_ITEMS(wk_spot, *places)[0].position;
    }
    return places->count > 0;
}

static game_flag *find_flag(const wk_plugin *plugin, wk_name name)
{
    const wk_list *flags = &stage_of(plugin)->flags;
    for (uint32_t i = 0; i < flags->count; i++) {
        if (WK_ITEMS(game_flag, *flags)[i].name == name) {
            return &WK_ITEMS(game_flag, *flags)[i];
        }
    }
    return NULL;
}

static wk_status set_flag(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const game_flag *given = arguments;
    game_flag *known = find_flag(plugin, given->name);
    known = known ? known : wk_list_push(plugin, &stage_of(plugin)->flags, sizeof *known);
    *known = *given;
    return WK_OK;
}

/* In this order, a choice's index plus one has the bits of the outcomes that it takes. */
#define COMPARATORS "Less|Equal|LessOrEqual|Greater|NotEqual|GreaterOrEqual"
enum { BELOW = 1 << 0, LEVEL = 1 << 1, ABOVE = 1 << 2 };

typedef struct flag_test {
    game_flag flag;
    wk_text comparator;
    int32_t outcomes;
} flag_test;

static const wk_field flag_test_fields[] = {
    WK_NAME(flag_test, flag.name, "Flag", .required = true, .not_empty = true,
            .help = "The flag, which the command `gameflag` sets."),
    WK_INT(flag_test, flag.level, "Level", .help = "What it is compared with."),
    WK_TEXT(flag_test, comparator, "Comparator", .fallback_text = "Greater",
            .help = "How the flag must stand to that: Greater, GreaterOrEqual, Equal, NotEqual, "
                    "LessOrEqual or Less."),
};

static void build_flag_test(wk_reader *reader, void *config)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    flag_test *test = config;
    test->outcomes = wk_find_choice(plugin, COMPARATORS, wk_spelling(plugin, test->comparator)) + 1;
    if (test->outcomes == 0) {
        wk_problem(reader, WK_WARNING, wk_written(reader, "Comparator"), "not-simulated",
                   "the game's comparators are not public, and with this one it never matches "
                   "here; Wildkin has " COMPARATORS);
    }
}

static bool flag_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const flag_test *test = config;
    const game_flag *known = find_flag(wk_plugin_of(npc), test->flag.name);
    int32_t level = known ? known->level : 0;
    WK_FOUND(npc, "the flag is at %d", level);
    WK_WANTED(npc, "%s, against %d", wk_spelling(wk_plugin_of(npc), test->comparator),
              test->flag.level);
    return test->outcomes & (level < test->flag.level   ? BELOW
                             : level > test->flag.level ? ABOVE
                                                        : LEVEL);
}

void add_stage(wk_plugin *plugin)
{
    encounters *self = plugin->instance;
    wk_layout tag_only = point_layout;
    tag_only.count = 1;
    self->stage = WK_ADD_COMPONENT(plugin, .name = "stage", .singleton = true,
                                   .state = WK_LAYOUT(stage, stage_fields),
                                   .help = "The world's points and game flags.");
    WK_ADD_COMMAND(plugin, .name = "point add", .config = point_layout, .run = add_point,
                   .help = "Sets out a tagged point, for Points sensors.");
    WK_ADD_COMMAND(plugin, .name = "point remove", .config = tag_only, .run = remove_points,
                   .help = "Takes away the points with a tag.");
    WK_ADD_COMMAND(plugin, .name = "gameflag", .config = flag_layout, .run = set_flag,
                   .help = "Sets a flag of the whole world, for GameFlag sensors.");
    WK_ADD_SENSOR(plugin, .name = "Points",
                  .help = "Finds the world's points nearby, as a set, the oldest first.",
                  .config = WK_LAYOUT(points_config, points_fields), .provides = WK_POSITION,
                  .build = build_points, .matches = find_points);
    WK_ADD_SENSOR(plugin, .name = "GameFlag",
                  .help = "Compares a flag of the whole world with a level.",
                  .config = WK_LAYOUT(flag_test, flag_test_fields), .build = build_flag_test,
                  .matches = flag_matches);
}
