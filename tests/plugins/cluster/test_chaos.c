/* Three servers trade NPCs while they and their broker are killed at random. In the end each NPC
 * must be in exactly one world. WILDKIN_TRANSFERS says how many transfers must finish. */
#include <wildkin/maths.h>

#include "../npc/roles.h"
#include "broker.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WORLDS = 3,
    EACH = 20, /* NPCs that a world begins with; the last PICKY of them are no use to the third */
    PICKY = 3,
    NPCS = WORLDS * EACH,
    USUAL_TRANSFERS = 100,
    SENT_AT_ONCE = 4,
    LONGEST_WAIT_MS = 150,
    REQUEST_MS = 1000
};

/* However slow the machine, transfers get this long to finish between two kills. */
#define LONGEST_CALM 10.0

typedef struct arena {
    broker server;
    const char *folder;
    pid_t hosts[WORLDS];
    natsConnection *client;
    natsSubscription *finishes;
    wk_random random;
    cJSON *finished; /* a set, by world and transfer */
    int kills[WORLDS + 1];
} arena;

static void start_host(arena *test, int world)
{
    const char *command = text_of("'%s' run --threads 1 --config '%s/wildkin.ini' --set "
                                  "cluster.world=w%d --set save.file='%s/%d.db' --pack '%s/%s'",
                                  PROGRAM, test->folder, world, test->folder, world, test->folder,
                                  world == WORLDS - 1 ? "few" : "all");
    test->hosts[world] = launch(command, text_of("%s/%d.log", test->folder, world));
}

static void connect_client(arena *test)
{
    natsOptions *options = NULL;
    natsSubscription_Destroy(test->finishes);
    natsConnection_Destroy(test->client);
    natsOptions_Create(&options);
    natsOptions_SetURL(options, test->server.url);
    natsOptions_SetAllowReconnect(options, false);
    for (double since = seconds_now(); natsConnection_Connect(&test->client, options) != NATS_OK;) {
        keep_waiting(since, "the broker");
    }
    natsOptions_Destroy(options);
    natsConnection_SubscribeSync(&test->finishes, test->client,
                                 "wildkin.*.event.transfer_finished");
}

/* NULL if the world is down, or slow; the command may have run even so. */
static cJSON *try_asking(arena *test, int world, const char *line, int64_t milliseconds)
{
    natsMsg *reply = NULL;
    natsConnection_RequestString(&reply, test->client, text_of("wildkin.w%d.command", world), line,
                                 milliseconds);
    cJSON *json = reply ? cJSON_Parse(natsMsg_GetData(reply)) : NULL;
    natsMsg_Destroy(reply);
    return json;
}

static cJSON *insist(arena *test, int world, const char *line)
{
    cJSON *reply;
    for (double since = seconds_now(); !(reply = try_asking(test, world, line, REQUEST_MS));) {
        keep_waiting(since, line);
    }
    return reply;
}

/* The first saves are made here, so that every NPC is on disk before any server runs. */
static void found_worlds(arena *test)
{
    const char *keys =
        "'MaxHealth': 5, 'FlockCanLead': true, 'FlockAllowedNPC': ['Plain'], 'Instructions': []";
    const char *all = text_of("%s/all", test->folder);
    write_role(all, "Plain", keys);
    write_role(all, "Picky", keys);
    write_role(text_of("%s/few", test->folder), "Plain", keys);
    write_file(test->folder, "wildkin.ini",
               text_of("[cluster]\nurl = %s\nretry = 0.5\nsave_gap = 0\n", test->server.url));
    for (int world = 0; world < WORLDS; world++) {
        test_world *first = open_world(text_of("assets.pack=%s", all),
                                       text_of("save.file=%s/%d.db", test->folder, world));
        for (int i = 0; i < EACH; i++) {
            bool picky = i >= EACH - PICKY && world < WORLDS - 1;
            ask(first, "spawn %s %d 0 0 as n%d", picky ? "Picky" : "Plain", i, world * EACH + i);
        }
        ask(first, "join n%d n%d", world * EACH, world * EACH + 1);
        close_world(first);
        start_host(test, world);
    }
}

static int draw(arena *test, int count)
{
    return (int)wk_random_index(&test->random, (uint32_t)count);
}

static void send_some(arena *test, int world)
{
    cJSON *listing = try_asking(test, world, "list", REQUEST_MS);
    const cJSON *npcs = cJSON_GetObjectItem(listing, "entities");
    for (int i = 0; i < SENT_AT_ONCE && i < cJSON_GetArraySize(npcs); i++) {
        const char *who =
            string_at(cJSON_GetArrayItem(npcs, draw(test, cJSON_GetArraySize(npcs))), "id");
        int other = (world + 1 + draw(test, WORLDS - 1)) % WORLDS;
        natsConnection_PublishString(test->client, text_of("wildkin.w%d.command", world),
                                     text_of("transfer %s w%d flock", who, other));
    }
    cJSON_Delete(listing);
}

