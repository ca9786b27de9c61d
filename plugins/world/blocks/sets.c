/* Block sets: the asset kind, and which blocks belong. */
#include "blocks.h"

#include <ctype.h>

typedef struct block_patterns {
    wk_list types;
    wk_list groups;
    wk_list hitboxes;
    wk_list categories;
} block_patterns;

typedef enum verdict { UNDECIDED, MEMBER, NOT_MEMBER } verdict;

typedef struct block_set {
    const struct block_set *parent;
    bool include_all;
    block_patterns include;
    block_patterns exclude;
    /* One for each block, filled in as they are asked about, since the palette keeps growing.
     * Threads that race write the same value. */
    uint8_t *verdicts;
} block_set;

#define PATTERNS(member, key, text) WK_NAME(block_set, member, key, .list = true, .help = (text))

static const wk_field set_fields[] = {
    WK_BOOL(block_set, include_all, "IncludeAll", .help = "Starts with every block."),
    PATTERNS(include.types, "IncludeBlockTypes", "Adds blocks by name; * is a wildcard."),
    PATTERNS(include.groups, "IncludeBlockGroups", "Adds blocks by their Group."),
    PATTERNS(include.hitboxes, "IncludeHitboxTypes", "Adds blocks by their HitboxType."),
    PATTERNS(include.categories, "IncludeCategories", "Adds blocks by their Categories."),
    PATTERNS(exclude.types, "ExcludeBlockTypes", "Takes blocks out by name; * is a wildcard."),
    PATTERNS(exclude.groups, "ExcludeBlockGroups", "Takes blocks out by their Group."),
    PATTERNS(exclude.hitboxes, "ExcludeHitboxTypes", "Takes blocks out by their HitboxType."),
    PATTERNS(exclude.categories, "ExcludeCategories", "Takes blocks out by their Categories."),
};

bool pattern_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL;
    const char *retry = text;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?' ||
                   tolower((unsigned char)*pattern) == tolower((unsigned char)*text)) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool any_matches(wk_plugin *plugin, const wk_list *patterns, wk_name name)
{
    for (uint32_t i = 0; name && i < patterns->count; i++) {
        const char *pattern = wk_spelling(plugin, WK_ITEMS(wk_name, *patterns)[i]);
        if (pattern_matches(pattern, wk_spelling(plugin, name))) {
            return true;
        }
    }
    return false;
}

static bool any_matches_any(wk_plugin *plugin, const wk_list *patterns, const wk_list *names)
{
    for (uint32_t i = 0; i < names->count; i++) {
        if (any_matches(plugin, patterns, WK_ITEMS(wk_name, *names)[i])) {
            return true;
        }
    }
    return false;
}

static bool patterns_cover(world_plugin *self, const block_patterns *patterns, wk_block block)
{
    wk_plugin *plugin = self->plugin;
    const block_asset *asset = asset_of_block(self, block);
    if (asset->tagged && (any_matches_any(plugin, &patterns->groups, &asset->aliases) ||
                          any_matches_any(plugin, &patterns->hitboxes, &asset->aliases) ||
                          any_matches_any(plugin, &patterns->categories, &asset->aliases))) {
        return true;
    }
    return any_matches(plugin, &patterns->types, wk_block_type_of(&self->service, block)->name) ||
           any_matches_any(plugin, &patterns->types, aliases_of_block(self, block)) ||
           any_matches(plugin, &patterns->groups, asset->group) ||
           any_matches(plugin, &patterns->hitboxes, asset->hitbox) ||
           any_matches_any(plugin, &patterns->categories, &asset->categories);
}

static bool decide(world_plugin *self, const block_set *set, wk_block block)
{
    for (; set; set = set->parent) {
        if (patterns_cover(self, &set->exclude, block)) {
            return false;
        }
        if (set->include_all || patterns_cover(self, &set->include, block)) {
            return true;
        }
    }
    return false;
}

static bool is_named(world_plugin *self, wk_block block, wk_name name)
{
    const wk_list *aliases = aliases_of_block(self, block);
    for (uint32_t i = 0; i < aliases->count; i++) {
        if (WK_ITEMS(wk_name, *aliases)[i] == name) {
            return true;
        }
    }
    return wk_block_type_of(&self->service, block)->name == name;
}

bool block_in_set(wk_world *world, const wk_asset_ref *set, wk_block block)
{
    const block_set *rules = set->data;
    if (!rules) {
        return set->id && is_named(instance_of(world), block, set->id);
    }
    uint8_t known = __atomic_load_n(&rules->verdicts[block], __ATOMIC_RELAXED);
    if (known == UNDECIDED) {
        known = decide(instance_of(world), rules, block) ? MEMBER : NOT_MEMBER;
        __atomic_store_n(&rules->verdicts[block], known, __ATOMIC_RELAXED);
    }
    return known == MEMBER;
}

/* A child adds to its parent's blocks. The lists that were merged in from the parent's file are
 * therefore left to the parent, where they do not overrule the child's own. */
static void adopt_parent(wk_reader *reader, block_set *set, const wk_json *reference)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    const wk_source *own = reference->source;
    set->parent = wk_find_asset(reader->assets, wk_find_asset_kind(plugin, "BlockSet"),
                                wk_intern(plugin, reference->string));
    for (size_t i = 0; set->parent && i < WK_COUNT(set_fields); i++) {
        const wk_json *written = wk_written(reader, set_fields[i].name);
        if (written && written->source != own) {
            memset((char *)set + set_fields[i].offset, 0, set_fields[i].size);
        }
    }
}

static void build_set(wk_reader *reader, void *config)
{
    block_set *set = config;
    set->verdicts = wk_alloc(wk_plugin_reading(reader), reader->arena, MOST_BLOCK_TYPES);
    /* Merging takes the Parent out of the object, and leaves it as the last step of the trail. */
    const wk_json *step = reader->trail ? reader->trail->reference : NULL;
    if (step && step->type == WK_JSON_STRING && step->source == reader->object->source &&
        step->key && pattern_matches("Parent", step->key)) {
        adopt_parent(reader, set, step);
    }
}

void add_block_sets(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "BlockSet", .folder = "Item/Block/Sets",
                      .help = "Blocks that sensors, filters and spawns look for.",
                      .config = WK_LAYOUT(block_set, set_fields), .build = build_set,
                      .fallback = "it holds only the block of that name");
}
