/* Gives the numeric attributes of every element their extreme legal values, alone and in seeded
 * mixtures, and runs each such role. Under the sanitizers this finds overflows; anywhere, it finds
 * crashes, ticks that never end, and bodies whose place is no longer a number.
 * An argument such as "Sensor:Block" runs one element. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wildkin/maths.h>

#include "harness.h"

enum { MOST_ELEMENTS = 512, MOST_NUMBERS = 128, MIXTURES = 4, TICKS = 20, SPACING = 6 };

/* Too far to count up to, yet too near to overflow, which often ends a loop early. */
#define FAR 1e7

#define PLAYER_SENSOR "'Sensor':{'Type':'Player','Range':40,'LockOnTarget':true}"
#define CHASE                                                                                      \
    PLAYER_SENSOR ",'BodyMotion':{'Type':'Seek','StopDistance':1},'HeadMotion':{'Type':'Watch'}"
#define AT_BLOCK                                                                                   \
    "{'Instructions':[{'Sensor':{'Type':'Block','Range':9,'Blocks':'Stone'},'Actions':[@]}]}"
#define SCORED(condition)                                                                          \
    "{'StartState':'Idle','StateEvaluator':{'Options':[{'State':'Idle','Conditions':[" condition   \
    "]}]},"                                                                                        \
    "'Instructions':[{'Sensor':{'Type':'State','State':'Idle'},'Instructions':[{" CHASE "}]}]}"

/* Pairs of a name and some JSON. */
typedef struct snippet {
    const char *name;
    const char *json;
} snippet;

/* What a role needs around an element, by "Kind:Name" or by kind. It stands at the @. */
static const snippet settings[] = {
    {"Action", "{'Instructions':[{" CHASE ",'Actions':[@]}]}"},
    {"Action:BreakBlock", AT_BLOCK},
    {"Action:PlaceBlock", AT_BLOCK},
    {"Action:UseBlock", AT_BLOCK},
    {"Action:PickUpItem",
     "{'Instructions':[{'Sensor':{'Type':'DroppedItem','Range':20},'Actions':[@]}]}"},
    {"Action:Mount", "{'InteractionInstruction':{'Instructions':[{'Actions':[@]}]}}"},
    {"Sensor:CanInteract", "{'InteractionInstruction':{'Instructions':[{'Sensor':@}]}}"},
    {"WeightedAction", "{'Instructions':[{'Actions':[{'Type':'Random','Actions':[@]}]}]}"},
    {"Sensor", "{'Instructions':[{'Sensor':@},{" CHASE "}]}"},
    {"IEntityFilter", "{'Instructions':[{'Sensor':{'Type':'Player','Range':40,'Filters':[@]}}]}"},
    {"BodyMotion:Path", "{'Instructions':[{'Sensor':{'Type':'Path','Path':'Round','Range':200},"
                        "'BodyMotion':@}]}"},
    {"BodyMotion:Land", "{'MotionControllerList':[{'Type':'Fly'},{'Type':'Walk'}],"
                        "'InitialMotionController':'Fly',"
                        "'Instructions':[{" PLAYER_SENSOR ",'BodyMotion':@}]}"},
    {"BodyMotion", "{'Instructions':[{" PLAYER_SENSOR ",'BodyMotion':@}]}"},
    {"HeadMotion", "{'Instructions':[{" PLAYER_SENSOR ",'HeadMotion':@}]}"},
    {"MotionController", "{'MotionControllerList':[@],'Instructions':[{" CHASE "}]}"},
    {"Instruction", "{'Instructions':[@]}"},
    {"Role:Generic", "@"},
    {"Interaction", "{'Instructions':[{" CHASE ",'Actions':[{'Type':'Attack','SkipAiming':true,"
                    "'Attack':{'Interactions':[@]}}]}]}"},
    {"Path",
     "{'Instructions':[{'Continue':true,'Actions':[{'Type':'MakePath','Path':@}]},"
     "{'Sensor':{'Type':'Path','PathType':'TransientPath'},'BodyMotion':{'Type':'Path'}}]}"},
    {"Condition", SCORED("@")},
    {"Curve", SCORED("{'Type':'TimeOfDay','Curve':{'ResponseCurve':@,'XRange':[0,24]}}")},
    {"CombatAction",
     "{'StartState':'Idle','CombatConfig':{'Type':'CombatActionEvaluator','CombatActionEvaluator':{"
     "'AvailableActions':{'One':@},'ActionSets':{'Default':{'Actions':['One']}}}},"
     "'Instructions':[{'Continue':true," CHASE ",'Actions':[{'Type':'AddToHostileTargetMemory'}]},"
     "{'Sensor':{'Type':'CombatActionEvaluator','TargetInRange':true},"
     "'Actions':[{'Type':'CombatAbility'}]},{'Sensor':{'Type':'State','State':'Idle'}}]}"},
};

