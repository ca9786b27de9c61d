/* Commands, metrics and files over HTTP, and who is turned away. */
#include "client.h"

#include <sys/stat.h>

/* `headers` each end in CRLF. */
static const char *spawn_with(const site *to, const char *headers)
{
    return exchange(to, text_of("POST /api/command HTTP/1.0\r\n%sContent-Length: 17\r\n\r\n"
                                "spawn Sheep 0 0 0",
                                headers));
}

static void a_command_gets_the_same_json_as_anywhere(void **state)
{
    (void)state;
    site server = open_site(NULL);
    assert_contains(post(&server, "spawn Sheep 0 0 0 as Zo\xC3\xAB\r\n"), "{\"ok\":true,\"ids\":[");
    const char *direct = text_of("%s", wk_host_command(host_of(server.world), "get Zo\xC3\xAB"));
    assert_string_equal(strstr(post(&server, "get Zo\xC3\xAB"), "\r\n\r\n") + 4, direct);
    assert_contains(post(&server, "spwan"), "did you mean");
    assert_contains(post(&server, ""), " 400 ");
    assert_contains(post(&server, "# a comment"), " 400 ");
    assert_contains(post(&server, "step\n5"), " 400 ");
    assert_contains(get(&server, "/api/command"), "Allow: POST");
    ask(server.world, "pack reload");
    assert_contains(post(&server, "list"), "Sheep");
    close_world(server.world);
}

static void strangers_are_refused_and_change_nothing(void **state)
{
    (void)state;
    site server = open_site("web.host=pasture.example");
    uint64_t before = hash_of(server.world);
    const char *token = text_of("Authorization: Bearer %s\r\n", server.token);
    assert_contains(spawn_with(&server, "Host: localhost\r\n"), " 401 ");
    assert_contains(spawn_with(&server, "Host: localhost\r\nAuthorization: Bearer \r\n"), " 401 ");
    assert_contains(spawn_with(&server, text_of("Host: localhost\r\nAuthorization: Bearer x%s\r\n",
                                                server.token + 1)),
                    " 401 ");
    const char *const foreign[] = {"",
                                   "Host: other.example\r\n",
                                   "Host: localhost.other.example\r\n",
                                   "Host: localhost:80@other.example\r\n",
                                   "Host: localhost\r\nOrigin: http://other.example\r\n",
                                   "Host: localhost:1\r\nOrigin: http://localhost:2\r\n",
                                   "Host: localhost\r\nOrigin: null\r\n"};
    for (size_t i = 0; i < WK_COUNT(foreign); i++) {
        assert_contains(spawn_with(&server, text_of("%s%s", foreign[i], token)), " 403 ");
    }
    const char *const guarded[] = {"/metrics", "/api/events", "/api/positions?view=0,0,1,1"};
    for (size_t i = 0; i < WK_COUNT(guarded); i++) {
        const char *request = text_of("GET %s HTTP/1.0\r\nHost: localhost\r\n\r\n", guarded[i]);
        assert_contains(exchange(&server, request), " 401 ");
    }
    assert_true(hash_of(server.world) == before);

    const char *const own[] = {"Host: [::1]:9\r\n", "Host: Pasture.Example\r\n",
                               "Host: 127.0.0.1:9\r\nOrigin: http://127.0.0.1:9\r\n"};
    for (size_t i = 0; i < WK_COUNT(own); i++) {
        assert_contains(spawn_with(&server, text_of("%s%s", own[i], token)), "\"ids\"");
    }
    assert_contains(exchange(&server, "GET /health HTTP/1.0\r\nHost: localhost\r\n\r\n"), " 200 ");
    close_world(server.world);
}

static void an_oversized_body_is_refused(void **state)
{
    (void)state;
    site server = open_site(NULL);
    const char *head = text_of("POST /api/command HTTP/1.1\r\nHost: localhost\r\n"
                               "Connection: close\r\nAuthorization: Bearer %s\r\n",
                               server.token);
    assert_contains(exchange(&server, text_of("%sContent-Length: 9000000000\r\n\r\n", head)),
                    " 413 ");
    const char *chunked =
        text_of("%sTransfer-Encoding: chunked\r\n\r\n10001\r\n%-65537s\r\n0\r\n\r\n", head, "step");
    assert_contains(exchange(&server, chunked), " 413 ");
    assert_contains(post(&server, text_of("%-65536s", "step")), "\"tick\":1}");
    close_world(server.world);
}

