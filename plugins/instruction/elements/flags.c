/* The slot families "flag" and "target", the sensor Flag and the action SetFlag. */
#include "compile/builder.h"
#include "elements/elements.h"

typedef struct flag_slot {
    bool set;
} flag_slot;

typedef struct target_slot {
    wk_entity entity;
} target_slot;

static const wk_field flag_slot_fields[] = {WK_BOOL(flag_slot, set, "set")};
static const wk_field target_slot_fields[] = {WK_ENTITY(target_slot, entity, "entity")};

typedef struct flag_config {
    wk_slot flag;
    bool value;
} flag_config;

#define NAME_FIELD(link)                                                                           \
    link(flag_config, flag, "Name", .choices = "flag", .required = true, .not_empty = true,        \
         .help = "The flag; all start out false.")

static const wk_field sensor_fields[] = {
    NAME_FIELD(WK_SLOT_READ),
    WK_BOOL(flag_config, value, "Set", .fallback = true, .help = "The value that it must have."),
};

static const wk_field action_fields[] = {
    NAME_FIELD(WK_SLOT),
    WK_BOOL(flag_config, value, "SetTo", .fallback = true, .help = "The value to give it."),
};

static void build_flag(wk_reader *reader, void *config)
{
    const flag_config *wanted = config;
    make_quick(reader, test_of_bytes(wanted->flag.offset, &wanted->value, sizeof wanted->value));
}

static bool flag_matches(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const flag_config *wanted = config;
    bool set = ((const flag_slot *)memory_at(npc, wanted->flag.offset))->set;
    WK_FOUND(npc, "%s is %s", wk_spelling(wk_plugin_of(npc), wanted->flag.name),
             set ? "true" : "false");
    WK_WANTED(npc, "Set is %s", wanted->value ? "true" : "false");
    return set == wanted->value;
}

static wk_progress set_flag(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const flag_config *change = config;
    ((flag_slot *)memory_at(npc, change->flag.offset))->set = change->value;
    return WK_DONE;
}

void add_flags(wk_plugin *plugin)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = "flag", .help = "True or false.",
                       .state = WK_LAYOUT(flag_slot, flag_slot_fields));
    WK_ADD_SLOT_FAMILY(plugin, .name = "target", .help = "An entity that the NPC keeps in mind.",
                       .state = WK_LAYOUT(target_slot, target_slot_fields));
    WK_ADD_SENSOR(plugin, .name = "Flag", .help = "Matches if one of the NPC's flags has a value.",
                  .config = WK_LAYOUT(flag_config, sensor_fields), .build = build_flag,
                  .matches = flag_matches);
    WK_ADD_ACTION(plugin, .name = "SetFlag", .help = "Sets or clears one of the NPC's flags.",
                  .config = WK_LAYOUT(flag_config, action_fields), .run = set_flag);
}
