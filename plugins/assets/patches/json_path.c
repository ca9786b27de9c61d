/* The part of JsonPath that patches use: names, indexes, wildcards, descent, and filters that
 * compare. A filter is evaluated as it is read, once for each candidate. */
#include "patches/patches.h"
#include "text.h"

#include <stdlib.h>

typedef struct query {
    patching *job;
    const wk_json *place;
    const char *at;
    uint32_t depth;
} query;

static bool refuse(query *read)
{
    return fail_patch(read->job, UNKNOWN, read->place,
                      "Wildkin cannot read the query from \"%.40s\"", read->at);
}

static bool takes(query *read, const char *token)
{
    read->at += strspn(read->at, " ");
    bool found = strncmp(read->at, token, strlen(token)) == 0;
    read->at += found ? strlen(token) : 0;
    return found;
}

static const char *take_text(query *read, size_t length, size_t quote)
{
    patching *job = read->job;
    const char *start = read->at + quote;
    read->at += length + 2 * quote;
    return spend(job, 1 + (uint32_t)length) ? copy_text(job->plugin, job->arena, start, length)
                                            : "";
}

/* NULL if none comes next. */
static const char *take_quoted(query *read)
{
    read->at += strspn(read->at, " ");
    const char *end =
        *read->at == '\'' || *read->at == '"' ? strchr(read->at + 1, *read->at) : NULL;
    return end ? take_text(read, (size_t)(end - read->at) - 1, 1) : NULL;
}

static const char *take_name(query *read)
{
    size_t length = strcspn(read->at, ".[]() =!<>&|");
    if (length == 0) {
        refuse(read);
    }
    return take_text(read, length, 0);
}

/* What stands between brackets, if it is a name or an index, applied to `from`, which may be NULL.
 */
static wk_json *take_subscript(query *read, const wk_json *from)
{
    const char *name = take_quoted(read);
    if (name) {
        return exact_member(from, name);
    }
    char *end = NULL;
    int64_t index = strtoll(read->at, &end, 10);
    if (end == read->at) {
        refuse(read);
    }
    read->at = end;
    bool listed = from && from->type == WK_JSON_ARRAY;
    return listed ? item_at(read->job, from, index < 0 ? index + json_count(from) : index) : NULL;
}

static const wk_json *take_relative(query *read, const wk_json *found)
{
    while (!read->job->failure) {
        if (takes(read, ".")) {
            found = exact_member(found, take_name(read));
        } else if (!takes(read, "[")) {
            break;
        } else {
            found = take_subscript(read, found);
            found = takes(read, "]") || refuse(read) ? found : NULL;
        }
    }
    return found;
}

/* NULL for a path that leads nowhere. */
static const wk_json *take_operand(query *read, const wk_json *current, wk_json *literal)
{
    if (takes(read, "@")) {
        return take_relative(read, current);
    }
    const char *text = take_quoted(read);
    bool truth = !text && takes(read, "true");
    if (text) {
        *literal = (wk_json){WK_JSON_STRING, .string = text};
    } else if (truth || takes(read, "false")) {
        *literal = (wk_json){WK_JSON_BOOL, .number = truth};
    } else if (takes(read, "null")) {
        *literal = (wk_json){.type = WK_JSON_NULL};
    } else {
        double sign = takes(read, "-") ? -1 : 1;
        *literal = (wk_json){.type = WK_JSON_NUMBER};
        if (is_digit(*read->at) || refuse(read)) {
            scan_decimal(&read->at, &literal->number);
        }
        literal->number *= sign;
    }
    return literal;
}

static bool take_comparison(query *read, const wk_json *current)
{
    static const char *const signs[] = {"==", "!=", "<=", ">=", "<", ">"};
    wk_json literals[2];
    const wk_json *a = take_operand(read, current, &literals[0]);
    size_t which = 0;
    while (which < WK_COUNT(signs) && !takes(read, signs[which])) {
        which++;
    }
    if (which == WK_COUNT(signs)) {
        return a != NULL;
    }
    const char *sign = signs[which];
    const wk_json *b = take_operand(read, current, &literals[1]);
    if (sign[0] == '=' || sign[0] == '!') {
        return are_equal(read->job, a, b) == (sign[0] == '=');
    }
    if (!a || !b || a->type != b->type || (a->type != WK_JSON_NUMBER && !a->string)) {
        return false;
    }
    int order = a->string ? strcmp(a->string, b->string)
                          : (a->number > b->number) - (a->number < b->number);
    return order == 0 ? sign[1] == '=' : (order < 0) == (sign[0] == '<');
}

