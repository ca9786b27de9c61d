/* Companion block spawners: a block that has a marker for as long as certain others stand near. */
#include "spawning.h"

#include <strings.h>
#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>

enum {
    REVIEW_TICKS = 2 * WK_TICKS_PER_SECOND,
    WIDEST_SEARCH = 16,
    LARGEST_FILL_SEARCHED = 4096,
    LONGEST_ITEM_CHAIN = 16
};

typedef struct requirement {
    enum { BY_ID, BY_TAG } match;
    wk_name value;
    int32_t count;
} requirement;

static const wk_field requirement_fields[] = {
    WK_CHOICE(requirement, match, "MatchBy", .choices = "BlockId|Tag", .required = true,
              .help = "What Value is."),
    WK_NAME(requirement, value, "Value",
            .help =
                "A block's id; or a tag of its item, such as Bed or Family=Crude, or a block set."),
    WK_INT(requirement, count, "Count", .fallback = 1, WK_ABOVE(0), .help = "How many."),
};
static const wk_layout requirement_layout = WK_LAYOUT(requirement, requirement_fields);

typedef struct recipe {
    wk_name block;
    double radius;
    wk_list requirements;
    wk_asset_ref marker;
} recipe;

static const wk_field recipe_fields[] = {
    WK_NAME(recipe, block, "SpawnerBlockTypeKey", .required = true, .not_empty = true,
            .help = "The block that hosts the companion."),
    WK_NUMBER(recipe, radius, "Radius", .fallback = 1, WK_ABOVE(0),
              .help = "How near the others must be; at most 16 counts."),
    WK_RECORD(recipe, requirements, "RequiredBlocks", .list = true, .layout = &requirement_layout,
              .required = true, .not_empty = true,
              .help = "What must stand near. No two spawners share a block."),
    WK_ASSET(recipe, marker, "SpawnMarker", .kind = "SpawnMarker", .required = true,
             .help = "Who lives there."),
};

/* A block that some recipe names. Its entity has a spawner too while the recipe is met. */
typedef struct lodge {
    wk_name recipe;
    wk_vec3 position; /* the block's centre, like each claim */
    wk_list claims;
} lodge;

static const wk_field lodge_fields[] = {
    WK_NAME(lodge, recipe, "recipe"),
    WK_VECTOR(lodge, position, "position"),
    WK_VECTOR(lodge, claims, "claims", .list = true),
};

static const wk_json *file_named(const spawning *self, const char *kind, const char *id)
{
    return wk_asset_file(self->assets, wk_find_asset_kind(self->plugin, kind), id);
}

static void lint_block(wk_reader *reader, const wk_json *id)
{
    const spawning *self = wk_plugin_reading(reader)->instance;
    wk_block block;
    if (id && id->string && !file_named(self, "Item", id->string) &&
        !wk_find_block_type(self->world, wk_intern(self->plugin, id->string), &block)) {
        wk_game_problem(reader, reader->assets->has_game ? WK_ERROR : WK_WARNING, WK_WARNING, id,
                        "missing-asset", "no block named \"%s\"", id->string);
    }
}

static void lint_recipe(wk_reader *reader, void *config)
{
    const recipe *file = config;
    const wk_json *list = wk_written(reader, "RequiredBlocks");
    const wk_json *written = list ? list->child : NULL;
    lint_block(reader, wk_written(reader, "SpawnerBlockTypeKey"));
    for (uint32_t i = 0; i < file->requirements.count && written; i++, written = written->next) {
        if (WK_ITEMS(requirement, file->requirements)[i].match == BY_ID) {
            lint_block(reader, wk_json_member(reader, written, "Value"));
        }
    }
}

