/* Drop lists: trees of containers, drawn from at random. */
#include "inventory.h"

#include <wildkin/assets/reader.h>

/* Lists that refer to each other, or roll many times over, could otherwise stall a tick. */
#define MAX_VISITS 10000
#define MAX_ROLLS 1000
#define MAX_QUANTITY 100000
#define CERTAIN 100

typedef enum container_type {
    CONTAINER_SINGLE,
    CONTAINER_CHOICE,
    CONTAINER_MULTIPLE,
    CONTAINER_DROP_LIST,
    CONTAINER_EMPTY
} container_type;

typedef struct item_drop {
    wk_name item;
    int32_t least;
    int32_t most;
} item_drop;

typedef struct container {
    container_type type;
    double weight;
    item_drop drop;
    int32_t least_rolls;
    int32_t most_rolls;
    wk_list children; /* of const container * */
    wk_asset_ref other_list;
} container;

typedef struct drop_list {
    const container *root;
} drop_list;

static const wk_field item_drop_fields[] = {
    WK_NAME(item_drop, item, "ItemId", .help = "The item."),
    WK_INT(item_drop, least, "QuantityMin", .fallback = 1, WK_BETWEEN(0, MAX_QUANTITY),
           .help = "The fewest that drop."),
    WK_INT(item_drop, most, "QuantityMax", .fallback = 1, WK_BETWEEN(0, MAX_QUANTITY),
           .help = "The most that drop."),
};
static const wk_layout item_drop_layout = WK_LAYOUT(item_drop, item_drop_fields);

static const wk_field container_fields[] = {
    WK_CHOICE(container, type, "Type", .choices = "Single|Choice|Multiple|Droplist|Empty",
              .required = true, .help = "How it yields items."),
    WK_NUMBER(container, weight, "Weight", .fallback = CERTAIN, WK_AT_LEAST(0),
              .help = "Its weight in a Choice, or its chance in percent in a Multiple."),
    WK_RECORD(container, drop, "Item", .layout = &item_drop_layout, .help = "What a Single gives."),
    WK_INT(container, least_rolls, "RollsMin", .fallback = 1, WK_BETWEEN(0, MAX_ROLLS),
           .help = "The fewest picks of a Choice."),
    WK_INT(container, most_rolls, "RollsMax", .fallback = 1, WK_BETWEEN(0, MAX_ROLLS),
           .help = "The most picks of a Choice."),
    WK_LINK(container, children, "Containers", .list = true, .kind = "drop container",
            .help = "What a Choice or a Multiple holds."),
    WK_DROP_LIST(container, other_list, "DroplistId", .help = "The list that a Droplist draws."),
};
static const wk_layout container_layout = WK_LAYOUT(container, container_fields);

static const wk_field drop_list_fields[] = {
    WK_LINK(drop_list, root, "Container", .kind = "drop container", .help = "What it yields."),
};

static void read_container(wk_reader *reader, const wk_field *field, const wk_json *value,
                           void *member)
{
    if (!value || value->type == WK_JSON_NULL) {
        return;
    }
    if (value->type != WK_JSON_OBJECT) {
        wk_problem(reader, WK_ERROR, value, "wrong-type",
                   "%s needs an object such as {\"Type\": \"Single\", ...}", field->name);
        return;
    }
    container *read = wk_alloc(wk_plugin_reading(reader), reader->arena, sizeof *read);
    uint32_t errors = reader->errors;
    wk_read_fields(reader, &container_layout, value, read);
    if (reader->errors == errors && read->type == CONTAINER_SINGLE && !read->drop.item) {
        wk_problem(reader, WK_WARNING, value, "missing-attribute",
                   "a Single container with no Item.ItemId drops nothing");
    }
    *(const container **)member = read;
}

typedef struct draw {
    wk_random *random;
    wk_stack *stacks;
    uint32_t count;
    uint32_t capacity;
    uint32_t visits;
} draw;

/* A minimum above the maximum, as when only the minimum is written, stands for both. */
static int32_t draw_between(draw *loot, int32_t least, int32_t most)
{
    uint32_t choices = most > least ? (uint32_t)(most - least) + 1 : 1;
    return least + (int32_t)wk_random_index(loot->random, choices);
}

static void draw_item(draw *loot, const item_drop *drop)
{
    int32_t count = draw_between(loot, drop->least, drop->most);
    uint32_t index = 0;
    while (index < loot->count && loot->stacks[index].item != drop->item) {
        index++;
    }
    if (count == 0 || !drop->item || index == loot->capacity) {
        return;
    }
    if (index == loot->count) {
        loot->stacks[loot->count++] = (wk_stack){drop->item, 0};
    }
    loot->stacks[index].count += count;
}

static const container *pick_by_weight(draw *loot, const wk_list *choices)
{
    const container *const *children = choices->items;
    double total = 0;
    for (uint32_t i = 0; i < choices->count; i++) {
        total += children[i] ? children[i]->weight : 0;
    }
    double mark = wk_random_unit(loot->random) * total;
    for (uint32_t i = 0; i < choices->count; i++) {
        mark -= children[i] ? children[i]->weight : 0;
        if (mark < 0) {
            return children[i];
        }
    }
    return NULL;
}

static const container *root_of(const wk_asset_ref *list)
{
    return list->data ? ((const drop_list *)list->data)->root : NULL;
}

static void draw_from(draw *loot, const container *source)
{
    if (++loot->visits > MAX_VISITS || !source) {
        return;
    }
    switch (source->type) {
    case CONTAINER_SINGLE:
        draw_item(loot, &source->drop);
        break;
    case CONTAINER_CHOICE:
        for (int32_t rolls = draw_between(loot, source->least_rolls, source->most_rolls);
             rolls > 0 && loot->visits < MAX_VISITS; rolls--) {
            draw_from(loot, pick_by_weight(loot, &source->children));
        }
        break;
    case CONTAINER_MULTIPLE:
        for (uint32_t i = 0; i < source->children.count; i++) {
            const container *child = WK_ITEMS(const container *, source->children)[i];
            if (child && wk_random_unit(loot->random) * CERTAIN < child->weight) {
                draw_from(loot, child);
            }
        }
        break;
    case CONTAINER_DROP_LIST:
        draw_from(loot, root_of(&source->other_list));
        break;
    case CONTAINER_EMPTY:
        break;
    }
}

uint32_t roll_drops(const wk_asset_ref *list, wk_random *random, wk_stack *stacks,
                    uint32_t capacity)
{
    draw loot = {.random = random, .stacks = stacks, .capacity = capacity};
    draw_from(&loot, root_of(list));
    return loot.count;
}

void add_drop_lists(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "drop container", .help = "One node of a drop list.",
                     .value_size = sizeof(const container *), .written_as = WK_TYPE_RECORD,
                     .read = read_container);
    WK_ADD_ASSET_KIND(plugin, .name = "ItemDropList", .help = "Loot, drawn at random.",
                      .folder = "Drops", .config = WK_LAYOUT(drop_list, drop_list_fields),
                      .partial = true, .fallback = "nothing drops");
}
