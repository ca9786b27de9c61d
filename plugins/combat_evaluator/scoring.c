/* Scores options by their conditions, and has one of them chosen. */
#include "scoring.h"

#include <support/creatures.h>
#include <wildkin/assets/checking.h>
#include <wildkin/assets/reader.h>

/* The record of a condition, from its own file or inline. */
typedef struct condition {
    const scaled_curve *curve;
    double if_true;
    double if_false;
    const wk_entry *type;
    const void *config;
} condition;

static const wk_field condition_fields[] = {
    SCALED_CURVE(condition, curve, "Curve", .help = "Turns a measured input into the score."),
    WK_NUMBER(condition, if_true, "TrueValue", .fallback = 1, WK_BETWEEN(0, 1),
              .help = "The score of a yes."),
    WK_NUMBER(condition, if_false, "FalseValue", WK_BETWEEN(0, 1), .help = "The score of a no."),
};

/* The format has two shapes of Curve, and each of its conditions takes one of them. */
static void judge_curve(wk_reader *reader, const wk_entry *type)
{
    const wk_json *curve = wk_written(reader, "Curve");
    bool takes_id = strstr(type->name, "Percent") != NULL;
    if (type->owner == wk_plugin_reading(reader) && takes_id != (curve->string != NULL) &&
        !wk_json_member(reader, curve, "Compute")) {
        WK_GAME_REFUSES(reader, curve, "wrong-type", "the Curve of %s is %s", type->name,
                        takes_id ? "a curve's id, such as \"Linear\", and no object"
                                 : "an object, such as {\"ResponseCurve\": \"Linear\", "
                                   "\"XRange\": [0, 10]}");
    }
}

static double measure_nothing(wk_npc *npc, const void *config, const wk_situation *situation)
{
    (void)npc;
    (void)config;
    (void)situation;
    return NAN;
}

static void build_condition(wk_reader *reader, void *record)
{
    condition *read = record;
    reader->partial = false;
    read->type = wk_read_type(reader, "Condition", reader->object);
    if (!read->type) {
        return;
    }
    read->config = wk_read_config(reader, read->type, reader->object);
    bool curved = ((const wk_condition *)read->type->descriptor)->scoring == WK_SCORE_BY_CURVE;
    if (curved && !read->curve) {
        wk_problem(reader, WK_ERROR, NULL, "missing-attribute",
                   "%s needs a \"Curve\", such as \"Linear\" or {\"ResponseCurve\": \"Linear\", "
                   "\"XRange\": [0, 10]}",
                   read->type->name);
    } else if (curved) {
        judge_curve(reader, read->type);
    } else if (read->curve && strcmp(read->type->registry, WK_STAND_INS) != 0) {
        wk_problem(reader, WK_WARNING, wk_written(reader, "Curve"), "unknown-attribute",
                   "%s takes no \"Curve\"", read->type->name);
    }
}

static double input_of(evaluation *now, const condition *test)
{
    wk_thread *thread = now->npc->thread;
    wk_call outer = thread->call;
    double input = NAN;
    if (wk_enter(thread, test->type, "input")) {
        input = ((const wk_condition *)test->type->descriptor)
                    ->input(now->npc, test->config, &now->situation);
        wk_leave(thread, outer);
    }
    return input;
}

static double score_of(wk_thread *thread, const condition *test, double input)
{
    if (isnan(input)) {
        return 0;
    }
    switch (((const wk_condition *)test->type->descriptor)->scoring) {
    case WK_SCORE_BY_CURVE:
        return to_score(apply_curve(thread, test->curve, input));
    case WK_SCORE_BY_TRUTH:
        return input != 0 ? test->if_true : test->if_false;
    default:
        return to_score(input);
    }
}

double score_conditions(evaluation *now, const wk_list *conditions)
{
    double product = 1;
    if (now->reply) {
        wk_put_list(now->reply, "conditions");
    }
    for (uint32_t i = 0; i < conditions->count; i++) {
        const condition *test = WK_ITEMS(wk_asset_ref, *conditions)[i].data;
        double input = test ? input_of(now, test) : NAN;
        double score = test ? score_of(now->npc->thread, test, input) : 0;
        product *= score + score * (1 - score) * (1 - 1.0 / conditions->count);
        if (now->reply) {
            wk_put_object(now->reply, NULL);
            wk_put_string(now->reply, "type", test ? test->type->name : NULL);
            wk_put_number(now->reply, "input", input);
            wk_put_number(now->reply, "score", score);
            wk_put_end(now->reply);
        }
    }
    if (now->reply) {
        wk_put_end(now->reply);
    }
    return product;
}

