/* Worlds in this process, joined by a real broker. */
#include "broker.h"
#include "wilds.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define join(server, name, ...)                                                                    \
    open_world(text_of("cluster.url=%s", (server).url), text_of("cluster.world=%s", name),         \
               "cluster.retry=0.5", "cluster.save_gap=0", "log.level=error", __VA_ARGS__)
#define SAVED text_of("save.file=%s/world.db", scratch_folder())

/* Runs the worlds until the first one's reply to `command` holds `wanted`. */
#define await(command, wanted, ...) run_until(command, wanted, (test_world *[]){__VA_ARGS__, NULL})
#define READY "\"connected\":true,\"transfers\":true"
#define NONE_UNDER_WAY "\"outbox\":[]"

static void update_all(test_world *const *worlds)
{
    for (; *worlds; worlds++) {
        wk_host_update(host_of(*worlds));
    }
}

static void run_until(const char *command, const char *wanted, test_world *const *worlds)
{
    double since = seconds_now();
    while (!strstr(wk_host_command(host_of(worlds[0]), command), wanted)) {
        update_all(worlds);
        keep_waiting(since, wanted);
    }
}

static void await_log(const char *log, const char *wanted)
{
    for (double since = seconds_now(); !strstr(read_file(log), wanted);) {
        keep_waiting(since, read_file(log));
    }
}

static const char *refusal_of_transfer(test_world *from, test_world *to, const char *words)
{
    ask(from, "transfer %s", words);
    await("transfers", NONE_UNDER_WAY, from, to);
    const cJSON *refused = json_at(ask(from, "transfers"), "refused");
    return string_at(refused, text_of("%d.reason", cJSON_GetArraySize(refused) - 1));
}

static void a_flock_moves_and_a_refused_transfer_comes_back_with_the_reason(void **state)
{
    (void)state;
    broker server = start_broker("max_payload: 100000");
    test_world *north = join(server, "North", WILDS_PACK, SAVED);
    test_world *south = join(server, "south", WILDS_PACK, SAVED);
    test_world *bare = join(server, "bare", SAVED);
    await("stats", READY, south, north, bare);
    await("stats", READY, bare, north);
    await("worlds", "\"south\"", north, south);

    ask(north, "spawn Sheep 0 0 0 as dolly flock 4");
    ask(south, "pause");
    ask(north, "transfer dolly SOUTH at 40.5 0 7 flock");
    await("transfers", NONE_UNDER_WAY, north, south);
    assert_int_equal(number_at(ask(north, "stats"), "npcs"), 0);
    assert_int_equal(number_at(ask(south, "get dolly"), "entity.flock.size"), 4);
    assert_true(number_at(ask(south, "get dolly"), "entity.position.0") == 40.5);

    assert_contains(refusal_of_transfer(south, bare, "dolly bare flock"), "Sheep");
    assert_contains(refusal_of_transfer(south, NULL, "dolly nowhere flock"),
                    "no world of that name");
    assert_int_equal(number_at(ask(south, "get dolly"), "entity.flock.size"), 4);
    ask(south, "spawn Sheep 0 0 0 as many flock 200");
    assert_contains(refusal_of_transfer(south, north, "many north flock"), "max_payload");
    ask(south, "plugin load " EXAMPLE_MOD("hunger"));
    ask(south, "spawn Sheep 0 0 0 as peckish");
    assert_contains(refusal_of_transfer(south, north, "peckish north"), "the plugin hunger");
    ask(south, "feed peckish");
    assert_contains(wk_host_command(host_of(south), "events"), "\"transfer_refused\"");
    assert_int_equal(number_at(ask(south, "stats"), "npcs"), 205);
    close_world(north);
    close_world(south);
    close_world(bare);
    kill_program(&server.pid);
}

