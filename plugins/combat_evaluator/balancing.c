/* Reads balancing files. */
#include "balancing.h"

#include <wildkin/assets/reader.h>

static const wk_field action_fields[] = {
    CHOICE_FIELDS(action),
    WK_CHOICE(action, side, "Target", .choices = "Hostile|Friendly|Self",
              .fallback_text = "Hostile",
              .help = "Against whom, of those that it remembers, it is scored."),
    WK_RANGE(action, distance_after, "PostExecuteDistanceRange", WK_AT_LEAST(0),
             .help = "The distance to keep afterwards."),
};

static const wk_layout action_layout = WK_LAYOUT(action, action_fields);

static void read_action(wk_reader *reader, const wk_json *json, action *read)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    read->choice.id = wk_intern(plugin, json->key);
    read->choice.name = wk_intern_text(plugin, json->key);
    read->place = json;
    read->type = wk_read_type(reader, "CombatAction", json);
    if (read->type) {
        wk_read_fields(reader, &action_layout, json, read);
        read->config = wk_read_config(reader, read->type, json);
    }
}

static void read_actions(wk_reader *reader, const wk_field *field, const wk_json *value,
                         void *member)
{
    wk_list *actions = member;
    if (!value) {
        return;
    }
    if (value->type != WK_JSON_OBJECT) {
        wk_problem(reader, WK_ERROR, value, "wrong-type",
                   "\"%s\" must map names to actions, as in {\"Bite\": {\"Type\": \"Ability\"}}",
                   field->name);
        return;
    }
    size_t capacity = 1;
    for (const wk_json *item = value->child; item; item = item->next) {
        capacity++;
    }
    actions->items = wk_alloc(wk_plugin_reading(reader), reader->arena, capacity * sizeof(action));
    for (const wk_json *item = value->child; item; item = item->next) {
        if (item->type != WK_JSON_NULL &&
            wk_find_choice(wk_plugin_reading(reader), "Comment", item->key) < 0) {
            read_action(reader, item, &WK_ITEMS(action, *actions)[actions->count++]);
        }
    }
}

static const wk_field basic_fields[] = {
    WK_ROOT_INTERACTION(basic_attacks, roots, "Attacks", .list = true, .required = true,
                        .help = "Used in turn."),
    WK_BOOL(basic_attacks, randomise, "Randomise",
            .help = "Whether they are drawn at random instead."),
    WK_NUMBER(basic_attacks, range, "MaxRange", .required = true, WK_ABOVE(0),
              .help = "How near the target must be."),
    WK_BOOL(basic_attacks, level_distance, "UseProjectedDistance",
            .help = "Whether height is left out of that."),
    WK_RANGE(basic_attacks, cooldown, "CooldownRange", WK_AT_LEAST(0),
             .help = "Seconds from the end of one to the next."),
    WK_NUMBER(basic_attacks, aiming_seconds, "Timeout", .fallback = 2, WK_AT_LEAST(0),
              .help = "Seconds after which it strikes unaimed."),
    WK_INTERACTION_VARS(basic_attacks, variables, "InteractionVars",
                        .help = "Looked up before the role's."),
};

static const wk_layout basic_layout = WK_LAYOUT(basic_attacks, basic_fields);

static const wk_field set_fields[] = {
    WK_NAME(action_set, sub_state, "SubState", .help = "The sub-state in which it holds."),
    WK_NAME(action_set, names, "Actions", .list = true,
            .help = "Those of AvailableActions to choose from."),
    WK_RECORD(action_set, basic, "BasicAttacks", .layout = &basic_layout,
              .help = "What it does between them."),
};

static const wk_layout set_layout = WK_LAYOUT(action_set, set_fields);

static const wk_field tactics_fields[] = {
    CONDITIONS(tactics, run_conditions, "RunConditions", .help = "Decide when to evaluate."),
    WK_NUMBER(tactics, least_run_utility, "MinRunUtility", .fallback = 0.5, WK_BETWEEN(0, 1),
              .help = "The score that they must reach."),
    WK_NUMBER(tactics, temperament.least_utility, "MinActionUtility", .fallback = 0.01,
              WK_AT_LEAST(0), .help = "The score that an action must beat."),
    TEMPERAMENT_FIELDS(tactics),
    WK_LINK(tactics, actions, "AvailableActions", .kind = "combat actions",
            .help = "Its actions, by name."),
    WK_RECORD(tactics, sets, "ActionSets", .list = true, .keyed = true, .layout = &set_layout,
              .required = true, .help = "By sub-state, what it may do."),
};

static const wk_layout tactics_layout = WK_LAYOUT(tactics, tactics_fields);

