#include "layout.h"

#include <stdio.h>
#include <wildkin/maths.h>
#include <xxhash.h>

enum { DEEPEST_RECORD = 16 };

wk_field item_of(const wk_field *field)
{
    wk_field item = *field;
    item.list = false;
    item.offset = 0;
    item.size = wk_item_size(field);
    return item;
}

static bool size_fits(const wk_field *field)
{
    uint32_t size = field->size;
    if (field->list) {
        return size == sizeof(wk_list);
    }
    switch (field->type) {
    case WK_TYPE_INT:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case WK_TYPE_NUMBER:
        return size == sizeof(float) || size == sizeof(double);
    case WK_TYPE_BYTES:
        return true;
    default:
        return wk_item_size(field) == 0 || wk_item_size(field) == size;
    }
}

static const char *fault_of(const wk_field *field, const wk_layout *layout, layout_use use)
{
    if (field->type < WK_TYPE_BOOL || field->type > WK_TYPE_LINK) {
        return "has an unknown type";
    }
    if (field->type == WK_TYPE_RECORD && !field->layout) {
        return "needs .layout";
    }
    if ((field->type == WK_TYPE_CHOICE || field->type == WK_TYPE_CHOICES) && !field->choices) {
        return "needs .choices";
    }
    if (field->type >= WK_TYPE_ASSET && use == LAYOUT_OF_STATE) {
        return "holds a pointer, which state may not";
    }
    if (field->type >= WK_TYPE_ASSET && !field->kind) {
        return "needs .kind";
    }
    if (!size_fits(field)) {
        return "has a member of the wrong C type";
    }
    bool inside = field->offset <= layout->size && field->size <= layout->size - field->offset;
    return inside ? NULL : "lies outside its struct";
}

static bool check_nested(const wk_layout *layout, layout_use use, int depth, buffer *problem)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        const char *fault = field.name ? fault_of(&field, layout, use) : "has no name";
        bool nests = !fault && field.type == WK_TYPE_RECORD;
        if (nests && depth == DEEPEST_RECORD) {
            fault = "nests too deeply";
        }
        if (fault) {
            buffer_format(problem, "field \"%s\" %s", field.name ? field.name : "", fault);
            return false;
        }
        /* Configuration may describe trees, whose tables contain themselves through a list. */
        bool may_recur = field.list && use == LAYOUT_OF_CONFIG && depth > 2;
        if (nests && !may_recur && !check_nested(field.layout, use, depth + 1, problem)) {
            return false;
        }
    }
    return true;
}

bool layout_check(const wk_layout *layout, layout_use use, buffer *problem)
{
    return check_nested(layout, use, 0, problem);
}

enum { RECENT_FIELDS = 64 };

/* A role's memory has the same few records many times over. */
static const wk_layout *copy_of_record(wk_arena *arena, const wk_layout *outer,
                                       const wk_field *copied, uint32_t index)
{
    const wk_layout *record = wk_field_at(outer, index).layout;
    for (uint32_t i = index > RECENT_FIELDS ? index - RECENT_FIELDS : 0; i < index; i++) {
        if (copied[i].type == WK_TYPE_RECORD && wk_field_at(outer, i).layout == record) {
            return copied[i].layout;
        }
    }
    return layout_copy(arena, record);
}

const wk_layout *layout_copy(wk_arena *arena, const wk_layout *layout)
{
    wk_field *fields = arena_alloc(arena, layout->count * sizeof(wk_field));
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        field.name = arena_string(arena, field.name);
        field.help = arena_string(arena, field.help);
        field.choices = arena_string(arena, field.choices);
        field.fallback_text = arena_string(arena, field.fallback_text);
        field.aliases = arena_string(arena, field.aliases);
        field.kind = NULL;
        field.inert = NULL;
        field.layout =
            field.type == WK_TYPE_RECORD ? copy_of_record(arena, layout, fields, i) : NULL;
        fields[i] = field;
    }
    wk_layout *copy = arena_alloc(arena, sizeof *copy);
    *copy = *layout;
    copy->stride = sizeof(wk_field);
    copy->fields = fields;
    return copy;
}