void begin_evaluation(evaluation *now, wk_npc *npc, const temperament *rules, judgement *past,
                      wk_reply *reply)
{
    /* Member by member, to leave the large arrays untouched. */
    now->npc = npc;
    now->temperament = rules;
    now->judgement = past;
    now->reply = reply;
    now->scored = 0;
    now->count = 0;
    now->situation = (wk_situation){.seconds_since_used = seconds_since(npc, past->evaluated_tick),
                                    .recent_damage = past->recent_damage,
                                    .total_damage = past->total_damage};
}

static use_record *find_use(const judgement *past, const choice *used)
{
    for (uint32_t i = 0; i < past->uses.count; i++) {
        if (WK_ITEMS(use_record, past->uses)[i].choice == used->id) {
            return &WK_ITEMS(use_record, past->uses)[i];
        }
    }
    return NULL;
}

void note_use(wk_npc *npc, judgement *past, const choice *used)
{
    use_record *record = find_use(past, used);
    if (!record) {
        record = wk_list_push(wk_plugin_of(npc), &past->uses, sizeof *record);
    }
    *record = (use_record){used->id, tick_of(npc)};
}

void note_damage(const wk_npc *npc, judgement *past)
{
    const wk_damage_record *record = wk_damage_record_of(npc->npcs, npc->id);
    for (size_t i = 0; record && i < WK_COUNT(record->taken); i++) {
        past->recent_damage += record->taken[i];
        past->total_damage += record->taken[i];
    }
    for (uint32_t i = 0; record && i < record->wounds.count; i++) {
        add_wound(wk_plugin_of(npc), &past->recent_wounds, WK_ITEMS(wk_wound, record->wounds)[i]);
        add_wound(wk_plugin_of(npc), &past->total_wounds, WK_ITEMS(wk_wound, record->wounds)[i]);
    }
}

static void explain_option(evaluation *now, const choice *candidate)
{
    wk_put_object(now->reply, NULL);
    wk_put_name(now->reply, "name", candidate->name);
    wk_put_name(now->reply, "description", candidate->description);
    wk_put_entity(now->reply, "target", now->situation.target);
    wk_put_number(now->reply, "weight", candidate->weight);
    wk_put_number(now->reply, "score",
                  candidate->weight * score_conditions(now, &candidate->conditions));
    wk_put_bool(now->reply, "chosen", candidate->name == now->judgement->chosen);
    wk_put_end(now->reply);
}

void consider(evaluation *now, const choice *candidate, wk_entity target)
{
    const use_record *last = find_use(now->judgement, candidate);
    now->situation.target = target;
    now->situation.seconds_since_used = seconds_since(now->npc, last ? last->tick : -1);
    now->scored++;
    if (now->reply) {
        explain_option(now, candidate);
        return;
    }
    double score = candidate->weight * score_conditions(now, &candidate->conditions);
    double fuzziness = now->temperament->fuzziness;
    if (fuzziness > 0) {
        score *= 1 + wk_random_between(wk_npc_random(now->npc), -fuzziness, fuzziness);
    }
    if (score > now->temperament->least_utility && now->count < MOST_OPTIONS) {
        now->choices[now->count] = candidate;
        now->options[now->count++] =
            (wk_option){candidate->name, target, score, now->situation.seconds_since_used};
    }
}

static const wk_option *ask_chooser(evaluation *now)
{
    wk_npc *npc = now->npc;
    const wk_element *chooser = now->temperament->chooser;
    const wk_entry *entry =
        chooser ? chooser->entry : ((const evaluator *)wk_instance_of(npc))->default_chooser;
    const wk_option *items[MOST_OPTIONS];
    for (uint32_t i = 0; i < now->count; i++) {
        items[i] = &now->options[i];
    }
    wk_options options = {items, now->count, now->judgement->predictability};
    const wk_option *winner = NULL;
    wk_call outer = npc->thread->call;
    if (wk_enter(npc->thread, entry, "choose")) {
        winner = ((const wk_evaluator *)entry->descriptor)
                     ->choose(npc, chooser ? chooser->config : NULL, &options);
        wk_leave(npc->thread, outer);
    }
    return winner;
}

int32_t decide(evaluation *now)
{
    judgement *past = now->judgement;
    if (now->scored == 0) {
        return -1;
    }
    past->evaluated_tick = tick_of(now->npc);
    past->recent_damage = 0;
    past->recent_wounds.count = 0;
    if (past->predictability < 0) {
        past->predictability =
            wk_random_in(wk_npc_random(now->npc), now->temperament->predictability);
    }
    const wk_option *winner = now->count ? ask_chooser(now) : NULL;
    for (uint32_t i = 0; i < now->count; i++) {
        if (winner == &now->options[i]) {
            past->chosen = winner->name;
            past->chosen_score = winner->score;
            return (int32_t)i;
        }
    }
    return -1;
}

