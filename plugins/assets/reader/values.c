/* Reads the types that hold no other fields: numbers, words, choices, ranges and vectors. */
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

#include <float.h>
#include <wildkin/maths.h>

enum { EXPECTATION_SIZE = 128 };

/* The largest value of a signed integer of this size that a double holds exactly. */
static double largest_integer(uint32_t size)
{
    return size < sizeof(int64_t) ? ldexp(1, (int)size * 8 - 1) - 1 : ldexp(1, DBL_MANT_DIG);
}

static void store_integer(void *member, uint32_t size, double number)
{
    double largest = largest_integer(size);
    int64_t whole = (int64_t)wk_clamp(number, -largest - 1, largest);
    if (size == sizeof(int8_t)) {
        *(int8_t *)member = (int8_t)whole;
    } else if (size == sizeof(int16_t)) {
        *(int16_t *)member = (int16_t)whole;
    } else if (size == sizeof(int32_t)) {
        *(int32_t *)member = (int32_t)whole;
    } else {
        *(int64_t *)member = whole;
    }
}

static void store_number(const wk_field *field, void *member, double number)
{
    if (field->type != WK_TYPE_NUMBER) {
        store_integer(member, field->size, number);
    } else if (field->size == sizeof(float)) {
        *(float *)member = (float)wk_clamp(number, -FLT_MAX, FLT_MAX);
    } else {
        *(double *)member = number;
    }
}

static bool is_in_bounds(wk_reader *reader, const wk_field *field, const wk_json *value,
                         double number)
{
    char expected[EXPECTATION_SIZE] = "";
    if ((field->or_minus_one && number == -1) ||
        wk_check_bounds(plugin_of(reader), field, number, expected, sizeof expected)) {
        return true;
    }
    wk_problem(reader, WK_ERROR, value, "out-of-range", "\"%s\" must be %s, not %.15g", field->name,
               expected, number);
    return false;
}

static bool take_duration(wk_reader *reader, const wk_field *field, const wk_json *value,
                          double *seconds)
{
    if (value->type == WK_JSON_STRING && parse_duration(value->string, seconds)) {
        return true;
    }
    double example = value->type == WK_JSON_NUMBER ? value->number : 90;
    wk_problem(reader, WK_ERROR, value, "wrong-type",
               "\"%s\" takes ISO 8601 durations, not %s; write \"PT%.15gS\" for %.15g seconds, "
               "\"PT2H\" for two hours or \"P1D\" for a day",
               field->name, describe_value(reader, value), example, example);
    return false;
}

/* One number of the field, or of its range or vector. */
static bool take_number(wk_reader *reader, const wk_field *field, const wk_json *written,
                        double *number)
{
    const wk_json *value = compute_value(reader, written);
    if (!value) {
        return false;
    }
    if (field->duration) {
        return take_duration(reader, field, value, number) &&
               is_in_bounds(reader, field, value, *number);
    }
    if (value->type != WK_JSON_NUMBER) {
        bool quoted = value->type == WK_JSON_STRING && is_digit(*value->string);
        bool single = field->type == WK_TYPE_NUMBER || field->type == WK_TYPE_INT;
        const char *expected = single ? "a number" : "made of numbers";
        report_wrong_type(reader, field, value, quoted ? "a number without quotes" : expected);
        return false;
    }
    *number = field->type == WK_TYPE_INT ? trunc(value->number) : value->number;
    double largest = largest_integer(field->size);
    if (field->type == WK_TYPE_INT && (*number > largest || *number < -largest - 1)) {
        wk_problem(reader, WK_ERROR, value, "out-of-range",
                   "\"%s\" must be a whole number from %.0f to %.0f, not %.15g", field->name,
                   -largest - 1, largest, *number);
        return false;
    }
    return is_in_bounds(reader, field, value, *number);
}

static void read_range(wk_reader *reader, const wk_field *field, const wk_json *value,
                       wk_range *range)
{
    const wk_json *low = value;
    const wk_json *high = value;
    if (value->type == WK_JSON_OBJECT) {
        low = json_member(value, "Min");
        high = json_member(value, "Max");
    } else if (value->type == WK_JSON_ARRAY) {
        low = json_count(value) <= 2 ? value->child : NULL;
        high = low && low->next ? low->next : low;
    }
    if (!low || !high) {
        report_wrong_type(reader, field, value, "a range, such as [1, 3]");
        return;
    }
    if (!take_number(reader, field, low, &range->min)) {
        return;
    }
    if (low == high) {
        range->max = range->min;
    } else if (take_number(reader, field, high, &range->max) && range->min > range->max &&
               !field->unordered) {
        wk_problem(reader, WK_ERROR, value, "out-of-range",
                   "\"%s\" must have its lower end first, but %.15g is above %.15g", field->name,
                   range->min, range->max);
    }
}

static void read_vector(wk_reader *reader, const wk_field *field, const wk_json *value,
                        wk_vec3 *vector)
{
    static const char *const axes[] = {"X", "Y", "Z"};
    double *parts[] = {&vector->x, &vector->y, &vector->z};
    bool listed = value->type == WK_JSON_ARRAY && json_count(value) == WK_COUNT(axes);
    if (!listed && value->type != WK_JSON_OBJECT) {
        report_wrong_type(reader, field, value, "three numbers, such as [0, 1, 0]");
        return;
    }
    const wk_json *item = value->child;
    for (size_t i = 0; i < WK_COUNT(axes); i++) {
        const wk_json *part = listed ? item : json_member(value, axes[i]);
        *parts[i] = field->fallback;
        if (part) {
            take_number(reader, field, part, parts[i]);
        }
        item = item ? item->next : NULL;
    }
}