/* Were a tick to wait for the frozen broker, these would never end. */
static void worlds_tick_while_the_broker_is_frozen_or_gone_and_then_catch_up(void **state)
{
    (void)state;
    broker server = start_broker("");
    test_world *north = join(server, "north", WILDS_PACK, SAVED);
    test_world *south = join(server, "south", WILDS_PACK, SAVED);
    await("stats", READY, south, north);
    await("stats", READY, north, south);
    kill(server.pid, SIGSTOP);
    ask(north, "spawn Sheep 0 0 0 as dolly");
    ask(north, "transfer dolly south");
    double first_tick = number_at(ask(north, "stats"), "tick");
    for (int i = 0; i < 1000; i++) {
        wk_host_update(host_of(north));
    }
    assert_true(number_at(ask(north, "stats"), "tick") == first_tick + 1000);
    kill_program(&server.pid);
    await("stats", "\"connected\":false", north, south);
    assert_string_equal(string_at(ask(north, "transfers"), "outbox.0.world"), "south");

    restart_broker(&server);
    await("transfers", NONE_UNDER_WAY, north, south);
    ask(south, "get dolly");
    close_world(north);
    close_world(south);
    kill_program(&server.pid);
}

typedef struct administrator {
    natsConnection *connection;
    jsCtx *streams;
} administrator;

static administrator administer(const broker *server)
{
    administrator made = {0};
    assert_int_equal(natsConnection_ConnectTo(&made.connection, server->url), NATS_OK);
    assert_int_equal(natsConnection_JetStream(&made.streams, made.connection, NULL), NATS_OK);
    return made;
}

static void dismiss(administrator *admin)
{
    jsCtx_Destroy(admin->streams);
    natsConnection_Destroy(admin->connection);
}

static void send_dolly(test_world *from, test_world *to, const char *name)
{
    ask(from, "transfer dolly %s", name);
    await("transfers", NONE_UNDER_WAY, from, to);
    ask(to, "get dolly");
}

/* While one world is making the stream, the broker tells another that it is there. A consumer made
 * then never delivers. A stream that is told to be silent stands for that moment. */
static void no_consumer_is_made_until_the_stream_answers(void **state)
{
    (void)state;
    broker server = start_broker("");
    administrator admin = administer(&server);
    jsStreamConfig config = {.Name = "wildkin",
                             .Subjects = (const char *[]){"wildkin.*.mail.>"},
                             .SubjectsLen = 1,
                             .Retention = js_WorkQueuePolicy,
                             .MaxMsgsPerSubject = 1,
                             .NoAck = true};
    assert_int_equal(js_AddStream(NULL, admin.streams, &config, NULL, NULL), NATS_OK);
    const char *log = write_file(scratch_folder(), "log", "");
    pid_t north = launch(text_of("'%s' run --config /dev/null --set cluster.url=%s --set "
                                 "cluster.world=north --set %s",
                                 PROGRAM, server.url, SAVED),
                         log);
    await_log(log, "for transfers");
    assert_contains(read_file(log), "its stream does not answer");
    jsConsumerInfo *info = NULL;
    assert_int_equal(js_GetConsumerInfo(&info, admin.streams, "wildkin", "north", NULL, NULL),
                     NATS_NOT_FOUND);

    config.NoAck = false;
    assert_int_equal(js_UpdateStream(NULL, admin.streams, &config, NULL, NULL), NATS_OK);
    await_log(log, "connected for transfers");
    assert_lacks(read_file(log), "neither a transfer nor a verdict");
    kill_program(&north);
    dismiss(&admin);
    kill_program(&server.pid);
}

static void a_consumer_or_stream_that_the_broker_loses_is_made_again(void **state)
{
    (void)state;
    broker server = start_broker("");
    test_world *north = join(server, "north", WILDS_PACK, SAVED);
    test_world *south = join(server, "south", WILDS_PACK, SAVED);
    await("stats", READY, south, north);
    await("stats", READY, north, south);
    administrator admin = administer(&server);
    ask(north, "spawn Sheep 0 0 0 as dolly");
    assert_int_equal(js_DeleteConsumer(admin.streams, "wildkin", "north", NULL, NULL), NATS_OK);
    send_dolly(north, south, "south");

    assert_int_equal(js_DeleteStream(admin.streams, "wildkin", NULL, NULL), NATS_OK);
    jsConsumerInfo *info = NULL;
    for (double since = seconds_now();
         js_GetConsumerInfo(&info, admin.streams, "wildkin", "north", NULL, NULL) != NATS_OK;) {
        keep_waiting(since, "a new consumer");
    }
    jsConsumerInfo_Destroy(info);
    send_dolly(south, north, "north");
    dismiss(&admin);
    close_world(north);
    close_world(south);
    kill_program(&server.pid);
}