static bool take_either(query *read, const wk_json *current);

static bool take_term(query *read, const wk_json *current)
{
    bool holds = false;
    if (++read->depth > MAX_EXPRESSION_NESTING || !spend(read->job, 1)) {
        refuse(read);
    } else if (takes(read, "!")) {
        holds = !take_term(read, current);
    } else if (takes(read, "(")) {
        holds = take_either(read, current);
        holds = (takes(read, ")") || refuse(read)) && holds;
    } else {
        holds = take_comparison(read, current);
    }
    read->depth--;
    return holds;
}

static bool take_either(query *read, const wk_json *current)
{
    bool any = false;
    do {
        bool all = true;
        do {
            all &= take_term(read, current);
        } while (takes(read, "&&"));
        any |= all;
    } while (takes(read, "||"));
    return any;
}

static void keep(patching *job, wk_list *found, const wk_json *node)
{
    if (node && spend(job, STEPS_OF_A_COPY)) {
        *(const wk_json **)wk_list_push(job->plugin, found, sizeof node) = node;
    }
}

/* A filter tests each item of an array, and anything else itself. */
static void take_filter(query *read, const wk_json *from, wk_list *found)
{
    const char *start = read->at;
    bool listed = from && from->type == WK_JSON_ARRAY;
    const wk_json *each = listed ? from->child : from;
    do {
        read->at = start;
        keep(read->job, found, take_term(read, each) ? each : NULL);
        each = listed && each ? each->next : NULL;
    } while (each && !read->job->failure);
}

/* `from` is NULL when the step is only to be read past. */
static void take_step(query *read, const wk_json *from, wk_list *found)
{
    bool bracket = takes(read, "[");
    if (takes(read, "*")) {
        for (const wk_json *each = from ? from->child : NULL; each; each = each->next) {
            keep(read->job, found, each);
        }
    } else if (!bracket) {
        keep(read->job, found, exact_member(from, take_name(read)));
    } else if (takes(read, "?")) {
        take_filter(read, from, found);
    } else {
        do {
            keep(read->job, found, take_subscript(read, from));
        } while (takes(read, ",") && !read->job->failure);
    }
    if (bracket && !takes(read, "]")) {
        refuse(read);
    }
}

/* An object in an array is left to that array's filter, which would otherwise select it twice. */
static void descend(patching *job, const wk_json *from, bool for_filter, uint32_t levels,
                    wk_list *found)
{
    if (from->key || !for_filter || from->type == WK_JSON_ARRAY) {
        keep(job, found, from);
    }
    for (const wk_json *each = from->child; each && levels > 0 && spend(job, 1);
         each = each->next) {
        descend(job, each, for_filter, levels - 1, found);
    }
}

static void advance(query *read, wk_list *nodes)
{
    patching *job = read->job;
    if (takes(read, "..")) {
        wk_list beneath = {0};
        for (uint32_t i = 0; i < nodes->count; i++) {
            descend(job, WK_ITEMS(wk_json *, *nodes)[i], strncmp(read->at, "[?", 2) == 0,
                    MAX_NESTING, &beneath);
        }
        wk_list_free(job->plugin, nodes);
        *nodes = beneath;
    } else if (!takes(read, ".") && *read->at != '[') {
        refuse(read);
    }
    wk_list next = {0};
    const char *start = read->at;
    take_step(read, NULL, &next);
    for (uint32_t i = 0; i < nodes->count && !job->failure; i++) {
        read->at = start;
        take_step(read, WK_ITEMS(wk_json *, *nodes)[i], &next);
    }
    wk_list_free(job->plugin, nodes);
    *nodes = next;
}

bool select_by_path(patching *job, const wk_json *place, const char *path, wk_json *root,
                    wk_list *found)
{
    query read = {job, place, path, 0};
    if (!takes(&read, "$")) {
        return refuse(&read);
    }
    keep(job, found, root);
    for (uint32_t steps = 0; *read.at && !job->failure; steps++) {
        if (steps < MAX_EXPRESSION_NESTING || refuse(&read)) {
            advance(&read, found);
        }
    }
    return !job->failure;
}
