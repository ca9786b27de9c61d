/* Slots: the flags, timers, targets and other named memory that a role's elements share. */
#include "compile/builder.h"

#include <ctype.h>
#include <wildkin/assets/reader.h>

static wk_slot add_slot(builder *build, const wk_entry *family, const char *name)
{
    wk_plugin *plugin = build->plugin;
    char *label = wk_format(plugin, build->reader.arena, "%s:%s", family->name, name);
    for (char *letter = label; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    const wk_slot_family *described = family->descriptor;
    wk_slot slot = {wk_intern(plugin, name), reserve_named(build, label, &described->state)};
    APPEND(build, build->slots, wk_role_slot) = (wk_role_slot){
        wk_intern(plugin, family->name), slot, wk_format(plugin, build->reader.arena, "%s", name)};
    return slot;
}

static wk_slot find_or_add_slot(builder *build, const char *family, const char *name)
{
    wk_role known = {.slots = build->slots.items, .slot_count = build->slots.count};
    wk_slot slot =
        wk_find_slot(&known, wk_intern(build->plugin, family), wk_intern(build->plugin, name));
    if (slot.offset || !name || !name[0]) {
        return slot;
    }
    const wk_entry *entry = wk_find_entry(build->plugin, "slot family", family ? family : "");
    if (!entry || ((const wk_slot_family *)entry->descriptor)->state.size == 0) {
        FAULT(build, NULL, "unknown-type", "no plugin keeps slots of the family \"%s\"",
              family ? family : "");
    } else if (build->slots.count == MAX_NAMES) {
        give_up(build, NULL, "flags, timers and other slots", MAX_NAMES);
    } else {
        slot = add_slot(build, entry, name);
    }
    return slot;
}

wk_slot claim_slot(wk_reader *reader, const char *family, const char *name)
{
    builder *build = builder_of(reader);
    wk_slot slot = find_or_add_slot(build, family, name);
    if (reader->assets->checking) {
        APPEND_SCRATCH(build, build->filled_slots, uint32_t) = slot.offset;
    }
    return slot;
}

static bool names_slot(wk_reader *reader, const wk_field *field, const wk_json *value)
{
    if (!value) {
        return false;
    }
    if (!builder_of(reader)) {
        wk_problem(reader, WK_ERROR, value, "wrong-context", "%s may only be used in a role",
                   field->name);
    } else if (value->type != WK_JSON_STRING) {
        wk_problem(reader, WK_ERROR, value, "wrong-type", "%s must be a name, written as a string",
                   field->name);
    } else if (!value->string[0] && (field->not_empty || field->required)) {
        wk_problem(reader, WK_ERROR, value, "empty-value", "%s must not be empty", field->name);
    } else {
        return true;
    }
    return false;
}

static void read_slot(wk_reader *reader, const wk_field *field, const wk_json *value, void *into)
{
    if (names_slot(reader, field, value)) {
        *(wk_slot *)into = claim_slot(reader, field->choices, value->string);
    }
}

static void read_unfilled_slot(wk_reader *reader, const wk_field *field, const wk_json *value,
                               void *into)
{
    if (!names_slot(reader, field, value)) {
        return;
    }
    builder *build = builder_of(reader);
    wk_slot slot = find_or_add_slot(build, field->choices, value->string);
    *(wk_slot *)into = slot;
    if (reader->assets->checking && slot.offset) {
        APPEND_SCRATCH(build, build->slot_reads, slot_read) =
            (slot_read){slot, field->choices, strstr(field->kind, "shared") != NULL, *value};
    }
}

void add_slot_link(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "slot",
                     .help = "The name of a flag, timer, target or the like.",
                     .value_size = sizeof(wk_slot), .written_as = WK_TYPE_NAME, .read = read_slot);
    WK_ADD_LINK_TYPE(plugin, .name = "read slot", .help = "One that the role must fill elsewhere.",
                     .value_size = sizeof(wk_slot), .written_as = WK_TYPE_NAME,
                     .read = read_unfilled_slot);
    WK_ADD_LINK_TYPE(plugin, .name = "read shared slot", .help = "One that others may fill too.",
                     .value_size = sizeof(wk_slot), .written_as = WK_TYPE_NAME,
                     .read = read_unfilled_slot);
}

static wk_list offsets_of(builder *build, const char *family)
{
    wk_name wanted = wk_intern(build->plugin, family);
    wk_list offsets = {0};
    for (uint32_t i = 0; i < build->slots.count; i++) {
        const wk_role_slot *each = &WK_ITEMS(wk_role_slot, build->slots)[i];
        if (each->family == wanted) {
            APPEND(build, offsets, uint32_t) = each->slot.offset;
        }
    }
    return offsets;
}

void publish_slots(builder *build)
{
    wk_role *role = &build->program->role;
    wk_list targets = offsets_of(build, "target");
    role->slots = build->slots.items;
    role->slot_count = build->slots.count;
    role->target_offsets = targets.items;
    role->target_count = targets.count;
    build->program->timers = offsets_of(build, "timer");
}
