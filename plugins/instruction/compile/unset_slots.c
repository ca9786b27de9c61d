/* For `check`: flags, timers, alarms, targets and messages that are read, and that nothing sets. */
#include "compile/builder.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

/* A place where some file may name a target slot or a message for another NPC. */
typedef struct mention {
    const wk_json *value;
    struct mention *next;
} mention;

static bool is_key(const wk_json *value, const char *key)
{
    return value->key && strcasecmp(value->key, key) == 0;
}

/* A sensor sends nothing. A parameter may end up anywhere. */
static void index_mentions(engine *self, const wk_json *value, bool in_parameters)
{
    if (is_key(value, "Sensor")) {
        return;
    }
    in_parameters |= is_key(value, "Parameters") || is_key(value, "Modify");
    if (value->string &&
        (in_parameters || is_key(value, "Message") || is_key(value, "TargetSlot"))) {
        wk_name name = wk_intern(self->plugin, value->string);
        mention *added = wk_alloc(self->plugin, self->plugin->arena, sizeof *added);
        *added = (mention){value, wk_map_get(self->plugin, &self->mentions, name + 1)};
        wk_map_set(self->plugin, &self->mentions, name + 1, added);
    }
    for (const wk_json *child = value->child; child; child = child->next) {
        index_mentions(self, child, in_parameters);
    }
}

/* It parses every file of every kind, so it waits until a role leaves a name open. */
static void index_all_files(engine *self)
{
    const wk_entry *kind = NULL;
    for (uint32_t i = 0; (kind = wk_entry_at(self->plugin, "asset kind", i)) != NULL; i++) {
        const char *id = NULL;
        for (uint32_t j = 0; (id = wk_asset_id_at(self->assets, kind, j)) != NULL; j++) {
            const wk_json *file = wk_asset_file(self->assets, kind, id);
            const wk_json *class = find_member(self, file, "Class");
            bool is_sensor = class && class->string && strcasecmp(class->string, "Sensor") == 0;
            if (!is_sensor) {
                index_mentions(self, file, false);
            }
        }
    }
    self->has_mentions = true;
}

static bool is_own_read(const builder *build, const wk_json *value)
{
    for (uint32_t i = 0; i < build->slot_reads.count; i++) {
        const wk_json *place = &WK_ITEMS(slot_read, build->slot_reads)[i].place;
        if (place->source == value->source && place->line == value->line &&
            place->column == value->column) {
            return true;
        }
    }
    return false;
}

static bool is_set_elsewhere(const builder *build, wk_name name)
{
    engine *self = build->engine;
    /* The game's combat evaluator fills this one. */
    if (name == wk_intern(self->plugin, "CAETargetSlot")) {
        return true;
    }
    if (!self->has_mentions) {
        index_all_files(self);
    }
    const mention *each = wk_map_get(self->plugin, &self->mentions, name + 1);
    while (each && is_own_read(build, each->value)) {
        each = each->next;
    }
    return each != NULL;
}

static bool is_filled(const builder *build, uint32_t offset)
{
    for (uint32_t i = 0; i < build->filled_slots.count; i++) {
        if (WK_ITEMS(uint32_t, build->filled_slots)[i] == offset) {
            return true;
        }
    }
    return false;
}

static bool was_skimmed(const builder *build, const char *name)
{
    for (uint32_t i = 0; i < build->skimmed_names.count; i++) {
        if (strcasecmp(WK_ITEMS(const char *, build->skimmed_names)[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static void report_unset(builder *build, const slot_read *read)
{
    wk_suggestion near = {.written = read->place.string};
    wk_name family = wk_intern(build->plugin, read->family);
    for (uint32_t i = 0; i < build->slots.count; i++) {
        const wk_role_slot *other = &WK_ITEMS(wk_role_slot, build->slots)[i];
        if (other->family == family && is_filled(build, other->slot.offset)) {
            wk_suggest(build->plugin, &near, other->spelling);
        }
    }
    if (strcmp(read->family, "mailbox") == 0) {
        WARN(build, &read->place, "never-set",
             "it listens for the beacon \"%s\", but nothing in the loaded packs sends it",
             near.written);
    } else {
        WARN(build, &read->place, "never-set", "the %s%s \"%s\" is read, but nothing %s sets it%s",
             read->family, read->shared ? " slot" : "", near.written,
             read->shared ? "in the loaded packs" : "in the role", hint_of(build, &near));
    }
}

/* A template's parameters may be placeholders, so it is judged through its variants. */
void check_slots_filled(builder *build)
{
    if (build->is_partial || build->lacks_parts || build->reader.has_placeholders) {
        return;
    }
    for (uint32_t i = 0; i < build->slot_reads.count; i++) {
        const slot_read *read = &WK_ITEMS(slot_read, build->slot_reads)[i];
        if (!is_filled(build, read->slot.offset) && !was_skimmed(build, read->place.string) &&
            !(read->shared && is_set_elsewhere(build, read->slot.name))) {
            report_unset(build, read);
        }
    }
}
