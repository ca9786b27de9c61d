/* Actions that tell the outside something: Log, Test and EmitEvent. */
#include "elements/elements.h"

typedef struct log_config {
    wk_text message;
} log_config;

static const wk_field log_fields[] = {
    WK_TEXT(log_config, message, "Message", .required = true, .help = "The words to write."),
};

/* In the apply phase, so that the lines of one tick have the same order on any threads. */
static void write_log(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    wk_plugin *plugin = wk_plugin_of(npc);
    wk_log(plugin, WK_INFO, "%s %llu: %s", npc->role->spelling, wk_entity_number(npc->id),
           wk_spelling(plugin, ((const log_config *)config)->message));
}

#define DEBUG_FLAGS                                                                                \
    "Overlaps|ProbeBlockCollisions|SteeringRole|DisplayInternalId|Pathfinder|DisplayStamina|"      \
    "FlockDamage|Collisions|DisplayFreeSlots|DisplayTime|DisplayName|DisplayLightLevel|"           \
    "DisplayAnim|TraceSensorFailures|DisplayHP|DisplayFlock|DisplaySpeed|ValidateMath|"            \
    "VisSeparation|DisplayState|TraceSuccess|MotionControllerMove|TraceFail|DisplayCustom|"        \
    "VisAvoidance|Flock|MotionControllerSteer|BlockCollisions|ValidatePositions|DisplayTarget|"    \
    "BeaconMessages"

typedef struct test_config {
    bool boolean;
    double number;
    float narrow;
    int32_t integer;
    wk_text string;
    int32_t choice;
    uint32_t choices;
    wk_text asset;
    wk_list numbers;
    wk_list strings;
} test_config;

static const wk_field test_fields[] = {
    WK_BOOL(test_config, boolean, "Boolean", .fallback = true, .help = "True or false."),
    WK_NUMBER(test_config, number, "Double", .help = "A number."),
    WK_NUMBER(test_config, narrow, "Float", .help = "A number of less precision."),
    WK_INT(test_config, integer, "Int", .help = "A whole number."),
    WK_TEXT(test_config, string, "String", .fallback_text = "Test", .help = "Some text."),
    WK_CHOICE(test_config, choice, "Enum", .choices = DEBUG_FLAGS, .fallback_text = "Collisions",
              .help = "One of a set of words."),
    WK_CHOICES(test_config, choices, "EnumSet", .choices = DEBUG_FLAGS,
               .fallback_text = "Flock|Collisions", .help = "Several of those words."),
    WK_TEXT(test_config, asset, "Asset", .format_type = "Asset", .fallback_text = "Sheep",
            .help = "An id."),
    WK_NUMBER(test_config, numbers, "DoubleArray", .list = true, .fallback_text = "1|2",
              .help = "A list of numbers."),
    WK_TEXT(test_config, strings, "StringArray", .list = true, .fallback_text = "a|b",
            .help = "A list of texts."),
};

static void log_values(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    wk_plugin *plugin = wk_plugin_of(npc);
    wk_reply *values = wk_reply_create(plugin);
    for (size_t i = 0; i < WK_COUNT(test_fields); i++) {
        const wk_field *field = &test_fields[i];
        wk_put_field(values, field->name, field, (const char *)config + field->offset);
    }
    wk_log(plugin, WK_INFO, "%s %llu: %s", npc->role->spelling, wk_entity_number(npc->id),
           wk_reply_text(values));
    wk_reply_destroy(values);
}

#define ROLE_EVENT_FIELDS(name_key, text_key, value_key)                                           \
    WK_TEXT(wk_role_event, name, name_key, .required = true, .not_empty = true,                    \
            .help = "What happened, in the pack's own word."),                                     \
        WK_TEXT(wk_role_event, text, text_key, .help = "Any text to go with it."),                 \
        WK_NUMBER(wk_role_event, value, value_key, .help = "Any number to go with it.")

static const wk_field emit_fields[] = {ROLE_EVENT_FIELDS("Name", "Text", "Value")};
static const wk_field event_fields[] = {
    ROLE_EVENT_FIELDS("name", "text", "value"),
    WK_ENTITY(wk_role_event, target, "target", .help = "The entity that the sensor found, if any."),
};

static wk_progress emit_event(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const engine *self = engine_of(npc);
    wk_role_event payload = *(const wk_role_event *)config;
    payload.target = info->entity;
    wk_emit(self->plugin, self->role_event, npc->id, &payload, sizeof payload);
    return WK_DONE;
}

void add_messages(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    self->role_event =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ROLE_EVENT, .help = "An NPC ran EmitEvent.",
                     .config = WK_LAYOUT(wk_role_event, event_fields));
    WK_ADD_ACTION(plugin, .name = "Log", .help = "Writes a line to the server's log.",
                  .config = WK_LAYOUT(log_config, log_fields), .apply = write_log);
    WK_ADD_ACTION(plugin, .name = "Test",
                  .help = "Logs its attributes, to show how they were read.",
                  .config = WK_LAYOUT(test_config, test_fields), .apply = log_values);
    WK_ADD_ACTION(plugin, .name = "EmitEvent", .extension = true,
                  .help = "Sends a wk_role_event, which mods, scenarios and the game can hear.",
                  .config = WK_LAYOUT(wk_role_event, emit_fields), .run = emit_event);
}
