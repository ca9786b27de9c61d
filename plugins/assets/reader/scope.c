/* "Parameters", and the "Modify" objects that replace their values. */
#include "reader/scope.h"
#include "expression/expression.h"
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

/* A parameter's keys are read by hand, since the type of its value is its own to choose. */
static const wk_field parameter_keys[] = {{.name = "Value", .required = true},
                                          {.name = "Description"},
                                          {.name = "TypeHint"},
                                          {.name = "Private"},
                                          {.name = "Validate"},
                                          {.name = "Confine"}};
static const wk_layout parameter_layout = WK_LAYOUT(parameter, parameter_keys);

/* A member of a "Modify" object. */
typedef struct override {
    const wk_json *member;
    uint64_t hash;
    const wk_json *literal; /* NULL if it had an error */
    wk_value value;
    bool used;
} override;

typedef struct opening {
    wk_reader *reader;
    wk_scope *scope;
    override *overrides;
    uint32_t override_count;
} opening;

static bool is_passed_over(const wk_json *member)
{
    return member->key[0] == '_' || same_word(member->key, "Comment");
}

static void judge_passed_over(wk_reader *reader, const wk_json *member)
{
    static const char *const reserved[] = {"_CombatConfig", "_InteractionVars", "_ExportStates",
                                           "_InterfaceParameters", "_ForwardedModifiers"};
    wk_suggestion near = {.written = member->key};
    for (size_t i = 0; i < WK_COUNT(reserved); i++) {
        if (strcmp(member->key, reserved[i]) == 0) {
            return;
        }
    }
    for (size_t i = 0; i < WK_COUNT(reserved); i++) {
        wk_suggest(plugin_of(reader), &near, reserved[i]);
    }
    wk_json place = key_of(member);
    WK_GAME_REFUSES(reader, &place,
                    member->key[0] == '_' ? "unknown-parameter" : "misplaced-comment",
                    "the game takes \"%s\" under Modify for a parameter, and there is none%s",
                    member->key, did_you_mean(plugin_of(reader), reader->arena, &near));
}

static const wk_json *members_of(wk_reader *reader, const wk_json *object, const char *name)
{
    if (object && object->type != WK_JSON_OBJECT && object->type != WK_JSON_NULL) {
        report_wrong_type(reader, &(wk_field){.name = name}, object, "an object in { }");
        return NULL;
    }
    return object ? object->child : NULL;
}

static void compute_override(wk_reader *reader, const wk_json *member, override *computed)
{
    *computed = (override){.member = member, .hash = hash_word(0, member->key)};
    computed->literal = compute_value(reader, member);
    if (computed->literal && !value_of_literal(reader, computed->literal, &computed->value)) {
        wk_json place = key_of(member);
        wk_problem(reader, WK_ERROR, &place, "bad-modify",
                   "\"%s\" cannot stand in \"Modify\", which only sets parameters: to a number, "
                   "text, true, false, or a list of one of these. For other behaviour, write a "
                   "Generic role, or have the template take a component's id as a parameter",
                   member->key);
        computed->literal = NULL;
    }
}

static wk_arena *arena_of_scopes(const wk_reader *reader)
{
    return reader->reserved[1] ? reader->reserved[1] : reader->arena;
}

static void compute_overrides(opening *work, const wk_json *const *objects, uint32_t count)
{
    wk_reader *reader = work->reader;
    size_t room = 1;
    for (uint32_t i = 0; i < count; i++) {
        room += objects[i] ? json_count(objects[i]) : 0;
    }
    work->overrides = wk_alloc(plugin_of(reader), arena_of_scopes(reader), room * sizeof(override));
    for (uint32_t i = 0; i < count; i++) {
        const wk_json *member = members_of(reader, objects[i], "Modify");
        for (; member; member = member->next) {
            if (!is_passed_over(member)) {
                compute_override(reader, member, &work->overrides[work->override_count++]);
            } else {
                judge_passed_over(reader, member);
            }
        }
    }
}

