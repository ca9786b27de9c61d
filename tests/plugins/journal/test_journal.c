/* Recording a run, and running it again. */
#include "../../host/program/operation.h"
#include "../web/client.h"
#include "wilds.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <wildkin/maths.h>

static const char *journal_in(const char *folder, int number)
{
    return text_of("%s/%06d.journal", folder, number);
}

static test_world *open_recorded(const char *folder, const char *first, const char *second)
{
    return open_world(text_of("journal.folder=%s", folder), "journal.checkpoint=1", first, second);
}

static uint64_t close_with_hash(test_world *world)
{
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void assert_replays_to(const char *journal, uint64_t hash)
{
    run_result replay = run_shell(PROGRAM " replay %s --format json", journal);
    succeeds(replay);
    assert_contains(replay.out, text_of("\"hash\":\"%016" PRIx64 "\"", hash));
    assert_contains(replay.out, "\"complete\":true");
}

/* Runs these commands in a batch with the mod `burden`, and gives the run's result. */
static run_result record_batch(const char *folder, const char *options, const char *commands)
{
    return run_shell("ulimit -c 0; " PROGRAM " batch %s --set journal.folder=%s --set " BURDEN
                     " %s",
                     write_file(folder, "commands.txt", commands), folder, options);
}

static void commands_and_a_changed_mod_and_pack_replay_after_the_files_are_gone(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *work = scratch_folder();
    const char *mod = copy_to(TEST_MOD("witness_1"), work, "witness.so");
    const char *marcher = "'Instructions': [{'BodyMotion': {'Type': 'March'}}]";
    const char *pack = write_role(text_of("%s/my pack", work), "Walker", marcher);
    test_world *world =
        open_world(text_of("journal.folder=%s", folder), "server.seed=7", "world.terrain=hills",
                   (WILDS_PACK), text_of("assets.pack=%s", pack), text_of("plugins.load=%s", mod));
    populate_wilds(world, 50);
    ask(world, "spawn Walker 0 0 -5 as walker");
    ask(world, "step 40");
    double east = number_at(ask(world, "get walker"), "entity.position.0");
    refusal(world, "spawn Nobody 0 0 0");

    copy_to(TEST_MOD("witness_2"), work, "witness.so");
    ask(world, "plugin reload witness");
    ask(world, "plugin load " TEST_MOD("ledger_1"));
    ask(world, "step 40");
    assert_true(number_at(ask(world, "get walker"), "entity.position.0") < east);
    ask(world, "plugin load " TEST_MOD("ledger_migrating"));
    ask(world, "damage walker 3");

    write_role(pack, "Walker", "'Instructions': [{}]");
    ask(world, "pack reload");
    ask(world, "step 20");
    write_file(pack, "Server/NPC/Roles/Walker.json", "{ half an edit");
    refusal(world, "pack reload");
    ask(world, "plugin unload ledger");
    ask(world, "step 20");
    uint64_t hash = close_with_hash(world);
    succeeds(run_shell("rm -r %s/*", work));
    assert_replays_to(journal_in(folder, 1), hash);
}

static void what_a_watcher_takes_up_in_real_time_is_replayed(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *mods = scratch_folder();
    test_world *world =
        open_recorded(folder, "plugins.watch=true", text_of("plugins.folder=%s", mods));
    copy_to(TEST_MOD("ledger_1"), mods, "ledger.so");
    await_log(world, "loaded ledger", 1);
    copy_to(TEST_MOD("ledger_2"), mods, "ledger.so");
    await_log(world, "reloaded ledger", 1);
    wk_host_update(host_of(world));
    assert_replays_to(journal_in(folder, 1), close_with_hash(world));
}

static void commands_from_the_network_are_replayed_and_questions_are_not_kept(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    site server = open_site(text_of("journal.folder=%s", folder));
    post(&server, "spawn Sheep 0 0 0 flock 3");
    assert_contains(post(&server, "damage @role:Sheep 2"), "\"ok\":true");
    post(&server, "list");
    assert_replays_to(journal_in(folder, 1), close_with_hash(server.world));
    assert_string_equal(run_shell("grep -ac '^remote ' %s", journal_in(folder, 1)).out, "2\n");
}

static void a_resumed_world_and_a_loaded_one_replay_without_their_saves(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *saves = scratch_folder();
    const char *own_file = text_of("save.file=%s/world.db", saves);
    test_world *world = open_recorded(folder, WILDS_PACK, own_file);
    populate_wilds(world, 50);
    ask(world, "step 30");
    ask(world, "save %s/early.db", saves);
    ask(world, "step 30");
    uint64_t first = close_with_hash(world);

    world = open_recorded(folder, WILDS_PACK, own_file);
    assert_int_equal(number_at(ask(world, "step 10"), "tick"), 70);
    ask(world, "load %s/early.db", saves);
    ask(world, "player visitor 1 0 1");
    ask(world, "step 10");
    uint64_t second = close_with_hash(world);
    succeeds(run_shell("rm %s/*", saves));
    assert_replays_to(journal_in(folder, 1), first);
    assert_replays_to(journal_in(folder, 2), second);
}

static void the_demo_server_replays_on_other_threads(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    succeeds(run_shell(PROGRAM " run --seconds 0.3 --threads 1 --set journal.folder=%s --set "
                               "server.script=" SOURCE_DIR "/config/demo.txt --pack " SOURCE_DIR
                               "/assets/wilds"
                               " --config /dev/null",
                       folder));
    run_result replay = run_shell(PROGRAM " replay --threads 3 %s", journal_in(folder, 1));
    succeeds(replay);
    assert_contains(replay.out, "The hashes agree");
    assert_lacks(replay.out, "commands: 0");
}

static void the_first_tick_where_hashes_part_is_reported(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    succeeds(record_batch(folder, "--set journal.checkpoint=1 --set burden.strays_at=41",
                          "step 5\nbrood\nstep 60\n"));
    succeeds(run_shell(PROGRAM " replay %s", journal_in(folder, 1)));
    run_result replay = run_shell("MOOD=1 " PROGRAM " replay %s", journal_in(folder, 1));
    assert_int_equal(replay.status, 1);
    assert_contains(replay.out, "The hashes part at tick 42:");
    assert_contains(replay.out, "They agree up to tick 41 ");
}

static void a_fault_names_the_journal_that_shows_it_again(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *hint = text_of("to see it again: wildkin replay %s", journal_in(folder, 1));
    const char *story = "plugin burden crashed (illegal instruction) in run of system";
    run_result run =
        record_batch(folder, "--set burden.crashes_at=12", "step 30\nplugin list\nstep 5\n");
    assert_contains(run.err, story);
    assert_contains(run.err, hint);
    assert_contains(run.out, hint);
    run_result replay = run_shell(PROGRAM " replay %s", journal_in(folder, 1));
    assert_int_equal(replay.status, 1);
    assert_contains(replay.err, story);
    assert_contains(replay.out, "faulted by tick 13");
    assert_contains(run_shell(PROGRAM " replay %s", journal_in(folder, 2)).out,
                    "agree up to tick 35");
}

static void a_build_of_ones_own_stands_in_for_the_journals(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    test_world *world = open_recorded(folder, BARE, "plugins.load=" TEST_MOD("ledger_1"));
    ask(world, "step 5");
    close_world(world);
    const char *replay = text_of(PROGRAM " replay %s --plugin", journal_in(folder, 1));
    succeeds(run_shell("%s " TEST_MOD("ledger_1"), replay));
    assert_contains(run_shell("%s " TEST_MOD("ledger_2"), replay).out, "The hashes part");
}

static void a_fatal_crash_between_checkpoints_is_replayed_too(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *options =
        "--set journal.checkpoint=50 --set burden.crashes_at=70 --set burden.in_libc=true";
    run_result run = record_batch(folder, options, "step 200\n");
    assert_contains(run.err, text_of("code; to see it again: wildkin replay %s", folder));
    run_result replay =
        run_shell("ulimit -c 0; TMPDIR=%s " PROGRAM " replay %s", folder, journal_in(folder, 1));
    assert_contains(replay.err, "fatal: plugin burden aborted");
}

static void a_later_mods_settings_are_kept_but_no_secret_is(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    test_world *world = open_recorded(folder, "burden.password=swordfish", "burden.crashes_at=3");
    ask(world, "plugin load " TEST_MOD("burden"));
    close_world(world);
    const char *settings = run_shell("grep -a '^setting ' %s", journal_in(folder, 1)).out;
    assert_contains(settings, "burden.crashes_at=3");
    assert_lacks(settings, "swordfish");
}

static void a_killed_server_loses_no_command(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_shell("cd %s; mkfifo in; " PROGRAM " batch --set journal.folder=. <in >out & exec 3>in; "
              "printf 'step 7\\nplayer ann 0 0 0\\nhash\\n' >&3; %s; kill -9 $!; wait",
              folder, shell_await("out", "hash"));
    run_result replay = run_shell(PROGRAM " replay %s", journal_in(folder, 1));
    succeeds(replay);
    assert_contains(replay.out, "commands: 2");
    assert_contains(replay.out, "breaks off");
}

static void files_rotate_and_each_replays_alone_with_the_packs_as_they_were_read(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *pack = write_role(scratch_folder(), "Idler", "'Instructions': [{}]");
    write_file(folder, "notes.journal", "not ours");
    test_world *world =
        open_world(text_of("journal.folder=%s", folder), "journal.checkpoint=1", "journal.keep=2",
                   "journal.megabytes=0.001", (WILDS_PACK), text_of("assets.pack=%s", pack));
    write_file(pack, "Server/NPC/Roles/Idler.json", "{ not reloaded");
    populate_wilds(world, 20);
    for (int i = 0; i < 4; i++) {
        ask(world, "step 40");
        ask(world, "spawn Idler 0 0 %d", i);
    }
    assert_string_equal(string_at(ask(world, "stats"), "journal"), journal_in(folder, 5));
    assert_replays_to(journal_in(folder, 5), close_with_hash(world));
    succeeds(run_shell(PROGRAM " replay %s", journal_in(folder, 4)));
    assert_string_equal(run_shell("ls %s", folder).out,
                        "000004.journal\n000005.journal\nnotes.journal\n");
}

static void a_journal_that_is_being_written_is_never_pruned(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    test_world *world = open_world(text_of("journal.folder=%s", folder));
    for (int i = 0; i < 3; i++) {
        close_world(open_world(text_of("journal.folder=%s", folder), "journal.keep=2"));
    }
    assert_string_equal(run_shell("ls %s", folder).out,
                        "000001.journal\n000003.journal\n000004.journal\n");
    close_world(world);
}

static void a_full_disk_stops_the_journal_and_not_the_world(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    /* The plugins' private copies must fit, so the limit comes after the start. */
    run_result run =
        run_shell("cd %s; trap '' XFSZ; mkfifo in; " PROGRAM " batch --set journal.folder=. --set "
                  "journal.checkpoint=1 <in >out & exec 3>in; echo hash >&3; %s; prlimit --pid $! "
                  "--fsize=8000; printf 'step 600\\nstats\\n' >&3; exec 3>&-; wait $! && cat out",
                  folder, shell_await("out", "hash"));
    succeeds(run);
    assert_int_equal(count_in(run.err, "cannot write a journal"), 1);
    assert_contains(run.out, "\"tick\":600");
    assert_contains(run.out, "\"journal\":null");
    succeeds(run_shell(PROGRAM " replay %s", journal_in(folder, 1)));
}

static void what_is_no_sound_journal_is_refused_with_the_reason(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "it is not a journal"},
        {"spawn Sheep 0 0 0\n", "it is not a journal"},
        {"wildkin-journal 0 7 2 9.0.0\n", "from another Wildkin"},
        {"wildkin-journal 0 7 1 0.1.0\n", "ends before its world begins"},
        {"wildkin-journal 0 7 1 0.1.0\nhash 1 2 too long\n", "damaged at byte 28"},
        {"wildkin-journal 0 7 1 0.1.0\ncommand 0 4 stop\n", "out of order"},
        {"wildkin-journal 0 7 1 0.1.0\nblob 0 18 0000000000000001 x\n", "keeps is damaged"},
        {"wildkin-journal 0 7 1 0.1.0\nmod 0 18 0000000000000001 x\nbegin 0 0 \n", "lacks the"},
    };
    const char *folder = scratch_folder();
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result replay = run_shell(PROGRAM " replay %s", write_file(folder, "j", cases[i][0]));
        assert_int_equal(replay.status, strstr(cases[i][1], "not a journal") ? 2 : 1);
        assert_contains(replay.err, cases[i][1]);
    }
    assert_contains(run_shell(PROGRAM " replay %s", folder).err, "Is a directory");
    run_result run = run_shell(PROGRAM " batch /dev/null --set journal.folder=%s/j/k", folder);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "cannot write a journal in");
}

