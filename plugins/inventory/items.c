/* Item files, of which only what concerns an NPC is read, and attitudes to items. */
#include "item_files.h"

#include <strings.h>
#include <wildkin/assets/reader.h>

#define DEFAULT_STACK_LIMIT 100

static const wk_field tag_fields[] = {
    WK_NAME(tag_family, name, "Name", .help = "A family of tags, such as Type."),
    WK_NAME(tag_family, values, "Values", .list = true, .help = "The item's tags of that family."),
};
static const wk_layout tag_layout = WK_LAYOUT(tag_family, tag_fields);

static const wk_field modifier_fields[] = {
    WK_NUMBER(modifier, amount, "Amount", .help = "How much."),
    WK_CHOICE(modifier, calculation, "CalculationType",
              .choices = "Additive|Multiplicative|Flat|Percent", .fallback_text = "Additive",
              .help = "Additive and Flat are in points; the others are shares, where 1 is all."),
};
static const wk_layout modifier_layout = WK_LAYOUT(modifier, modifier_fields);

static const wk_field named_fields[] = {
    WK_NAME(named_modifiers, name, "Name", .help = "A type of damage, or a stat."),
    WK_RECORD(named_modifiers, modifiers, "Modifiers", .list = true, .layout = &modifier_layout,
              .help = "What is taken off that damage, or added to that stat."),
};
static const wk_layout named_layout = WK_LAYOUT(named_modifiers, named_fields);

static const wk_field armour_fields[] = {
    WK_CHOICE(armour_values, slot, "ArmorSlot", .choices = "None|Head|Chest|Hands|Legs",
              .fallback_text = "None", .help = "Where it is worn."),
    WK_NUMBER(armour_values, base_resistance, "BaseDamageResistance",
              .help = "Hit points taken off a hit of any type that it resists."),
    WK_RECORD(armour_values, resistances, "DamageResistance", .list = true, .keyed = true,
              .layout = &named_layout, .help = "What it resists, by type of damage."),
    WK_RECORD(armour_values, stats, "StatModifiers", .list = true, .keyed = true,
              .layout = &named_layout, .help = "What it adds to the maximum of each stat."),
};
static const wk_layout armour_layout = WK_LAYOUT(armour_values, armour_fields);

static const wk_field item_fields[] = {
    WK_INT(item_asset, stack_limit, "MaxStack",
           .help = "How many share a slot: 100 if not given, or 1 for armour."),
    WK_RECORD(item_asset, tags, "Tags", .list = true, .keyed = true, .layout = &tag_layout,
              .help = "Tags by family, for item attitudes."),
    WK_RECORD(item_asset, armour, "Armor", .layout = &armour_layout,
              .help = "Makes it something to wear."),
    WK_LINK(item_asset, interactions, "Interactions", .kind = "unread object",
            .help = "Its root interactions by type, such as Primary."),
    WK_LINK(item_asset, variables, "InteractionVars", .kind = "unread object",
            .help = "What those interactions look up by name."),
};

typedef struct attitude_lists {
    wk_list tags[ITEM_ATTITUDE_COUNT]; /* of wk_name */
} attitude_lists;

typedef struct item_attitudes {
    attitude_lists lists;
} item_attitudes;

static const wk_field attitude_list_fields[] = {
    WK_NAME(attitude_lists, tags[ITEM_NEUTRAL], "Neutral", .list = true,
            .help = "Tags of items that leave it unmoved."),
    WK_NAME(attitude_lists, tags[ITEM_IGNORE], "Ignore", .list = true,
            .help = "Tags of items that it ignores."),
    WK_NAME(attitude_lists, tags[ITEM_LIKE], "Like", .list = true,
            .help = "Tags of items that it likes."),
    WK_NAME(attitude_lists, tags[ITEM_LOVE], "Love", .list = true,
            .help = "Tags of items that it loves."),
    WK_NAME(attitude_lists, tags[ITEM_DISLIKE], "Dislike", .list = true,
            .help = "Tags of items that it dislikes."),
};
static const wk_layout attitude_list_layout = WK_LAYOUT(attitude_lists, attitude_list_fields);

static const wk_field item_attitude_fields[] = {
    WK_RECORD(item_attitudes, lists, "Attitudes", .layout = &attitude_list_layout,
              .help = "Item tags, or patterns of item ids, by attitude."),
};