static wk_value_type hinted_type(const wk_json *entry)
{
    const wk_json *hint = json_member(entry, "TypeHint");
    const char *word = hint && hint->string ? hint->string : "";
    if (same_word(word, "String")) {
        return WK_VALUE_STRINGS;
    }
    if (same_word(word, "Number") || same_word(word, "Double")) {
        return WK_VALUE_NUMBERS;
    }
    return same_word(word, "Boolean") ? WK_VALUE_BOOLS : WK_VALUE_EMPTY;
}

/* A value sees the parameters that are written before it. */
static void take_declared_value(opening *work, const wk_json *entry, parameter *declared)
{
    wk_reader *reader = work->reader;
    const wk_json *written = json_member(entry, "Value");
    if (!written) {
        wk_problem(reader, WK_ERROR, entry, "bad-parameter",
                   "a parameter is written \"%s\": { \"Value\": ... }", entry->key);
        return;
    }
    const wk_scope *callers = reader->scope;
    reader->scope = work->scope;
    uint32_t uses = work->scope->uses;
    declared->literal = compute_value(reader, written);
    reader->scope = callers;
    if (work->scope->uses != uses) {
        WK_GAME_REFUSES(
            reader, written, "bad-parameter",
            "only Wildkin computes the Value of \"%s\" from other parameters; write the "
            "expression where it is used",
            entry->key);
    }
    if (declared->literal && !value_of_literal(reader, declared->literal, &declared->value)) {
        wk_problem(reader, WK_ERROR, written, "bad-parameter",
                   "the value of \"%s\" must be a number, text, true, false, or a list of one of "
                   "these",
                   entry->key);
        declared->literal = NULL;
    }
    if (declared->value.type == WK_VALUE_EMPTY) {
        declared->value.type = hinted_type(entry);
    }
}

/* Gives the parameter another value, if that is of its type. */
static void replace_value(wk_reader *reader, parameter *declared, const wk_json *place,
                          const wk_json *literal, wk_value value)
{
    wk_value_type wanted = declared->value.type;
    if (!is_array_type(value.type) && array_type_of(value.type) == wanted) {
        WK_GAME_REFUSES(reader, place, "wrong-type",
                        "only Wildkin takes one value for the list \"%s\"; put it in [ ]",
                        declared->name);
        wk_json *list = copy_json(reader, literal);
        *list = (wk_json){WK_JSON_ARRAY, .line = literal->line, .column = literal->column,
                          .source = literal->source, .child = copy_json(reader, literal)};
        literal = list;
        value_of_literal(reader, list, &value);
    }
    if (!types_agree(wanted, value.type)) {
        wk_problem(reader, WK_ERROR, place, "wrong-type", "the parameter \"%s\" must be %s, not %s",
                   declared->name, type_words(wanted), type_words(value.type));
        return;
    }
    declared->literal = literal;
    declared->value = value;
    declared->value.type = value.type == WK_VALUE_EMPTY ? wanted : value.type;
}

static void apply_overrides(opening *work, const wk_json *entry, parameter *declared)
{
    const override *last = NULL;
    for (uint32_t i = 0; i < work->override_count; i++) {
        override *each = &work->overrides[i];
        if (each->hash == declared->hash && same_word(each->member->key, declared->name)) {
            wk_json place = key_of(each->member);
            judge_spelling(work->reader, WK_ERROR, &place, place.key, declared->name);
            each->used = true;
            last = each;
        }
    }
    check_parameter_used(work->reader, entry, last ? last->member : NULL);
    if (!last || !last->literal || !declared->literal) {
        return;
    }
    const wk_json *hidden = json_member(entry, "Private");
    if (hidden && hidden->number != 0) {
        wk_json place = key_of(last->member);
        wk_game_problem(work->reader, WK_ERROR, WK_WARNING, &place, "unknown-parameter",
                        "\"%s\" is private to %s, so Modify cannot set it", declared->name,
                        entry->source->path);
        return;
    }
    replace_value(work->reader, declared, last->member, last->literal, last->value);
}

