/* Patchwork's dialect: a list of operations, each at a JSON Pointer. */
#include "patches/patches.h"
#include "text.h"

#include <stdlib.h>

typedef enum position { AT_END, AT_START, BEFORE, AFTER } position;
typedef enum policy { EXACTLY_ONE, FIRST, LAST, ALL } policy;

typedef struct operation {
    patching *job;
    const wk_json *written;
    const wk_json *path;
    const wk_json *value;
    pointed at;
    position position;
    policy policy;
} operation;

/* Negative for a token that is no index. */
static int64_t index_in(const char *token)
{
    return *token && token[strspn(token, "0123456789")] == 0 ? strtoll(token, NULL, 10) : -1;
}

static const char *take_token(patching *job, const wk_json *pointer, const char **at)
{
    size_t length = strcspn(++*at, "/");
    char *token = copy_text(job->plugin, job->arena, *at, length);
    char *to = token;
    for (const char *end = *at + length; *at < end; ++*at) {
        bool escaped = **at == '~' && ((*at)[1] == '0' || (*at)[1] == '1');
        if (**at == '~' && !escaped) {
            fail_patch(job, MALFORMED, pointer, "in a path, ~ must be followed by 0 or 1");
        }
        *to++ = (char)(!escaped ? **at : *++*at == '0' ? '~' : '/');
    }
    *to = 0;
    return token;
}

pointed follow_pointer(patching *job, const wk_json *pointer, const wk_json *root)
{
    const char *at = pointer->string;
    if (!at || (*at && *at != '/')) {
        fail_patch(job, MALFORMED, pointer, "a path must be text that begins with /");
        return (pointed){0};
    }
    pointed found = {NULL, (wk_json *)root, ""};
    for (uint32_t depth = 0; *at && spend(job, 1); depth++) {
        wk_json *parent = depth < MAX_NESTING ? found.node : NULL;
        const char *token = take_token(job, pointer, &at);
        found = (pointed){parent,
                          parent && parent->type == WK_JSON_ARRAY
                              ? item_at(job, parent, index_in(token))
                              : exact_member(parent, token),
                          token};
    }
    return found;
}

static bool has_node(const operation *op)
{
    return op->at.node ||
           fail_patch(op->job, MISFIT, op->path, "there is nothing at %s", op->path->string);
}

static bool has_container(const operation *op, wk_json_type type)
{
    return has_node(op) &&
           (op->at.node->type == type ||
            fail_patch(op->job, MISFIT, op->path, "there is no %s at %s",
                       type == WK_JSON_ARRAY ? "list" : "object", op->path->string));
}

static void add(operation *op)
{
    wk_json *parent = op->at.parent;
    if (parent && parent->type == WK_JSON_OBJECT) {
        set_member(op->job, parent, op->at.last, deep_copy(op->job, op->value));
    } else if (parent && parent->type == WK_JSON_ARRAY &&
               (op->at.node || strcmp(op->at.last, "-") == 0 ||
                index_in(op->at.last) == json_count(parent))) {
        insert_child(op->job, parent, op->at.node, deep_copy(op->job, op->value));
    } else {
        fail_patch(op->job, MISFIT, op->path, "there is no place for %s", op->path->string);
    }
}

static void merge_at(const operation *op, wk_json *into, const wk_json *from)
{
    if (from && from->type == WK_JSON_OBJECT && into->type == WK_JSON_OBJECT) {
        merge_objects(op->job, into, from);
    } else {
        fail_patch(op->job, MISFIT, op->written,
                   "only an object can be merged, and into an object");
    }
}

static void merge(operation *op)
{
    if (has_node(op)) {
        merge_at(op, op->at.node, op->value);
    }
}

static void replace(operation *op)
{
    if (has_node(op)) {
        overwrite(op->at.node, deep_copy(op->job, op->value));
    }
}

static void remove_node(operation *op)
{
    if (has_node(op)) {
        remove_child(op->job, op->at.parent, op->at.node);
    }
}

/* The items that the matcher under this key fits. The caller frees the list. */
static wk_list matches_of(const operation *op, const char *key)
{
    const wk_json *matcher = exact_member(op->written, key);
    wk_list found = {0};
    const wk_json *item = matcher && has_container(op, WK_JSON_ARRAY) ? op->at.node->child : NULL;
    for (; item; item = item->next) {
        if (fits_matcher(op->job, item, matcher)) {
            *(const wk_json **)wk_list_push(op->job->plugin, &found, sizeof item) = item;
        }
    }
    return found;
}