/* Negative, with an error, when the word is none of them. */
static int32_t take_choice(wk_reader *reader, const wk_field *field, const wk_json *place,
                           const char *word)
{
    wk_plugin *plugin = plugin_of(reader);
    int32_t index = word ? wk_find_choice(plugin, field->choices, word) : -1;
    if (index >= 0) {
        return index;
    }
    wk_suggestion near = {.written = word ? word : ""};
    const char *all = "";
    const char *cursor = field->choices;
    for (const char *choice = next_choice(plugin, reader->arena, &cursor); choice;
         choice = next_choice(plugin, reader->arena, &cursor)) {
        const char *joint = cursor ? ", " : " or ";
        all = wk_format(plugin, reader->arena, "%s%s%s", all, *all ? joint : "", choice);
        wk_suggest(plugin, &near, choice);
    }
    if (word) {
        wk_problem(reader, WK_ERROR, place, "unknown-choice", "\"%s\" must be %s, not \"%s\"%s",
                   field->name, all, word, did_you_mean(plugin, reader->arena, &near));
    } else {
        report_wrong_type(reader, field, place, all);
    }
    return -1;
}

static uint32_t take_choices(wk_reader *reader, const wk_field *field, const wk_json *place,
                             const char *words)
{
    if (!words) {
        take_choice(reader, field, place, NULL);
        return 0;
    }
    static const char separators[] = "|, ";
    uint32_t bits = 0;
    for (words += strspn(words, separators); *words; words += strspn(words, separators)) {
        size_t length = strcspn(words, separators);
        const char *word = copy_text(plugin_of(reader), reader->arena, words, length);
        int32_t index = take_choice(reader, field, place, word);
        bits |= index >= 0 && index < 32 ? 1U << index : 0;
        words += length;
    }
    return bits;
}

static uint32_t read_choices(wk_reader *reader, const wk_field *field, const wk_json *value)
{
    if (value->type != WK_JSON_ARRAY) {
        return take_choices(reader, field, value, value->string);
    }
    uint32_t bits = 0;
    for (const wk_json *item = value->child; item; item = item->next) {
        bits |= take_choices(reader, field, item, item->string);
    }
    return bits;
}

static uint32_t intern_as(wk_reader *reader, const wk_field *field, const char *text)
{
    wk_plugin *plugin = plugin_of(reader);
    return field->type == WK_TYPE_TEXT ? wk_intern_text(plugin, text) : wk_intern(plugin, text);
}

void read_plain_value(wk_reader *reader, const wk_field *field, const wk_json *value, void *member)
{
    double number = 0;
    switch (field->type) {
    case WK_TYPE_BOOL:
        *(bool *)member = value->number != 0;
        if (value->type != WK_JSON_BOOL) {
            report_wrong_type(reader, field, value, "true or false, without quotes");
        }
        break;
    case WK_TYPE_INT:
    case WK_TYPE_NUMBER:
        if (take_number(reader, field, value, &number)) {
            store_number(field, member, number);
        }
        break;
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
        *(uint32_t *)member = intern_as(reader, field, value->string);
        if (value->type != WK_JSON_STRING) {
            report_wrong_type(reader, field, value, "text in quotes");
        }
        break;
    case WK_TYPE_CHOICE:
        store_number(field, member, fmax(take_choice(reader, field, value, value->string), 0));
        break;
    case WK_TYPE_CHOICES:
        *(uint32_t *)member = read_choices(reader, field, value);
        break;
    case WK_TYPE_RANGE:
        read_range(reader, field, value, member);
        break;
    case WK_TYPE_VECTOR:
        read_vector(reader, field, value, member);
        break;
    default:
        wk_problem(reader, WK_ERROR, value, "wrong-type", "\"%s\" cannot be written in a file",
                   field->name);
    }
}

void set_plain_default(wk_reader *reader, const wk_field *field, void *member)
{
    const char *text = field->fallback_text;
    switch (field->type) {
    case WK_TYPE_BOOL:
        *(bool *)member = field->fallback != 0;
        break;
    case WK_TYPE_INT:
    case WK_TYPE_NUMBER:
        store_number(field, member, field->fallback);
        break;
    case WK_TYPE_NAME:
    case WK_TYPE_TEXT:
        *(uint32_t *)member = text ? intern_as(reader, field, text) : 0;
        break;
    case WK_TYPE_CHOICE:
        store_number(field, member,
                     text ? wk_find_choice(plugin_of(reader), field->choices, text)
                          : field->fallback);
        break;
    case WK_TYPE_CHOICES:
        *(uint32_t *)member = text ? take_choices(reader, field, NULL, text) : 0;
        break;
    case WK_TYPE_RANGE:
        *(wk_range *)member = (wk_range){field->fallback, field->fallback_max};
        break;
    case WK_TYPE_VECTOR:
        *(wk_vec3 *)member = wk_vec(field->fallback, field->fallback, field->fallback);
        break;
    default:
        break;
    }
}
