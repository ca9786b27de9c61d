/* Files that change under a running server. */
#include <stdio.h>
#include <stdlib.h>

#include "../../host/loading/mods.h"

static test_world *watch(const char *setting, const char *path)
{
    return open_world(BARE, "plugins.watch=true", text_of("plugins.%s=%s", setting, path));
}

static int build_of(test_world *world)
{
    return (int)number_at(ask(world, "ledger"), "build");
}

static void every_way_of_writing_a_file_reloads_it_once(void **state)
{
    (void)state;
    static const char *const writers[] = {
        "cp \"$new\" ledger.so",
        "install \"$new\" ledger.so",
        "cp \"$new\" ledger.tmp && mv ledger.tmp ledger.so",
        "rm ledger.so && cp \"$new\" ledger.so",
        "cd .. && rm -r 'my \"mods\"' && mkdir 'my \"mods\"' && cd my* && cp \"$new\" ledger.so",
        "ln -sf \"$new\" ledger.so",
    };
    const char *root = scratch_folder();
    const char *folder = text_of("%s/my \"mods\"", root);
    write_file(folder, "README", "not a plugin");
    test_world *world = watch("folder", folder);
    copy_to(TEST_MOD("ledger_1"), folder, "ledger.so");
    await_log(world, "loaded ledger", 1);
    for (int i = 0; i < (int)WK_COUNT(writers); i++) {
        int build = i % 2 ? 1 : 2;
        succeeds(run_shell("cd '%s' && new='%s' && %s", folder,
                           build == 1 ? TEST_MOD("ledger_1") : TEST_MOD("ledger_2"), writers[i]));
        await_log(world, "reloaded ledger", i + 1);
        assert_int_equal(build_of(world), build);
    }
    assert_int_equal(count_in(log_of(world), "reloaded"), WK_COUNT(writers));
    assert_lacks(log_of(world), "error");
    close_world(world);
}

static void a_plugin_outside_the_folders_is_watched_and_half_of_it_is_refused(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *path = copy_to(TEST_MOD("ledger_1"), folder, "ledger.so");
    test_world *world = watch("load", path);
    copy_to(TEST_MOD("greeter_ash"), folder, "neighbour.so");
    succeeds(run_shell("head -c 5000 '%s' > '%s'", TEST_MOD("ledger_2"), path));
    await_log(world, "is incomplete", 1);
    assert_int_equal(build_of(world), 1);
    copy_to(TEST_MOD("ledger_2"), folder, "ledger.so");
    await_log(world, "reloaded ledger", 1);
    assert_int_equal(build_of(world), 2);
    assert_string_equal(listed(world, "ash", "status"), "absent");
    close_world(world);
}

static void a_mod_may_arrive_before_what_it_needs_and_a_disabled_one_stays_out(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    copy_to(TEST_MOD("greeter_ash"), folder, "ash.so");
    test_world *world = open_world(BARE, "plugins.watch=true", "plugins.disable=ash",
                                   text_of("plugins.folder=%s", folder));
    copy_to(TEST_MOD("greeter_ash"), folder, "ash.so");
    copy_to(TEST_MOD("greeter_friend"), folder, "friend.so");
    await_log(world, "friend needs faulty", 1);
    copy_to(TEST_MOD("faulty"), folder, "faulty.so");
    await_log(world, "loaded friend", 1);
    assert_string_equal(listed(world, "ash", "status"), "disabled");
    close_world(world);
}

static void a_fixed_build_replaces_a_faulted_one(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *path = copy_to(TEST_MOD("faulty"), folder, "faulty.so");
    test_world *world = open_world(BARE, "plugins.watch=true", "plugins.guard=true",
                                   "faulty.where=run", text_of("plugins.load=%s", path));
    await_log(world, "faulty is disabled", 1);
    copy_to(TEST_MOD("greeter_fixed"), folder, "faulty.so");
    await_log(world, "loaded faulty", 1);
    ask(world, "step 2");
    assert_string_equal(listed(world, "faulty", "status"), "active");
    close_world(world);
}

/* The trial takes 3 seconds, or 90 ticks, to give up; a server that waited would skip them. */
static void a_server_ticks_on_while_a_trial_load_hangs(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_file(folder, "wildkin.ini", "[plugins]\nfolder = .\nwatch = true\ndisable = assets\n");
    run_result result = run_shell("cd '%s'; : >log; '%s' run --seconds 3.5 2>log & "
                                  "while kill -0 $! && ! grep -q 'is running' log; do sleep 0.02; "
                                  "done; cp '%s' .; wait; cat log",
                                  folder, PROGRAM, TEST_MOD("flawed_hangs"));
    assert_contains(result.out, "hung for 3 s in a trial load");
    const char *stopped = strstr(result.out, "stopped at tick ");
    assert_non_null(stopped);
    assert_true(strtol(stopped + strlen("stopped at tick "), NULL, 10) > 40);
}

#define TAKEN_UP "taken up by pack reload"
#define IDLE "'Instructions': []"