static wk_json *first_match(const operation *op, const char *key, uint32_t *count)
{
    wk_list found = matches_of(op, key);
    wk_json *first = found.count ? WK_ITEMS(wk_json *, found)[0] : NULL;
    *count = found.count;
    wk_list_free(op->job->plugin, &found);
    return first;
}

static bool wrong_count(const operation *op, const char *key, uint32_t count)
{
    return fail_patch(op->job, MISFIT, exact_member(op->written, key), "\"%s\" fits %u items at %s",
                      key, count, op->path->string);
}

/* `moved` is the item that is to change its place, or NULL to insert the Value. */
static void put_at_position(const operation *op, wk_json *moved)
{
    wk_json *array = op->at.node;
    uint32_t count = 0;
    const wk_json *anchor = op->position >= BEFORE ? first_match(op, "Find", &count) : NULL;
    if (op->position >= BEFORE && (!anchor || anchor == moved || (moved && count > 1))) {
        wrong_count(op, "Find", count - (moved && anchor == moved));
        return;
    }
    if (moved) {
        remove_child(op->job, array, moved);
    }
    const wk_json *before = op->position == AT_START ? array->child
                            : op->position == AFTER  ? anchor->next
                                                     : anchor;
    insert_child(op->job, array, before, moved ? moved : deep_copy(op->job, op->value));
}

static void insert(operation *op)
{
    uint32_t count = 0;
    if (has_container(op, WK_JSON_ARRAY) && !first_match(op, "Existing", &count)) {
        put_at_position(op, NULL);
    }
}

static void move_matching(operation *op)
{
    uint32_t count = 0;
    wk_json *moved = first_match(op, "Match", &count);
    if (count == 1 || wrong_count(op, "Match", count)) {
        put_at_position(op, moved);
    }
}

static void each_selected(const operation *op, void (*change)(operation *))
{
    wk_list found = matches_of(op, "Match");
    if (found.count == 0 || (found.count > 1 && op->policy == EXACTLY_ONE)) {
        wrong_count(op, "Match", found.count);
    }
    for (uint32_t i = 0; i < found.count && !op->job->failure; i++) {
        operation one = *op;
        one.at = (pointed){op->at.node, WK_ITEMS(wk_json *, found)[i], ""};
        if (op->policy == ALL || i == (op->policy == LAST ? found.count - 1 : 0)) {
            change(&one);
        }
    }
    wk_list_free(op->job->plugin, &found);
}

static void replace_matching(operation *op)
{
    each_selected(op, replace);
}

static void remove_matching(operation *op)
{
    each_selected(op, remove_node);
}

static void merge_matching(operation *op)
{
    each_selected(op, merge);
}

static void upsert_matching(operation *op)
{
    uint32_t count = 0;
    if (first_match(op, "Match", &count)) {
        merge_matching(op);
    } else if (!op->job->failure) {
        put_at_position(op, NULL);
    }
}

static void merge_from_asset(operation *op)
{
    const wk_json *source = exact_member(op->written, "Source");
    const wk_json *inner = exact_member(op->written, "SourcePath");
    const wk_json *from = other_asset(op->job, source);
    if (!from) {
        fail_patch(op->job, MISFIT, source, "no pack has that Source");
    } else if (has_node(op)) {
        merge_at(op, op->at.node, inner ? follow_pointer(op->job, inner, from).node : from);
    }
}

static void expand_macro(operation *op)
{
    fail_patch(op->job, UNKNOWN, op->written, "only the mod that defines a macro can expand it");
}

typedef struct operation_type {
    const char *name;
    void (*run)(operation *);
    const char *required;
    const char *optional;
} operation_type;

#define COMMON_KEYS "Op|Id|Required|$Comment"
#define ROOT_KEYS                                                                                  \
    "$Comment|FormatVersion|Id|Target|Targets|Priority|Enabled|ConflictPolicy|When|Operations"

static const operation_type types[] = {
    {"Add", add, "Path|Value", ""},
    {"Merge", merge, "Path|Value", ""},
    {"Replace", replace, "Path|Value", ""},
    {"Remove", remove_node, "Path", ""},
    {"Insert", insert, "Path|Value", "Position|Find|Existing"},
    {"ReplaceMatching", replace_matching, "Path|Match|Value", "MatchPolicy"},
    {"RemoveMatching", remove_matching, "Path|Match", "MatchPolicy"},
    {"MoveMatching", move_matching, "Path|Match", "Position|Find"},
    {"MergeMatching", merge_matching, "Path|Match|Value", "MatchPolicy"},
    {"UpsertMatching", upsert_matching, "Path|Match|Value", "MatchPolicy|Position|Find"},
    {"OverlayFromAsset", merge_from_asset, "Source", ""},
    {"MergeObjectFromAsset", merge_from_asset, "Source|Path", "SourcePath"},
    {"Macro", expand_macro, "Macro", "Options"},
    {"RequireFormat", NULL, "Version", ""},
};