static void a_changed_retry_reaches_the_consumer(void **state)
{
    (void)state;
    broker server = start_broker("");
    administrator admin = administer(&server);
    for (int seconds = 3; seconds <= 4; seconds++) {
        test_world *north = join(server, "north", SAVED, text_of("cluster.retry=%d", seconds));
        await("stats", READY, north);
        jsConsumerInfo *info = NULL;
        assert_int_equal(js_GetConsumerInfo(&info, admin.streams, "wildkin", "north", NULL, NULL),
                         NATS_OK);
        assert_int_equal(info->Config->AckWait, seconds * INT64_C(1000000000));
        jsConsumerInfo_Destroy(info);
        close_world(north);
    }
    dismiss(&admin);
    kill_program(&server.pid);
}

static void what_the_broker_denies_is_told_and_counted(void **state)
{
    (void)state;
    broker server = start_broker(
        "authorization {users: [\n"
        "{user: mute, password: p, permissions: {publish: {deny: 'wildkin.*.event.>'}}}\n"
        "{user: deaf, password: p, permissions: {subscribe: {deny: 'wildkin.*.command'}}}]}");
    test_world *mute = join(server, "mute", WILDS_PACK, "cluster.user=mute", "cluster.password=p",
                            "cluster.event=spawned");
    await("stats", "\"connected\":true", mute);
    ask(mute, "spawn Sheep 0 0 0");
    await("stats", "\"events_dropped\":1,\"denied\":1", mute);
    close_world(mute);

    const char *log = write_file(scratch_folder(), "log", "");
    pid_t deaf =
        launch(text_of("'%s' run --config /dev/null --set cluster.url=%s --set "
                       "cluster.world=deaf --set cluster.user=deaf --set cluster.password=p",
                       PROGRAM, server.url),
               log);
    await_log(log, "Subscription to \"wildkin.deaf.command\"");
    await_log(log, "no broker for commands");
    assert_lacks(read_file(log), "is connected");
    kill_program(&deaf);
    kill_program(&server.pid);
}

/* As when two servers of one name connect in the same instant, and each finds it free. */
static void a_world_gives_way_to_a_rival_claim(void **state)
{
    (void)state;
    broker server = start_broker("");
    administrator admin = administer(&server);
    const char *log = write_file(scratch_folder(), "log", "");
    pid_t north = launch(text_of("'%s' run --config /dev/null --set cluster.url=%s --set "
                                 "cluster.world=north",
                                 PROGRAM, server.url),
                         log);
    await_log(log, "is connected for commands");
    assert_lacks(read_file(log), "another server");
    natsConnection_PublishString(admin.connection, "wildkin.north.ping", "claim 1");
    await_log(log, "another server has this cluster.world");
    kill_program(&north);
    dismiss(&admin);
    kill_program(&server.pid);
}

static void a_world_that_cannot_save_tells_nobody(void **state)
{
    (void)state;
    broker server = start_broker("");
    const char *file = text_of("%s/north.db", scratch_folder());
    test_world *north = join(server, "north", WILDS_PACK, text_of("save.file=%s", file));
    test_world *south = join(server, "south", WILDS_PACK, SAVED);
    await("stats", READY, south, north);
    await("autosave status", "\"saved\":1", north);
    assert_int_equal(run_shell("rm '%s' && mkdir '%s'", file, file).status, 0);
    ask(north, "spawn Sheep 0 0 0 as dolly");
    ask(north, "transfer dolly south");
    await("stats", "\"failed\":3", north, south);
    refusal(south, "get dolly");
    assert_int_equal(run_shell("rmdir '%s'", file).status, 0);
    await("get dolly", "\"ok\":true", south, north);
    close_world(north);
    close_world(south);
    kill_program(&server.pid);
}