/* A value for a required attribute, by its name, by what it holds, or by its type. */
static const snippet samples[] = {
    {"Kind", "'Plain'"},
    {"EntityId", "'Plain'"},
    {"State", "'Idle'"},
    {"TargetGroups", "['Self']"},
    {"EntityEffectIds", "['Thing']"},
    {"Waypoints", "[{'Distance':2}]"},
    {"Actions", "[{'Type':'Nothing'}]"},
    {"Action", "{'Type':'Nothing'}"},
    {"BodyMotion", "{'Type':'Wander'}"},
    {"HeadMotion", "{'Type':'Watch'}"},
    {"Sensor", "{'Type':'Player','Range':40}"},
    {"Curve", "{'ResponseCurve':'Linear','XRange':[0,10]}"},
    {"EntityStat", "'Health'"},
    {"BlockSet", "'Stone'"},
    {"TagSet", "'Player'"},
    {"ProjectileConfig", "'Default_Projectile'"},
    {"AssetArray", "['Default_Swing']"},
    {"Array", "[1,1]"},
    {"Boolean", "true"},
    {"Double", "1"},
    {"Integer", "1"},
    {"CodecObject", "{}"},
};

/* Attributes that an element needs, though none of them alone is required. */
static const snippet extras[] = {
    {"Action:Random", "{'Actions':[{'Weight':1,'Action':{'Type':'Nothing'}}]}"},
    {"Action:DropItem", "{'Item':'Stone'}"},
    {"Action:Say", "{'Text':'Hello'}"},
    {"CombatAction:State", "{'State':'Idle'}"},
    {"Action:Inventory", "{'Item':'Stone'}"},
    {"Role:Generic", "{'Appearance':'Default','MotionControllerList':[{'Type':'Walk'}]}"},
};

static const char plain_role[] =
    "{'Type':'Generic','Appearance':'Default','NameTranslationKey':'Thing','MaxHealth':20,"
    "'SpawnLockTime':0,'MotionControllerList':[{'Type':'Walk'}],"
    "'Instructions':[{" CHASE "}]}";

typedef enum extreme { USUAL, LEAST, LARGE, GREATEST, WIDEST, EXTREMES } extreme;

/* Which extreme each of an element's numbers takes, in the order of its listing. */
typedef struct choices {
    extreme of[MOST_NUMBERS];
    size_t used;
} choices;

static const char *text_in(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
    return text ? text : "";
}

static const char *find_snippet(const snippet *table, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(table[i].name, name) == 0) {
            return quoted(table[i].json);
        }
    }
    return NULL;
}

static const char *title_of(const cJSON *element)
{
    return text_of("%s:%s", text_in(element, "kind"), text_in(element, "name"));
}

static const char *setting_of(const cJSON *element)
{
    if (strstr(title_of(element), "Action:SetEncounter")) {
        return NULL; /* no role may hold these, and they only pass their numbers on to the game */
    }
    const char *own = find_snippet(settings, WK_COUNT(settings), title_of(element));
    return own ? own : find_snippet(settings, WK_COUNT(settings), text_in(element, "kind"));
}

static bool holds(const cJSON *attribute, const char *type)
{
    return !strcmp(text_in(attribute, "type"), type) || !strcmp(text_in(attribute, "of"), type);
}

static double bound_of(const cJSON *attribute, bool upper)
{
    bool whole = holds(attribute, "Integer");
    double outwards = upper ? 1 : -1;
    const cJSON *inclusive = cJSON_GetObjectItem(attribute, upper ? "max" : "min");
    const cJSON *exclusive = cJSON_GetObjectItem(attribute, upper ? "below" : "above");
    if (inclusive) {
        return inclusive->valuedouble;
    }
    if (exclusive) {
        double bound = exclusive->valuedouble;
        return bound - outwards * (whole ? 1 : fmax(fabs(bound) * 1e-12, DBL_MIN));
    }
    return outwards * (whole ? INT32_MAX : 1.79e308);
}

