/* What the names of states mean while a role is read. */
#include "compile/builder.h"

#include <ctype.h>
#include <strings.h>
#include <wildkin/assets/reader.h>

typedef struct state_words {
    const char *main; /* NULL for ".Sub" */
    const char *sub;  /* NULL for "Main" */
} state_words;

static bool split_state(wk_reader *reader, wk_plugin *plugin, const char *text, state_words *words)
{
    const char *dot = strchr(text, '.');
    *words = (state_words){text, NULL};
    if (dot) {
        words->main =
            dot == text ? NULL : wk_format(plugin, reader->arena, "%.*s", (int)(dot - text), text);
        words->sub = dot + 1;
    }
    return text[0] && (!dot || (dot[1] && !strchr(dot + 1, '.')));
}

static void refuse_spelling(wk_reader *reader, const wk_json *place, const char *text)
{
    wk_problem(reader, WK_ERROR, place, "bad-state",
               "\"%s\" is not a state; write \"Main\", \"Main.Sub\" or \".Sub\"", text);
}

static void note_name(builder *build, const char *name)
{
    for (; name && *name; name++) {
        build->structure = build->structure * 31 + (uint64_t)tolower((unsigned char)*name);
    }
    note_structure(build, "state");
}

static state_ref find_use(builder *build, machine *local, state_words words)
{
    wk_list *uses = local ? &local->uses : &build->state_uses;
    wk_state state = {wk_intern(build->plugin, words.main), wk_intern(build->plugin, words.sub)};
    uint32_t index = 0;
    while (index < uses->count && !same_state(WK_ITEMS(state_use, *uses)[index].state, state)) {
        index++;
    }
    if (index == (local ? MAX_LOCAL_STATES : MAX_NAMES)) {
        give_up(build, NULL, local ? "states in one component" : "states", (int)index);
        return (state_ref){0};
    }
    if (index == uses->count) {
        APPEND(build, *uses, state_use) = (state_use){state, words.main, .sub = words.sub};
        note_name(build, words.main);
        note_name(build, words.sub);
    }
    return (state_ref){state, local, index};
}

static state_use *use_of(const builder *build, state_ref state)
{
    if (state.machine) {
        return &WK_ITEMS(state_use, state.machine->uses)[state.index];
    }
    return state.state.main ? &WK_ITEMS(state_use, build->state_uses)[state.index] : NULL;
}

static const state_alias *find_alias(const builder *build, const char *name)
{
    const wk_list aliases = build->document->aliases;
    for (uint32_t i = 0; i < aliases.count; i++) {
        if (strcasecmp(WK_ITEMS(state_alias, aliases)[i].name, name) == 0) {
            return &WK_ITEMS(state_alias, aliases)[i];
        }
    }
    return NULL;
}

bool has_alias(const builder *build, const char *name)
{
    return find_alias(build, name) != NULL;
}

state_ref resolve_state(builder *build, const char *text, const wk_json *place)
{
    const state_alias *alias = find_alias(build, text);
    state_words words;
    if (alias) {
        return alias->meaning;
    }
    if (!split_state(&build->reader, build->plugin, text, &words)) {
        if (place) {
            refuse_spelling(&build->reader, place, text);
        }
        return (state_ref){0};
    }
    if (!words.main && build->document->machine) {
        return find_use(build, build->document->machine, words);
    }
    if (!words.main) {
        const state_use *enclosing = use_of(build, build->around.state);
        enclosing = enclosing ? enclosing : use_of(build, build->start);
        words.main = enclosing ? enclosing->main : "start";
    }
    return find_use(build, NULL, words);
}

void use_state(builder *build, state_ref state, unsigned roles, const wk_json *place)
{
    state_use *use = use_of(build, state);
    if (!use) {
        return;
    }
    const wk_json *asks = (roles & STATE_EXCUSED) ? NULL : place;
    if (roles & STATE_TESTED) {
        use->tested = true;
        use->needs_setter = use->needs_setter ? use->needs_setter : asks;
    }
    if (roles & STATE_SET) {
        use->set = true;
        use->needs_tester = use->needs_tester ? use->needs_tester : asks;
    }
}

const char *spell_use(builder *build, const state_use *use)
{
    return wk_format(build->plugin, build->reader.arena, "%s%s%s", use->main ? use->main : "",
                     use->sub ? "." : "", use->sub ? use->sub : "");
}

machine *begin_machine(builder *build, const wk_json *default_state, bool rewinds)
{
    const wk_json *value = wk_compute(&build->reader, default_state);
    const char *text = value && value->type == WK_JSON_STRING ? value->string : "";
    if (text[0] != '.' || !text[1] || strchr(text + 1, '.')) {
        FAULT(build, default_state, "bad-state",
              "DefaultState must be a dotted name like \".Rest\"");
        text = ".Default";
    }
    machine *local = NEW(build, machine);
    local->offset = reserve_integer(build, 1);
    use_state(build, find_use(build, local, (state_words){NULL, text + 1}), STATE_SET,
              default_state);
    if (rewinds) {
        reset_bytes(build, local->offset, 1, BY_STATE_CHANGE);
    }
    return local;
}