static bool lists_tag(const wk_json *tags, const char *tag)
{
    const char *equals = strchr(tag, '=');
    for (const wk_json *family = tags ? tags->child : NULL; family && family->key;
         family = family->next) {
        size_t length = strlen(family->key);
        bool of_family = strncasecmp(tag, family->key, length) == 0 && tag + length == equals;
        bool found = strcasecmp(tag, family->key) == 0;
        for (const wk_json *value = family->child; value && value->string; value = value->next) {
            found |= strcasecmp(of_family ? equals + 1 : tag, value->string) == 0;
        }
        if (found) {
            return true;
        }
    }
    return false;
}

static bool meets(spawning *self, const requirement *wanted, wk_block block)
{
    wk_name name = wk_block_type_of(self->world, block)->name;
    if (wanted->match == BY_ID) {
        return name == wanted->value;
    }
    wk_reader reader;
    wk_reader_begin(self->assets, &reader, self->plugin->arena);
    const char *id = wk_spelling(self->plugin, name);
    for (int i = 0; id && i < LONGEST_ITEM_CHAIN; i++) {
        const wk_json *item = file_named(self, "Item", id);
        const wk_json *parent = wk_json_member(&reader, item, "Parent");
        if (lists_tag(wk_json_member(&reader, item, "Tags"),
                      wk_spelling(self->plugin, wanted->value))) {
            return true;
        }
        id = parent ? parent->string : NULL;
    }
    return wk_block_in_set(self->world, &(wk_asset_ref){.id = wanted->value}, block);
}

