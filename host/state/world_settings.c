#include "world_settings.h"

#include "components.h"
#include "core.h"

/* The last place where the setting is written, or NULL. */
static const char *place_of(const wk_host *host, const char *section_name, const char *key)
{
    for (uint32_t i = host->written.items.count; i-- > 0;) {
        const setting *written = &WK_ITEMS(setting, host->written.items)[i];
        if (setting_is(written, section_name, key)) {
            return written->place;
        }
    }
    return NULL;
}

static const char *as_json(hosted_plugin *reader, const wk_field *field, const void *record)
{
    json_writer writer = {0};
    wk_reply *reply = reply_begin(&writer, reader->host->names);
    wk_put_field(reply, "", field, (const char *)record + field->offset);
    const char *value = strchr(reply_text(reply), ':') + 1;
    value = arena_format(reader->public.arena, "%.*s", (int)strlen(value) - 1, value);
    reply_free(&writer);
    return value;
}

/* `bound` is the new generation's copy of `saved`. */
static bool written_value_wins(hosted_plugin *reader, const section *read, const wk_field *field,
                               const pool *saved, pool *bound)
{
    const char *place = place_of(reader->host, read->name, field->name);
    if (!place) {
        return false;
    }
    const char *written = as_json(reader, field, read->values);
    const char *line = arena_format(bound->arena, "\n%s=%s\n", field->name, written);
    bound->as_written = arena_format(bound->arena, "%s%s", bound->as_written, line);
    if (!saved || !find_counterpart(saved->layout, field, 0)) {
        return true;
    }
    if (saved->as_written) {
        return !strstr(saved->as_written, line);
    }
    const char *own = as_json(reader, field, wk_singleton(&bound->rows));
    if (strcmp(own, written) != 0) {
        host_log(reader->host, WK_WARNING,
                 "%s: %s.%s stays %s, as the world was saved, and is not %s", place, read->name,
                 field->name, own, written);
    }
    return false;
}

static wk_layout defining_fields(wk_arena *arena, const wk_layout *all)
{
    wk_field *fields = arena_alloc(arena, all->count * sizeof *fields);
    wk_layout chosen = {.size = all->size, .stride = sizeof *fields, .fields = fields};
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->fields[i].defines_world && !all->fields[i].secret) {
            fields[chosen.count++] = all->fields[i];
        }
    }
    return chosen;
}

wk_status bind_world_settings(hosted_plugin *reader, void *record)
{
    const section *read = &WK_ITEMS(section, reader->sections)[reader->sections.count - 1];
    wk_arena *arena = reader->public.arena;
    wk_layout layout = defining_fields(arena, read->layout);
    if (layout.count == 0) {
        return WK_OK;
    }
    const char *name = arena_format(arena, SETTINGS_PREFIX "%s", read->name);
    const pool *saved = store_find_pool(reader->generation->store, name);
    pool *bound = (pool *)components_add(
        reader, WK_DESCRIBE(wk_component_type, .name = name, .help = "What defines the world.",
                            .state = layout, .singleton = true, .hidden = true));
    if (!bound) {
        return WK_FAILED;
    }
    bound->as_written = "";
    char *row = wk_singleton(&bound->rows);
    for (uint32_t i = 0; i < layout.count; i++) {
        const wk_field *field = &layout.fields[i];
        wk_layout alone = {.count = 1, .stride = sizeof *field, .fields = field};
        if (written_value_wins(reader, read, field, saved, bound)) {
            record_free_lists(&alone, row);
            memcpy(row + field->offset, (char *)record + field->offset, field->size);
            record_unshare_lists(&alone, row);
        } else {
            memcpy((char *)record + field->offset, row + field->offset, field->size);
        }
    }
    return WK_OK;
}

void warn_of_other_seed(wk_host *host)
{
    const char *place = place_of(host, "server", "seed");
    if (place && !host->parent && host->clock.seed != (uint64_t)host->server.seed) {
        host_log(host, WK_WARNING,
                 "%s: server.seed stays %lld, as the world was saved, and is not %lld", place,
                 (long long)host->clock.seed, (long long)host->server.seed);
    }
}
