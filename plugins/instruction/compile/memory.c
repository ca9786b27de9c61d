/* Laying out an NPC's memory, and describing it to the host as a field table.
 *
 * The host carries state across an edit by field name. States, slots and role keys have plain
 * names, and so last. All else is named after a hash of the role's structure, and so starts afresh
 * when that changes. */
#include "compile/builder.h"

#include <strings.h>
#include <xxhash.h>

#define WORD 8U

typedef struct member {
    wk_field field;
    bool lasts;       /* its name is final */
    uint32_t ordinal; /* otherwise it and the name tell it from the rest */
} member;

typedef struct motion_state {
    const wk_entry *type;
    uint32_t depth;
    uint32_t offset;
} motion_state;

static const wk_field lasting_header_fields[] = {
    WK_NAME(memory_header, state.main, "state"),
    WK_NAME(memory_header, state.sub, "substate"),
    WK_INT(memory_header, ticks, "ticks"),
    WK_BOOL(memory_header, states_locked, "states_locked"),
    WK_INT(memory_header, variation, "variation"),
};

static const wk_field passing_header_fields[] = {
    WK_INT(memory_header, motion[BODY], "body_motion"),
    WK_INT(memory_header, motion[HEAD], "head_motion"),
    WK_INT(memory_header, transition, "transition"),
    WK_BOOL(memory_header, settled, "settled"),
    WK_BOOL(memory_header, body_arrived, "body_arrived"),
};

static const wk_field past_state_fields[] = {
    WK_NAME(past_state, state.main, "state"),
    WK_NAME(past_state, state.sub, "substate"),
    WK_INT(past_state, left_at, "left_at", .tick = true),
};

static const wk_field missing_state_fields[] = {
    WK_NAME(missing_state, wanted.main, "state"),
    WK_NAME(missing_state, wanted.sub, "substate"),
    WK_NAME(missing_state, stand_in.main, "stand_in"),
    WK_NAME(missing_state, stand_in.sub, "stand_in_substate"),
};

void begin_memory(builder *build)
{
    build->memory_size = (uint32_t)(sizeof(memory_header) + WORD - 1) / WORD * WORD;
}

void note_structure(builder *build, const char *word)
{
    build->structure = XXH3_64bits_withSeed(word, strlen(word), build->structure);
}

/* Small things of one size share words. Anything larger begins a word of its own. */
static uint32_t take_bytes(builder *build, uint32_t size)
{
    uint32_t offset = build->memory_size;
    if (size > 4 || size == 3) {
        build->memory_size += (size + WORD - 1) / WORD * WORD;
        return offset;
    }
    uint32_t *open = &build->open_words[size / 2];
    if (*open % WORD == 0) {
        *open = offset;
        build->memory_size += WORD;
    }
    offset = *open;
    *open += size;
    return offset;
}

static uint32_t add_member(builder *build, member added)
{
    added.field.offset = take_bytes(build, added.field.size);
    APPEND_SCRATCH(build, build->members, member) = added;
    return added.field.offset;
}

static wk_field record_field(const char *name, const wk_layout *layout)
{
    return (wk_field){.name = name, .type = WK_TYPE_RECORD, .size = layout->size, .layout = layout};
}

uint32_t reserve_named(builder *build, const char *name, const wk_layout *layout)
{
    return add_member(build, (member){record_field(name, layout), .lasts = true});
}

/* The builder's own memory is numbered apart from elements' state, so that it keeps its names when
 * a reloaded plugin gives an element state that it did not have. */
static uint32_t reserve_own(builder *build, wk_field field)
{
    build->structure = build->structure * 31 + field.size;
    field.name = "own";
    return add_member(build, (member){field, .ordinal = ++build->own_members});
}

uint32_t reserve_record(builder *build, const wk_layout *layout)
{
    return reserve_own(build, record_field(NULL, layout));
}

uint32_t reserve_integer(builder *build, uint32_t size)
{
    return reserve_own(build, (wk_field){.type = WK_TYPE_INT, .size = size});
}

bit reserve_bit(builder *build)
{
    bit *last = &build->last_bit;
    note_structure(build, "bit");
    last->mask = (uint8_t)(last->mask << 1);
    if (last->mask == 0) {
        *last = (bit){reserve_integer(build, 1), 1};
    }
    return *last;
}