static cJSON *extreme_value(const cJSON *attribute, extreme which)
{
    double high = fmin(bound_of(attribute, which != LEAST), which == LARGE ? FAR : INFINITY);
    double ends[] = {which == WIDEST ? bound_of(attribute, false) : high, high, high};
    if (!holds(attribute, "Array")) {
        return cJSON_CreateNumber(ends[1]);
    }
    const cJSON *usual = cJSON_GetObjectItem(attribute, "default");
    bool is_vector = cJSON_GetArraySize(usual) == 3 || strstr(attribute->string, "Offset") ||
                     !strcmp(attribute->string, "Direction");
    return cJSON_CreateDoubleArray(ends, is_vector ? 3 : 2);
}

static cJSON *sample_value(const cJSON *attribute)
{
    const cJSON *values = cJSON_GetObjectItem(attribute, "values");
    if (values) {
        return cJSON_Duplicate(values->child, false);
    }
    const char *names[] = {attribute->string,
                           holds(attribute, "Array") ? "" : text_in(attribute, "of"),
                           text_in(attribute, "type")};
    for (size_t i = 0; i < WK_COUNT(names); i++) {
        const char *json = find_snippet(samples, WK_COUNT(samples), names[i]);
        if (json) {
            return cJSON_Parse(json);
        }
    }
    return cJSON_CreateString("Thing");
}

static cJSON *fill_in(const cJSON *described, choices *chosen);

/* NULL leaves the attribute to its default. */
static cJSON *value_of(const cJSON *attribute, choices *chosen)
{
    bool required =
        cJSON_HasObjectItem(attribute, "required") || !strcmp(attribute->string, "Curve");
    if (holds(attribute, "Double") || holds(attribute, "Integer")) {
        assert_true(chosen->used < MOST_NUMBERS);
        extreme which = chosen->of[chosen->used++];
        if (which != USUAL) {
            return extreme_value(attribute, which);
        }
    } else if (holds(attribute, "CodecObject") && cJSON_HasObjectItem(attribute, "attributes")) {
        size_t first = chosen->used;
        cJSON *record = fill_in(attribute, chosen);
        for (size_t i = first; i < chosen->used; i++) {
            required |= chosen->of[i] != USUAL;
        }
        if (required) {
            return record;
        }
        cJSON_Delete(record);
    }
    return required ? sample_value(attribute) : NULL;
}

/* What every action takes is tried on one of them. */
static bool is_tried_elsewhere(const cJSON *element, const cJSON *attribute)
{
    return !strcmp(text_in(element, "kind"), "Action") &&
           strcmp(text_in(element, "name"), "Timeout") != 0 &&
           cJSON_HasObjectItem(attribute, "extension") &&
           !strcmp(text_in(attribute, "plugin"), "instruction") &&
           strstr("Cooldown Chance MaxDuration Priority", attribute->string);
}

static cJSON *fill_in(const cJSON *described, choices *chosen)
{
    cJSON *object = cJSON_CreateObject();
    for (const cJSON *attribute = json_at(described, "attributes")->child; attribute;
         attribute = attribute->next) {
        if (!is_tried_elsewhere(described, attribute)) {
            cJSON_AddItemToObject(object, attribute->string, value_of(attribute, chosen));
        }
    }
    return object;
}

/* Frees `from`. */
static void add_missing(cJSON *object, cJSON *from)
{
    for (const cJSON *key = from->child; key; key = key->next) {
        if (!cJSON_HasObjectItem(object, key->string)) {
            cJSON_AddItemToObject(object, key->string, cJSON_Duplicate(key, true));
        }
    }
    cJSON_Delete(from);
}

/* The plain role, with the keys of the element's setting in place of its own. */
static void write_role(const char *pack, size_t number, const cJSON *element, choices *chosen)
{
    const char *extra = find_snippet(extras, WK_COUNT(extras), title_of(element));
    cJSON *filled = cJSON_Parse(extra ? extra : "{}");
    cJSON_AddStringToObject(filled, "Type", text_in(element, "name"));
    add_missing(filled, fill_in(element, chosen));
    char *text = cJSON_PrintUnformatted(filled);
    const char *setting = setting_of(element);
    int before = (int)strcspn(setting, "@");
    cJSON *role = cJSON_Parse(text_of("%.*s%s%s", before, setting, text, setting + before + 1));
    assert_non_null(role);
    add_missing(role, cJSON_Parse(quoted(plain_role)));
    char *whole = cJSON_PrintUnformatted(role);
    write_file(pack, text_of("Server/NPC/Roles/Case_%zu.json", number), whole);
    free(whole);
    free(text);
    cJSON_Delete(role);
    cJSON_Delete(filled);
}