void link_state(wk_reader *reader, wk_state state, const wk_json *place)
{
    builder *build = builder_of(reader);
    wk_name main = state.main ? state.main : enclosing_state(reader).main;
    state_words words = {wk_spelling(build->plugin, main ? main : build->start.state.main),
                         state.sub ? wk_spelling(build->plugin, state.sub) : NULL};
    use_state(build, find_use(build, NULL, words), STATE_SET, place ? place : reader->object);
}

bool link_tested_state(wk_reader *reader, wk_state state)
{
    builder *build = builder_of(reader);
    bool is_default = !state.sub || state.sub == wk_intern(build->plugin, build->default_sub);
    for (uint32_t i = 0; i < build->state_uses.count; i++) {
        const state_use *use = &WK_ITEMS(state_use, build->state_uses)[i];
        if (use->tested && use->state.main == state.main &&
            (is_default || use->state.sub == state.sub)) {
            link_state(reader, state, NULL);
            return true;
        }
    }
    return false;
}

static bool is_written_state(wk_reader *reader, const wk_field *field, const wk_json *value)
{
    if (value && value->type != WK_JSON_STRING) {
        wk_problem(reader, WK_ERROR, value, "wrong-type", "%s must be a state, written as a string",
                   field->name);
        return false;
    }
    return value && (value->string[0] || field->required || field->not_empty);
}

static void read_foreign_state(wk_reader *reader, const wk_field *field, const wk_json *value,
                               void *member)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    state_words words;
    if (!is_written_state(reader, field, value)) {
        return;
    }
    if (split_state(reader, plugin, value->string, &words)) {
        *(wk_state *)member =
            (wk_state){wk_intern(plugin, words.main), wk_intern(plugin, words.sub)};
    } else {
        refuse_spelling(reader, value, value->string);
    }
}

static void read_own_state(wk_reader *reader, const wk_field *field, const wk_json *value,
                           void *member)
{
    builder *build = builder_of(reader);
    if (!build) {
        read_foreign_state(reader, field, value, member);
    } else if (is_written_state(reader, field, value)) {
        state_ref state = resolve_state(build, value->string, value);
        if (state.machine) {
            FAULT(build, value, "bad-state", "%s must be a state of the role, not of a component",
                  field->name);
        }
        use_state(build, state, STATE_SET, value);
        *(wk_state *)member = state.state;
    }
}

void add_state_links(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "state", .help = "A state that the role enters.",
                     .value_size = sizeof(wk_state), .written_as = WK_TYPE_NAME,
                     .read = read_own_state);
    WK_ADD_LINK_TYPE(plugin, .name = "foreign state", .help = "A state of another NPC.",
                     .value_size = sizeof(wk_state), .written_as = WK_TYPE_NAME,
                     .read = read_foreign_state);
}

static void list_state(builder *build, wk_list *states, const char *main, const char *sub)
{
    wk_plugin *plugin = build->plugin;
    wk_role listed = {.states = states->items, .state_count = states->count};
    wk_state state = {wk_intern(plugin, main), wk_intern(plugin, sub)};
    if (wk_find_state(&listed, state)) {
        return;
    }
    const wk_role_state *sibling = wk_find_state(&listed, (wk_state){state.main, 0});
    main = sibling ? sibling->main : main;
    const char *whole = wk_format(plugin, build->reader.arena, "%s.%s", main, sub);
    APPEND(build, *states, wk_role_state) = (wk_role_state){state, main, sub, whole};
}

/* Each main state's default comes before its others, which is how wk_find_state knows it. */
void list_states(builder *build)
{
    program *code = build->program;
    wk_list states = {0};
    for (uint32_t i = 0; i < build->state_uses.count; i++) {
        const state_use *use = &WK_ITEMS(state_use, build->state_uses)[i];
        list_state(build, &states, use->main, build->default_sub);
        list_state(build, &states, use->main, use->sub ? use->sub : build->default_sub);
    }
    code->role.states = states.items;
    code->role.state_count = states.count;
    wk_text *texts = allocate(build, states.count * sizeof *texts);
    for (uint32_t i = 0; i < states.count; i++) {
        texts[i] = wk_intern_text(build->plugin, code->role.states[i].spelling);
    }
    code->state_texts = texts;
    const wk_role_state *start = wk_find_state(&code->role, build->start.state);
    code->start_state = start ? start->state : (wk_state){0};
    if (states.count > 1) {
        reserve_history(build);
    }
}