/* An event may come twice, or be lost, so this never counts too many. */
static int count_finished(arena *test)
{
    for (natsMsg *news; natsSubscription_NextMsg(&news, test->finishes, 0) == NATS_OK;) {
        cJSON *event = cJSON_Parse(natsMsg_GetData(news));
        const char *key =
            text_of("%s %.0f", natsMsg_GetSubject(news), number_at(event, "transfer"));
        if (!cJSON_HasObjectItem(test->finished, key)) {
            cJSON_AddTrueToObject(test->finished, key);
        }
        cJSON_Delete(event);
        natsMsg_Destroy(news);
    }
    return cJSON_GetArraySize(test->finished);
}

static void kill_and_restart(arena *test, int victim)
{
    test->kills[victim]++;
    kill_program(victim < WORLDS ? &test->hosts[victim] : &test->server.pid);
    nats_Sleep(draw(test, LONGEST_WAIT_MS));
    if (victim < WORLDS) {
        start_host(test, victim);
    } else {
        restart_broker(&test->server);
        connect_client(test);
    }
}

static void trade(arena *test, int transfers)
{
    double last_progress = seconds_now();
    for (int round = 0; count_finished(test) < transfers || round <= WORLDS; round++) {
        int before = count_finished(test);
        double calm_until = seconds_now() + LONGEST_CALM;
        do {
            for (int world = 0; world < WORLDS; world++) {
                send_some(test, world);
            }
            nats_Sleep(draw(test, LONGEST_WAIT_MS));
        } while (count_finished(test) == before && seconds_now() < calm_until);
        last_progress = count_finished(test) > before ? seconds_now() : last_progress;
        keep_waiting(last_progress, "a transfer to finish");
        kill_and_restart(test, round <= WORLDS ? round : draw(test, WORLDS + 1));
    }
}

static void await_empty_outbox(arena *test, int world)
{
    for (double since = seconds_now();; keep_waiting(since, "an empty outbox")) {
        cJSON *listing = insist(test, world, "transfers");
        int waiting = cJSON_GetArraySize(json_at(listing, "outbox"));
        cJSON_Delete(listing);
        if (waiting == 0) {
            return;
        }
    }
}

/* A copy in the same world would have lost its label, which fails here too. */
static void take_census(arena *test, int world, int *seen)
{
    cJSON *listing = insist(test, world, "list");
    const cJSON *npc;
    cJSON_ArrayForEach(npc, json_at(listing, "entities"))
    {
        seen[strtol(string_at(npc, "label") + 1, NULL, 10)]++;
        assert_true(world < WORLDS - 1 || strcmp(string_at(npc, "role"), "Plain") == 0);
    }
    cJSON_Delete(listing);
}

static void check_each_is_in_one_world(arena *test)
{
    int seen[NPCS] = {0};
    for (int world = 0; world < WORLDS; world++) {
        await_empty_outbox(test, world);
    }
    for (int world = 0; world < WORLDS; world++) {
        take_census(test, world, seen);
    }
    for (int i = 0; i < NPCS; i++) {
        assert_int_equal(seen[i], 1);
    }
}

static void no_npc_is_lost_or_copied(void **state)
{
    (void)state;
    const char *wanted = getenv("WILDKIN_TRANSFERS");
    arena test = {.server = start_broker(""),
                  .folder = scratch_folder(),
                  .finished = cJSON_CreateObject(),
                  .random = {(uint64_t)nats_Now()}};
    found_worlds(&test);
    connect_client(&test);
    trade(&test, wanted ? (int)strtol(wanted, NULL, 10) : USUAL_TRANSFERS);
    check_each_is_in_one_world(&test);
    for (int world = 0; world < WORLDS; world++) {
        kill_and_restart(&test, world);
    }
    check_each_is_in_one_world(&test);
    for (int world = 0; world < WORLDS; world++) {
        kill_program(&test.hosts[world]);
    }
    printf("%d transfers; the servers were killed %d times, and the broker %d\n",
           count_finished(&test), test.kills[0] + test.kills[1] + test.kills[2],
           test.kills[WORLDS]);
    cJSON_Delete(test.finished);
    natsSubscription_Destroy(test.finishes);
    natsConnection_Destroy(test.client);
    kill_program(&test.server.pid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_npc_is_lost_or_copied)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
