/* The palette: it numbers the names of the blocks in use, and finds what each one is like. */
#include "outside/outside.h"

#include <ctype.h>
#include <wildkin/assets/reader.h>

/* "Oak_Door:Door_Open" is a block with a borrowed name that use has turned into a Door_Open. */
#define STATE_MARK ':'

typedef struct palette_entry {
    const block_asset *asset;
    uint64_t name_hash;
    wk_block block;
    bool borrowed; /* the asset is another block's */
} palette_entry;

typedef struct described_block {
    wk_name name;
    const block_asset *asset;
} described_block;

typedef struct palette {
    bool prepared;
    uint32_t count;
    wk_map by_name;    /* of palette_entry, under aliases too */
    wk_list described; /* of described_block, sorted by spelling */
    wk_block_type types[MOST_BLOCK_TYPES];
    palette_entry entries[MOST_BLOCK_TYPES];
} palette;

static const char *const terrain_names[TERRAIN_BLOCKS] = {
    "Empty", "Stone", "Dirt", "Grass", "Sand", "Snow", "Water", "Wood", "Leaves", "Ore", "Gold_Ore",
};

static const block_asset plain_solid = {.traits = WK_BLOCK_SOLID | WK_BLOCK_OPAQUE};

static uint64_t hash_spelling(const char *spelling)
{
    uint64_t hash = 0;
    for (; *spelling; spelling++) {
        hash = mix(hash, tolower((unsigned char)*spelling));
    }
    return hash;
}

static palette_entry *find_entry(world_plugin *self, wk_name name)
{
    return wk_map_get(self->plugin, &self->palette->by_name, name);
}

/* NULL when the palette is full. */
static palette_entry *add_entry(world_plugin *self, wk_name name, const block_asset *asset,
                                bool borrowed)
{
    palette *all = self->palette;
    if (all->count == MOST_BLOCK_TYPES) {
        return NULL;
    }
    wk_block block = (wk_block)all->count++;
    uint64_t hash = hash_spelling(wk_spelling(self->plugin, name));
    all->types[block] = (wk_block_type){name, asset->traits, asset->damage};
    all->entries[block] = (palette_entry){asset, hash, block, borrowed};
    wk_map_set(self->plugin, &all->by_name, name, &all->entries[block]);
    return &all->entries[block];
}

static void add_aliases(world_plugin *self, palette_entry *entry)
{
    for (uint32_t i = 0; i < entry->asset->aliases.count; i++) {
        wk_name alias = WK_ITEMS(wk_name, entry->asset->aliases)[i];
        if (!find_entry(self, alias)) {
            wk_map_set(self->plugin, &self->palette->by_name, alias, entry);
        }
    }
}

static void add_terrain_blocks(world_plugin *self, const wk_entry *kind)
{
    static const block_asset nothing = {0};
    for (uint32_t block = 0; block < TERRAIN_BLOCKS; block++) {
        wk_name name = wk_intern(self->plugin, terrain_names[block]);
        const block_asset *asset = wk_find_asset(self->assets, kind, name);
        const block_asset *fallback = block == WK_EMPTY_BLOCK ? &nothing : &plain_solid;
        add_entry(self, name, asset ? asset : fallback, false);
    }
    /* Columns rely on this, whatever a pack says. */
    self->palette->types[WK_EMPTY_BLOCK].traits = 0;
}

/* Another plugin's ready may read a role, and so ask about blocks, before ours has run. */
void prepare_palette(world_plugin *self)
{
    palette *all = self->palette;
    if (all->prepared) {
        return;
    }
    all->prepared = true;
    const wk_entry *kind = wk_find_asset_kind(self->plugin, "BlockType");
    add_terrain_blocks(self, kind);
    if (has_game_terrain(self)) {
        static const block_asset wall = {.traits =
                                             WK_BLOCK_SOLID | WK_BLOCK_OPAQUE | WK_BLOCK_FENCE};
        add_entry(self, wk_intern(self->plugin, UNLOADED_BLOCK), &wall, false);
    }
    const char *id = NULL;
    for (uint32_t i = 0; (id = wk_asset_id_at(self->assets, kind, i)); i++) {
        described_block found = {wk_intern(self->plugin, id), NULL};
        found.asset = wk_find_asset(self->assets, kind, found.name);
        if (found.asset) {
            *(described_block *)wk_list_push(self->plugin, &all->described, sizeof found) = found;
        }
        if (found.asset && !find_entry(self, found.name)) {
            add_entry(self, found.name, found.asset, false);
        }
    }
    for (uint32_t block = 0; block < all->count; block++) {
        add_aliases(self, &all->entries[block]);
    }
}

void free_palette(world_plugin *self)
{
    if (self->palette) {
        wk_map_free(self->plugin, &self->palette->by_name);
        wk_list_free(self->plugin, &self->palette->described);
    }
}

static const block_asset *find_described(world_plugin *self, const char *spelling)
{
    const palette_entry *entry = find_entry(self, wk_intern(self->plugin, spelling));
    return entry && !entry->borrowed ? entry->asset : NULL;
}