static uint64_t mix_string(uint64_t hash, const char *text)
{
    return text ? XXH3_64bits_withSeed(text, strlen(text), hash) : hash;
}

uint64_t layout_signature(const wk_layout *layout)
{
    uint64_t signature = (uint64_t)layout->size << 32 | layout->version;
    for (uint32_t i = 0; i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        uint64_t nested = field.type == WK_TYPE_RECORD ? layout_signature(field.layout) : 0;
        uint64_t shape[] = {field.type, field.offset, field.size, field.list, nested};
        signature = XXH3_64bits_withSeed(shape, sizeof shape, signature);
        signature = mix_string(mix_string(signature, field.name), field.choices);
    }
    return signature;
}

int64_t read_integer(const void *member, uint32_t size)
{
    switch (size) {
    case 1:
        return *(const int8_t *)member;
    case 2:
        return *(const int16_t *)member;
    case 4:
        return *(const int32_t *)member;
    default:
        return *(const int64_t *)member;
    }
}

void write_integer(void *member, uint32_t size, int64_t value)
{
    switch (size) {
    case 1:
        *(int8_t *)member = (int8_t)value;
        break;
    case 2:
        *(int16_t *)member = (int16_t)value;
        break;
    case 4:
        *(int32_t *)member = (int32_t)value;
        break;
    default:
        *(int64_t *)member = value;
    }
}

double read_number(const wk_field *field, const void *member)
{
    if (field->type == WK_TYPE_BOOL) {
        return *(const bool *)member;
    }
    if (field->type == WK_TYPE_INT) {
        return (double)read_integer(member, field->size);
    }
    return field->size == sizeof(float) ? *(const float *)member : *(const double *)member;
}

void write_number(const wk_field *field, void *member, double value)
{
    if (field->type == WK_TYPE_BOOL) {
        *(bool *)member = value != 0;
    } else if (field->type == WK_TYPE_INT) {
        double limit = ldexp(1, (int)field->size * 8 - 1);
        double held = isnan(value) ? 0 : wk_clamp(value, -limit, nextafter(limit, 0));
        write_integer(member, field->size, (int64_t)held);
    } else if (field->size == sizeof(float)) {
        *(float *)member = (float)value;
    } else {
        *(double *)member = value;
    }
}

void shift_moment(const wk_field *field, void *member, int64_t ticks, double seconds)
{
    if (field->type == WK_TYPE_INT && field->tick) {
        int64_t tick = read_integer(member, field->size);
        int64_t never = (int64_t)field->fallback;
        if (tick != never && tick != INT64_MAX && !__builtin_add_overflow(tick, ticks, &tick)) {
            write_integer(member, field->size, tick - (tick == never));
        }
    } else if (field->type == WK_TYPE_NUMBER && field->date) {
        double date = read_number(field, member);
        write_number(field, member, date == field->fallback ? date : date + seconds);
    }
}

bool within_bounds(const wk_field *field, double value)
{
    bool too_low = (field->min_bound == WK_INCLUSIVE && !(value >= field->min)) ||
                   (field->min_bound == WK_EXCLUSIVE && !(value > field->min));
    bool too_high = (field->max_bound == WK_INCLUSIVE && !(value <= field->max)) ||
                    (field->max_bound == WK_EXCLUSIVE && !(value < field->max));
    return (!too_low && !too_high) || (field->or_minus_one && value == -1);
}

bool check_bounds(const wk_field *field, double value, char *expected, size_t size)
{
    if (within_bounds(field, value)) {
        return true;
    }
    char low[48] = "";
    char high[48] = "";
    if (field->min_bound) {
        const char *words = field->min_bound == WK_INCLUSIVE ? "at least" : "above";
        snprintf(low, sizeof low, "%s %.12g", words, field->min);
    }
    if (field->max_bound) {
        const char *words = field->max_bound == WK_INCLUSIVE ? "at most" : "below";
        snprintf(high, sizeof high, "%s %.12g", words, field->max);
    }
    snprintf(expected, size, "%s%s%s%s", low, *low && *high ? " and " : "", high,
             field->or_minus_one ? ", or -1" : "");
    return false;
}
