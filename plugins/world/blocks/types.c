/* Blocks in packs: the asset kind BlockType, and attributes that name a block. */
#include "blocks.h"

#include <wildkin/assets/reader.h>

static const wk_field block_fields[] = {
    WK_CHOICES(block_asset, traits, "Traits",
               .choices = "Solid|Fluid|Opaque|Harmful|Fence|Door|Climbable",
               .help = "What the block is to bodies and to sight. Fence brings Solid with it."),
    WK_NUMBER(block_asset, damage, "Damage", WK_AT_LEAST(0),
              .help = "Health lost each second in or on it. Above 0 it brings Harmful with it."),
    WK_VECTOR(block_asset, glow, "Glow",
              .help = "The red, green and blue light that it gives, each from 0 to 100."),
    WK_NAME(block_asset, when_used, "WhenUsed", .help = "The block that it becomes when used."),
    WK_NAME(block_asset, aliases, "Aliases", .list = true,
            .help = "Other names for this very block; block sets match them too."),
    WK_NAME(block_asset, stands_in_for, "StandsInFor", .list = true,
            .help = "Patterns of undescribed block names that borrow these properties."),
    WK_NAME(block_asset, group, "Group", .help = "What a block set's BlockGroups match."),
    WK_NAME(block_asset, hitbox, "HitboxType", .help = "What a block set's HitboxTypes match."),
    WK_NAME(block_asset, categories, "Categories", .list = true,
            .help = "What a block set's Categories match."),
};

static void build_block(wk_reader *reader, void *config)
{
    block_asset *asset = config;
    asset->traits |= asset->damage > 0 ? WK_BLOCK_HARMFUL : 0;
    asset->traits |= asset->traits & WK_BLOCK_FENCE ? WK_BLOCK_SOLID : 0;
    wk_vec3 glow = asset->glow;
    if (fmin(glow.x, fmin(glow.y, glow.z)) < 0 || fmax(glow.x, fmax(glow.y, glow.z)) > 100) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "Glow"), "out-of-range",
                   "each colour of Glow must be from 0 to 100");
    }
}

static void read_block_name(wk_reader *reader, const wk_field *field, const wk_json *value,
                            void *member)
{
    if (!value) {
        return;
    }
    if (value->type != WK_JSON_STRING || !value->string[0]) {
        wk_problem(reader, WK_ERROR, value, "wrong-type",
                   "%s must be the name of a block, such as \"Stone\"", field->name);
        return;
    }
    world_plugin *self = wk_plugin_reading(reader)->instance;
    wk_name name = wk_intern(self->plugin, value->string);
    *(wk_name *)member = name;
    if (!is_known_block(self, name)) {
        const char *closest = closest_block(self, name);
        wk_problem(reader, WK_WARNING, value, "missing-asset",
                   "no block named \"%s\", so it is a plain solid one%s%s%s", value->string,
                   closest ? "; did you mean \"" : "", closest ? closest : "",
                   closest ? "\"?" : "");
    }
}

void add_block_types(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "BlockType", .folder = "Blocks",
                      .help = "A type of block, and what it is to bodies, sight and light.",
                      .config = WK_LAYOUT(block_asset, block_fields), .build = build_block,
                      .fallback = "it is a plain solid block");
    WK_ADD_LINK_TYPE(plugin, .name = "block", .help = "The name of a block.",
                     .value_size = sizeof(wk_name), .written_as = WK_TYPE_NAME,
                     .read = read_block_name);
}
