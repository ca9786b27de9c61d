/* Carrying records from one layout to another, by field name. */
#include "record.h"

#include <strings.h>
#include <support/words.h>

typedef struct migration_step {
    const wk_field *from;
    const wk_field *to;
    const migration *nested;
} step;

static bool is_numeric(wk_type type)
{
    return type == WK_TYPE_BOOL || type == WK_TYPE_INT || type == WK_TYPE_NUMBER;
}

static bool converts(const wk_field *from, const wk_field *to)
{
    return from->list == to->list &&
           (from->type == to->type || (is_numeric(from->type) && is_numeric(to->type)));
}

static bool was_called(const wk_field *field, const char *name)
{
    return field->aliases && find_choice(field->aliases, name) >= 0;
}

const wk_field *find_counterpart(const wk_layout *from, const wk_field *to, uint32_t guess)
{
    const wk_field *renamed = NULL;
    for (uint32_t i = 0; i < from->count; i++) {
        const wk_field *field = &from->fields[(guess + i) % from->count];
        if (!converts(field, to)) {
            continue;
        }
        if (strcasecmp(field->name, to->name) == 0) {
            return field;
        }
        renamed = was_called(to, field->name) || was_called(field, to->name) ? field : renamed;
    }
    return renamed;
}

static bool same_text(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool same_table(const wk_layout *a, const wk_layout *b);

static bool same_field(const wk_field *a, const wk_field *b)
{
    if (a->type != b->type || a->list != b->list || !same_text(a->name, b->name) ||
        !same_text(a->choices, b->choices)) {
        return false;
    }
    return a->type == WK_TYPE_RECORD ? same_table(a->layout, b->layout) : a->size == b->size;
}

/* Where the members lie does not count, as a save does not keep it. */
static bool same_table(const wk_layout *a, const wk_layout *b)
{
    bool same = a->version == b->version && a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++) {
        same = same_field(&a->fields[i], &b->fields[i]);
    }
    return same;
}

enum { BUILD_DIGITS = 16 };

static bool names_a_build(const char *name)
{
    return strspn(name, "0123456789abcdef") == BUILD_DIGITS && name[BUILD_DIGITS] == ':';
}

bool is_obsolete(const migration *plan, const char *name)
{
    return names_a_build(name) && (!plan->build || strncmp(name, plan->build, BUILD_DIGITS) != 0);
}

static bool may_lose(const migration *plan)
{
    int64_t left_over = 0;
    for (uint32_t i = 0; i < plan->from->count; i++) {
        left_over += !is_obsolete(plan, plan->from->fields[i].name);
    }
    for (const step *each = plan->steps; each < plan->steps + plan->count; each++) {
        if (each->nested ? each->nested->lossy : !same_field(each->from, each->to)) {
            return true;
        }
        left_over -= !is_obsolete(plan, each->from->name);
    }
    return left_over > 0 || plan->from->version > plan->to->version;
}

const migration *migration_plan(wk_arena *arena, const wk_layout *from, const wk_layout *to)
{
    migration *plan = arena_alloc(arena, sizeof *plan);
    plan->from = from;
    plan->to = to;
    plan->finish = to->migrate && !same_table(from, to) ? to->migrate : NULL;
    plan->steps = arena_alloc(arena, to->count * sizeof(step));
    for (uint32_t i = 0; i < to->count; i++) {
        step next = {.to = &to->fields[i], .from = find_counterpart(from, &to->fields[i], i)};
        plan->build = names_a_build(next.to->name) ? next.to->name : plan->build;
        if (next.from && next.to->type == WK_TYPE_RECORD) {
            next.nested = migration_plan(arena, next.from->layout, next.to->layout);
        }
        if (next.from) {
            plan->steps[plan->count++] = next;
        }
    }
    plan->lossy = may_lose(plan);
    return plan;
}

/* The new index of an old choice, or -1 if it is no longer one. */
static int32_t renumber_choice(const step *carry, int32_t index)
{
    char word[CHOICE_SIZE];
    bool known = choice_at(carry->from->choices, index, word, sizeof word);
    return known ? find_choice(carry->to->choices, word) : -1;
}

static void carry_choice(const step *carry, const void *old, void *member)
{
    if (carry->to->type == WK_TYPE_CHOICE) {
        int32_t index = renumber_choice(carry, *(const int32_t *)old);
        *(int32_t *)member = index >= 0 ? index : *(int32_t *)member;
        return;
    }
    uint32_t bits = 0;
    for (int32_t bit = 0; bit < 32; bit++) {
        int32_t index = *(const uint32_t *)old >> bit & 1 ? renumber_choice(carry, bit) : -1;
        bits |= index >= 0 && index < 32 ? 1U << index : 0;
    }
    *(uint32_t *)member = bits;
}

static void carry_value(const step *carry, names *table, const void *old, void *member)
{
    const wk_field *from = carry->from;
    const wk_field *to = carry->to;
    bool is_choice = to->type == WK_TYPE_CHOICE || to->type == WK_TYPE_CHOICES;
    if (carry->nested) {
        migration_run(carry->nested, table, old, member);
    } else if (is_choice && strcmp(from->choices, to->choices) != 0) {
        carry_choice(carry, old, member);
    } else if (is_numeric(to->type) && (from->type != to->type || from->size != to->size)) {
        write_number(to, member, read_number(from, old));
    } else {
        memcpy(member, old, from->size < to->size ? from->size : to->size);
    }
}

static void carry_list(const step *carry, names *table, const wk_list *old, wk_list *list)
{
    wk_field from = item_of(carry->from);
    wk_field to = item_of(carry->to);
    step each = {&from, &to, carry->nested};
    list_resize(list, to.size, old->count);
    for (size_t i = 0; i < old->count; i++) {
        void *item = (char *)list->items + i * to.size;
        if (to.type == WK_TYPE_RECORD) {
            record_set_defaults(table, to.layout, item);
        }
        carry_value(&each, table, (const char *)old->items + i * from.size, item);
    }
}

void migration_run(const migration *plan, names *table, const void *old_record, void *record)
{
    for (uint32_t i = 0; i < plan->count; i++) {
        const step *carry = &plan->steps[i];
        const void *old = (const char *)old_record + carry->from->offset;
        void *member = (char *)record + carry->to->offset;
        if (carry->to->list) {
            carry_list(carry, table, old, member);
        } else {
            carry_value(carry, table, old, member);
        }
    }
    if (plan->finish) {
        plan->finish(record, plan->from, old_record);
    }
}