static void a_journal_replays_transfers_without_a_broker(void **state)
{
    (void)state;
    broker server = start_broker("");
    const char *journals = scratch_folder();
    test_world *north =
        join(server, "north", WILDS_PACK, SAVED, text_of("journal.folder=%s", journals));
    test_world *south = join(server, "south", WILDS_PACK, SAVED);
    await("stats", READY, south, north);
    ask(north, "spawn Sheep 0 0 0 as dolly flock 100");
    ask(north, "transfer dolly south flock");
    await("get dolly", "\"ok\":true", south, north);
    ask(south, "transfer dolly north flock");
    await("get dolly", "\"ok\":true", north, south);
    ask(north, "step 30");
    close_world(north);
    close_world(south);
    kill_program(&server.pid);
    run_result replay = run_shell("'%s' replay '%s'/* 2>&1", PROGRAM, journals);
    if (replay.status != 0) {
        fail_msg("%s", replay.out);
    }
}

static const char *request(test_world *world, natsConnection *client, const char *line)
{
    natsSubscription *replies = NULL;
    natsMsg *reply = NULL;
    assert_int_equal(natsConnection_SubscribeSync(&replies, client, "reply"), NATS_OK);
    natsConnection_PublishRequestString(client, "wildkin.north.command", "reply", line);
    for (double since = seconds_now(); natsSubscription_NextMsg(&reply, replies, 0) != NATS_OK;) {
        wk_host_update(host_of(world));
        keep_waiting(since, "a reply");
    }
    const char *text = text_of("%s", natsMsg_GetData(reply));
    natsMsg_Destroy(reply);
    natsSubscription_Destroy(replies);
    return text;
}

static void commands_from_the_broker_have_the_limits_of_the_network(void **state)
{
    (void)state;
    broker server = start_broker("");
    test_world *north = join(server, "north", WILDS_PACK, SAVED);
    await("stats", READY, north);
    natsConnection *client = NULL;
    assert_int_equal(natsConnection_ConnectTo(&client, server.url), NATS_OK);
    assert_contains(request(north, client, "spawn Sheep 0 0 0\r\n"), "\"ids\"");
    assert_contains(request(north, client, "save copy.db"), "\"ok\":true");
    assert_contains(request(north, client, text_of("save %s/x.db", scratch_folder())),
                    "is outside");
    assert_contains(request(north, client, "plugin load " EXAMPLE_MOD("wind")), "is outside");
    assert_contains(request(north, client, "transfers settle south 1"), "over the network");
    assert_contains(request(north, client, "import AAAA"), "over the network");
    assert_contains(request(north, client, text_of("import %070000d", 0)), "at most 65536");
    assert_contains(request(north, client, "hash\nhash"), "on one line");
    assert_contains(request(north, client, ""), "on one line");
    natsConnection_Destroy(client);
    close_world(north);
    kill_program(&server.pid);
}

static const char *write_ini(const broker *server, const char *more)
{
    return write_file(
        scratch_folder(), "wildkin.ini",
        text_of("[server]\nthreads = 1\n[cluster]\nurl = nats://localhost:%d\nworld = north\n%s",
                server->port, more));
}

static pid_t serve_until(const char *ini, const char *wanted)
{
    const char *log = write_file(scratch_folder(), "log", "");
    pid_t pid = launch(text_of("'%s' run --config '%s'", PROGRAM, ini), log);
    await_log(log, wanted);
    assert_lacks(read_file(log), "sesame");
    return pid;
}

static const char *make_certificate(const char *folder, const char *name)
{
    run_result made =
        run_shell("cd '%s' && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                  "-subj /CN=%s -addext subjectAltName=DNS:%s -keyout %s.key -out %s.pem",
                  folder, name, name, name, name);
    assert_int_equal(made.status, 0);
    return text_of("%s/%s", folder, name);
}

static run_result list_worlds(const char *ini)
{
    return run_shell("'%s' ctl worlds --format json --config '%s'", PROGRAM, ini);
}

