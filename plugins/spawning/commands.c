/* Placing, listing, triggering and removing spawners, and what scenarios may ask of them. */
#include "spawning.h"

#include <wildkin/assets/expression.h>
#include <wildkin/assets/reader.h>

typedef struct arguments {
    wk_name file;
    wk_vec3 position;
    wk_text label;
    double yaw;
    bool manual;
    wk_entity who;
    wk_entity target;
} arguments;

/* A suppressor takes the first three of these, and a beacon the first four. */
static const wk_field place_fields[] = {
    WK_NAME(arguments, file, "file", .required = true, .kind = "ID", .help = "The file's id."),
    WK_VECTOR(arguments, position, "position", .required = true, .help = "Where it goes."),
    WK_TEXT(arguments, label, "as", .keyword = true, .help = "A name for it."),
    WK_BOOL(arguments, manual, "manual", .keyword = true, .help = "It waits for a trigger."),
    WK_NUMBER(arguments, yaw, "yaw", .keyword = true, .help = "Where its NPCs face, in degrees."),
};

#define SPAWNER_FIELD                                                                              \
    WK_ENTITY(arguments, who, "spawner", .required = true, .help = "Its id or name.")

static const wk_field remove_fields[] = {SPAWNER_FIELD};

static const wk_field trigger_fields[] = {
    SPAWNER_FIELD,
    WK_ENTITY(arguments, target, "target", .help = "Whom a beacon's NPCs get as their target."),
};

static const char *status_name(wk_plugin *plugin, spawner_status status)
{
    const char *word = SPAWNER_STATUSES;
    for (spawner_status i = STATUS_READY; i < status && strchr(word, '|'); i++) {
        word = strchr(word, '|') + 1;
    }
    char name[sizeof SPAWNER_STATUSES] = "";
    memcpy(name, word, strcspn(word, "|"));
    return wk_spelling(plugin, wk_intern_text(plugin, name));
}

static wk_status refuse_file(spawning *self, file_kind kind, wk_name file)
{
    const wk_entry *entry = self->kinds[kind];
    const char *folder = ((const wk_asset_kind *)entry->descriptor)->folder;
    wk_suggestion suggestion = {.written = wk_spelling(self->plugin, file)};
    if (wk_asset_file(self->assets, entry, suggestion.written)) {
        return wk_fail(self->plugin, "\"%s\" in %s has errors, which `wildkin check` lists",
                       suggestion.written, folder);
    }
    const char *known = NULL;
    for (uint32_t i = 0; (known = wk_asset_id_at(self->assets, entry, i)); i++) {
        wk_suggest(self->plugin, &suggestion, known);
    }
    if (suggestion.best) {
        return wk_fail(self->plugin, "there is no \"%s\" in %s; did you mean \"%s\"?",
                       suggestion.written, folder, suggestion.best);
    }
    return wk_fail(self->plugin, "there is no \"%s\" in %s", suggestion.written, folder);
}

static wk_status place(wk_plugin *plugin, file_kind kind, const arguments *given, wk_reply *reply)
{
    spawning *self = plugin->instance;
    const char *label = wk_spelling(plugin, given->label);
    if (!file_of(self, kind, given->file)) {
        return refuse_file(self, kind, given->file);
    }
    if (!wk_within_world(given->position)) {
        return wk_fail(plugin, "that place is outside the world");
    }
    if (given->label && wk_set_label(plugin, 0, label) != WK_OK) {
        return WK_FAILED;
    }
    wk_entity id = place_spawner(self, kind, given->file, given->position);
    spawner *source = wk_get(self->spawners, id);
    if (!source) {
        return wk_fail(plugin, "the world has no room for another entity");
    }
    source->yaw = given->yaw;
    source->manual = given->manual;
    wk_put_entity(reply, "id", id);
    return given->label ? wk_set_label(plugin, id, label) : WK_OK;
}

static wk_status run_marker(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    return place(plugin, MARKER, parsed, reply);
}

static wk_status run_beacon(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    return place(plugin, BEACON, parsed, reply);
}

static wk_status run_suppressor(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    return place(plugin, SUPPRESSOR, parsed, reply);
}

