/* `wildkin test`, as a pack author meets it. */
#include <harness.h>

#define WATCHER                                                                                    \
    "{'Type': 'Generic', 'Appearance': 'Box', 'NameTranslationKey': 'watcher', 'MaxHealth': 10,\n" \
    " 'SpawnLockTime': 0, 'MotionControllerList': [{'Type': 'Walk'}], 'Instructions': [\n"         \
    "  {'Sensor': {'Type': 'Player', 'Range': 5}, 'Actions': [{'Type': 'SetFlag', 'Name': "        \
    "'A'}]},\n"                                                                                    \
    "  {'Actions': [{'Type': 'Random', 'Once': true, 'Actions': [\n"                               \
    "    {'Weight': 1, 'Action': {'Type': 'SetFlag', 'Name': 'Heads'}},"                           \
    "{'Weight': 1, 'Action': {'Type': 'Nothing'}}]}]}]}"

#define WALK_UP "pack pack\nspawn Watcher 0 0 0 as watcher\nplayer ann 9 0 0\nwalk ann 1 0 0 4\n"

static const char *folder_with(const char *scenario)
{
    const char *folder = scratch_folder();
    write_file(folder, "pack/manifest.json", quoted("{'Group': 'Tests', 'Name': 'Watch'}"));
    write_file(folder, "pack/Server/Models/Box.json", "{}");
    write_file(folder, "pack/Server/NPC/Roles/Watcher.json", quoted(WATCHER));
    write_file(folder, "one.scenario", scenario);
    return folder;
}

static run_result run_in(const char *folder, const char *options)
{
    return run_shell(PROGRAM " test %s %s", folder, options);
}

static void assert_fails_with(const char *scenario, const char *message)
{
    run_result result = run_in(folder_with(scenario), "");
    assert_contains(result.out, message);
    assert_int_equal(result.status, 1);
}

static void expectations_step_the_clock_as_far_as_they_need(void **state)
{
    (void)state;
    run_result result = run_in(folder_with(WALK_UP "expect never 500ms flag(watcher, \"A\")\n"
                                                   "expect tick() == 15\n"
                                                   "expect always 5 ticks alive(ann)\n"
                                                   "expect within 1m tick() == 25\n"
                                                   "expect now tick() == 25\n"
                                                   "expect within 2s flag(watcher, \"A\")\n"),
                               "");
    assert_contains(result.out, "1 passed, 0 failed");
    assert_int_equal(result.status, 0);
}

static void a_failure_shows_the_line_the_values_and_why(void **state)
{
    (void)state;
    run_result result = run_in(
        folder_with(WALK_UP "\nexpect within 3t flag(watcher, \"A\") || x(watcher) > 2\n"), "");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "one.scenario:6: expect within 3t");
    assert_contains(result.out, "still not true after 0.1s: flag(watcher, \"A\") = false, x(watc");
    assert_contains(result.out, "why watcher");
    assert_contains(result.out, "- Server/NPC/Roles/Watcher.json:3  Player: ");
}

static void each_timing_fails_when_it_should(void **state)
{
    (void)state;
    assert_fails_with("expect tick() == 1", "not true: tick() = 0");
    assert_fails_with("expect always 1s tick() < 30", "no longer true after 1s");
    assert_fails_with("expect never 1s tick() == 15", "true after 0.5s");
    assert_fails_with("expect within 1s tick() == 31", "still not true after 1s");
}

static void mistakes_in_a_file_are_named(void **state)
{
    (void)state;
    assert_fails_with("expect within 2 alive(a)", "expected a duration");
    assert_fails_with("expect within 9999s true", "at most 3600s");
    assert_fails_with("expect 1 + 1", "true or false");
    assert_fails_with("player anne 0 0 0\nexpect alive(ane)", "\"anne\"");
    assert_fails_with("expect never 1s event(\"damagd\") > 0", "did you mean \"damaged\"");
    assert_fails_with("expect error x: step 1", "was not refused");
    assert_fails_with("expect error banana: frobnicate", "the error lacks banana");
    assert_fails_with("expect reply banana: step 1", "the reply lacks banana");
    assert_fails_with("step 1\npack nowhere", "one.scenario:2: pack nowhere");
    assert_fails_with("step 1\nset server.threads=1", "before the first command");
    assert_fails_with("set server.threads=many\nstep 1", "threads");
    assert_fails_with("# nothing\n", "has no commands");
    assert_int_equal(run_in(scratch_folder(), "").status, 2);
    assert_int_equal(run_in("/nowhere.scenario", "").status, 2);
}

static void labels_and_counts_outlive_entities_and_reloads(void **state)
{
    (void)state;
    run_result result = run_in(folder_with(WALK_UP "damage watcher 1\nstep 1\npack reload\n"
                                                   "plugin reload npc\nremove watcher\n"
                                                   "expect !alive(watcher) && watcher != nobody\n"
                                                   "expect event_of(watcher, \"damaged\") == 1\n"
                                                   "expect event_of(ann, \"damaged\") == 0\n"),
                               "");
    assert_contains(result.out, "1 passed");
}

static void a_label_does_not_pass_to_whoever_gets_its_id_after_a_load(void **state)
{
    (void)state;
    const char *save = text_of("%s/world.db", scratch_folder());
    const char *scenario =
        text_of(WALK_UP "save %s\nplayer bob 5 0 0\ndamage bob 1\nload %s\nplayer cat 5 0 0\n"
                        "expect exists(cat) && event_of(cat, \"damaged\") == 0\n"
                        "expect exists(bob)\n",
                save, save);
    assert_fails_with(scenario, "nothing here is named \"bob\"");
}