const item_asset *item_asset_of(const inventory_plugin *self, wk_name item)
{
    static const item_asset plain = {0};
    const item_asset *asset = item ? wk_find_asset(self->assets, self->item_kind, item) : NULL;
    return asset ? asset : &plain;
}

int32_t stack_limit(const inventory_plugin *self, wk_name item)
{
    const item_asset *asset = item_asset_of(self, item);
    if (asset->stack_limit > 0) {
        return asset->stack_limit;
    }
    return asset->armour.slot ? 1 : DEFAULT_STACK_LIMIT;
}

static bool fits_pattern(const inventory_plugin *self, wk_name pattern, wk_name item)
{
    return wk_pattern_matches(self->world, wk_spelling(self->plugin, pattern),
                              wk_spelling(self->plugin, item));
}

bool is_listed_item(const inventory_plugin *self, const wk_list *items, wk_name item)
{
    for (uint32_t i = 0; item && i < items->count; i++) {
        const wk_asset_ref *listed = &WK_ITEMS(wk_asset_ref, *items)[i];
        if (listed->id == item || (!listed->data && fits_pattern(self, listed->id, item))) {
            return true;
        }
    }
    return false;
}

static bool has_tag(const item_asset *asset, wk_name tag)
{
    for (uint32_t i = 0; i < asset->tags.count; i++) {
        const tag_family *family = &WK_ITEMS(tag_family, asset->tags)[i];
        for (uint32_t j = 0; j < family->values.count; j++) {
            if (WK_ITEMS(wk_name, family->values)[j] == tag) {
                return true;
            }
        }
    }
    return false;
}

/* Where several lists take the item, the strongest feeling wins: they are numbered that way. */
item_attitude attitude_to_item(const inventory_plugin *self, const wk_asset_ref *attitudes,
                               wk_name item)
{
    const item_attitudes *group = attitudes->data;
    const item_asset *asset = item_asset_of(self, item);
    for (int feeling = ITEM_ATTITUDE_COUNT - 1; group && feeling > ITEM_NEUTRAL; feeling--) {
        const wk_list *tags = &group->lists.tags[feeling];
        for (uint32_t i = 0; i < tags->count; i++) {
            wk_name tag = WK_ITEMS(wk_name, *tags)[i];
            if (has_tag(asset, tag) || fits_pattern(self, tag, item)) {
                return (item_attitude)feeling;
            }
        }
    }
    return ITEM_NEUTRAL;
}

const wk_json *item_interaction(const wk_npcs *npcs, wk_name item, const char *type)
{
    const wk_json *interactions = item_asset_of(inventory_of(npcs), item)->interactions;
    const wk_json *member = interactions ? interactions->child : NULL;
    while (member && strcasecmp(member->key, type) != 0) {
        member = member->next;
    }
    return member;
}

const wk_json *item_variables(const wk_npcs *npcs, wk_name item)
{
    return item_asset_of(inventory_of(npcs), item)->variables;
}

/* What an item's attacks mean is for a higher plugin to say, so they are kept as written. */
static void keep_object(wk_reader *reader, const wk_field *field, const wk_json *value,
                        void *member)
{
    bool is_object = value && value->type == WK_JSON_OBJECT;
    if (value && !is_object && value->type != WK_JSON_NULL) {
        wk_problem(reader, WK_ERROR, value, "wrong-type", "%s must be an object", field->name);
    }
    *(const wk_json **)member = is_object ? value : NULL;
}

void add_items(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "unread object", .help = "An object, kept as it is written.",
                     .value_size = sizeof(const wk_json *), .written_as = WK_TYPE_RECORD,
                     .read = keep_object);
    WK_ADD_ASSET_KIND(plugin, .name = "Item", .help = "Something to carry, wear or fight with.",
                      .folder = "Item/Items", .config = WK_LAYOUT(item_asset, item_fields),
                      .partial = true, .fallback = "it counts as a plain item with no tags");
    WK_ADD_ASSET_KIND(plugin, .name = "ItemAttitudeGroup", .help = "How a role feels about items.",
                      .folder = "NPC/Attitude/Items",
                      .config = WK_LAYOUT(item_attitudes, item_attitude_fields),
                      .fallback = "the role is neutral to every item");
}