static void put_spawner(spawning *self, wk_entity id, wk_reply *reply)
{
    static const wk_field kind = WK_CHOICE(spawner, kind, "kind", .choices = SPAWNER_KINDS);
    const spawner *source = wk_get(self->spawners, id);
    wk_put_entity(reply, "id", id);
    wk_put_string(reply, "label", wk_label_of(self->plugin, id));
    wk_put_field(reply, "kind", &kind, &source->kind);
    wk_put_name(reply, "file", source->file);
    wk_put_vector(reply, "position", source->position);
    wk_put_string(reply, "status", status_name(self->plugin, source->status));
    wk_put_list(reply, "npcs");
    for (uint32_t i = 0; i < source->offspring.count; i++) {
        wk_put_entity(reply, NULL, WK_ITEMS(offspring, source->offspring)[i].entity);
    }
    wk_put_end(reply);
}

static wk_status run_list(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)parsed;
    spawning *self = plugin->instance;
    wk_list ids = oldest_first(self, self->spawners);
    wk_put_list(reply, "spawners");
    for (uint32_t i = 0; i < ids.count; i++) {
        wk_put_object(reply, NULL);
        put_spawner(self, WK_ITEMS(wk_entity, ids)[i], reply);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    wk_list_free(plugin, &ids);
    return WK_OK;
}

static wk_status run_trigger(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    spawning *self = plugin->instance;
    const arguments *given = parsed;
    const spawner *source = wk_get(self->spawners, given->who);
    if (!source || source->kind == SUPPRESSOR) {
        return wk_fail(plugin, "%llu is not a marker or beacon", wk_entity_number(given->who));
    }
    wk_put_bool(reply, "triggered",
                source->kind == MARKER ? trigger_marker(self, given->who)
                                       : trigger_beacon(self, given->who, given->target));
    put_spawner(self, given->who, reply);
    return WK_OK;
}

static wk_status run_remove(wk_plugin *plugin, const void *parsed, wk_reply *reply)
{
    (void)reply;
    const spawning *self = plugin->instance;
    wk_entity id = ((const arguments *)parsed)->who;
    if (!wk_get(self->spawners, id)) {
        return wk_fail(plugin, "%llu is not a marker, beacon or suppressor", wk_entity_number(id));
    }
    return wk_destroy_entity(plugin, id);
}

static void call_status(wk_plugin *plugin, const wk_value *values, wk_value *result)
{
    const spawning *self = plugin->instance;
    const spawner *source = wk_get(self->spawners, values[0].entity);
    result->string = source ? status_name(plugin, source->status) : "";
}

static wk_layout first_place_fields(uint32_t count)
{
    wk_layout layout = WK_LAYOUT(arguments, place_fields);
    layout.count = count;
    return layout;
}

void add_commands(wk_plugin *plugin)
{
    enum { SUPPRESSOR_FIELDS = 3, BEACON_FIELDS = 4 };
    WK_ADD_COMMAND(plugin, .name = "spawner marker", .run = run_marker,
                   .config = WK_LAYOUT(arguments, place_fields), .help = "Places a spawn marker.");
    WK_ADD_COMMAND(plugin, .name = "spawner beacon", .run = run_beacon,
                   .config = first_place_fields(BEACON_FIELDS), .help = "Places a spawn beacon.");
    WK_ADD_COMMAND(plugin, .name = "spawner suppressor", .run = run_suppressor,
                   .config = first_place_fields(SUPPRESSOR_FIELDS),
                   .help = "Keeps spawns away from a place.");
    WK_ADD_COMMAND(plugin, .name = "spawner list", .run = run_list, .read_only = true,
                   .help = "Lists the markers, beacons and suppressors, and what each waits for.");
    WK_ADD_COMMAND(plugin, .name = "spawner trigger", .run = run_trigger,
                   .config = WK_LAYOUT(arguments, trigger_fields),
                   .help = "Has a marker or beacon spawn now, if it can.");
    WK_ADD_COMMAND(plugin, .name = "spawner remove", .run = run_remove,
                   .config = WK_LAYOUT(arguments, remove_fields),
                   .help = "Takes a marker, beacon or suppressor away; its NPCs stay.");
    WK_ADD_FUNCTION(plugin, .name = "spawner_status", .arguments = {WK_VALUE_ENTITY},
                    .result = WK_VALUE_STRING, .call = call_status,
                    .help = "What a marker or beacon is waiting for, as `spawner list` has it.");
}
