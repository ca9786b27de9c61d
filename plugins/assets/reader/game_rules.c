/* The shapes of value that Wildkin reads and the game's schemas do not allow. Only `check` asks. */
#include "instance.h"
#include "reader/reader.h"
#include "text.h"

/* Those for which the game's schemas are known to write every list and range in [ ]. */
static bool has_known_schema(const wk_reader *reader, const wk_json *value)
{
    static const char *const folders[] = {"Server/NPC/Spawn", "Server/NPC/Groups",
                                          "Server/NPC/Flocks"};
    bool known = is_in_role(reader);
    for (size_t i = 0; i < WK_COUNT(folders) && !known; i++) {
        known = lies_under(value->source->path, folders[i]);
    }
    return known;
}

static void refuse_shape(wk_reader *reader, const wk_field *field, const wk_json *value,
                         const char *wanted)
{
    wk_game_problem(reader, has_known_schema(reader, value) ? WK_ERROR : WK_WARNING, WK_INFO, value,
                    "wrong-type", "only Wildkin takes %s for \"%s\"; write %s",
                    describe_value(reader, value), field->name, wanted);
}

static bool is_period(const char *duration)
{
    return strpbrk(duration, "Tt") == NULL;
}

static void judge_range(wk_reader *reader, const wk_field *field, const wk_json *value)
{
    bool one_end = value->type == WK_JSON_ARRAY
                       ? json_count(value) == 1
                       : value->type == (field->duration ? WK_JSON_STRING : WK_JSON_NUMBER);
    bool has_ends = json_member(value, "Min") && json_member(value, "Max");
    if ((one_end || has_ends) && has_known_schema(reader, value)) {
        refuse_shape(reader, field, value, "both ends in [ ], such as [1, 3]");
    }
    const wk_json *low = value->child;
    if (field->duration && is_in_role(reader) && low && low->string && low->next &&
        low->next->string && is_period(low->string) != is_period(low->next->string)) {
        WK_GAME_REFUSES(reader, value, "wrong-type",
                        "both ends of \"%s\" must be periods, as P1D is, or both durations, as "
                        "PT24H is",
                        field->name);
    }
}

static bool repeats_earlier(const wk_json *list, const wk_json *item)
{
    const wk_json *earlier = list->child;
    while (earlier != item && !(earlier->string && same_word(earlier->string, item->string))) {
        earlier = earlier->next;
    }
    return earlier != item;
}

static void judge_items(wk_reader *reader, const wk_field *field, const wk_json *list)
{
    bool chosen = field->type == WK_TYPE_CHOICE || field->type == WK_TYPE_CHOICES;
    bool named = field->type == WK_TYPE_NAME || field->type == WK_TYPE_TEXT;
    uint32_t repeats = 0;
    for (const wk_json *item = list->child; item && !repeats; item = item->next) {
        if (chosen && item->string && repeats_earlier(list, item)) {
            /* A set's schema forbids it, but no source says that its reader does. */
            wk_game_problem(reader, field->list ? WK_ERROR : WK_WARNING, WK_INFO, item,
                            "duplicate-item", "\"%s\" names %s twice", field->name, item->string);
            repeats++;
        } else if (named && item->string && !*item->string) {
            WK_GAME_REFUSES(reader, item, "empty-value", "no item of \"%s\" may be empty",
                            field->name);
        }
    }
}

static void judge_computed_items(wk_reader *reader, const wk_field *field, const wk_json *list)
{
    for (const wk_json *item = list->child; item; item = item->next) {
        if (json_member(item, "Compute")) {
            WK_GAME_REFUSES(reader, item, "wrong-type",
                            "only Wildkin computes one item of \"%s\"; compute the whole list, as "
                            "in { \"Compute\": \"[Low, 3]\" }",
                            field->name);
            return;
        }
    }
}

void judge_shape(wk_reader *reader, const wk_field *field, const wk_json *written,
                 const wk_json *value)
{
    if (field->extension || is_in_extension(reader) || !value->source) {
        return;
    }
    bool in_role = is_in_role(reader);
    bool is_list = (field->list && !field->keyed) || (field->type == WK_TYPE_CHOICES && in_role);
    if (is_list && value->type != WK_JSON_ARRAY && !json_member(value, "Reference")) {
        refuse_shape(reader, field, value, "a list in [ ], even of one");
    } else if (is_list && in_role && value->type == WK_JSON_ARRAY) {
        judge_items(reader, field, value);
    } else if (field->type == WK_TYPE_RANGE && !is_list) {
        judge_range(reader, field, value);
    } else if (field->type == WK_TYPE_VECTOR && in_role && value->type == WK_JSON_OBJECT) {
        refuse_shape(reader, field, value, "three numbers in [ ], such as [0, 1, 0]");
    }
    if (in_role && written->type == WK_JSON_ARRAY) {
        judge_computed_items(reader, field, written);
    } else if (in_role && written != value && json_member(written, "Compute")) {
        judge_computing(reader, field, written);
    }
}

void judge_spelling(wk_reader *reader, wk_level in_game, const wk_json *place, const char *written,
                    const char *proper)
{
    if (reader->assets->checking && strcmp(written, proper) != 0 && same_word(written, proper)) {
        wk_game_problem(reader, in_game, WK_INFO, place, "wrong-case",
                        "the game minds letter case, so it %s \"%s\"; write \"%s\"",
                        in_game == WK_ERROR ? "does not know" : "passes over", written, proper);
    }
}
