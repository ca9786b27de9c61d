/* Marks: entities that an NPC keeps in mind by type and priority, for a while. */
#include "../core.h"

#include <float.h>

static bool comes_before(const wk_mark *mark, const wk_mark *other)
{
    return mark->priority != other->priority ? mark->priority > other->priority
                                             : mark->entity < other->entity;
}

static void insert_mark(wk_plugin *plugin, wk_list *list, const wk_mark *mark)
{
    wk_list_push(plugin, list, sizeof *mark);
    wk_mark *marks = list->items;
    uint32_t place = list->count - 1;
    for (; place > 0 && comes_before(mark, &marks[place - 1]); place--) {
        marks[place] = marks[place - 1];
    }
    marks[place] = *mark;
    list->count -= list->count > WK_MAX_MARKS;
}

void set_mark(const wk_npc *npc, wk_entity entity, wk_name type, int32_t priority, double seconds)
{
    const npc_plugin *self = npc_plugin_of(npc);
    wk_list *marks = &life_of(npc)->marks;
    for (uint32_t i = marks->count; i-- > 0;) {
        const wk_mark *mark = &WK_ITEMS(wk_mark, *marks)[i];
        if (mark->entity == entity && mark->type == type) {
            wk_list_remove(marks, sizeof *mark, i);
        }
    }
    const wk_body *body = wk_body_of(self->world, entity);
    if (body && seconds != 0) {
        wk_mark mark = {entity,         type,          priority, last_tick_of(self, seconds),
                        body->position, body->velocity};
        insert_mark(self->plugin, marks, &mark);
    }
}

const wk_list *marks_of(const wk_npc *npc)
{
    return &life_of(npc)->marks;
}

void expire_marks(const wk_npc *npc)
{
    const npc_plugin *self = npc_plugin_of(npc);
    wk_list *marks = &life_of(npc)->marks;
    for (uint32_t i = marks->count; i-- > 0;) {
        const wk_mark *mark = &WK_ITEMS(wk_mark, *marks)[i];
        if (mark->until_tick < present_tick(self) || is_lost(self, mark->entity)) {
            wk_list_remove(marks, sizeof *mark, i);
        }
    }
}

typedef struct marking {
    wk_name type;
    int32_t priority;
    double seconds;
} marking;

static const wk_field marking_fields[] = {
    WK_NAME(marking, type, "MarkType", .required = true, .not_empty = true,
            .help = "What kind of mark it is, such as Thief."),
    WK_INT(marking, priority, "MarkPriority", .help = "A Marked sensor finds higher marks first."),
    WK_NUMBER(marking, seconds, "Duration", .fallback = WK_FOREVER, WK_AT_LEAST(0),
              .or_minus_one = true,
              .help = "Seconds that it lasts; -1 for ever, and 0 takes the mark off."),
};

static wk_progress mark_target(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const marking *mark = config;
    set_mark(npc, info->entity, mark->type, mark->priority, mark->seconds);
    return WK_DONE;
}

typedef struct mark_test {
    wk_name type;
    double range;
    bool last_known;
    wk_list filters;
} mark_test;

static const wk_field mark_test_fields[] = {
    WK_NAME(mark_test, type, "MarkType", .help = "The kind of mark to look for; any, if left out."),
    WK_NUMBER(mark_test, range, "Range", .fallback = DBL_MAX, WK_ABOVE(0),
              .help = "How far away the entity may be, in blocks."),
    WK_BOOL(mark_test, last_known, "LastKnown",
            .help = "Gives the place where it was marked, not the entity where it is now."),
    WK_ELEMENT(mark_test, filters, "Filters", .kind = "IEntityFilter", .list = true,
               .help = "Tests that the entity must pass."),
};

static void build_mark_test(wk_reader *reader, void *config)
{
    const mark_test *test = config;
    wk_provide(reader, test->last_known ? WK_POSITION : WK_ANY_TARGET);
}

static bool finds_mark(wk_npc *npc, const mark_test *test, wk_mark mark, wk_info *found)
{
    if (test->last_known) {
        found->position = mark.position;
    } else if (!find_entity(npc, mark.entity, found)) {
        return false;
    }
    double distance = distance_to(npc, found->position);
    WK_FOUND(npc, "a mark of priority %d is %.1f away", mark.priority, distance);
    return distance <= test->range && wk_filters_pass(npc, &test->filters, mark.entity);
}

static bool marked_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    const mark_test *test = config;
    const wk_list *marks = marks_of(npc);
    WK_FOUND(npc, "none of its %u marks is of that type", marks->count);
    WK_WANTED(npc, "a mark of type %s, within %g",
              test->type ? wk_spelling(wk_plugin_of(npc), test->type) : "any",
              test->range < DBL_MAX ? test->range : INFINITY);
    for (uint32_t i = 0; i < marks->count; i++) {
        wk_mark mark = WK_ITEMS(wk_mark, *marks)[i];
        if ((!test->type || mark.type == test->type) && finds_mark(npc, test, mark, found)) {
            return true;
        }
    }
    return false;
}

void add_marks(wk_plugin *plugin)
{
    WK_ADD_ACTION(plugin, .name = "Mark", .extension = true,
                  .help = "Keeps the target in mind, and notes where it is.",
                  .config = WK_LAYOUT(marking, marking_fields), .needs = WK_ANY_TARGET,
                  .run = mark_target);
    WK_ADD_SENSOR(plugin, .name = "Marked", .extension = true,
                  .help = "Finds the marked entity of the highest priority.",
                  .config = WK_LAYOUT(mark_test, mark_test_fields), .provides = WK_ANY_TARGET,
                  .build = build_mark_test, .matches = marked_matches);
}
