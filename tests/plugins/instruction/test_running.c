/* What scenarios cannot see: callbacks, traces, edits of a running role, and the hash. */
#include "roles.h"

#include <string.h>

#define WITNESS TEST_MOD("instruction_witness")
#define SCENARIO_PACK "assets.pack=" SOURCE_DIR "/tests/plugins/instruction/scenarios/pack"

static test_world *open_with_role(const char *pack, const char *keys, const char *setting)
{
    write_role(pack, "Subject", keys);
    test_world *world = open_world(text_of("assets.pack=%s", pack), setting);
    ask(world, "plugin load %s", WITNESS);
    ask(world, "spawn Subject 0 0 0 as npc");
    return world;
}

static int times_logged(const test_world *world, const char *words)
{
    int count = 0;
    for (const char *at = log_of(world); (at = strstr(at, words)); at++) {
        count++;
    }
    return count;
}

static bool is_flagged(test_world *world, const char *flag)
{
    return cJSON_IsTrue(json_at(ask(world, "get npc"), text_of("entity.flags.%s", flag)));
}

static void a_motion_hears_one_stop_however_it_loses_control(void **state)
{
    (void)state;
    test_world *world = open_with_role(
        scratch_folder(),
        "'StartState': 'Calm', 'Instructions': ["
        "{'Sensor': {'Type': 'State', 'State': 'Still', 'IgnoreMissingSetState': true}},"
        "{'Sensor': {'Type': 'Flag', 'Name': 'Urgent'}, 'Continue': true,"
        " 'BodyMotion': {'Type': 'Witness', 'Name': 'high'}},"
        "{'Sensor': {'Type': 'State', 'State': 'Calm'}, 'BodyMotion': {'Type': 'Timer',"
        " 'Time': [99, 99], 'Motion': {'Type': 'Witness', 'Name': 'low'}}}]",
        NULL);
    ask(world, "step 3");
    ask(world, "flag npc Urgent true");
    ask(world, "step 2");
    assert_int_equal(times_logged(world, "<low stop 3>"), 1);
    assert_int_equal(times_logged(world, "<low prepare"), 5);
    ask(world, "state npc Still");
    ask(world, "step 2");
    assert_int_equal(times_logged(world, "<high stop 2>"), 1);
    ask(world, "flag npc Urgent false");
    ask(world, "state npc Calm");
    ask(world, "step 4");
    ask(world, "plugin reload instruction_witness");
    ask(world, "step 2");
    assert_int_equal(times_logged(world, "<low reload 4>"), 1);
    ask(world, "kill npc");
    ask(world, "step 2");
    ask(world, "remove npc");
    assert_int_equal(times_logged(world, "<low stop 6>"), 1);
    assert_int_equal(times_logged(world, " start 0>"), 3);
    assert_int_equal(times_logged(world, " stop "), 3);
    close_world(world);
}

static void memory_shows_a_motions_state_only_while_it_is_in_control(void **state)
{
    (void)state;
    test_world *world = open_with_role(
        scratch_folder(),
        "'Instructions': [{'Sensor': {'Type': 'Flag', 'Name': 'Still'}},\n"
        "{'Actions': [{'Type': 'Timeout', 'Delay': [2, 2]}], 'BodyMotion': {'Type': 'Wander'}}]",
        NULL);
    ask(world, "step 3");
    double left = number_at(ask(world, "memory npc timeout"), "elements.0.state.asks_left");
    ask(world, "step 10");
    const cJSON *reply = ask(world, "memory npc Timeout");
    assert_int_equal(number_at(reply, "elements.0.state.asks_left"), left - 10);
    assert_contains(string_at(reply, "elements.0.file"), "Subject.json");
    assert_int_equal(cJSON_GetArraySize(json_at(ask(world, "memory npc"), "elements")), 2);
    ask(world, "flag npc Still true");
    ask(world, "step");
    assert_int_equal(cJSON_GetArraySize(json_at(ask(world, "memory npc"), "elements")), 1);
    ask(world, "player ann 0 0 0");
    assert_contains(refusal(world, "memory ann"), "runs no role");
    close_world(world);
}