/* Only one motion at each depth is ever in control of the body, or of the head. */
static uint32_t share_motion_state(builder *build, const reading *at, const wk_layout *layout)
{
    const wk_entry *type = at->element->base.entry;
    const char *word = type->name;
    for (uint32_t i = 0; i < build->motion_states.count; i++) {
        const motion_state *shared = &WK_ITEMS(motion_state, build->motion_states)[i];
        if (shared->type == type && shared->depth == at->motion_depth) {
            return shared->offset;
        }
        /* Two mods' types of one name each need a field. */
        word = shared->type != type && strcasecmp(shared->type->name, word) == 0 ? type->spelling
                                                                                 : word;
    }
    const char *name = wk_format(build->plugin, build->reader.arena, "%s:%s", type->registry, word);
    member added = {record_field(name, layout), .ordinal = at->motion_depth};
    motion_state fresh = {type, at->motion_depth, add_member(build, added)};
    APPEND_SCRATCH(build, build->motion_states, motion_state) = fresh;
    return fresh.offset;
}

uint32_t reserve_element_state(builder *build, const reading *at, uint32_t ordinal, bool is_motion)
{
    const wk_layout *layout = &((const wk_element_type *)at->element->type)->state;
    if (layout->size == 0) {
        return 0;
    }
    if (is_motion && !((const wk_motion *)at->element->type)->notify) {
        return share_motion_state(build, at, layout);
    }
    return add_member(build, (member){record_field("element", layout), .ordinal = ordinal});
}

void reserve_history(builder *build)
{
    static const wk_layout layout = WK_LAYOUT(past_state, past_state_fields);
    build->program->history_offset = build->memory_size;
    for (int i = 0; i < HISTORY_LENGTH; i++) {
        reserve_named(build, wk_format(build->plugin, build->reader.arena, "history:%d", i),
                      &layout);
    }
}

void reset_bytes(builder *build, uint32_t offset, uint32_t size, uint8_t causes)
{
    APPEND_SCRATCH(build, build->program->resets, reset) =
        (reset){.offset = offset, .size = size, .causes = causes};
}

/* The bytes must lie within one word. */
quick_test test_of_bytes(uint32_t offset, const void *bytes, size_t size)
{
    quick_test test = {.offset = offset - offset % WORD};
    memset((char *)&test.mask + offset % WORD, 0xFF, size);
    memcpy((char *)&test.value + offset % WORD, bytes, size);
    return test;
}

static uint64_t key_of_table(const builder *build)
{
    uint64_t key = build->structure;
    for (uint32_t i = 0; i < build->members.count; i++) {
        const member *each = &WK_ITEMS(member, build->members)[i];
        uint64_t facts[] = {each->field.offset, each->field.size, (uintptr_t)each->field.layout,
                            each->ordinal};
        key = XXH3_64bits_withSeed(facts, sizeof facts, key);
        key = XXH3_64bits_withSeed(each->field.name, strlen(each->field.name), key);
    }
    return key;
}

/* Variants of one template often have the same table, so it is the plugin's and not the role's. */
static const wk_field *table_of_members(builder *build)
{
    wk_plugin *plugin = build->plugin;
    uint64_t key = key_of_table(build);
    wk_field *fields = wk_map_get(plugin, &build->engine->memory_tables, key);
    if (fields) {
        return fields;
    }
    fields = wk_alloc(plugin, plugin->arena, build->members.count * sizeof *fields);
    for (uint32_t i = 0; i < build->members.count; i++) {
        const member *each = &WK_ITEMS(member, build->members)[i];
        fields[i] = each->field;
        fields[i].name = each->lasts ? wk_format(plugin, plugin->arena, "%s", each->field.name)
                                     : wk_format(plugin, plugin->arena, "%016llx:%s:%u",
                                                 (unsigned long long)build->structure,
                                                 each->field.name, each->ordinal);
    }
    wk_map_set(plugin, &build->engine->memory_tables, key, fields);
    return fields;
}

wk_layout finish_memory(builder *build)
{
    static const wk_layout missing = WK_LAYOUT(missing_state, missing_state_fields);
    build->program->missing_state_offset = reserve_named(build, "missing_state", &missing);
    build->program->role.variation_offset = offsetof(memory_header, variation);
    publish_slots(build);
    for (size_t i = 0; i < WK_COUNT(lasting_header_fields); i++) {
        APPEND_SCRATCH(build, build->members, member) =
            (member){lasting_header_fields[i], .lasts = true};
    }
    for (size_t i = 0; i < WK_COUNT(passing_header_fields); i++) {
        APPEND_SCRATCH(build, build->members, member) = (member){.field = passing_header_fields[i]};
    }
    return (wk_layout){.size = build->memory_size,
                       .count = build->members.count,
                       .stride = sizeof(wk_field),
                       .fields = table_of_members(build)};
}
