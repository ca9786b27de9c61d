/* The operator's files: reading them, and reading them again. */
#include "operation.h"

#include <wildkin/program.h>

#define NBSP "\xC2\xA0"

static const char *answer(wk_host *host, const char *line)
{
    return text_of("%s", wk_host_command(host, line));
}

static wk_host *open_with_ini(const char *ini, const char *setting)
{
    char error[256];
    wk_host_options options = {
        .size = sizeof options, .config_file = ini, .settings = &setting, .setting_count = 1};
    wk_host *host = wk_host_open(&options, error, sizeof error);
    assert_string_equal(error, "");
    return host;
}

static void a_reload_changes_what_it_can_and_names_the_rest(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_role(text_of("%s/more", folder), "Idler", "'Instructions': [{}]");
    const char *ini = write_file(folder, "w.ini", "[journal]\nfolder = journal\n");
    wk_host *host = open_with_ini(ini, "npc.limit=50");
    assert_contains(answer(host, "spawn Idler 0 0 0"), "\"ok\":false");

    write_file(folder, "w.ini",
               "[assets]\npack = more\n[server]\nseed = 9\n[save]\ninterval = 5\n"
               "[npc]\nlimit = 1\n[journal]\nfolder = journal\n");
    const char *withheld = quoted("'needs_restart':['server.seed','save.interval']");
    const char *reply = answer(host, "config reload");
    assert_contains(reply, quoted("'changed':['assets.pack']"));
    assert_contains(reply, withheld);
    assert_contains(answer(host, "spawn Idler 0 0 0"), "\"ok\":true");
    assert_contains(answer(host, "spawn Idler 2 0 0"), "\"ok\":true");

    reply = answer(host, "config reload");
    assert_contains(reply, quoted("'changed':[]"));
    assert_contains(reply, withheld);
    answer(host, "step 10");
    wk_host_close(host);
    succeeds(run_shell("cd %s && rm -r more && " PROGRAM " replay journal/*", folder));
}

static void a_bad_file_changes_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"[log\n", "w.ini:3: expected"},
        {"[world]\nterrain = soup\n", "w.ini:4: world.terrain"},
        {"[save]\ninterval = often\n", "w.ini:4: save.interval"},
        {"[assets]\npack = nowhere\n", "there is no pack at"},
    };
    const char *folder = scratch_folder();
    const char *ini = write_file(folder, "w.ini", "");
    write_role(folder, "Idler", "'Instructions': [{}]");
    wk_host *host = open_with_ini(ini, text_of("assets.pack=%s", folder));
    answer(host, "spawn Idler 0 0 0");
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        write_file(folder, "w.ini", text_of("[npc]\nlimit = 1\n%s", cases[i][0]));
        assert_contains(answer(host, "config reload"), cases[i][1]);
        assert_contains(answer(host, "pack reload"), "\"ok\":true");
        assert_contains(answer(host, "spawn Idler 0 0 0"), "\"ok\":true");
    }
    write_file(folder, "w.ini", "[npc]\nlimit = 1\n");
    assert_contains(answer(host, "config reload"), "npc.limit");
    assert_contains(answer(host, "spawn Idler 0 0 0"), "\"ok\":false");
    wk_host_close(host);
}

static void a_reload_reads_every_layer_and_finds_new_includes(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *files[] = {write_file(folder, "a.ini", "include = more/*.ini\n"),
                           write_file(folder, "b.ini", ""), NULL};
    const char *environment[] = {"WILDKIN_NPC_LIMIT=7", NULL};
    wk_program program = {.size = sizeof program,
                          .purpose = WK_FOR_BATCH,
                          .config_files = files,
                          .environment = environment};
    wk_host *host =
        wk_host_create(&(wk_host_options){.size = sizeof(wk_host_options)}, &program, NULL, 0);
    assert_int_equal(wk_host_start(host), WK_EXIT_OK);
    write_file(folder, "more/new.ini", "[log]\nlevel = error\n");
    write_file(folder, "b.ini", "[server]\nshuffle = on\n[npc]\nlimit = 1\n");
    assert_contains(answer(host, "config reload"),
                    quoted("'changed':['server.shuffle','log.level']"));
    assert_int_equal(wk_host_finish(host), WK_OK);
    wk_host_close(host);
}

