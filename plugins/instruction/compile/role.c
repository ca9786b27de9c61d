/* Reading a whole role: every plugin's keys, then the instructions, then the checks across them. */
#include "compile/builder.h"
#include "elements/elements.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

#define ROLE_KEYS "role keys"

void *keys_in_reading(wk_reader *reader, const wk_entry *role_keys)
{
    const builder *build = builder_of(reader);
    return build->keys[role_keys->index];
}

/* Role keys are run as elements are, so each set of them has one. */
typedef struct key_reading {
    reading reading;
    bool is_sound;
} key_reading;

static void call_build(builder *build, key_reading *keys, wk_build_fn *callback, const char *name)
{
    wk_reader *reader = &build->reader;
    const element *made = keys->reading.element;
    wk_call outer = reader->thread->call;
    uint32_t errors = reader->errors;
    if (callback && keys->is_sound && wk_enter(reader->thread, made->base.entry, name)) {
        reader->object = made->base.json;
        build->reading = &keys->reading;
        callback(reader, build->keys[made->base.entry->index]);
        build->reading = NULL;
        wk_leave(reader->thread, outer);
    }
    keys->is_sound &= reader->errors == errors;
}

static void read_keys(builder *build, const wk_entry *entry, const wk_json *object,
                      key_reading *keys)
{
    const wk_role_keys *type = entry->descriptor;
    element *made = NEW(build, element);
    void *config = allocate(build, type->config.size);
    uint32_t errors = build->reader.errors;
    *made = (element){.base = {entry, config, 0, object},
                      .type = type,
                      .outermost = made,
                      .type_name = entry->name};
    keys->reading.element = made;
    build->keys[entry->index] = config;
    if (object && entry != build->engine->instruction_keys) {
        build->reader.object = object;
        build->reading = &keys->reading;
        wk_read_fields(&build->reader, &type->config, object, config);
        build->reading = NULL;
        keys->is_sound = build->reader.errors == errors;
        call_build(build, keys, type->build, "build");
    }
}

static bool is_wanted(builder *build, const element *keys)
{
    const wk_role_keys *type = keys->type;
    wk_thread *thread = build->reader.thread;
    wk_call outer = thread->call;
    bool wanted = !type->wanted;
    if (type->wanted && wk_enter(thread, keys->base.entry, "wanted")) {
        wanted = type->wanted(keys->base.config);
        wk_leave(thread, outer);
    }
    return wanted;
}

static void install_keys(builder *build, element *keys)
{
    program *code = build->program;
    const wk_role_keys *type = keys->type;
    if (type->state.size > 0) {
        const char *name =
            wk_format(build->plugin, build->reader.arena, "keys:%s", keys->type_name);
        keys->base.state_offset = reserve_named(build, name, &type->state);
    }
    if (type->before) {
        APPEND(build, code->before, const element *) = keys;
    }
    if (type->after) {
        APPEND(build, code->after, const element *) = keys;
    }
    if (type->notify) {
        APPEND(build, code->listeners, const element *) = keys;
    }
}

static uint32_t count_key_sets(const builder *build)
{
    uint32_t count = 0;
    while (wk_entry_at(build->plugin, ROLE_KEYS, count)) {
        count++;
    }
    return count;
}

/* With no object, as for a component alone, every set of keys is left zeroed. */
static key_reading *read_all_keys(builder *build, const wk_json *object, uint32_t count)
{
    key_reading *sets = allocate(build, count * sizeof *sets);
    const wk_layout **layouts = allocate(build, count * sizeof *layouts);
    build->keys = allocate(build, count * sizeof *build->keys);
    for (uint32_t i = 0; i < count; i++) {
        const wk_entry *entry = wk_entry_at(build->plugin, ROLE_KEYS, i);
        layouts[i] = &((const wk_role_keys *)entry->descriptor)->config;
        read_keys(build, entry, object, &sets[i]);
    }
    if (object && !build->class) {
        wk_check_keys(&build->reader, object, layouts, count);
    }
    return sets;
}

static void install_all_keys(builder *build, key_reading *sets, uint32_t count)
{
    uint32_t *offsets = allocate(build, count * sizeof *offsets);
    for (int early = 1; early >= 0; early--) {
        for (uint32_t i = 0; i < count; i++) {
            element *keys = sets[i].reading.element;
            if (((const wk_role_keys *)keys->type)->early == early && is_wanted(build, keys)) {
                install_keys(build, keys);
                offsets[i] = keys->base.state_offset;
            }
        }
    }
    build->program->role.keys = (const void *const *)build->keys;
    build->program->role.key_offsets = offsets;
}

void read_role(builder *build, const wk_json *file)
{
    const wk_json *object = open_role(build, file);
    if (!object) {
        return;
    }
    uint32_t count = count_key_sets(build);
    claim_slot(&build->reader, "target", "LockedTarget");
    key_reading *sets = read_all_keys(build, object, count);
    /* Keys that could not be read may have been the ones to set a state. */
    build->is_partial |= !build->start.state.main;
    read_own_instructions(build, object);
    for (uint32_t i = 0; i < count; i++) {
        const wk_role_keys *type = sets[i].reading.element->type;
        call_build(build, &sets[i], type->finish, "finish");
    }
    check_links(build, &build->state_uses, build->default_sub);
    list_states(build);
    check_named_states(build, object);
    resolve_reset_names(build);
    check_slots_filled(build);
    for (const visit *each = build->visit; each; each = each->outer) {
        check_forwarded_used(build, each);
    }
    if (build->reader.errors == 0) {
        install_all_keys(build, sets, count);
    }
    build->program->role.varies = build->reader.drew_random || build->has_drawn;
    build->program->role.serves_all_variations = !build->reader.drew_random && !build->cannot_share;
}

static const char *known_class(builder *build, const wk_json *file)
{
    static const char *const lists[] = {"ActionList", "StateTransitionController"};
    const char *class = string_member(build, file, "Class");
    if (!class) {
        FAULT(build, file, "missing-attribute",
              "a component needs a Class, such as \"Instruction\"");
        return NULL;
    }
    wk_suggestion suggestion = {.written = class};
    for (size_t i = 0; i < WK_COUNT(lists); i++) {
        if (strcasecmp(class, lists[i]) == 0) {
            return lists[i];
        }
        wk_suggest(build->plugin, &suggestion, lists[i]);
    }
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(build->plugin, "element kind", i)); i++) {
        if (strcasecmp(class, kind->name) == 0) {
            return kind->name;
        }
        wk_suggest(build->plugin, &suggestion, kind->name);
    }
    FAULT(build, member_of(build, file, "Class"), "wrong-class", "no Class named \"%s\"%s", class,
          hint_of(build, &suggestion));
    return NULL;
}

void read_fragment(builder *build, const wk_json *file)
{
    visit opened;
    const char *class = known_class(build, file);
    build->around.context = WK_CONTEXT_UNKNOWN;
    build->around.provided = UINT32_MAX;
    read_all_keys(build, NULL, count_key_sets(build));
    judge_case(build, file, "Type", "Component");
    judge_case(build, file, "Class", class ? class : "");
    const wk_json *content = class ? open_fragment(build, file, &opened) : NULL;
    if (!content) {
        return;
    }
    if (strcmp(class, "Instruction") == 0) {
        read_lone_instruction(build, content, "Content");
    } else if (strcmp(class, "ActionList") == 0) {
        read_actions(build, content);
    } else if (strcmp(class, "StateTransitionController") == 0) {
        read_transitions(build, content);
    } else {
        read_element(&build->reader, class, content);
    }
    close_reference(build, &opened);
}
