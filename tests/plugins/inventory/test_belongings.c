/* What scenarios cannot show of items and interaction: the SDK, mistakes in packs, determinism. */
#include <harness.h>

#define PACK "assets.pack=" SOURCE_DIR "/tests/plugins/inventory/scenarios/pack"

static void a_mod_can_handle_items(void **state)
{
    (void)state;
    test_world *world = open_world(PACK, "plugins.load=" TEST_MOD("porter"));
    ask(world, "spawn Plain 0 0 0 as plain");
    const cJSON *reply = ask(world, "porter plain Sword");
    assert_int_equal(number_at(reply, "given"), 3);
    assert_int_equal(number_at(reply, "taken"), 1);
    assert_int_equal(number_at(reply, "count"), 2);
    assert_int_equal(number_at(reply, "selected"), 1);
    assert_string_equal(string_at(reply, "primary"), "Slash");
    assert_string_equal(string_at(reply, "variable"), "Edge");
    close_world(world);
}

static uint64_t hash_of_market_day(const char *setting, const char *interruption)
{
    static const char *const morning[] = {
        "player ann 2 0 0",
        "player bob 2 0 2",
        "spawn Grocer 0 0 0 as grocer",
        "spawn Horse 0 0 4 as horse",
        "spawn Elder 4 0 0 as elder",
        "spawn Sower 20 0 0",
        "spawn Thief 16 0 1",
        "spawn Thief 16 0 -1",
        "spawn Hoarder 16 0 0",
        "spawn Prey 17 0 0 as prey",
        "spawn Bard 4 0 4 as bard",
        "give ann Coin 9",
        "interact ann grocer",
        "interact ann elder",
        "interact bob horse",
        "interact ann bard",
        "step 40",
        "walk bob 30 0 30",
        "interact bob bard",
    };
    test_world *world = open_world(PACK, setting);
    for (size_t i = 0; i < WK_COUNT(morning); i++) {
        ask(world, "%s", morning[i]);
    }
    ask(world, "%s", interruption);
    ask(world, "trade ann grocer Bow");
    ask(world, "kill prey");
    ask(world, "expect within 1s said(bard) == \"Well met.\" && event(\"said\") == 2");
    ask(world, "step 90");
    uint64_t hash = hash_of(world);
    close_world(world);
    return hash;
}

static void threads_row_order_and_reloads_change_nothing(void **state)
{
    (void)state;
    uint64_t plain = hash_of_market_day("server.threads=1", "get ann");
    assert_int_equal(hash_of_market_day("server.threads=3", "hash"), plain);
    assert_int_equal(hash_of_market_day("server.shuffle=true", "hash"), plain);
    assert_int_equal(hash_of_market_day("server.threads=1", "plugin reload npc"), plain);
    assert_int_equal(hash_of_market_day("server.threads=1", "pack reload"), plain);
}

static const char *pack_with_role(const char *keys)
{
    const char *pack = scratch_folder();
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'Odd'}"));
    write_file(pack, "Server/Models/Box.json", "{}");
    write_file(pack, "Server/NPC/Roles/Odd.json",
               quoted(text_of("{'Type': 'Generic', 'Appearance': 'Box', 'MaxHealth': 5,"
                              "'NameTranslationKey': 'odd',"
                              "'MotionControllerList': [{'Type': 'Walk'}], %s}",
                              keys)));
    return pack;
}

static void misplaced_and_incomplete_elements_are_reported(void **state)
{
    (void)state;
    run_result result = run_shell(
        PROGRAM " check %s",
        pack_with_role("'Instructions': [{'Sensor': {'Type': 'HasInteracted'}},"
                       "{'Actions': [{'Type': 'DropItem'}, {'Type': 'Say'}, {'Type': 'PickUpItem'},"
                       "{'Type': 'Inventory', 'Operation': 'RemoveHeldItem'}]}]"));
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "HasInteracted works only inside InteractionInstruction");
    assert_contains(result.out, "DropItem needs either Item or DropList");
    assert_contains(result.out, "Say needs either Text or Lines");
    assert_contains(result.out, "PickUpItem needs");
    assert_contains(result.out, "Inventory needs");
}

static void a_drop_list_that_multiplies_without_end_is_cut_short(void **state)
{
    (void)state;
    const char *pack = pack_with_role("'DropList': 'List0'");
    for (int i = 0; i < 8; i++) {
        write_file(pack, text_of("Server/Drops/List%d.json", i),
                   quoted(text_of("{'Container': {'Type': 'Choice', 'RollsMin': 1000,"
                                  "'Containers': [{'Type': 'Droplist', 'DroplistId': 'List%d'}]}}",
                                  i + 1)));
    }
    write_file(pack, "Server/Drops/List8.json",
               quoted("{'Container': {'Type': 'Single', 'Item': {'ItemId': 'Dust'}}}"));
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "spawn Odd 0 0 0 as odd");
    ask(world, "kill odd");
    ask(world, "expect event(\"item_dropped\") == 1");
    close_world(world);
}

static void the_base_packs_merchant_trades(void **state)
{
    (void)state;
    test_world *world = open_world(text_of("assets.pack=%s", base_pack()));
    ask(world, "spawn Klops_Merchant 0 0 0 as merchant");
    ask(world, "player ann 0 0 -3");
    ask(world, "give ann Ingredient_Life_Essence 25");
    ask(world, "expect within 3s interactable(merchant, ann)");
    ask(world, "interact ann merchant");
    ask(world, "expect within 2t shop(ann) == \"Klops_Merchant\"");
    ask(world, "trade ann merchant Ingredient_Salt");
    ask(world, "expect items(ann, \"Ingredient_Salt\") == 3 && items(ann, \"*Essence\") == 5");
    close_world(world);
}

static void a_change_of_role_keeps_the_armour_that_it_displaces(void **state)
{
    (void)state;
    const char *pack = pack_with_role("'Armor': ['Stout_Vest', 'Mail'], 'Instructions': [{}]");
    test_world *world = open_world(PACK, text_of("assets.pack=%s", pack));
    ask(world, "spawn Plain 0 0 0 as plain");
    ask(world, "wear plain Stout_Vest");
    ask(world, "role plain Odd");
    /* Its own vest is stowed. The role's, which the role's mail displaces, is not. */
    ask(world, "expect items(plain, \"Mail\") == 1 && items(plain, \"Stout_Vest\") == 1");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mod_can_handle_items),
        cmocka_unit_test(threads_row_order_and_reloads_change_nothing),
        cmocka_unit_test(misplaced_and_incomplete_elements_are_reported),
        cmocka_unit_test(a_drop_list_that_multiplies_without_end_is_cut_short),
        cmocka_unit_test(the_base_packs_merchant_trades),
        cmocka_unit_test(a_change_of_role_keeps_the_armour_that_it_displaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