static bool is_claimed(const spawning *self, wk_vec3 centre)
{
    for (uint32_t row = 0; row < self->lodges->count; row++) {
        const lodge *other = wk_row(self->lodges, row);
        for (uint32_t i = 0; i < other->claims.count; i++) {
            if (wk_distance(WK_ITEMS(wk_vec3, other->claims)[i], centre) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool claim_blocks(spawning *self, lodge *home, const requirement *wanted, double radius)
{
    int32_t reach = (int32_t)fmin(radius, WIDEST_SEARCH);
    int32_t side = 2 * reach + 1;
    int32_t left = wanted->count;
    wk_block last = WK_EMPTY_BLOCK;
    bool last_meets = false;
    for (int32_t i = 0; i < side * side * side && left > 0; i++) {
        wk_cell step = {i / (side * side) - reach, i % side - reach, i / side % side - reach};
        wk_vec3 offset = wk_vec(step.x, step.y, step.z);
        wk_vec3 centre = wk_add(home->position, offset);
        wk_block block = wk_block_around(self->world, centre);
        last_meets =
            block == last ? last_meets : block != WK_EMPTY_BLOCK && meets(self, wanted, block);
        last = block;
        if (last_meets && wk_length(offset) > 0 && wk_length(offset) <= radius &&
            !is_claimed(self, centre)) {
            *(wk_vec3 *)wk_list_push(self->plugin, &home->claims, sizeof centre) = centre;
            left--;
        }
    }
    return left == 0;
}

static void review_lodge(spawning *self, wk_entity id)
{
    lodge *home = wk_get(self->lodges, id);
    const recipe *file = wk_find_asset(self->assets, self->recipe_kind, home->recipe);
    if (!file || !wk_within_world(home->position) || !wk_is_loaded(self->world, home->position)) {
        return;
    }
    bool stands =
        wk_block_type_of(self->world, wk_block_around(self->world, home->position))->name ==
        file->block;
    bool met = stands;
    home->claims.count = 0;
    for (uint32_t i = 0; i < file->requirements.count && met; i++) {
        met = claim_blocks(self, home, &WK_ITEMS(requirement, file->requirements)[i], file->radius);
    }
    home->claims.count = met ? home->claims.count : 0;
    spawner *marker = wk_get(self->spawners, id);
    if (met && !marker) {
        attach_spawner(self, id, MARKER, file->marker.id,
                       wk_add(home->position, wk_vec(1, -0.5, 0)));
    } else if (!met && marker) {
        dismiss_offspring(self, marker);
        wk_detach(self->plugin, self->spawners, id);
    }
    if (!stands) {
        wk_destroy_entity(self->plugin, id);
    }
}

static void review_lodges(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    if (plugin->clock->tick % REVIEW_TICKS != 0) {
        return;
    }
    wk_list ids = oldest_first(self, self->lodges);
    for (uint32_t i = 0; i < ids.count; i++) {
        review_lodge(self, WK_ITEMS(wk_entity, ids)[i]);
    }
    wk_list_free(plugin, &ids);
}

static void notice_block(spawning *self, wk_vec3 centre)
{
    wk_name name = wk_block_type_of(self->world, wk_block_around(self->world, centre))->name;
    for (uint32_t i = 0; i < self->recipes.count; i++) {
        wk_name id = WK_ITEMS(wk_name, self->recipes)[i];
        const recipe *file = wk_find_asset(self->assets, self->recipe_kind, id);
        bool is_new = file && file->block == name;
        for (uint32_t row = 0; is_new && row < self->lodges->count; row++) {
            const lodge *known = wk_row(self->lodges, row);
            is_new = known->recipe != id || wk_distance(known->position, centre) > 0;
        }
        lodge *added =
            is_new ? wk_attach(self->plugin, self->lodges, wk_create_entity(self->plugin)) : NULL;
        if (added) {
            *added = (lodge){.recipe = id, .position = centre};
        }
    }
}

static void hear_change(wk_plugin *plugin, const wk_event *event)
{
    notice_block(plugin->instance,
                 wk_cell_centre(wk_cell_of(((const wk_block_event *)event->payload)->position)));
}

static void hear_fill(wk_plugin *plugin, const wk_event *event)
{
    spawning *self = plugin->instance;
    const wk_fill_event *fill = event->payload;
    wk_cell low = wk_cell_of(fill->corner);
    wk_cell high = wk_cell_of(fill->opposite);
    wk_vec3 size = wk_add(wk_sub(fill->opposite, fill->corner), wk_vec(1, 1, 1));
    if (self->recipes.count == 0 || size.x * size.y * size.z > LARGEST_FILL_SEARCHED) {
        return;
    }
    for (int32_t x = low.x; x <= high.x; x++) {
        for (int32_t z = low.z; z <= high.z; z++) {
            for (int32_t y = low.y; y <= high.y; y++) {
                notice_block(self, wk_cell_centre((wk_cell){x, y, z}));
            }
        }
    }
}

void list_recipes(spawning *self)
{
    const char *id = NULL;
    for (uint32_t i = 0; (id = wk_asset_id_at(self->assets, self->recipe_kind, i)); i++) {
        *(wk_name *)wk_list_push(self->plugin, &self->recipes, sizeof(wk_name)) =
            wk_intern(self->plugin, id);
    }
}

void add_companions(wk_plugin *plugin)
{
    spawning *self = plugin->instance;
    self->recipe_kind = wk_add_entry(
        plugin, "asset kind",
        WK_DESCRIBE(wk_asset_kind, .name = "CompanionBlockSpawner",
                    .folder = "NPC/Spawn/CompanionBlockSpawners",
                    .config = WK_LAYOUT(recipe, recipe_fields), .lint = lint_recipe,
                    .help = "A block that keeps an NPC while certain others stand near."));
    self->lodges =
        WK_ADD_COMPONENT(plugin, .name = "companion_block", .state = WK_LAYOUT(lodge, lodge_fields),
                         .help = "A block that may host a companion, and those that it claims.");
    WK_ADD_LISTENER(plugin, WK_EVENT_BLOCK_CHANGED, hear_change);
    WK_ADD_LISTENER(plugin, WK_EVENT_BLOCKS_FILLED, hear_fill);
    WK_ADD_SYSTEM(plugin, .name = "companion blocks", .phase = WK_PHASE_APPLY, .run = review_lodges,
                  .help = "Gives a marker to each block whose recipe is met.");
}