static test_world *watch_pack(const char *pack)
{
    return open_world("plugins.watch=true", text_of("assets.pack=%s", pack));
}

static void roles_behind_links_are_reloaded(void **state)
{
    (void)state;
    const char *pack = write_role(scratch_folder(), "Plain", IDLE);
    const char *files = write_role(scratch_folder(), "Linked", IDLE);
    const char *folders = write_role(scratch_folder(), "Inside", IDLE);
    succeeds(run_shell("cd '%s/Server/NPC/Roles' && ln -s '%s/Server/NPC/Roles/Linked.json' . && "
                       "ln -s '%s/Server/NPC/Roles' Shared",
                       pack, files, folders));
    test_world *world = watch_pack(pack);
    write_role(files, "Linked", "'Instructions': 7");
    await_log(world, TAKEN_UP, 1);
    refusal(world, "spawn Linked 0 0 0");
    write_role(folders, "Beside", IDLE);
    await_log(world, TAKEN_UP, 2);
    ask(world, "spawn Beside 0 0 0");
    close_world(world);
}

static void a_mod_behind_links_is_reloaded(void **state)
{
    (void)state;
    const char *mods = scratch_folder();
    const char *build = scratch_folder();
    copy_to(TEST_MOD("ledger_1"), build, "ledger.so.1");
    succeeds(run_shell("ln -s ledger.so.1 '%1$s/ledger.so' && ln -s '%1$s/ledger.so' '%2$s'", build,
                       mods));
    test_world *world = watch("folder", mods);
    copy_to(TEST_MOD("ledger_2"), build, "ledger.so.1");
    await_log(world, "reloaded ledger", 1);
    assert_int_equal(build_of(world), 2);
    succeeds(run_shell("ln -sf '%s' '%s/ledger.so'", TEST_MOD("ledger_1"), build));
    await_log(world, "reloaded ledger", 2);
    assert_int_equal(build_of(world), 1);
    close_world(world);
}

static void overflow_the_queue(const char *folder)
{
    long room = strtol(run_shell("cat /proc/sys/fs/inotify/max_queued_events").out, NULL, 10);
    skip_without(room <= 1 << 20, "a smaller fs.inotify.max_queued_events");
    const char *names[] = {text_of("%s/.a", folder), text_of("%s/.b", folder)};
    for (long i = 0; i <= room; i++) {
        FILE *file = fopen(names[i % 2], "ae");
        assert_non_null(file);
        fclose(file);
    }
}

static void what_is_made_during_an_overflow_is_taken_up_and_watched(void **state)
{
    (void)state;
    const char *pack = write_role(scratch_folder(), "Plain", IDLE);
    const char *mods = scratch_folder();
    test_world *world = open_world("plugins.watch=true", text_of("assets.pack=%s", pack),
                                   text_of("plugins.folder=%s", mods));
    overflow_the_queue(text_of("%s/Server", pack));
    const char *role = read_file(text_of("%s/Server/NPC/Roles/Plain.json", pack));
    write_file(pack, "Server/NPC/Roles/New/First.json", role);
    copy_to(TEST_MOD("ledger_1"), mods, "ledger.so");
    await_log(world, TAKEN_UP, 1);
    await_log(world, "loaded ledger", 1);
    write_file(pack, "Server/NPC/Roles/New/Second.json", role);
    await_log(world, TAKEN_UP, 2);
    ask(world, "spawn Second 0 0 0");
    close_world(world);
}

static void a_mods_folder_and_zip_are_taken_up_when_they_change(void **state)
{
    (void)state;
    const char *mods = scratch_folder();
    test_world *world = open_world("plugins.watch=true", text_of("plugins.folder=%s", mods));
    const char *mod = write_role(text_of("%s/roles", mods), "First", IDLE);
    await_log(world, "loaded Test:Mods", 1);
    write_role(mod, "Second", IDLE);
    await_log(world, "reloaded Test:Mods", 1);
    ask(world, "spawn Second 0 0 0");
    succeeds(run_shell("cd '%s' && mv roles .roles && cd .roles && cmake -E tar cf ../roles.zip "
                       "--format=zip manifest.json Server",
                       mods));
    await_log(world, "reloaded Test:Mods", 2);
    assert_contains(listed(world, "Test:Mods", "path"), "roles.zip");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_a_file_reloads_it_once),
        cmocka_unit_test(a_plugin_outside_the_folders_is_watched_and_half_of_it_is_refused),
        cmocka_unit_test(a_mod_may_arrive_before_what_it_needs_and_a_disabled_one_stays_out),
        cmocka_unit_test(a_fixed_build_replaces_a_faulted_one),
        cmocka_unit_test(a_server_ticks_on_while_a_trial_load_hangs),
        cmocka_unit_test(roles_behind_links_are_reloaded),
        cmocka_unit_test(a_mod_behind_links_is_reloaded),
        cmocka_unit_test(what_is_made_during_an_overflow_is_taken_up_and_watched),
        cmocka_unit_test(a_mods_folder_and_zip_are_taken_up_when_they_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