static const wk_field balancing_fields[] = {
    WK_CHOICE(balancing, type, "Type", .choices = "Default|CombatActionEvaluator",
              .fallback_text = "Default",
              .help = "With CombatActionEvaluator, the key of that name is required."),
    WK_EFFECT(balancing, effect, "EntityEffect", .help = "An effect that it gets as it spawns."),
    WK_NUMBER(balancing, scales.damage, "DamageScale", .fallback = 1, WK_BETWEEN(0, 1e6),
              .extension = true, .help = "Multiplies the damage that it deals."),
    WK_NUMBER(balancing, scales.speed, "SpeedScale", .fallback = 1, WK_BETWEEN(0, 100),
              .extension = true, .help = "Multiplies its top speed."),
    WK_NUMBER(balancing, scales.health, "HealthScale", .fallback = 1, WK_BETWEEN(1e-3, 1e6),
              .extension = true, .help = "Multiplies its MaxHealth."),
    WK_NUMBER(balancing, memory_seconds, "TargetMemoryDuration", .fallback = 15, WK_ABOVE(0),
              .help = "Seconds that it remembers someone that it no longer senses."),
    WK_RECORD(balancing, tactics, "CombatActionEvaluator", .layout = &tactics_layout,
              .help = "How it decides in a fight."),
};

const action *find_action(const tactics *all, wk_name id)
{
    for (uint32_t i = 0; id && i < all->actions.count; i++) {
        if (WK_ITEMS(action, all->actions)[i].choice.id == id) {
            return &WK_ITEMS(action, all->actions)[i];
        }
    }
    return NULL;
}

const action_set *find_action_set(const tactics *all, wk_name sub_state)
{
    for (uint32_t i = 0; i < all->sets.count; i++) {
        if (WK_ITEMS(action_set, all->sets)[i].sub_state == sub_state) {
            return &WK_ITEMS(action_set, all->sets)[i];
        }
    }
    return NULL;
}

static void report_unknown_action(wk_reader *reader, const tactics *all, const action_set *set,
                                  wk_name id)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    wk_suggestion near = {.written = wk_spelling(plugin, id)};
    for (uint32_t i = 0; i < all->actions.count; i++) {
        wk_suggest(plugin, &near,
                   wk_spelling(plugin, WK_ITEMS(action, all->actions)[i].choice.name));
    }
    const char *hint =
        near.best ? wk_format(plugin, reader->arena, "; did you mean \"%s\"?", near.best) : "";
    wk_problem(reader, WK_ERROR, wk_json_member(reader, set->place, "Actions"), "unknown-action",
               "AvailableActions has no \"%s\"%s", near.written, hint);
}

static void build_set(wk_reader *reader, const tactics *all, action_set *set)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    const wk_json *sets =
        wk_json_member(reader, wk_written(reader, "CombatActionEvaluator"), "ActionSets");
    set->place = wk_json_member(reader, sets, wk_spelling(plugin, set->sub_state));
    if (set->names.count > MOST_CHOICES) {
        wk_problem(reader, WK_ERROR, set->place, "limit",
                   "an action set may have at most %d actions", MOST_CHOICES);
        return;
    }
    set->actions = wk_alloc(plugin, reader->arena, (set->names.count + 1) * sizeof *set->actions);
    for (uint32_t i = 0; i < set->names.count; i++) {
        wk_name id = WK_ITEMS(wk_name, set->names)[i];
        set->actions[i] = find_action(all, id);
        if (!set->actions[i]) {
            report_unknown_action(reader, all, set, id);
        }
    }
}

static void build_balancing(wk_reader *reader, void *record)
{
    balancing *file = record;
    if (file->type && !wk_written(reader, "CombatActionEvaluator")) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "Type"), "missing-attribute",
                   "a file of this Type needs a \"CombatActionEvaluator\" object");
    }
    for (uint32_t i = 0; i < file->tactics.sets.count; i++) {
        build_set(reader, &file->tactics, &WK_ITEMS(action_set, file->tactics.sets)[i]);
    }
}

void add_balancing(wk_plugin *plugin)
{
    WK_ADD_ELEMENT_KIND(plugin, .name = "CombatAction", .noun = "combat action",
                        .config = action_layout,
                        .help = "Something that the combat evaluator can choose.");
    WK_ADD_LINK_TYPE(plugin, .name = "combat actions", .help = "Combat actions by name.",
                     .value_size = sizeof(wk_list), .written_as = WK_TYPE_RECORD,
                     .read = read_actions);
    WK_ADD_ASSET_KIND(plugin, .name = "Balancing", .folder = "NPC/Balancing",
                      .help = "How strong a role is, and how it decides in a fight.",
                      .config = WK_LAYOUT(balancing, balancing_fields), .build = build_balancing);
}