static size_t count_numbers(const cJSON *element)
{
    choices chosen = {0};
    cJSON_Delete(fill_in(element, &chosen));
    return chosen.used;
}

/* Each number alone at each end, then all at once, since some must keep an order, then mixtures. */
static size_t write_roles(const char *pack, const cJSON *element)
{
    size_t numbers = count_numbers(element);
    size_t written = 0;
    for (size_t i = 0; i < WIDEST * numbers; i++) {
        choices chosen = {0};
        chosen.of[i / WIDEST] = (extreme)(i % WIDEST);
        if (i == 0 || i % WIDEST != USUAL) {
            write_role(pack, written++, element, &chosen);
        }
    }
    wk_random random = {numbers};
    for (uint32_t round = LEAST; round < EXTREMES + MIXTURES; round++) {
        choices chosen = {0};
        for (size_t i = 0; i < numbers; i++) {
            chosen.of[i] = (extreme)(round < EXTREMES ? round : wk_random_index(&random, EXTREMES));
        }
        write_role(pack, written++, element, &chosen);
    }
    return written;
}

static test_world *open_stage(const char *pack)
{
    write_file(pack, "manifest.json", quoted("{'Group':'Tests','Name':'Extremes'}"));
    write_file(pack, "Server/NPC/Roles/Plain.json", quoted(plain_role));
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "player hero 0 0 0");
    ask(world, "mode hero adventure");
    ask(world, "fill 1 0 -2 1 0 2 Stone");
    ask(world, "fill -3 0 -2 -3 3 2 Stone");
    ask(world, "fill -9 -3 4 9 -1 9 Water");
    ask(world, "drop Stone 2 0 2");
    ask(world, "path Round 4 0 0 4 0 -4 0 0 -4");
    return world;
}

static void extreme_values_run(void **state)
{
    print_message("%s\n", title_of(*state));
    const cJSON *element = *state;
    const char *pack = scratch_folder();
    size_t roles = write_roles(pack, element);
    test_world *world = open_stage(pack);
    size_t spawned = 0;
    const char *refused = "";
    for (size_t i = 0; i < roles; i++) {
        wk_vec3 at = wk_scale(wk_heading(137.5 * (double)i), i % 2 ? 2.5 : SPACING);
        const char *line = text_of("spawn Case_%zu %f 0 %f", i, at.x, at.z);
        const char *reply = wk_host_command(host_of(world), line);
        bool legal = strstr(reply, "\"ok\":true") != NULL;
        spawned += legal;
        refused = legal || *refused ? refused : text_of("%s", reply);
    }
    /* Rules that span attributes refuse some, but the test must not pass by running nothing. */
    if (spawned < roles / 3) {
        fail_msg("only %zu of %zu roles were legal: %s", spawned, roles, refused);
    }
    ask(world, "step %d", TICKS);
    for (const cJSON *each = json_at(ask(world, "list"), "entities")->child; each;
         each = each->next) {
        if (!isfinite(number_at(each, "position.0") + number_at(each, "position.1") +
                      number_at(each, "position.2") + number_at(each, "yaw"))) {
            fail_msg("%s is nowhere", text_in(each, "role"));
        }
    }
    close_world(world);
}

int main(int count, char **arguments)
{
    static struct CMUnitTest tests[MOST_ELEMENTS];
    size_t used = 0;
    cJSON *listing = cJSON_Parse(run_shell("'%s' elements --format json", PROGRAM).out);
    for (cJSON *element = json_at(listing, "elements")->child; element; element = element->next) {
        bool wanted = count < 2 || !strcmp(arguments[1], title_of(element));
        if (wanted && setting_of(element) && count_numbers(element) > 0 && used < MOST_ELEMENTS) {
            tests[used++] = (struct CMUnitTest){.name = "extreme_values_run",
                                                .test_func = extreme_values_run,
                                                .initial_state = element};
        }
    }
    int failures = _cmocka_run_group_tests("extremes", tests, used, NULL, NULL);
    cJSON_Delete(listing);
    return failures || used == 0;
}