static void sighup_reloads_a_running_server(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_file(folder, "wildkin.ini", "");
    write_file(folder, "bad", "[log]\nformat = yaml\n");
    write_file(folder, "good", "[log]\nformat = json\nlevl = 3\n[server]\nthreads = 3\n");
    run_result run =
        run_shell("cd %s; " PROGRAM " run 2>log & %s; cp bad wildkin.ini; kill -HUP $!; %s; "
                  "cp good wildkin.ini; kill -HUP $!; %s; kill $!; wait $! && cat log",
                  folder, shell_await("log", "is running"), shell_await("log", "stay as"),
                  shell_await("log", "only a restart"));
    succeeds(run);
    assert_contains(run.out, "error: the settings stay as they were: wildkin.ini:2: log.format");
    assert_contains(run.out, "\"message\":\"reloaded wildkin.ini: log.format changed\"");
    assert_contains(run.out,
                    "\"message\":\"only a restart changes server.threads (wildkin.ini:5)\"");
    assert_contains(run.out, "wildkin.ini:3: [log] has no key");
}

static void a_server_whose_terminal_closes_saves_and_stops(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    write_file(folder, "wildkin.ini", "[save]\nfile = world.db\n[journal]\nfolder = .\n");
    run_shell("cd %s; mkfifo keys; script -qec 'exec " PROGRAM " run --seconds 60' /dev/null <keys "
              ">screen & exec 3>keys; %s; kill -9 $!; %s",
              folder, shell_await("screen", "is running"), shell_await("000001.journal", "^end "));
    assert_lacks(run_shell("grep -a '^command' %s/*.journal", folder).out, "config reload");
    assert_contains(run_shell("echo load %s/world.db | " PROGRAM " batch", folder).out, "true");
}

static void text_from_a_page_or_an_old_editor_reads_like_clean_text(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *ini = write_file(folder, "w.ini",
                                 "[server]\r" NBSP "seed" NBSP "=" NBSP "7" NBSP "\rscript = s\r");
    const char *commands = write_file(
        folder, "s", "# two steps\rstep" NBSP "2\r\n" NBSP "\rstep 3" NBSP "\rstep soon\r");
    run_result run = run_shell(PROGRAM " run --seconds 0 --config %s", ini);
    assert_contains(run.err, "seed 7");
    assert_contains(run.err, "s:5: step:");
    assert_contains(run.err, "stopped at tick 5");
    const char *replies = quoted("{'ok':true,'tick':2}\n{'ok':true,'tick':5}\n");
    assert_contains(run_shell(PROGRAM " batch %s", commands).out, replies);
    run = run_shell(PROGRAM " batch <%s", commands);
    assert_contains(run.out, replies);
    assert_contains(run.out, "line 5: step:");
}

/* The installed paths are bent to a scratch folder, and the port to a free one. */
static void the_services_settings_save_and_record_in_its_state_folder(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    run_result run = run_shell(
        "cd %s && sed 's|/var/lib/wildkin|state|; s|/usr/share|" BINARY_DIR "/share|; "
        "s/^port = [0-9]*/port = 0/' " SOURCE_DIR "/packaging/service.ini >s.ini && mkdir state && "
        "for i in 1 2; do " PROGRAM " run --config s.ini --seconds 0.1; done && " PROGRAM
        " replay state/journals/000002.journal && ls state",
        folder);
    succeeds(run);
    assert_contains(run.err, "resumed from state/world.db");
    assert_lacks(run.err, "s.ini:");
    assert_contains(run.out, "token");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_changes_what_it_can_and_names_the_rest),
        cmocka_unit_test(a_bad_file_changes_nothing),
        cmocka_unit_test(a_reload_reads_every_layer_and_finds_new_includes),
        cmocka_unit_test(sighup_reloads_a_running_server),
        cmocka_unit_test(a_server_whose_terminal_closes_saves_and_stops),
        cmocka_unit_test(text_from_a_page_or_an_old_editor_reads_like_clean_text),
        cmocka_unit_test(the_services_settings_save_and_record_in_its_state_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