static void credentials_and_tls_come_from_the_ini_and_a_name_is_held_once(void **state)
{
    (void)state;
    const char *own = make_certificate(scratch_folder(), "localhost");
    const char *other = make_certificate(scratch_folder(), "localhost");
    broker server = start_broker(text_of("authorization {user: keeper, password: sesame}\n"
                                         "tls {cert_file: '%s.pem', key_file: '%s.key', ca_file: "
                                         "'%s.pem', verify: true, timeout: 60}",
                                         own, own, own));
    const char *keys =
        text_of("user = keeper\ncertificate_file = %s.pem\nkey_file = %s.key\n", own, own);
    const char *ini =
        write_ini(&server, text_of("%spassword = sesame\nca_file = %s.pem\n", keys, own));
    pid_t host = serve_until(ini, "connected for commands");
    for (double since = seconds_now(); !strstr(list_worlds(ini).out, "\"world\":\"north\"");) {
        keep_waiting(since, "ctl worlds");
    }
    const char *shown =
        run_shell("'%s' config --config '%s'; '%s' config --format json --config '%s'", PROGRAM,
                  ini, PROGRAM, ini)
            .out;
    assert_contains(shown, "keeper");
    assert_lacks(shown, "sesame");
    pid_t twin = serve_until(ini, "another server has this cluster.world");
    kill_program(&twin);
    kill_program(&host);

    run_result refused = list_worlds(
        write_ini(&server, text_of("%spassword = guess\nca_file = %s.pem\n", keys, own)));
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "Authorization");
    refused = list_worlds(
        write_ini(&server, text_of("%spassword = sesame\nca_file = %s.pem\n", keys, other)));
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "SSL");
    refused = list_worlds(write_ini(&server, text_of("%spassword = sesame\n", keys)));
    assert_contains(refused.err, "SSL");
    kill_program(&server.pid);
}

static void tls_is_not_had_from_a_plain_broker_or_one_of_another_name(void **state)
{
    (void)state;
    broker server = start_broker("");
    assert_int_equal(list_worlds(write_ini(&server, "")).status, 0);
    assert_int_equal(list_worlds(write_ini(&server, "tls = true")).status, 1);
    kill_program(&server.pid);

    const char *other = make_certificate(scratch_folder(), "elsewhere.invalid");
    server = start_broker(
        text_of("tls {cert_file: '%s.pem', key_file: '%s.key', timeout: 60}", other, other));
    assert_contains(list_worlds(write_ini(&server, text_of("ca_file = %s.pem", other))).err, "SSL");
    kill_program(&server.pid);
}

static void it_is_off_by_default_and_wrong_settings_stop_the_start(void **state)
{
    (void)state;
    test_world *world = open_default_world();
    assert_contains(refusal(world, "worlds"), "cluster.url");
    close_world(world);
    broker server = start_broker("");
    const char *cases[][2] = {
        {"world = a.b", "letters, digits"},
        {"ca_file = absent.pem", "cluster.ca_file"},
        {"credentials_file = absent", "cluster.credentials_file"},
        {"password = sesame", "a user with a password"},
        {text_of("url = nats://me:sesame@127.0.0.1:%d", server.port), "no secret"}};
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        run_result result = run_shell("'%s' run --seconds 0 --config '%s'", PROGRAM,
                                      write_ini(&server, cases[i][0]));
        assert_int_equal(result.status, 2);
        assert_contains(result.err, cases[i][1]);
        assert_lacks(result.err, "sesame");
    }
    kill_program(&server.pid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flock_moves_and_a_refused_transfer_comes_back_with_the_reason),
        cmocka_unit_test(worlds_tick_while_the_broker_is_frozen_or_gone_and_then_catch_up),
        cmocka_unit_test(no_consumer_is_made_until_the_stream_answers),
        cmocka_unit_test(a_consumer_or_stream_that_the_broker_loses_is_made_again),
        cmocka_unit_test(a_changed_retry_reaches_the_consumer),
        cmocka_unit_test(what_the_broker_denies_is_told_and_counted),
        cmocka_unit_test(a_world_gives_way_to_a_rival_claim),
        cmocka_unit_test(a_world_that_cannot_save_tells_nobody),
        cmocka_unit_test(a_journal_replays_transfers_without_a_broker),
        cmocka_unit_test(commands_from_the_broker_have_the_limits_of_the_network),
        cmocka_unit_test(credentials_and_tls_come_from_the_ini_and_a_name_is_held_once),
        cmocka_unit_test(tls_is_not_had_from_a_plain_broker_or_one_of_another_name),
        cmocka_unit_test(it_is_off_by_default_and_wrong_settings_stop_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
