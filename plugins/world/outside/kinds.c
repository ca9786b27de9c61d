/* The game's block kinds. Each enters the palette only when a chunk first holds it. */
#include "outside.h"

#define KNOWN_TRAITS (2U * WK_BLOCK_CLIMBABLE - 1)
#define HIGHEST_CARPET 0.25F
#define HEIGHT_STEPS 16

typedef struct block_kind {
    wk_name name;
    block_asset asset;
} block_kind;

static wk_status check_kind(wk_plugin *plugin, const wk_game_block_kind *given)
{
    if (!given->name || !*given->name) {
        return wk_fail(plugin, "it has no name");
    }
    if (given->traits & ~KNOWN_TRAITS) {
        return wk_fail(plugin, "\"%s\" has traits that no block can be given", given->name);
    }
    bool in_range = given->height >= 0 && given->damage >= 0 && given->glow >= 0 &&
                    given->glow <= 1 && isfinite(given->height + given->damage);
    if (!in_range) {
        return wk_fail(plugin, "the height, damage or glow of \"%s\" is out of range", given->name);
    }
    return WK_OK;
}

/* Bodies move among whole blocks, so a carpet is passed through and a slab is stepped onto. */
static uint32_t traits_of(const wk_game_block_kind *given)
{
    uint32_t traits = given->traits | (given->damage > 0 ? WK_BLOCK_HARMFUL : 0);
    traits |= traits & WK_BLOCK_FENCE ? WK_BLOCK_SOLID : 0;
    if (!(traits & WK_BLOCK_SOLID) || given->height == 0) {
        return traits;
    }
    if (given->height > 1) {
        return traits | WK_BLOCK_FENCE;
    }
    uint32_t lack = (uint32_t)fmin(round((1 - given->height) * HEIGHT_STEPS), HEIGHT_STEPS - 1);
    if (given->height <= HIGHEST_CARPET) {
        traits &= ~(uint32_t)(WK_BLOCK_SOLID | WK_BLOCK_OPAQUE);
    }
    return lack ? traits | WK_BLOCK_LOW | lack << WK_BLOCK_LACK_SHIFT : traits;
}

static wk_list split_tags(wk_plugin *plugin, wk_arena *arena, const char *text)
{
    size_t most = 1;
    for (const char *at = text; *at; at++) {
        most += *at == ',';
    }
    wk_list tags = {.items = wk_alloc(plugin, arena, most * sizeof(wk_name))};
    while (*(text += strspn(text, ", "))) {
        size_t length = strcspn(text, ",");
        const char *next = text + length;
        while (text[length - 1] == ' ') {
            length--;
        }
        WK_ITEMS(wk_name, tags)
        [tags.count++] = wk_intern(plugin, wk_format(plugin, arena, "%.*s", (int)length, text));
        text = next;
    }
    return tags;
}

static block_kind describe_kind(wk_plugin *plugin, wk_arena *arena, const wk_game_block_kind *given)
{
    double glow = 100.0 * given->glow;
    block_asset asset = {.traits = traits_of(given),
                         .damage = given->damage,
                         .glow = wk_vec(glow, glow, glow),
                         .when_used = wk_intern(plugin, given->when_used),
                         .aliases = split_tags(plugin, arena, given->tags ? given->tags : ""),
                         .tagged = true};
    if (asset.traits & (WK_BLOCK_DOOR | WK_BLOCK_FENCE)) {
        asset.hitbox = wk_intern(plugin, asset.traits & WK_BLOCK_DOOR ? "Door" : "Fence");
        asset.group = asset.hitbox;
    }
    return (block_kind){wk_intern(plugin, given->name), asset};
}

static bool is_same_kind(const block_kind *a, const block_kind *b)
{
    const wk_list *tags = &a->asset.aliases;
    return a->name == b->name && a->asset.traits == b->asset.traits &&
           a->asset.damage == b->asset.damage && a->asset.glow.x == b->asset.glow.x &&
           a->asset.when_used == b->asset.when_used && tags->count == b->asset.aliases.count &&
           memcmp(tags->items, b->asset.aliases.items, tags->count * sizeof(wk_name)) == 0;
}

static bool is_air(const block_asset *asset)
{
    return !asset->traits && asset->glow.x == 0 && !asset->when_used && asset->aliases.count == 0;
}

/* Declaring a kind again as it is, under any number, is no change. */
static wk_status check_novelty(world_plugin *self, uint16_t number, const block_kind *kind)
{
    wk_plugin *plugin = self->plugin;
    const block_kind *numbered = wk_map_get(plugin, &self->outside->kinds_by_number, number);
    const block_kind *named = wk_map_get(plugin, &self->outside->kinds_by_name, kind->name);
    const char *name = wk_spelling(plugin, kind->name);
    if (numbered && numbered->name != kind->name) {
        return wk_fail(plugin, "the number %u of \"%s\" is already that of \"%s\"", number, name,
                       wk_spelling(plugin, numbered->name));
    }
    if (named && !is_same_kind(named, kind)) {
        return wk_fail(plugin, "\"%s\" was declared otherwise, and cannot be changed", name);
    }
    bool reserved = kind->name == wk_intern(plugin, UNLOADED_BLOCK) ||
                    (kind->name == wk_intern(plugin, "Empty") && !is_air(&kind->asset));
    return reserved ? wk_fail(plugin, "the name \"%s\" is the library's own", name) : WK_OK;
}

wk_status define_block(wk_world *world, const wk_game_block_kind *given)
{
    world_plugin *self = instance_of(world);
    wk_plugin *plugin = self->plugin;
    outside *shared = self->outside;
    if (check_kind(plugin, given) != WK_OK) {
        return WK_FAILED;
    }
    wk_arena *scratch = wk_arena_create(plugin);
    block_kind described = describe_kind(plugin, scratch, given);
    wk_status status = check_novelty(self, given->number, &described);
    wk_arena_destroy(plugin, scratch);
    if (status != WK_OK) {
        return status;
    }
    block_kind *kind = wk_map_get(plugin, &shared->kinds_by_name, described.name);
    if (!kind) {
        kind = wk_alloc(plugin, shared->arena, sizeof *kind);
        *kind = describe_kind(plugin, shared->arena, given);
        wk_map_set(plugin, &shared->kinds_by_name, kind->name, kind);
    }
    wk_map_set(plugin, &shared->kinds_by_number, given->number, kind);
    return WK_OK;
}

const block_asset *game_block(const world_plugin *self, wk_name name)
{
    const block_kind *kind = wk_map_get(self->plugin, &self->outside->kinds_by_name, name);
    bool is_empty = name == self->service.block_types[WK_EMPTY_BLOCK].name;
    return kind && !is_empty ? &kind->asset : NULL;
}

wk_name admit_kind(world_plugin *self, uint16_t number)
{
    const block_kind *kind = wk_map_get(self->plugin, &self->outside->kinds_by_number, number);
    wk_block block = WK_EMPTY_BLOCK;
    if (!kind) {
        wk_fail(self->plugin, "no block kind has been declared with the number %u", number);
        return 0;
    }
    if (!is_air(&kind->asset) && !admit_block(self, kind->name, &block)) {
        refuse_unknown_block(self, kind->name);
        return 0;
    }
    return wk_block_type_of(&self->service, block)->name;
}
