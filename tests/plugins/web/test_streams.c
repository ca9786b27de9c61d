/* Events and positions as they happen, and readers that lag. */
#include "client.h"

static void update(const site *server, int times)
{
    for (int i = 0; i < times; i++) {
        wk_host_update(host_of(server->world));
    }
}

static void events_reach_those_who_want_them(void **state)
{
    (void)state;
    site server = open_site(NULL);
    client all = subscribe(&server, "/api/events");
    client blows = subscribe(&server, "/api/events?types=damaged,died");
    read_until(&server, &all, "text/event-stream");
    read_until(&server, &blows, "text/event-stream");
    ask(server.world, "spawn Sheep 0 0 0 as Clover");
    ask(server.world, "pack reload");
    ask(server.world, "damage Clover 2");
    read_until(&server, &all, "\"type\":\"damaged\"");
    read_until(&server, &blows, "\"amount\":2");
    assert_contains(all.text, "event: events\ndata: {\"events\":[{\"tick\":0,");
    assert_contains(all.text, "\"spawned\"");
    assert_lacks(blows.text, "\"spawned\"");
    assert_contains(wk_host_command(host_of(server.world), "events"), "\"damaged\"");

    ask(server.world, "spawn Sheep 0 0 0 flock 300");
    ask(server.world, "kill Clover");
    read_until(&server, &blows, "\"died\"");
    read_until(&server, &all, "\"dropped\":3");
    close_world(server.world);
    hang_up(&all);
    hang_up(&blows);
}

static void positions_are_those_in_view(void **state)
{
    (void)state;
    site server = open_site(NULL);
    ask(server.world, "spawn Sheep -1.25 0 0.05 as Clover");
    ask(server.world, "spawn Wolf 50 0 0 as Ash");
    client near = subscribe(&server, "/api/positions?view=10,-10,-10,10");
    read_until(&server, &near, "\"Clover\"]]}\n\n");
    assert_contains(near.text, "\"Sheep\",-1.25,0.00,0.05,");
    assert_lacks(near.text, "Wolf");
    ask(server.world, "teleport Ash 5 0 0");
    read_until(&server, &near, "\"Ash\"");
    hang_up(&near);
    for (int i = 0; i < MOST_UPDATES && number_at(ask(server.world, "stats"), "web.streams") > 0;
         i++) {
        update(&server, 1);
    }
    assert_int_equal(number_at(ask(server.world, "stats"), "web.streams"), 0);
    assert_contains(get(&server, "/api/positions?view=1,2,3"), " 400 ");
    assert_contains(get(&server, "/api/positions?view=1,2,3,nan"), " 400 ");
    assert_contains(get(&server, "/api/positions?view=1,2,3,4&rate=0"), " 400 ");
    close_world(server.world);
}

static void a_crowd_is_sampled_and_keeps_its_named(void **state)
{
    (void)state;
    test_world *world = open_world(WILDS_PACK);
    populate_wilds(world, 500);
    ask(world, "player Ada 0 0 0");
    const cJSON *reply = ask(world, "positions -999 -999 999 999 limit 50");
    int count = cJSON_GetArraySize(json_at(reply, "entities"));
    assert_int_equal(number_at(reply, "total"), 501);
    assert_in_range(count, 40, 50);
    assert_string_equal(string_at(reply, text_of("entities.%d.9", count - 1)), "Ada");
    close_world(world);
}

static void watching_changes_nothing(void **state)
{
    (void)state;
    site server = open_site(NULL);
    test_world *alone = open_world(WILDS_PACK);
    client events = subscribe(&server, "/api/events");
    client positions = subscribe(&server, "/api/positions?view=-99,-99,99,99&rate=30");
    read_until(&server, &positions, "event: positions");
    populate_wilds(server.world, 50);
    populate_wilds(alone, 50);
    ask(server.world, "resume");
    update(&server, 90);
    ask(alone, "step 90");
    assert_true(hash_of(server.world) == hash_of(alone));
    assert_string_equal(wk_host_command(host_of(server.world), "events"),
                        wk_host_command(host_of(alone), "events"));
    hang_up(&events);
    hang_up(&positions);
    close_world(alone);
    close_world(server.world);
}

static void streams_leave_room_for_commands(void **state)
{
    (void)state;
    site server = open_site("web.connections=4");
    client streams[3];
    for (size_t i = 0; i < WK_COUNT(streams); i++) {
        streams[i] = subscribe(&server, "/api/events");
        read_until(&server, &streams[i], " 200 ");
    }
    assert_contains(get(&server, "/api/events"), " 503 ");
    assert_contains(post(&server, "hash"), "\"ok\":true");
    for (size_t i = 0; i < WK_COUNT(streams); i++) {
        hang_up(&streams[i]);
    }
    close_world(server.world);
}

static void a_stream_that_is_not_read_stops_growing(void **state)
{
    (void)state;
    enum { UPDATES = 150 };
    site server = open_site(NULL);
    populate_wilds(server.world, 1000);
    client deaf = subscribe(&server, "/api/positions?view=-999,-999,999,999&rate=30");
    update(&server, UPDATES);
    ask(server.world, "step");
    read_until(&server, &deaf, "\"tick\":1,");
    int stale = 0;
    for (const char *at = deaf.text; (at = strstr(at, "\"tick\":0,")); at++) {
        stale++;
    }
    assert_in_range(stale, 1, UPDATES / 3);
    hang_up(&deaf);
    close_world(server.world);
}

static void a_slow_reader_gets_a_whole_list_while_ticks_go_on(void **state)
{
    (void)state;
    site server = open_site(NULL);
    populate_wilds(server.world, 10000);
    client slow = connect_to(&server, request_for(&server, "POST /api/command", "list"));
    while (!read_some(&slow)) {
        update(&server, 1);
    }
    ask(server.world, "resume");
    update(&server, 3);
    assert_int_equal(number_at(ask(server.world, "pause"), "tick"), 3);
    assert_contains(post(&server, "step 0"), "\"tick\":3");
    read_until(&server, &slow, NULL);
    cJSON *reply = cJSON_Parse(strstr(slow.text, "\r\n\r\n"));
    assert_int_equal(cJSON_GetArraySize(json_at(reply, "entities")), 10000);
    cJSON_Delete(reply);
    hang_up(&slow);
    close_world(server.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_reach_those_who_want_them),
        cmocka_unit_test(positions_are_those_in_view),
        cmocka_unit_test(a_crowd_is_sampled_and_keeps_its_named),
        cmocka_unit_test(watching_changes_nothing),
        cmocka_unit_test(streams_leave_room_for_commands),
        cmocka_unit_test(a_stream_that_is_not_read_stops_growing),
        cmocka_unit_test(a_slow_reader_gets_a_whole_list_while_ticks_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
