/* A mod that uses every call of the inventory service. */
#include <wildkin/npc.h>

typedef struct request {
    wk_entity who;
    wk_name item;
} request;

static const wk_field request_fields[] = {
    WK_ENTITY(request, who, "who", .required = true, .help = "Whom to load."),
    WK_NAME(request, item, "item", .required = true, .help = "With what."),
};

static wk_status run_load(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const request *asked = arguments;
    wk_npcs *npcs = wk_npc_service(plugin);
    wk_put_number(reply, "given", wk_give_items(npcs, asked->who, (wk_stack){asked->item, 9}));
    wk_put_number(reply, "taken", wk_take_items(npcs, asked->who, (wk_stack){asked->item, 1}));
    wk_put_number(reply, "count", wk_count_items(npcs, asked->who, asked->item));
    wk_put_number(reply, "selected",
                  wk_hold_item(npcs, asked->who, WK_MAIN_HAND, 1) +
                      wk_hold_item(npcs, asked->who, WK_MAIN_HAND, 3));
    wk_name held = wk_held_item(npcs, asked->who, WK_MAIN_HAND);
    const wk_json *primary = wk_item_interaction(npcs, held, "primary");
    const wk_json *variables = wk_item_interaction_vars(npcs, held);
    wk_put_string(reply, "primary", primary ? primary->string : "");
    wk_put_string(reply, "variable", variables ? variables->child->key : "");
    return WK_OK;
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_COMMAND(plugin, .name = "porter", .help = "Loads someone with an item.",
                          .config = WK_LAYOUT(request, request_fields), .run = run_load);
}

WK_PLUGIN(.name = "porter", .version = "1.0.0", .needs = "npc", .start = start);
