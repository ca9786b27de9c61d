/* The interactions that only arrange others: Simple, Serial, Parallel, Repeat and Replace. */
#include "chain.h"

static wk_outcome run_simple(wk_plugin *plugin, wk_use *use, const void *config)
{
    (void)plugin;
    (void)use;
    (void)config;
    return WK_GO_NEXT;
}

static const wk_field serial_fields[] = {
    WK_INTERACTION(serial_config, interactions, "Interactions", .list = true, .required = true,
                   .help = "What it runs, each after the last has ended."),
};

static wk_outcome run_serial(wk_plugin *plugin, wk_use *use, const void *record)
{
    (void)plugin;
    const serial_config *config = record;
    while (*use->memory < config->interactions.count) {
        const wk_interaction *next =
            WK_ITEMS(const wk_interaction *, config->interactions)[(uint32_t)(*use->memory)++];
        if (next) {
            wk_call_interaction(use, next);
            return WK_GO_ON;
        }
    }
    return WK_GO_NEXT;
}

static const wk_field parallel_fields[] = {
    WK_ROOT_INTERACTION(serial_config, interactions, "Interactions", .list = true, .required = true,
                        .help = "The roots that it runs, all at once."),
};

static wk_outcome run_parallel(wk_plugin *plugin, wk_use *use, const void *record)
{
    (void)plugin;
    const serial_config *config = record;
    for (uint32_t i = 0; i < config->interactions.count; i++) {
        wk_call_interaction(use, WK_ITEMS(const wk_interaction *, config->interactions)[i]);
    }
    return WK_GO_NEXT;
}

typedef struct repeat_config {
    const wk_interaction *body;
    int32_t times;
} repeat_config;

static const wk_field repeat_fields[] = {
    WK_ROOT_INTERACTION(repeat_config, body, "ForkInteractions", .required = true,
                        .help = "What it repeats."),
    WK_INT(repeat_config, times, "Repeat", .fallback = 1, WK_AT_LEAST(0), .or_minus_one = true,
           .help = "How often; -1 for as long as the attack is held."),
};

static wk_outcome run_repeat(wk_plugin *plugin, wk_use *use, const void *record)
{
    (void)plugin;
    const repeat_config *config = record;
    bool again = config->times < 0 ? *use->memory == 0 || is_held(chain_of(use))
                                   : *use->memory < config->times;
    if (!again) {
        return WK_GO_NEXT;
    }
    /* Rounds that take no time must not use up a held attack within one tick. */
    if (config->times >= 0 || *use->memory <= use->ticks) {
        ++*use->memory;
        wk_call_interaction(use, config->body);
    }
    return WK_GO_ON;
}

typedef struct replace_config {
    wk_name variable;
    const wk_interaction *otherwise;
    bool default_ok;
} replace_config;

static const wk_field replace_fields[] = {
    WK_NAME(replace_config, variable, "Var", .required = true,
            .help = "The name to look up in the InteractionVars of the attack, then of the role."),
    WK_ROOT_INTERACTION(replace_config, otherwise, "DefaultValue",
                        .help = "What runs if neither has it."),
    WK_BOOL(replace_config, default_ok, "DefaultOk",
            .help = "Whether that is no cause for a warning."),
};

static void complain_once(combat *self, const origin *from, const replace_config *config)
{
    uint64_t key = (uint64_t)from->role << 32 | config->variable;
    if (from->role && !wk_map_get(self->plugin, &self->complaints, key)) {
        wk_map_set(self->plugin, &self->complaints, key, self);
        wk_log(self->plugin, WK_WARNING,
               "%s has no \"%s\" in its InteractionVars, so its attack uses the DefaultValue",
               wk_spelling(self->plugin, from->role), wk_spelling(self->plugin, config->variable));
    }
}

static wk_outcome run_replace(wk_plugin *plugin, wk_use *use, const void *record)
{
    combat *self = plugin->instance;
    const replace_config *config = record;
    const origin *from = &chain_of(use)->origin;
    const wk_interaction *value =
        find_variable(recall_variables(self, from, from->variables), config->variable);
    if (!value) {
        value = find_variable(recall_variables(self, from, from->role_variables), config->variable);
    }
    if (!value && from->item) {
        value = find_variable(weapon_of(self, from->item, from->type)->variables, config->variable);
    }
    if (!value && !config->default_ok) {
        complain_once(self, from, config);
    }
    wk_call_interaction(use, value ? value : config->otherwise);
    return value || config->otherwise ? WK_GO_NEXT : WK_GO_FAILED;
}

void add_flow_interactions(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    WK_ADD_INTERACTION(plugin, .name = "Simple", .help = "Waits for its RunTime.",
                       .run = run_simple);
    self->serial_type =
        ADD_KEPT_INTERACTION(plugin, .name = "Serial", .help = "Runs interactions in turn.",
                             .config = WK_LAYOUT(serial_config, serial_fields), .run = run_serial);
    WK_ADD_INTERACTION(plugin, .name = "Parallel",
                       .help = "Runs roots side by side, and waits for all.",
                       .config = WK_LAYOUT(serial_config, parallel_fields), .run = run_parallel);
    WK_ADD_INTERACTION(plugin, .name = "Repeat", .help = "Runs a root several times.",
                       .config = WK_LAYOUT(repeat_config, repeat_fields), .run = run_repeat);
    WK_ADD_INTERACTION(plugin, .name = "Replace", .help = "Runs the root that a variable holds.",
                       .config = WK_LAYOUT(replace_config, replace_fields), .run = run_replace);
}