/* The longest pattern that matches wins, as the one that says most. */
static const block_asset *find_stand_in(world_plugin *self, wk_name name)
{
    const char *spelling = wk_spelling(self->plugin, name);
    const char *mark = strrchr(spelling, STATE_MARK);
    const block_asset *best = mark && mark[1] ? find_described(self, mark + 1) : NULL;
    if (best) {
        return best;
    }
    size_t best_length = 0;
    for (uint32_t i = 0; i < self->palette->described.count; i++) {
        const block_asset *asset = WK_ITEMS(described_block, self->palette->described)[i].asset;
        for (uint32_t j = 0; j < asset->stands_in_for.count; j++) {
            wk_name written = WK_ITEMS(wk_name, asset->stands_in_for)[j];
            const char *pattern = wk_spelling(self->plugin, written);
            if (strlen(pattern) > best_length && pattern_matches(pattern, spelling)) {
                best = asset;
                best_length = strlen(pattern);
            }
        }
    }
    return best;
}

bool is_known_block(world_plugin *self, wk_name name)
{
    prepare_palette(self);
    const palette_entry *entry = find_entry(self, name);
    if (game_block(self, name)) {
        return true;
    }
    if (entry) {
        return !entry->borrowed || entry->asset != &plain_solid;
    }
    return find_stand_in(self, name) != NULL;
}

bool admit_block(world_plugin *self, wk_name name, wk_block *block)
{
    const palette_entry *entry = find_entry(self, name);
    const block_asset *declared = game_block(self, name);
    if (declared && (!entry || entry->asset != declared)) {
        entry = add_entry(self, name, declared, false);
    } else if (!entry) {
        const block_asset *stand_in = find_stand_in(self, name);
        entry = add_entry(self, name, stand_in ? stand_in : &plain_solid, true);
    }
    *block = entry ? entry->block : WK_EMPTY_BLOCK;
    return entry != NULL;
}

wk_name name_when_used(world_plugin *self, wk_block block)
{
    const palette_entry *entry = &self->palette->entries[block];
    wk_name next = entry->asset->when_used;
    const char *state = next ? wk_spelling(self->plugin, next) : NULL;
    if (!state || !entry->borrowed || !find_described(self, state)) {
        return next;
    }
    const char *spelling = wk_spelling(self->plugin, self->palette->types[block].name);
    const char *mark = strrchr(spelling, STATE_MARK);
    int length = (int)(mark && find_described(self, mark + 1) ? (size_t)(mark - spelling)
                                                              : strlen(spelling));
    wk_arena *arena = wk_arena_create(self->plugin);
    wk_name name =
        wk_intern(self->plugin, wk_format(self->plugin, arena, "%.*s", length, spelling));
    if (find_stand_in(self, name) != find_described(self, state)) {
        name = wk_intern(self->plugin, wk_format(self->plugin, arena, "%.*s%c%s", length, spelling,
                                                 STATE_MARK, state));
    }
    wk_arena_destroy(self->plugin, arena);
    return name;
}

bool block_named(wk_world *world, wk_name name, wk_block *block)
{
    return is_known_block(instance_of(world), name) && admit_block(instance_of(world), name, block);
}

wk_block admitted_block(world_plugin *self, wk_name name)
{
    return find_entry(self, name)->block;
}

const char *closest_block(world_plugin *self, wk_name name)
{
    wk_suggestion suggestion = {.written = wk_spelling(self->plugin, name)};
    for (uint32_t i = 0; i < self->palette->described.count; i++) {
        wk_name known = WK_ITEMS(described_block, self->palette->described)[i].name;
        wk_suggest(self->plugin, &suggestion, wk_spelling(self->plugin, known));
    }
    return suggestion.best;
}

wk_status refuse_unknown_block(world_plugin *self, wk_name name)
{
    const char *spelling = wk_spelling(self->plugin, name);
    if (is_known_block(self, name)) {
        return wk_fail(self->plugin, "no room for the block \"%s\": a world holds %d types at most",
                       spelling, MOST_BLOCK_TYPES);
    }
    const char *closest = closest_block(self, name);
    if (closest) {
        return wk_fail(self->plugin, "no block named \"%s\"; did you mean \"%s\"?", spelling,
                       closest);
    }
    return wk_fail(self->plugin, "no block named \"%s\"; a pack can describe it in Server/Blocks",
                   spelling);
}

const block_asset *asset_of_block(const world_plugin *self, wk_block block)
{
    return self->palette->entries[block].asset;
}

const wk_list *aliases_of_block(const world_plugin *self, wk_block block)
{
    const palette_entry *entry = &self->palette->entries[block];
    return entry->borrowed ? &plain_solid.aliases : &entry->asset->aliases;
}

uint64_t hash_of_block(const world_plugin *self, wk_block block)
{
    return self->palette->entries[block].name_hash;
}

void add_palette(wk_plugin *plugin)
{
    world_plugin *self = plugin->instance;
    self->palette = allocate(self, sizeof(palette));
    self->service.block_types = self->palette->types;
}