static void why_gives_places_and_each_sensors_words(void **state)
{
    (void)state;
    test_world *world = open_with_role(
        scratch_folder(),
        "'Instructions': [\n"
        "{'Tag': 'guard', 'Sensor': {'Type': 'And', 'Sensors': [{'Type': 'Witness', 'Name': "
        "'lost'},"
        " {'Type': 'Flag', 'Name': 'Go'}]}},\n"
        "{'Instructions': [{'Sensor': {'Type': 'Witness', 'Name': 'won'},"
        " 'BodyMotion': {'Type': 'Nothing'}, 'Actions': [{'Type': 'Timeout', 'Delay': [2, 2]},"
        " {'Type': 'Log', 'Message': 'Hello'}, {'Type': 'Test', 'Int': {'Compute': '6 * 7'}}]}]}]",
        NULL);
    assert_contains(string_at(ask(world, "why npc"), "note"), "ask again");
    ask(world, "step 3");
    const cJSON *why = ask(world, "why npc");
    assert_string_equal(string_at(why, "instructions.0.file"), "Server/NPC/Roles/Subject.json");
    assert_int_equal(number_at(why, "instructions.0.line"), 3);
    assert_string_equal(string_at(why, "instructions.0.tag"), "guard");
    assert_true(cJSON_IsFalse(json_at(why, "instructions.0.matched")));
    assert_string_equal(string_at(why, "instructions.0.found"),
                        "Witness: saw 7; Flag: Go is false");
    assert_string_equal(string_at(why, "instructions.2.path"), "Instructions[1].Instructions[0]");
    assert_string_equal(string_at(why, "instructions.2.wanted"), "wanted 7");
    assert_string_equal(string_at(why, "instructions.2.actions.0.found"), "1.9 s to go");
    assert_string_equal(string_at(why, "body_motion.type"), "Nothing");
    assert_int_equal(times_logged(world, "<won done"), 3);
    assert_int_equal(times_logged(world, "<lost done"), 0);
    assert_int_equal(times_logged(world, "<lost moment 0>"), 1);
    assert_int_equal(times_logged(world, ": Hello"), 3);
    assert_contains(log_of(world), "42");
    close_world(world);
}