static void files_read_the_same_however_they_were_saved(void **state)
{
    (void)state;
    static const char text[] = "PACK  \".\\pack\"  # caf\xC3\xA9\r\nSet server.seed = 4\r\r"
                               "\tSpawn\xC2\xA0watcher 0 0 0 AS w\r\n"
                               "EXPECT Within 1S role(w) == \xE2\x80\x9CWatcher\xE2\x80\x9D #\r\n"
                               "expect \"a # b\" == \"\"";
    const char *folder = folder_with(text_of("\xEF\xBB\xBF%s", text));
    const char *source = write_file(folder, "source.txt", text);
    run_shell("cd %s && iconv -f UTF-8 -t UTF-16 %s > b.SCENARIO && "
              "iconv -f UTF-8 -t UTF-16BE %s > c.scenario",
              folder, source, source);
    run_result result = run_in(folder, "");
    assert_contains(result.out, "one.scenario:6: expect \"a # b\" == \"\"\n    not true");
    assert_contains(result.out, "b.SCENARIO:6: expect \"a # b\" == \"\"\n    not true");
    assert_contains(result.out, "c.scenario:6: expect \"a # b\" == \"\"\n    not true");

    write_bytes(folder, "one.scenario", "step 1\n\0\0\1", 10);
    assert_contains(run_in(folder, "").out, "not text");
}

static void seeds_give_a_pass_rate(void **state)
{
    (void)state;
    const char *folder = folder_with(WALK_UP "expect within 3t flag(watcher, \"Heads\")");
    run_result result = run_in(folder, "--seeds 12 --format json");
    cJSON *json = cJSON_Parse(result.out);
    double rate = number_at(json, "scenarios.0.pass_rate");
    int failed_seed = (int)number_at(json, "scenarios.0.failed_seeds.0");
    assert_true(rate > 0 && rate < 100);
    assert_string_equal(string_at(json, "scenarios.0.failure.why.watcher.role"), "Watcher");
    cJSON_Delete(json);
    assert_int_equal(result.status, 1);
    assert_int_equal(run_in(folder, text_of("--seed %d", failed_seed)).status, 1);
    assert_int_equal(run_in(folder, text_of("--seeds 12 --pass-rate %d", (int)rate)).status, 0);
}

static void coverage_names_what_never_ran(void **state)
{
    (void)state;
    const char *folder = folder_with(WALK_UP "step 2");
    run_result result = run_in(folder, "--coverage");
    assert_contains(result.out, "1 of 2 instructions ran (50%)");
    assert_contains(result.out, "Watcher.json:3: never matched");
    write_file(folder, "two.scenario", WALK_UP "step 60");
    assert_contains(run_in(folder, "--coverage").out, "2 of 2 instructions ran");
    write_file(folder, "two.scenario", WALK_UP "step 60\nremove watcher\nplugin reload npc");
    assert_contains(run_in(folder, "--coverage").out, "2 of 2 instructions ran");
    write_file(folder, "two.scenario", WALK_UP "step 3");
    assert_contains(run_in(folder, "--coverage --format json").out,
                    quoted("{'kind':'Sensor','name':'Player','runs':5,'failed':5}"));
}

static void coverage_outlives_reloads(void **state)
{
    (void)state;
    const char *folder = folder_with(WALK_UP "step 3\npack ids\nplugin reload instruction\nstep 1\n"
                                             "expect reply ok: pack reload\nstep 1\n"
                                             "expect error nope: plugin reload nope\n"
                                             "remove watcher\npack reload");
    assert_contains(run_in(folder, "--coverage").out, "1 of 2 instructions ran");
    assert_contains(run_in(folder, "--coverage --format json").out,
                    quoted("{'kind':'Sensor','name':'Player','runs':5,'failed':5}"));
}

static void reports_keep_text_as_text(void **state)
{
    (void)state;
    const char *folder = folder_with(WALK_UP "step 30\ndamage watcher 1\nstep 1");
    write_file(folder, "<&>.scenario", "expect \"<b>\033[2J\xFF\" == \"\"");
    run_result result =
        run_in(folder, text_of("--junit %s/out/r.xml --plot %s/out", folder, folder));
    assert_lacks(result.out, "\033");
    const char *junit = read_file(text_of("%s/out/r.xml", folder));
    assert_contains(junit, "tests=\"2\" failures=\"1\"");
    assert_contains(junit, "&lt;b&gt;");
    assert_lacks(junit, "\xFF");
    assert_contains(read_file(text_of("%s/out/<&>.svg", folder)), "&lt;&amp;&gt;.scenario");
    const char *plot = read_file(text_of("%s/out/one.svg", folder));
    assert_contains(plot, ">watcher</text>");
    assert_contains(plot, "class='track' fill='none' stroke-dasharray");

    result = run_in(folder_with("step 1"), text_of("--junit %s/one.scenario/r.xml", folder));
    assert_contains(result.err, "cannot write");
    assert_int_equal(result.status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expectations_step_the_clock_as_far_as_they_need),
        cmocka_unit_test(a_failure_shows_the_line_the_values_and_why),
        cmocka_unit_test(each_timing_fails_when_it_should),
        cmocka_unit_test(mistakes_in_a_file_are_named),
        cmocka_unit_test(labels_and_counts_outlive_entities_and_reloads),
        cmocka_unit_test(a_label_does_not_pass_to_whoever_gets_its_id_after_a_load),
        cmocka_unit_test(files_read_the_same_however_they_were_saved),
        cmocka_unit_test(seeds_give_a_pass_rate),
        cmocka_unit_test(coverage_names_what_never_ran),
        cmocka_unit_test(coverage_outlives_reloads),
        cmocka_unit_test(reports_keep_text_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