/* A bit in a digit would only ask for more ticks, so the one that is flipped makes it a letter. */
static void a_damaged_journal_is_refused_or_replays_as_far_as_it_is_whole(void **state)
{
    (void)state;
    enum { TRIES = 40, BIT = 0x40 };
    const char *folder = scratch_folder();
    test_world *world = open_recorded(folder, "server.threads=1", NULL);
    ask(world, "player ann 0 0 0");
    ask(world, "walk ann 9 0 0");
    ask(world, "step 12");
    const char *last_hash = text_of("\"hash\":\"%016" PRIx64 "\"", close_with_hash(world));
    struct stat facts;
    assert_int_equal(stat(journal_in(folder, 1), &facts), 0);
    char *bytes = (char *)read_file(journal_in(folder, 1));
    wk_random random = {1};
    int refused = 0;
    for (int i = 0; i < TRIES; i++) {
        uint32_t place = wk_random_index(&random, (uint32_t)facts.st_size);
        bool cut = i % 4 == 0;
        bytes[place] ^= BIT;
        const char *copy =
            write_bytes(scratch_folder(), "j", bytes, cut ? place : (size_t)facts.st_size);
        bytes[place] ^= BIT;
        run_result replay = run_shell(PROGRAM " replay %s --format json", copy);
        bool is_refused = strstr(text_of("%s%s", replay.out, replay.err), "cannot replay");
        assert_in_range(replay.status, is_refused, is_refused ? 2 : 1);
        assert_true(!cut || is_refused || replay.status == 0);
        if (is_refused) {
            refused++;
        } else if (replay.status == 0 && strstr(replay.out, "\"complete\":true")) {
            assert_false(cut);
            assert_contains(replay.out, last_hash);
        }
    }
    assert_true(refused > TRIES / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_and_a_changed_mod_and_pack_replay_after_the_files_are_gone),
        cmocka_unit_test(what_a_watcher_takes_up_in_real_time_is_replayed),
        cmocka_unit_test(commands_from_the_network_are_replayed_and_questions_are_not_kept),
        cmocka_unit_test(a_resumed_world_and_a_loaded_one_replay_without_their_saves),
        cmocka_unit_test(the_demo_server_replays_on_other_threads),
        cmocka_unit_test(the_first_tick_where_hashes_part_is_reported),
        cmocka_unit_test(a_fault_names_the_journal_that_shows_it_again),
        cmocka_unit_test(a_build_of_ones_own_stands_in_for_the_journals),
        cmocka_unit_test(a_fatal_crash_between_checkpoints_is_replayed_too),
        cmocka_unit_test(a_later_mods_settings_are_kept_but_no_secret_is),
        cmocka_unit_test(a_killed_server_loses_no_command),
        cmocka_unit_test(files_rotate_and_each_replays_alone_with_the_packs_as_they_were_read),
        cmocka_unit_test(a_journal_that_is_being_written_is_never_pruned),
        cmocka_unit_test(a_full_disk_stops_the_journal_and_not_the_world),
        cmocka_unit_test(what_is_no_sound_journal_is_refused_with_the_reason),
        cmocka_unit_test(a_damaged_journal_is_refused_or_replays_as_far_as_it_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
