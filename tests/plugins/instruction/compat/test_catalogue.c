/* The registered types, held against the role format's catalogue and against the scenarios. */
#include "compat.h"

#include <strings.h>

enum { ATTRIBUTES_FOR_EACH_INERT = 10, SHORTEST_REASON = 15 };

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* The catalogue writes some lists as text, "[a, b]", and no value as "". */
static const char *plainly(const cJSON *value)
{
    if (!value || cJSON_IsNull(value)) {
        return "";
    }
    if (cJSON_IsString(value)) {
        return value->valuestring;
    }
    if (!cJSON_IsArray(value)) {
        return cJSON_IsBool(value) ? (cJSON_IsTrue(value) ? "true" : "false")
                                   : text_of("%.7g", value->valuedouble);
    }
    const char *items = "";
    for (const cJSON *item = value->child; item; item = item->next) {
        items = text_of("%s%s%s", items, plainly(item), item->next ? ", " : "");
    }
    return text_of("[%s]", items);
}

/* Nearly all published roles leave BusyStates out. The others have become optional since. */
static bool is_excused(const char *place, const char *property)
{
    bool toggles = strcmp(place, "Action ToggleStateEvaluator.Enabled") == 0;
    bool optional = toggles || strstr(place, ".BusyStates") || strstr(place, "Edges.From") ||
                    strstr(place, "Edges.To");
    return (optional && strcmp(property, "required") == 0) ||
           (toggles && strcmp(property, "default") == 0);
}

static bool lists_word(const cJSON *words, const char *wanted)
{
    for (const cJSON *word = words ? words->child : NULL; word; word = word->next) {
        if (strcasecmp(word->valuestring, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static int count_differences(const char *place, const cJSON *theirs, const cJSON *ours)
{
    static const char *const properties[] = {"type", "default", "required", "min",
                                             "max",  "above",   "below"};
    int count = 0;
    for (size_t i = 0; i < WK_COUNT(properties); i++) {
        const char *wanted = plainly(member(theirs, properties[i]));
        const char *found = plainly(member(ours, properties[i]));
        if (strcmp(wanted, found) != 0 && !is_excused(place, properties[i])) {
            print_error("%s: %s is %s, not %s\n", place, properties[i], found, wanted);
            count++;
        }
    }
    const cJSON *values = member(theirs, "values");
    for (const cJSON *value = values ? values->child : NULL; value; value = value->next) {
        if (!lists_word(member(ours, "values"), value->valuestring)) {
            print_error("%s lacks the value %s\n", place, value->valuestring);
            count++;
        }
    }
    return count;
}

typedef struct comparison {
    int attributes;
    int inert;
    int differences;
} comparison;

static void compare_type(comparison *total, const cJSON *theirs, const cJSON *ours)
{
    for (const cJSON *wanted = member(theirs, "attributes")->child; wanted; wanted = wanted->next) {
        const char *place = text_of("%s %s.%s", string_at(theirs, "kind"),
                                    string_at(theirs, "name"), wanted->string);
        const cJSON *found = member(member(ours, "attributes"), wanted->string);
        if (!found) {
            fail_msg("%s is missing", place);
        }
        total->attributes++;
        total->differences += count_differences(place, wanted, found);
        if (member(found, "inert")) {
            total->inert++;
            assert_true(strlen(string_at(found, "inert")) >= SHORTEST_REASON);
        }
    }
}

static void every_type_and_attribute_of_the_catalogue_is_here(void **state)
{
    (void)state;
    cJSON *catalogue = cJSON_Parse(read_file(shared_path("format/catalogue.json")));
    cJSON *listing = json_from("elements");
    comparison total = {0};
    for (const cJSON *theirs = catalogue->child; theirs; theirs = theirs->next) {
        const cJSON *ours = same_type_in(json_at(listing, "elements"), theirs);
        if (!ours) {
            fail_msg("%s %s is missing", string_at(theirs, "kind"), string_at(theirs, "name"));
        }
        compare_type(&total, theirs, ours);
    }
    print_message("%d types, %d attributes, %d inert\n", cJSON_GetArraySize(catalogue),
                  total.attributes, total.inert);
    assert_int_equal(total.differences, 0);
    assert_true(total.inert * ATTRIBUTES_FOR_EACH_INERT < total.attributes);
    cJSON_Delete(catalogue);
    cJSON_Delete(listing);
}

static const char *gap_in(const cJSON *counts)
{
    double runs = number_at(counts, "runs");
    double failed = number_at(counts, "failed");
    bool decides = says(counts, "kind", "Sensor") || says(counts, "kind", "IEntityFilter");
    if (runs == 0) {
        return "runs in no scenario";
    }
    if (decides && failed == runs && !says(counts, "name", "Null")) {
        return "matches in no scenario";
    }
    return decides && failed == 0 && !says(counts, "name", "Any") ? "fails in no scenario" : NULL;
}

/* Coverage does not count these kinds, so it is enough that a scenario's pack uses each type. */
static bool is_uncounted_and_unused(const cJSON *type, const char *used)
{
    static const char *const kinds[] = {"MotionController",
                                        "ISensorEntityPrioritiser",
                                        "ISensorEntityCollector",
                                        "Instruction",
                                        "Interaction",
                                        "Condition",
                                        "Curve",
                                        "CombatAction"};
    for (size_t i = 0; i < WK_COUNT(kinds); i++) {
        /* A plain instruction is written with no Type. */
        if (says(type, "kind", kinds[i]) && !says(type, "name", "Instruction")) {
            return !strstr(used, text_of("\"%s\"", string_at(type, "name")));
        }
    }
    return false;
}

#define SCENARIO_FOLDERS                                                                           \
    "$(find '" SOURCE_DIR "/tests/plugins' '" SOURCE_DIR "/tests/assets' -name scenarios | sort)"

static void every_element_has_a_scenario(void **state)
{
    (void)state;
    cJSON *report = json_from("test " SCENARIO_FOLDERS " --coverage");
    cJSON *listing = json_from("elements");
    const char *used = run_shell("grep -rhoE '\"Type\": *\"\\w+\"' " SCENARIO_FOLDERS
                                 " '" SOURCE_DIR "/assets/core' | sort -u")
                           .out;
    assert_int_equal(number_at(report, "failed"), 0);
    const cJSON *counted = json_at(report, "coverage.elements");
    assert_non_null(counted->child);
    int gaps = 0;
    for (const cJSON *type = json_at(listing, "elements")->child; type; type = type->next) {
        const cJSON *counts = same_type_in(counted, type);
        const char *gap = counts ? gap_in(counts) : NULL;
        gap = is_uncounted_and_unused(type, used) ? "is in no scenario's pack" : gap;
        if (gap) {
            print_error("%s %s %s\n", string_at(type, "kind"), string_at(type, "name"), gap);
            gaps++;
        }
    }
    assert_int_equal(gaps, 0);
    cJSON_Delete(report);
    cJSON_Delete(listing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_and_attribute_of_the_catalogue_is_here),
        cmocka_unit_test(every_element_has_a_scenario),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