static uint64_t hash_after(const char *setting, const char *interruption)
{
    static const char *const roles[] = {"Dice", "Moods", "Modified", "Lists", "Logic"};
    test_world *world = open_world(SCENARIO_PACK, setting);
    for (int i = 0; i < 20; i++) {
        ask(world, "spawn %s %d 0 0 as npc%d", roles[i % 5], i * 4, i);
    }
    ask(world, "step 45");
    ask(world, "%s", interruption);
    ask(world, "step 100");
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void watching_and_reloading_leave_the_hash_alone(void **state)
{
    (void)state;
    uint64_t plain = hash_after(NULL, "hash");
    assert_int_equal(hash_after(NULL, "trace npc0"), plain);
    assert_int_equal(hash_after("instruction.coverage=true", "coverage all"), plain);
    assert_int_equal(hash_after(NULL, "plugin reload instruction"), plain);
    assert_int_equal(hash_after(NULL, "pack reload"), plain);
    assert_int_equal(hash_after("server.shuffle=true", "hash"), plain);
    assert_int_not_equal(hash_after("server.seed=99", "hash"), plain);
}

static void tracing_outlives_a_reload_until_it_is_turned_off(void **state)
{
    (void)state;
    test_world *world = open_world(SCENARIO_PACK);
    ask(world, "spawn Dice 0 0 0 as kept");
    ask(world, "spawn Dice 4 0 0 as dropped");
    ask(world, "trace kept");
    ask(world, "trace dropped");
    ask(world, "trace dropped off");
    ask(world, "plugin reload instruction");
    ask(world, "step 60");
    assert_int_equal(number_at(ask(world, "why kept"), "tick"), 59);
    assert_contains(string_at(ask(world, "why dropped"), "note"), "has not thought since");
    close_world(world);
}

static void a_server_logs_each_roles_problems_once_at_start(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Unused", "'Instructions': [{'Sensor': {'Type': 'Nonsense'}}]");
    write_role(pack, "Used", "'Instructions': [], 'Colour': 1");
    write_file(pack, "start.txt", "spawn Used 0 0 0\nplugin reload npc\nspawn Used 3 0 0");
    const char *ini =
        write_file(pack, "wildkin.ini", "[server]\nscript = start.txt\n[assets]\npack = .");
    const char *log = run_shell(PROGRAM " run --seconds 0 --config %s 2>&1", ini).out;
    static const char *const problems[] = {"Nonsense", "Colour"};
    for (size_t i = 0; i < WK_COUNT(problems); i++) {
        const char *first = strstr(log, problems[i]);
        assert_non_null(first);
        assert_lacks(strchr(first, '\n'), problems[i]);
        assert_contains(first, "is running");
    }
}

#define ONCE_THEN(more)                                                                            \
    "'StartState': 'Idle', 'Instructions': [" more                                                 \
    "{'Sensor': {'Type': 'State', 'State': 'Idle'},"                                               \
    "'Actions': [{'Type': 'SetFlag', 'Name': 'Ran', 'Once': true}]}]"
#define GONE "{'Sensor': {'Type': 'State', 'State': 'Gone', 'IgnoreMissingSetState': true}},"
#define KEPT(value)                                                                                \
    "{'Sensor': {'Type': 'Flag', 'Name': 'Kept', 'Set': " value "}, 'Continue': true},"

static void an_edit_keeps_names_and_resets_what_it_must(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    test_world *world = open_with_role(pack, ONCE_THEN(GONE KEPT("true")), NULL);
    ask(world, "step 2");
    ask(world, "flag npc Ran false");
    ask(world, "flag npc Kept true");
    write_role(pack, "Subject", ONCE_THEN(GONE KEPT("false")));
    ask(world, "pack reload");
    ask(world, "step 2");
    assert_false(is_flagged(world, "Ran"));

    write_role(pack, "Subject", "'Instructions': [{'Sensor': {'Type': 'Nonsense'}}]");
    assert_contains(refusal(world, "pack reload"), "Nonsense");
    ask(world, "state npc Gone");

    write_role(pack, "Subject", ONCE_THEN(KEPT("true")));
    ask(world, "pack reload");
    ask(world, "step 2");
    assert_string_equal(string_at(ask(world, "get npc"), "entity.state"), "Idle.Default");
    assert_true(is_flagged(world, "Ran"));
    assert_true(is_flagged(world, "Kept"));
    close_world(world);
}

static void stand_ins_answer_as_they_are_mocked(void **state)
{
    (void)state;
    test_world *world = open_with_role(
        scratch_folder(),
        "'Instructions': [{'Sensor': {'Type': 'TameIsOwner', 'Any': 1}, 'ActionsBlocking': true,"
        "'Actions': [{'Type': 'TameFeed'}, {'Type': 'SetFlag', 'Name': 'Fed'}]}]",
        "instruction.stand_in=tame*");
    ask(world, "step 5");
    assert_false(is_flagged(world, "Fed"));
    ask(world, "mock TameIsOwner true");
    ask(world, "mock TameFeed false");
    ask(world, "step 5");
    assert_false(is_flagged(world, "Fed"));
    ask(world, "mock TameFeed true");
    ask(world, "step 2");
    assert_true(is_flagged(world, "Fed"));
    assert_contains(refusal(world, "mock Player true"), "stand_in");
    close_world(world);
}

static void a_refusal_names_every_missing_type(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Alien",
               "'Instructions': [{'Sensor': {'Type': 'Smell'}, 'BodyMotion': {'Type': 'Ooze'},"
               "'Actions': [{'Type': 'Glow'}]}]");
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    assert_contains(refusal(world, "spawn Alien 0 0 0"),
                    "sensor \"Smell\", body motion \"Ooze\", action \"Glow\"");
    assert_contains(refusal(world, "spawn Alein 0 0 0"), "did you mean \"Alien\"");
    close_world(world);
}

