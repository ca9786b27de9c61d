/* A mod whose structs are unlike what is saved of them: one is mostly padding, and one is huge. */
#include <wildkin/command.h>
#include <wildkin/store.h>

enum { CHESTS = 3000, MAP_BYTES = 5 << 20 };

typedef struct chest {
    char padding[4096];
    wk_name metal;
    int16_t coins;
} chest;

typedef struct treasure_map {
    char marks[MAP_BYTES];
} treasure_map;

static const wk_field chest_fields[] = {
    WK_INT(chest, coins, "coins", .fallback = 7, .help = "How many."),
    WK_NAME(chest, metal, "metal", .fallback_text = "Tin", .help = "Of what."),
};

static const wk_field map_fields[] = {
    WK_BYTES(treasure_map, marks, "marks", .help = "Where to dig."),
};

static void rob(void *record, const wk_layout *old_layout, const void *old_record)
{
    (void)old_layout;
    (void)old_record;
    ((chest *)record)->coins = 0;
}

static wk_status bury(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)arguments;
    (void)reply;
    for (int i = 0; i < CHESTS; i++) {
        wk_attach(plugin, *(wk_component **)plugin->instance, wk_create_entity(plugin));
    }
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    *(wk_component **)plugin->instance =
        WK_ADD_COMPONENT(plugin, .name = "chest", .help = "Holds coins.",
                         .state = WK_MIGRATING_LAYOUT(chest, chest_fields, 3, rob));
    WK_ADD_COMPONENT(plugin, .name = "treasure_map", .help = "Shows the way.", .singleton = true,
                     .state = WK_LAYOUT(treasure_map, map_fields));
    return WK_ADD_COMMAND(plugin, .name = "bury", .help = "Makes many chests.", .run = bury);
}

WK_PLUGIN(.name = "hoard", .version = "1.0.0", .instance_size = sizeof(wk_component *),
          .start = start);
