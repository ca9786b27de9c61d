#include "harness.h"

#define LEDGER "plugins.load=" TEST_MOD("ledger")

static uint64_t hash_with(const char *setting, const char *another)
{
    test_world *world = open_world(LEDGER, setting, another);
    ask(world, "account open 3000");
    ask(world, "step 20");
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void the_hash_ignores_threads_and_row_order_but_not_the_seed(void **state)
{
    (void)state;
    uint64_t expected = hash_with("server.threads=1", "server.seed=1");
    assert_int_equal(hash_with("server.threads=2", "server.seed=1"), expected);
    assert_int_equal(hash_with("server.threads=4", "server.shuffle=true"), expected);
    assert_int_not_equal(hash_with("server.threads=4", "server.seed=2"), expected);
}

static void events_go_out_by_entity_and_then_by_phase(void **state)
{
    (void)state;
    test_world *world = open_world(LEDGER, "server.threads=4", "server.shuffle=true");
    ask(world, "account open 2000 as first");
    ask(world, "step 1");
    char *payers = cJSON_PrintUnformatted(
        json_at(ask(world, "get first"), "entity.components.account.payers"));
    assert_string_equal(payers, quoted("['1','1','2','2','3','3']"));
    cJSON_free(payers);
    close_world(world);
}

static void real_time_and_steps_give_the_same_hash(void **state)
{
    (void)state;
    test_world *stepped = open_world(LEDGER);
    test_world *updated = open_world(LEDGER);
    ask(stepped, "account open 10");
    ask(updated, "account open 10");
    ask(stepped, "step 6");
    for (int i = 0; i < 9; i++) {
        ask(updated, i < 3 ? "pause" : "resume");
        wk_host_update(host_of(updated));
    }
    assert_int_equal(hash_of(updated), hash_of(stepped));
    close_world(stepped);
    close_world(updated);
}

static void unread_events_are_capped_and_the_loss_is_counted(void **state)
{
    (void)state;
    test_world *world = open_world(LEDGER);
    ask(world, "account open 1000");
    ask(world, "step 40");
    const cJSON *reply = ask(world, "events");
    int kept = cJSON_GetArraySize(json_at(reply, "events"));
    assert_in_range(kept, 32768, 65536);
    assert_int_equal(kept + (int)number_at(reply, "dropped"), 80000);
    assert_string_equal(string_at(reply, "events.0.type"), "paid");
    assert_int_equal(cJSON_GetArraySize(json_at(ask(world, "events"), "events")), 0);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_ignores_threads_and_row_order_but_not_the_seed),
        cmocka_unit_test(events_go_out_by_entity_and_then_by_phase),
        cmocka_unit_test(real_time_and_steps_give_the_same_hash),
        cmocka_unit_test(unread_events_are_capped_and_the_loss_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