static const wk_option *choose_by_utility(wk_npc *npc, const void *config,
                                          const wk_options *options)
{
    (void)config;
    const wk_option *best = options->items[0];
    for (uint32_t i = 1; i < options->count; i++) {
        best = options->items[i]->score > best->score ? options->items[i] : best;
    }
    if (options->predictability >= 1) {
        return best;
    }
    double least = best->score * options->predictability;
    double total = 0;
    for (uint32_t i = 0; i < options->count; i++) {
        total += options->items[i]->score >= least ? options->items[i]->score : 0;
    }
    double draw = wk_random_between(wk_npc_random(npc), 0, total);
    for (uint32_t i = 0; i < options->count; i++) {
        draw -= options->items[i]->score >= least ? options->items[i]->score : 0;
        if (draw < 0) {
            return options->items[i];
        }
    }
    return best;
}

void announce_choice(wk_npc *npc, const judgement *past, wk_entity target)
{
    const evaluator *self = wk_instance_of(npc);
    wk_choice_event event = {past->chosen, target, past->chosen_score};
    wk_emit(wk_plugin_of(npc), self->chosen_event, npc->id, &event, sizeof event);
}

static const wk_field event_fields[] = {
    WK_TEXT(wk_choice_event, option, "option", .help = "The action or state."),
    WK_ENTITY(wk_choice_event, target, "target", .help = "Whom it is meant for."),
    WK_NUMBER(wk_choice_event, score, "score", .help = "The score that it won with."),
};

static const wk_field use_fields[] = {
    WK_NAME(use_record, choice, "choice", .help = "The action or state."),
    WK_INT(use_record, tick, "tick", .tick = true, .help = "When it was last used."),
};

static const wk_layout use_layout = WK_LAYOUT(use_record, use_fields);

static const wk_field judgement_fields[] = {
    WK_RECORD(judgement, uses, "uses", .list = true, .layout = &use_layout,
              .help = "What it has used."),
    WK_INT(judgement, evaluated_tick, "evaluated_tick", .tick = true, .fallback = -1,
           .help = "When it last evaluated."),
    WK_NUMBER(judgement, recent_damage, "recent_damage", .help = "Taken since then."),
    WK_NUMBER(judgement, total_damage, "total_damage", .help = "Taken in this fight."),
    WK_RECORD(judgement, recent_wounds, "recent_wounds", .list = true, .layout = &wound_layout,
              .help = "The recent damage, by source and type."),
    WK_RECORD(judgement, total_wounds, "total_wounds", .list = true, .layout = &wound_layout,
              .help = "Likewise, that of this fight."),
    WK_NUMBER(judgement, predictability, "predictability", .fallback = -1,
              .help = "Its draw from PredictabilityRange."),
    WK_TEXT(judgement, chosen, "chosen", .help = "What it chose last."),
    WK_NUMBER(judgement, chosen_score, "chosen_score", .help = "The score that won."),
};

const wk_layout judgement_layout = WK_LAYOUT(judgement, judgement_fields);

void add_scoring(wk_plugin *plugin)
{
    evaluator *self = plugin->instance;
    WK_ADD_ELEMENT_KIND(plugin, .name = "Condition", .noun = "condition",
                        .help = "Scores an option from 0 to 1.",
                        .config = WK_LAYOUT(condition, condition_fields));
    WK_ADD_ENTRY(plugin, WK_STAND_INS, wk_condition, .name = "Condition", .input = measure_nothing,
                 .scoring = WK_SCORE_AS_GIVEN);
    WK_ADD_ASSET_KIND(plugin, .name = "Condition", .folder = "NPC/DecisionMaking/Conditions",
                      .help = "A named condition.",
                      .config = WK_LAYOUT(condition, condition_fields), .build = build_condition,
                      .partial = true);
    WK_ADD_ELEMENT_KIND(plugin, .name = "Evaluator", .noun = "evaluator",
                        .help = "Chooses among scored options.");
    self->default_chooser = wk_add_entry(
        plugin, "Evaluator",
        WK_DESCRIBE(wk_evaluator, .name = "Utility", .extension = true, .choose = choose_by_utility,
                    .help =
                        "Takes the best option or, if unpredictable, draws among the good ones."));
    self->chosen_event = WK_ADD_EVENT(plugin, .name = WK_EVENT_OPTION_CHOSEN,
                                      .help = "Its evaluator has decided on something.",
                                      .config = WK_LAYOUT(wk_choice_event, event_fields));
}