/* Computes the entry's "Validate" or "Confine", in which `v` is the value; NULL without one. */
static const wk_json *apply_rule(opening *work, const wk_json *rule, const parameter *declared)
{
    if (!rule || !declared->literal) {
        return NULL;
    }
    parameter subject = {"v", hash_word(0, "v"), declared->literal, declared->value};
    return compute_expression(work->reader, &(wk_scope){work->scope, &subject, .count = 1}, rule);
}

static void apply_rules(opening *work, const wk_json *entry, parameter *declared)
{
    wk_reader *reader = work->reader;
    const wk_json *confined = apply_rule(work, json_member(entry, "Confine"), declared);
    wk_value value;
    if (confined && value_of_literal(reader, confined, &value)) {
        replace_value(reader, declared, confined, confined, value);
    }
    const wk_json *rule = json_member(entry, "Validate");
    const wk_json *verdict = apply_rule(work, rule, declared);
    if (verdict && verdict->type != WK_JSON_BOOL) {
        wk_problem(reader, WK_ERROR, rule, "wrong-type", "\"Validate\" must give true or false");
    } else if (verdict && verdict->number == 0) {
        wk_problem(reader, WK_ERROR, declared->literal, "failed-validation",
                   "the parameter \"%s\" must satisfy %s (%s:%u), which %s does not",
                   declared->name, rule->string, rule->source->path, rule->line,
                   describe_value(reader, declared->literal));
    }
}

static void report_unused(opening *work, const override *unused, const wk_json *target)
{
    wk_reader *reader = work->reader;
    wk_json place = key_of(unused->member);
    wk_suggestion near = {.written = place.key};
    for (uint32_t i = 0; i < work->scope->count; i++) {
        wk_suggest(plugin_of(reader), &near, work->scope->parameters[i].name);
    }
    wk_game_problem(reader, WK_ERROR, WK_WARNING, &place, "unknown-parameter",
                    "Modify sets \"%s\", but %s has no such parameter%s", place.key,
                    target && target->source ? target->source->path : "the file that it refers to",
                    did_you_mean(plugin_of(reader), reader->arena, &near));
}

const wk_scope *open_scope(wk_reader *reader, const wk_json *parameters, const wk_scope *outer,
                           const wk_json *const *overrides, uint32_t count)
{
    wk_plugin *plugin = plugin_of(reader);
    const wk_layout *keys = &parameter_layout;
    wk_scope *scope = wk_alloc(plugin, arena_of_scopes(reader), sizeof *scope);
    opening work = {.reader = reader, .scope = scope};
    if (reader->object) {
        note_built_from(reader->assets, reader->object->source);
    }
    compute_overrides(&work, overrides, count);
    const wk_json *entry = members_of(reader, parameters, "Parameters");
    scope->outer = outer;
    if (entry) {
        scope->parameters =
            wk_alloc(plugin, arena_of_scopes(reader), json_count(parameters) * sizeof(parameter));
    }
    for (; entry; entry = entry->next) {
        if (is_passed_over(entry)) {
            continue;
        }
        parameter *declared = &scope->parameters[scope->count];
        *declared = (parameter){.name = entry->key, .hash = hash_word(0, entry->key)};
        take_declared_value(&work, entry, declared);
        apply_overrides(&work, entry, declared);
        apply_rules(&work, entry, declared);
        check_keys(reader, entry, &keys, 1);
        scope->count++;
    }
    for (uint32_t i = 0; i < work.override_count; i++) {
        if (!work.overrides[i].used && work.overrides[i].literal) {
            report_unused(&work, &work.overrides[i], parameters ? parameters : reader->object);
        }
    }
    return scope;
}