static void coverage_counts_what_was_tried(void **state)
{
    (void)state;
    test_world *world =
        open_with_role(scratch_folder(),
                       "'Instructions': [{'Sensor': {'Type': 'Null'}, 'Instructions': [{}]}, {}]",
                       "instruction.coverage=true");
    ask(world, "step 4");
    const cJSON *counts = ask(world, "coverage");
    assert_int_equal(number_at(counts, "instructions.0.tried"), 4);
    assert_int_equal(number_at(counts, "instructions.0.matched"), 0);
    assert_int_equal(number_at(counts, "instructions.1.tried"), 0);
    assert_int_equal(number_at(counts, "instructions.2.matched"), 4);
    close_world(world);
}

static void a_compact_role_spawns_by_its_id(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role_file(pack, "Any_File",
                    "{'id': 'gate_keeper', 'roleName': 'Keeper', 'appearance': 'Default',\n"
                    "'health': 64, 'movement': {'speed': 2, 'inertia': 0.5}, // a comment\n"
                    "'combat': {'damage': 3, 'attackRange': 2}, 'instructions': [],\n"
                    "'inventory': {'slots': 9, 'hotbar': ['pike']}}");
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "spawn Gate_Keeper 0 0 0 as npc");
    const cJSON *got = ask(world, "get npc");
    assert_string_equal(string_at(got, "entity.name"), "Keeper");
    assert_int_equal(number_at(got, "entity.health"), 64);
    close_world(world);
}

static void random_expressions_give_variations(void **state)
{
    (void)state;
    test_world *world =
        open_with_role(scratch_folder(),
                       "'Instructions': [{'Actions': [{'Type': 'SetFlag', 'Name': 'Bold',"
                       "'SetTo': {'Compute': 'random() < 0.5'}}]}]",
                       NULL);
    int bold = 0;
    for (int i = 0; i < 40; i++) {
        ask(world, "step 2");
        bold += is_flagged(world, "Bold");
        ask(world, "remove npc");
        ask(world, "spawn Subject 0 0 0 as npc");
    }
    assert_in_range(bold, 3, 37);
    close_world(world);
}

static void variants_share_the_coverage_of_their_template(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role_file(pack, "Armed",
                    "{'Type': 'Variant', 'Reference': 'Subject', "
                    "'Modify': {'_InteractionVars': {}}}");
    test_world *world = open_with_role(pack, "'DeathInstruction': {}", "instruction.coverage=true");
    ask(world, "spawn Armed 5 0 0");
    assert_int_equal(cJSON_GetArraySize(json_at(ask(world, "coverage"), "instructions")), 1);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_motion_hears_one_stop_however_it_loses_control),
        cmocka_unit_test(memory_shows_a_motions_state_only_while_it_is_in_control),
        cmocka_unit_test(why_gives_places_and_each_sensors_words),
        cmocka_unit_test(watching_and_reloading_leave_the_hash_alone),
        cmocka_unit_test(tracing_outlives_a_reload_until_it_is_turned_off),
        cmocka_unit_test(a_server_logs_each_roles_problems_once_at_start),
        cmocka_unit_test(an_edit_keeps_names_and_resets_what_it_must),
        cmocka_unit_test(stand_ins_answer_as_they_are_mocked),
        cmocka_unit_test(a_refusal_names_every_missing_type),
        cmocka_unit_test(coverage_counts_what_was_tried),
        cmocka_unit_test(variants_share_the_coverage_of_their_template),
        cmocka_unit_test(a_compact_role_spawns_by_its_id),
        cmocka_unit_test(random_expressions_give_variations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