static void files_outside_the_folders_are_out_of_reach(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    site server = open_site(text_of("save.file=%s/saves/world.db", folder));
    assert_contains(post(&server, "save copy.db"), "\"ok\":true");
    assert_contains(post(&server, "load copy.db"), "\"ok\":true");
    assert_contains(post(&server, "save ../copy.db"), "outside the folders");
    assert_contains(post(&server, text_of("save %s/copy.db", folder)), "outside the folders");
    assert_int_equal(access(text_of("%s/copy.db", folder), F_OK), -1);
    assert_contains(post(&server, "plugin load " EXAMPLE_MOD("wind")), "outside the folders");
    assert_contains(get(&server, "/../assets/core/manifest.json"), " 404 ");
    assert_contains(get(&server, "/%2e%2e/assets/core/manifest.json"), " 404 ");
    assert_contains(get(&server, "/"), "Content-Security-Policy: default-src 'self';");
    close_world(server.world);
}

static void metrics_are_prometheus_text(void **state)
{
    (void)state;
    site server = open_site(NULL);
    ask(server.world, "spawn Sheep 0 0 0 flock 3");
    ask(server.world, "step 7");
    const char *page = get(&server, "/metrics");
    assert_contains(page, "text/plain; version=0.0.4");
    assert_contains(page, "# TYPE wildkin_npcs gauge\nwildkin_npcs 3\n");
    assert_contains(page, "\nwildkin_tick 7\n");
    assert_contains(page, "\nwildkin_tick_seconds{statistic=\"median\"} ");
    assert_contains(page, "\nwildkin_phase_seconds_total{phase=\"think\"} ");
    assert_contains(page, "\nwildkin_web_requests 1\n");
    close_world(server.world);
}

static const char *token_after_serving(const char *path, const char *expected_log)
{
    test_world *world = open_world("web.port=0", text_of("web.token_file=%s", path));
    wk_host_update(host_of(world));
    assert_contains(log_of(world), expected_log);
    assert_lacks(log_of(world), first_line_of(path));
    close_world(world);
    assert_int_equal(access(text_of("%s.url", path), F_OK), -1);
    return first_line_of(path);
}

static void the_token_is_private_and_lasts(void **state)
{
    (void)state;
    const char *folder = scratch_folder();
    const char *path = text_of("%s/state/token", folder);
    const char *first = token_after_serving(path, "http://127.0.0.1:");
    assert_int_equal(strlen(first), 48);
    assert_string_equal(token_after_serving(path, "its token in"), first);
    chmod(path, 0644);
    assert_string_not_equal(token_after_serving(path, "others could read"), first);
    struct stat info;
    stat(path, &info);
    assert_int_equal(info.st_mode & 0777, 0600);
    assert_string_equal(
        token_after_serving(write_file(folder, "notes", "buy milk\n"), "cannot keep"), "buy milk");
}

static void only_an_optional_port_may_fail_to_open(void **state)
{
    (void)state;
    site holder = open_site(NULL);
    const char *run = text_of(PROGRAM " run --seconds 0 --config %s --set web.token_file=%s",
                              write_file(holder.folder, "empty.ini", ""), holder.folder);
    run_result busy = run_shell("%s/second --set web.port=%d", run, holder.port);
    assert_int_equal(busy.status, 1);
    assert_contains(busy.err, "cannot listen on 127.0.0.1");
    assert_int_equal(run_shell("%s/token/under-a-file --set web.port=0", run).status, 1);
    run_result both = run_shell("%s/token/under-a-file --set web.port=%d --set web.optional=true",
                                run, holder.port);
    assert_int_equal(both.status, 0);
    assert_contains(both.err, "is busy");
    assert_contains(both.err, "cannot keep the token");
    close_world(holder.world);
}

static void idle_clients_make_room_and_streams_stay(void **state)
{
    (void)state;
    site server = open_site("web.connections=4");
    client stream = subscribe(&server, "/api/events");
    read_until(&server, &stream, "200 OK");
    client idle[8];
    for (size_t i = 0; i < WK_COUNT(idle); i++) {
        idle[i] = connect_to(&server, text_of("GET /metrics HTTP/1.1\r\nHost: localhost\r\n"
                                              "Authorization: Bearer %s\r\n\r\n",
                                              server.token));
        read_until(&server, &idle[i], "wildkin_faults_total");
    }
    assert_contains(get(&server, "/health"), "{\"ok\":true}");
    read_until(&server, &idle[0], NULL);
    assert_contains(post(&server, "stats"), "\"streams\":1");
    for (size_t i = 0; i < WK_COUNT(idle); i++) {
        hang_up(&idle[i]);
    }
    hang_up(&stream);
    close_world(server.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_gets_the_same_json_as_anywhere),
        cmocka_unit_test(strangers_are_refused_and_change_nothing),
        cmocka_unit_test(an_oversized_body_is_refused),
        cmocka_unit_test(files_outside_the_folders_are_out_of_reach),
        cmocka_unit_test(idle_clients_make_room_and_streams_stay),
        cmocka_unit_test(metrics_are_prometheus_text),
        cmocka_unit_test(the_token_is_private_and_lasts),
        cmocka_unit_test(only_an_optional_port_may_fail_to_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
