/* Stand-ins for element types that exist only elsewhere, as in someone's Java mod, and the `mock`
 * command that sets their answers. */
#include "compile/builder.h"
#include "elements/elements.h"

typedef struct mock {
    wk_name type;
    bool answer;
} mock;

/* The answers decide what NPCs do, so they are state. */
typedef struct mocks {
    wk_list answers;
} mocks;

static const wk_field mock_fields[] = {
    WK_NAME(mock, type, "type", .required = true, .help = "The type that is stood in for."),
    WK_BOOL(mock, answer, "answer", .required = true,
            .help = "Whether a sensor matches, a filter passes, or an action is ready."),
};
static const wk_layout mock_layout = WK_LAYOUT(mock, mock_fields);

static const wk_field mocks_fields[] = {
    WK_RECORD(mocks, answers, "answers", .layout = &mock_layout, .list = true),
};

static mock *find_mock(const engine *self, wk_name type)
{
    const mocks *all = wk_singleton(self->mocks);
    for (uint32_t i = 0; i < all->answers.count; i++) {
        if (WK_ITEMS(mock, all->answers)[i].type == type) {
            return &WK_ITEMS(mock, all->answers)[i];
        }
    }
    return NULL;
}

static bool answer_of(wk_npc *npc, const void *config, bool fallback)
{
    const mock *set = find_mock(engine_of(npc), ((const mock *)config)->type);
    bool answer = set ? set->answer : fallback;
    WK_FOUND(npc, "a stand-in, %s %s", set ? "mocked as" : "by default", answer ? "true" : "false");
    return answer;
}

/* It hands on the locked target, or else the NPC itself. */
static bool stand_in_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    wk_entity target = *(const wk_entity *)memory_at(npc, npc->role->target_offsets[0]);
    if (!target || !npc->locate(npc, target, found)) {
        npc->locate(npc, npc->id, found);
    }
    return answer_of(npc, config, false);
}

static bool stand_in_passes(wk_npc *npc, const void *config, void *state, wk_entity candidate)
{
    (void)state;
    (void)candidate;
    return answer_of(npc, config, false);
}

static bool stand_in_ready(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    return answer_of(npc, config, true);
}

static wk_progress stand_in_finishes(wk_npc *npc, const void *config, void *state,
                                     const wk_info *info)
{
    return stand_in_ready(npc, config, state, info) ? WK_DONE : WK_RUNNING;
}

bool is_stand_in(const wk_entry *type)
{
    return strcmp(type->registry, WK_STAND_INS) == 0;
}

void read_stand_in(builder *build, element *made, bool can_be_mocked)
{
    const char *name = string_member(build, made->base.json, "Type");
    uint32_t provides = 0;
    made->type_name = name ? name : made->type_name;
    wk_is_declared_type(build->engine->assets, made->base.entry->name, made->type_name, &provides);
    made->provides &= provides;
    if (can_be_mocked) {
        mock *config = NEW(build, mock);
        config->type = wk_intern(build->plugin, made->type_name);
        made->base.config = config;
    }
    skim(build, made->base.json);
}

void add_stand_in_patterns(const engine *self)
{
    const wk_list patterns = self->settings.stand_ins;
    for (uint32_t i = 0; i < patterns.count; i++) {
        const char *pattern = wk_spelling(self->plugin, WK_ITEMS(wk_text, patterns)[i]);
        if (!wk_find_entry(self->plugin, WK_STAND_IN_PATTERNS, pattern)) {
            WK_ADD_ENTRY(self->plugin, WK_STAND_IN_PATTERNS, wk_descriptor, .name = pattern);
        }
    }
}

static wk_status run_mock(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const engine *self = plugin->instance;
    const mock *asked = arguments;
    const char *type = wk_spelling(plugin, asked->type);
    if (!wk_is_declared_type(self->assets, NULL, type, NULL)) {
        return wk_fail(plugin, "\"%s\" is no stand-in; declare it with instruction.stand_in = %s",
                       type, type);
    }
    mock *set = find_mock(self, asked->type);
    if (!set) {
        set = wk_list_push(plugin, &((mocks *)wk_singleton(self->mocks))->answers, sizeof *set);
    }
    *set = *asked;
    return WK_OK;
}

void add_stand_ins(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    self->mocks = WK_ADD_COMPONENT(plugin, .name = "mocks", .help = "The answers of stand-ins.",
                                   .state = WK_LAYOUT(mocks, mocks_fields), .singleton = true,
                                   .hidden = true);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_sensor, .name = "Sensor", .matches = stand_in_matches,
                 .provides = WK_ANYWHERE | WK_ROUTE | WK_CUSTOM);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_filter, .name = "IEntityFilter",
                 .passes = stand_in_passes);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_action, .name = "Action", .ready = stand_in_ready,
                 .run = stand_in_finishes);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_motion, .name = "BodyMotion", .steer = stand_in_finishes);
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_motion, .name = "HeadMotion", .steer = stand_in_finishes);
    WK_ADD_COMMAND(plugin, .name = "mock", .config = mock_layout, .run = run_mock,
                   .help = "Sets the answer of a type that is declared as a stand-in.");
}
