/* What a role's instructions show that they are meant to do. */
#include "study.h"

#include <strings.h>
#include <support/json.h>
#include <support/words.h>

#define TRAVELLING_MOTIONS "Seek|Approach|Flee|Leave|Wander|WanderInCircle|WanderInRect"
#define ENTITY_SENSORS "Player|Target|Mob"
#define FAR_OFF 8.0

bool is_type(const wk_element *element, const char *types)
{
    return element && find_choice(types, element->entry->name) >= 0;
}

double attribute_of(const wk_element *element, const char *name)
{
    const wk_layout *layout = &((const wk_descriptor *)element->entry->descriptor)->config;
    const double *value =
        wk_record_member(layout, element->config, name, WK_TYPE_NUMBER, sizeof(double));
    return value ? *value : NAN;
}

typedef bool json_test(const wk_json *object, const char *detail);

/* The first object in or under `value` that passes. What may be switched off does not count. */
static const wk_json *find_object(const wk_json *value, json_test *passes, const char *detail)
{
    if (passes(value, detail)) {
        return value;
    }
    const wk_json *found = NULL;
    for (const wk_json *child = value->child; child && !found; child = child->next) {
        found = member_named(child, "Enabled") ? NULL : find_object(child, passes, detail);
    }
    return found;
}

static bool has_type(const wk_json *object, const char *types)
{
    return find_choice(types, text_named(object, "Type")) >= 0;
}

static const wk_json *find_action(const node *instruction, json_test *passes, const char *detail)
{
    const wk_json *found = NULL;
    for (uint32_t i = 0; i < instruction->outline.action_count && !found; i++) {
        found = find_object(instruction->outline.actions[i]->json, passes, detail);
    }
    return found;
}

bool travels(const wk_element *motion)
{
    return motion && find_object(motion->json, has_type, TRAVELLING_MOTIONS);
}

const wk_json *attack_in(const node *instruction)
{
    return find_action(instruction, has_type, "Attack");
}

static bool leaves_state(const wk_json *action, const char *state)
{
    const char *next = text_named(action, "State");
    size_t length = strcspn(next, ".");
    bool is_other =
        length > 0 && (length != strlen(state) || strncasecmp(next, state, length) != 0);
    return has_type(action, "State|ParentState") && is_other;
}

const wk_json *exit_in(const node *instruction, const char *state)
{
    return find_action(instruction, leaves_state, state);
}

bool is_flight(const char *state)
{
    static const char *const words[] = {"flee",  "panic",  "retreat", "escap",
                                        "scare", "fright", "afraid",  "away"};
    for (size_t i = 0; i < WK_COUNT(words); i++) {
        if (strcasestr(state, words[i])) {
            return true;
        }
    }
    return false;
}

static bool json_needs_nobody(const wk_json *sensor, bool by_flag)
{
    if (has_type(sensor, "Not")) {
        return has_type(member_named(sensor, "Sensor"), ENTITY_SENSORS);
    }
    if (!has_type(sensor, "And|Or")) {
        return has_type(sensor, by_flag ? "Any|State|Timer|Flag" : "Any|State|Timer");
    }
    const wk_json *list = member_named(sensor, "Sensors");
    bool all = true;
    bool any = false;
    for (const wk_json *each = list ? list->child : NULL; each; each = each->next) {
        bool inner = !has_type(each, "State") && json_needs_nobody(each, by_flag);
        all &= inner || has_type(each, "State");
        any |= inner;
    }
    return has_type(sensor, "And") ? all && any : any;
}

const char *state_required_by(const wk_element *sensor)
{
    const wk_json *list = is_type(sensor, "And") ? member_named(sensor->json, "Sensors") : NULL;
    for (const wk_json *each = list ? list->child : NULL; each; each = each->next) {
        if (has_type(each, "State")) {
            return text_named(each, "State");
        }
    }
    return NULL;
}

bool needs_nobody(const wk_element *sensor, bool by_flag)
{
    return !sensor || json_needs_nobody(sensor->json, by_flag);
}

static bool is_same(const wk_json *first, const wk_json *second, const char *key)
{
    const wk_json *a = member_named(first, key);
    const wk_json *b = member_named(second, key);
    return a && b ? json_digest(a) == json_digest(b) : a == b;
}

static bool looks_for_player(const wk_element *sensor)
{
    return is_type(sensor, "Player|Target") && !member_named(sensor->json, "TargetSlot");
}

/* Whether `first` matches whenever `second` does, as far as their attributes tell. */
static bool covers(const wk_element *first, const wk_element *second)
{
    if (!first || member_named(first->json, "Once")) {
        return !first;
    }
    if (is_type(first, "Any")) {
        return true;
    }
    if (!is_type(first, ENTITY_SENSORS) || !is_type(second, ENTITY_SENSORS)) {
        return second && json_digest(first->json) == json_digest(second->json) &&
               first->json->source == second->json->source;
    }
    bool same_kind = first->entry == second->entry
                         ? is_same(first->json, second->json, "TargetSlot")
                         : looks_for_player(first) && looks_for_player(second);
    bool as_wide =
        !member_named(first->json, "Filters") || is_same(first->json, second->json, "Filters");
    return same_kind && as_wide && !(attribute_of(first, "MinRange") > 0) &&
           attribute_of(first, "Range") >= attribute_of(second, "Range");
}

const node *parent_of(const study *seen, const node *instruction)
{
    return instruction->parent == NO_NODE ? NULL : node_at(seen, instruction->parent);
}

static bool only_looks_on(const node *instruction)
{
    return !instruction->outline.body_motion && !attack_in(instruction) &&
           !exit_in(instruction, "") && !member_named(instruction->outline.json, "Instructions");
}

/* A follower may well rest and watch within a few blocks; but a chase that is to end far nearer
 * than the onlooker's range was not meant to end there. */
static bool cuts_chase_short(const node *blocker, const node *chaser)
{
    const wk_element *sensor = blocker->outline.sensor;
    const wk_element *motion = chaser->outline.body_motion;
    if (!is_type(motion, "Seek|Approach") || !only_looks_on(blocker) || !looks_for_player(sensor) ||
        !looks_for_player(chaser->outline.sensor) || member_named(sensor->json, "Filters")) {
        return false;
    }
    return blocker->tally->longest >= LEAST_TRYING &&
           attribute_of(sensor, "Range") >= fmax(FAR_OFF, 2 * attribute_of(motion, "StopDistance"));
}

/* `outer` is the instruction itself, or the one above it that stands beside `earlier`. */
static bool blocks(const study *seen, const node *earlier, const node *outer,
                   const node *instruction)
{
    if (earlier->parent != outer->parent || !earlier->outline.ends_list ||
        earlier->tally->longest < SECOND) {
        return false;
    }
    bool covered = false;
    for (const node *at = instruction; at != parent_of(seen, outer); at = parent_of(seen, at)) {
        covered |= covers(earlier->outline.sensor, at->outline.sensor);
    }
    return (covered && !instruction->tally->matched) || cuts_chase_short(earlier, instruction);
}

const node *find_blocker(const study *seen, const node *instruction)
{
    for (const node *outer = instruction; outer; outer = parent_of(seen, outer)) {
        for (const node *each = node_at(seen, 0); each < outer; each++) {
            if (blocks(seen, each, outer, instruction)) {
                return each;
            }
        }
    }
    return NULL;
}