/* Negative if the word is none of "First|Second". */
static int index_among(const char *word, const char *choices)
{
    for (int index = 0; *choices; index++) {
        const char *rest = after_prefix(choices, word);
        if (rest && (!*rest || *rest == '|')) {
            return index;
        }
        choices += strcspn(choices, "|");
        choices += *choices == '|';
    }
    return -1;
}

static int choice_of(patching *job, const wk_json *object, const char *key, const char *choices)
{
    const wk_json *written = exact_member(object, key);
    int index = written ? index_among(text_member(object, key), choices) : 0;
    return index >= 0
               ? index
               : fail_patch(job, MALFORMED, written, "\"%s\" must be one of %s", key, choices);
}

static void refuse_other_keys(patching *job, const wk_json *object, const char *keys)
{
    for (const wk_json *each = object->child; each; each = each->next) {
        if (index_among(each->key, keys) < 0) {
            fail_patch(job, MALFORMED, each, "\"%s\" has no meaning here", each->key);
        }
    }
}

/* NULL if it is malformed. */
static const operation_type *read_operation(operation *op, bool strict)
{
    patching *job = op->job;
    const operation_type *type = types;
    while (!same_word(type->name, text_member(op->written, "Op"))) {
        if (++type == types + WK_COUNT(types)) {
            fail_patch(job, MALFORMED, op->written, "there is no operation named \"%s\"",
                       text_member(op->written, "Op"));
            return NULL;
        }
    }
    require_type(job, op->written, "Required", WK_JSON_BOOL);
    op->path = exact_member(op->written, "Path");
    op->value = exact_member(op->written, "Value");
    op->position = (position)choice_of(job, op->written, "Position", "End|Start|Before|After");
    op->policy = (policy)choice_of(job, op->written, "MatchPolicy", "ExactlyOne|First|Last|All");
    const char *keys = wk_format(job->plugin, job->arena, "%s%s", type->required,
                                 op->position >= BEFORE ? "|Find" : "");
    for (const char *key; (key = next_choice(job->plugin, job->arena, &keys));) {
        if (!exact_member(op->written, key)) {
            fail_patch(job, MALFORMED, op->written, "this %s needs \"%s\"", type->name, key);
        }
    }
    if (strict) {
        refuse_other_keys(job, op->written,
                          wk_format(job->plugin, job->arena, COMMON_KEYS "|%s|%s", type->required,
                                    type->optional));
    }
    op->at = op->path ? follow_pointer(job, op->path, job->root) : (pointed){NULL, job->root, ""};
    if (op->path && op->at.node == job->root) {
        fail_patch(job, MALFORMED, op->path, "an operation's path cannot be empty");
    }
    return job->failure ? NULL : type;
}

void apply_patchwork(patching *job, const wk_json *root)
{
    const wk_json *when = exact_member(root, "When");
    const wk_json *operations = exact_member(root, "Operations");
    const wk_json *version = exact_member(root, "FormatVersion");
    /* The first format passes over keys that it does not know. */
    bool strict = version ? version->number != 1 : !strcasestr(root->source->path, "/Tamework/");
    if (strict) {
        refuse_other_keys(job, root, ROOT_KEYS);
    }
    require_type(job, root, "Priority", WK_JSON_NUMBER);
    require_type(job, root, "Enabled", WK_JSON_BOOL);
    if (!operations || operations->type != WK_JSON_ARRAY) {
        fail_patch(job, MALFORMED, root, "a patch needs a list of \"Operations\"");
        return;
    }
    const wk_json *each = !when || condition_holds(job, when) ? operations->child : NULL;
    for (; each && !job->failure && spend(job, STEPS_OF_A_COPY); each = each->next) {
        operation op = {.job = job, .written = each};
        const operation_type *type = read_operation(&op, strict);
        if (type && type->run) {
            type->run(&op);
        }
        const wk_json *required = exact_member(each, "Required");
        if (job->failure == MISFIT && required && required->number == 0) {
            job->failure = NO_FAILURE;
        }
    }
}
