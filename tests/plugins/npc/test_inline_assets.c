/* An asset that is written inline has no id, and must still be told from another. */
#include "roles.h"

static const char *flag_on_finding(const char *block)
{
    return text_of("{'Continue': true, 'Actions': [{'Type': 'SetFlag', 'Name': '%s'}],"
                   " 'Sensor': {'Type': 'Block', 'Range': 6,"
                   " 'Blocks': {'IncludeBlockTypes': ['%s']}}}",
                   block, block);
}

static const char *shop_on_using(const char *context, const char *item)
{
    return text_of("{'Sensor': {'Type': 'InteractionContext', 'Context': '%s'},"
                   " 'Actions': [{'Type': 'OpenShop', 'Shop':"
                   " {'TradeSlots': [{'Trade': {'Output': {'ItemId': '%s'}}}]}}]}",
                   context, item);
}

static void each_set_of_blocks_is_remembered_apart(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Seeker",
               text_of("'MaxHealth': 10, 'Instructions': [%s, %s]", flag_on_finding("Planks"),
                       flag_on_finding("Water")));
    test_world *world = open_with_pack(pack);
    ask(world, "fill 3 0 0 3 0 0 Planks");
    ask(world, "fill 103 0 0 103 0 0 Water");
    ask(world, "spawn Seeker 0 0 0 as dry");
    ask(world, "spawn Seeker 100 0 0 as wet");
    ask(world, "step 5");
    ask(world, "expect flag(dry, \"Planks\") && !flag(dry, \"Water\")");
    ask(world, "expect flag(wet, \"Water\") && !flag(wet, \"Planks\")");
    close_world(world);
}

static void a_reset_knows_a_set_by_its_text(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    const char *reset = "{'Sensor': {'Type': 'Flag', 'Name': 'reset'}, 'Actions': [{'Type':"
                        " 'ResetBlockSensors', 'BlockSets': [{'IncludeBlockTypes': ['Water']}]}]}";
    write_role(pack, "Seeker",
               text_of("'MaxHealth': 10, 'Instructions': [%s, %s, %s]", reset,
                       flag_on_finding("Planks"), flag_on_finding("Water")));
    test_world *world = open_with_pack(pack);
    ask(world, "fill 3 0 0 3 0 0 Planks");
    ask(world, "fill 0 0 3 0 0 3 Water");
    ask(world, "spawn Seeker 0 0 0 as seeker");
    ask(world, "step 5");
    ask(world, "flag seeker reset true");
    ask(world, "step 1");
    const cJSON *seeker = ask(world, "get seeker");
    assert_true(cJSON_IsTrue(json_at(seeker, "entity.components.known_blocks.finds.0.found")));
    assert_true(cJSON_IsFalse(json_at(seeker, "entity.components.known_blocks.finds.1.found")));
    close_world(world);
}

static void each_shop_has_its_own_stock(void **state)
{
    (void)state;
    const char *pack = scratch_folder();
    write_role(pack, "Keeper",
               text_of("'MaxHealth': 10, 'Instructions': [{}],"
                       " 'InteractionInstruction': {'Instructions': [%s, %s]}",
                       shop_on_using("Food", "Apple"), shop_on_using("Tools", "Axe")));
    test_world *world = open_with_pack(pack);
    ask(world, "spawn Keeper 0 0 0 as keeper");
    ask(world, "player ann 2 0 0");
    ask(world, "interact ann keeper Food");
    ask(world, "step 2");
    assert_string_equal(string_at(ask(world, "trade ann keeper 0"), "item"), "Apple");
    ask(world, "interact ann keeper Tools");
    ask(world, "step 2");
    assert_string_equal(string_at(ask(world, "trade ann keeper 0"), "item"), "Axe");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_set_of_blocks_is_remembered_apart),
        cmocka_unit_test(a_reset_knows_a_set_by_its_text),
        cmocka_unit_test(each_shop_has_its_own_stock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
