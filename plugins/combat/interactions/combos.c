/* The interactions that choose by timing: Chaining, CancelChain and Charging. */
#include "chain.h"

#include <support/text.h>
#include <wildkin/assets/reader.h>

typedef struct chaining_config {
    wk_list steps;
    double allowance;
    wk_text id;
    int64_t key;
} chaining_config;

static const wk_field chaining_fields[] = {
    WK_INTERACTION(chaining_config, steps, "Next", .list = true, .required = true,
                   .not_empty = true,
                   .help = "What it runs: each use takes the one after the last."),
    WK_NUMBER(chaining_config, allowance, "ChainingAllowance", WK_AT_LEAST(0),
              .help = "Idle seconds after which it starts from the first again."),
    WK_TEXT(chaining_config, id, "ChainId", .help = "Those with the same id share their place."),
};

static const wk_field cancel_fields[] = {
    WK_TEXT(chaining_config, id, "ChainId", .required = true, .help = "Which is to start over."),
};

static void build_chaining(wk_reader *reader, void *record)
{
    chaining_config *config = record;
    config->key = config->id ? key_of_text(wk_spelling(wk_plugin_reading(reader), config->id))
                             : key_of_json(reader, reader->object);
}

static combo *combo_of(wk_plugin *plugin, chain *running, int64_t key)
{
    for (uint32_t i = 0; i < running->combos.count; i++) {
        if (WK_ITEMS(combo, running->combos)[i].key == key) {
            return &WK_ITEMS(combo, running->combos)[i];
        }
    }
    combo *added = wk_list_push(plugin, &running->combos, sizeof *added);
    added->key = key;
    return added;
}

static wk_outcome run_chaining(wk_plugin *plugin, wk_use *use, const void *record)
{
    const chaining_config *config = record;
    int64_t now = current_tick(plugin->instance);
    combo *place = combo_of(plugin, chain_of(use), config->key);
    bool lapsed = now > place->until_tick;
    place->until_tick = now + nonzero_ticks(config->allowance);
    if (*use->memory > 0) {
        return WK_GO_NEXT;
    }
    *use->memory = 1;
    uint32_t index = lapsed ? 0 : (uint32_t)place->next % config->steps.count;
    place->next = (int32_t)index + 1;
    wk_call_interaction(use, WK_ITEMS(const wk_interaction *, config->steps)[index]);
    return WK_GO_ON;
}

static wk_outcome run_cancel(wk_plugin *plugin, wk_use *use, const void *config)
{
    combo_of(plugin, chain_of(use), ((const chaining_config *)config)->key)->next = 0;
    return WK_GO_NEXT;
}

typedef struct stage {
    int32_t ticks;
    const wk_interaction *interaction;
} stage;

/* Negative for what is not a number. */
static double parse_seconds(const char *text)
{
    double seconds;
    return scan_decimal(&text, &seconds) && !*text ? seconds : -1;
}

static void read_stages(wk_reader *reader, const wk_field *field, const wk_json *value,
                        void *member)
{
    static const wk_field stage_field =
        WK_INTERACTION(stage, interaction, "Next", .help = "What it runs.");
    wk_list *stages = member;
    if (value && value->type != WK_JSON_OBJECT) {
        wk_problem(
            reader, WK_ERROR, value, "wrong-type",
            "%s must map seconds to interactions, as in {\"0\": \"Jab\", \"1.5\": \"Smash\"}",
            field->name);
        return;
    }
    const wk_json *first = value ? value->child : NULL;
    for (const wk_json *item = first; item; item = item->next) {
        stages->capacity++;
    }
    stages->items =
        wk_alloc(wk_plugin_reading(reader), reader->arena, stages->capacity * sizeof(stage));
    for (const wk_json *item = first; item; item = item->next) {
        stage *added = &WK_ITEMS(stage, *stages)[stages->count++];
        double seconds = parse_seconds(item->key);
        if (seconds < 0) {
            wk_problem(reader, WK_ERROR, item, "wrong-type", "\"%s\" is not a number of seconds",
                       item->key);
        }
        added->ticks = nonzero_ticks(seconds);
        wk_read_field(reader, &stage_field, item, &added->interaction);
    }
}

typedef struct charging_config {
    wk_list stages;
    bool holds_on;
    bool fails_on_damage;
} charging_config;

static const wk_field charging_fields[] = {
    WK_LINK(charging_config, stages, "Next", .kind = "charge stages",
            .help = "By seconds held, what it runs: the longest that was reached."),
    WK_BOOL(charging_config, holds_on, "AllowIndefiniteHold",
            .help = "Whether it can be held beyond the longest."),
    WK_BOOL(charging_config, fails_on_damage, "FailOnDamage",
            .help = "Whether being hurt meanwhile makes it fail."),
};

static wk_outcome run_charging(wk_plugin *plugin, wk_use *use, const void *record)
{
    (void)plugin;
    const charging_config *config = record;
    const chain *running = chain_of(use);
    if (config->fails_on_damage && running->hurt) {
        return WK_GO_FAILED;
    }
    const stage *reached = NULL;
    bool more_to_reach = config->holds_on;
    for (uint32_t i = 0; i < config->stages.count; i++) {
        const stage *candidate = &WK_ITEMS(stage, config->stages)[i];
        if (candidate->ticks > use->ticks) {
            more_to_reach = true;
        } else if (!reached || candidate->ticks >= reached->ticks) {
            reached = candidate;
        }
    }
    if (more_to_reach && is_held(running)) {
        return WK_GO_ON;
    }
    wk_call_interaction(use, reached ? reached->interaction : NULL);
    return reached ? WK_GO_NEXT : WK_GO_FAILED;
}

void add_combo_interactions(wk_plugin *plugin)
{
    WK_ADD_LINK_TYPE(plugin, .name = "charge stages", .help = "Interactions by seconds held.",
                     .value_size = sizeof(wk_list), .written_as = WK_TYPE_RECORD,
                     .read = read_stages);
    WK_ADD_INTERACTION(plugin, .name = "Chaining",
                       .help = "Runs the next of a series with each use.",
                       .config = WK_LAYOUT(chaining_config, chaining_fields),
                       .build = build_chaining, .run = run_chaining);
    WK_ADD_INTERACTION(plugin, .name = "CancelChain", .help = "Makes a Chaining start over.",
                       .config = WK_LAYOUT(chaining_config, cancel_fields), .build = build_chaining,
                       .run = run_cancel);
    WK_ADD_INTERACTION(plugin, .name = "Charging",
                       .help = "Waits while the attack is held, then picks by how long.",
                       .config = WK_LAYOUT(charging_config, charging_fields), .run = run_charging);
}
