/* What the `restore`, `parcel` and `pool` targets have found, kept as a test: one case of each
 * kind. */
#include "forge.h"

#include "core.h"
#include "state/codec.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <wildkin/world.h>

static wk_host *host;
static saved_world sound;
static saved_world forged;

void set_up(void)
{
    host = open_busy_world();
    save_world(host, &sound);
}

/* Puts the host back, and gives a copy of its store to forge. */
static store *begin_forgery(void)
{
    assert_true(restore_world(host, &sound));
    return copy_store(host->store);
}

static bool restore_forgery(store *state)
{
    save_store(host, state, &forged);
    store_destroy(state);
    return restore_world(host, &forged);
}

static wk_body *body_of(const store *state, const char *label)
{
    return wk_get(&store_find_pool(state, "body")->rows, store_find_entity(state, label));
}

static void detach(store *state, const char *component, const char *label)
{
    pool_detach(store_find_pool(state, component), store_find_entity(state, label));
}

/* A role's memory names some of its fields "STRUCTURE:name:ORDINAL". */
static bool is_named(const wk_field *field, const char *name)
{
    const char *colon = strchr(field->name, ':');
    const char *own = colon ? colon + 1 : field->name;
    return strcspn(own, ":") == strlen(name) && strncmp(own, name, strlen(name)) == 0;
}

static uint32_t forge_by_name(store *state, const char *name, uint8_t value)
{
    wk_list members = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < state->pools.count; i++) {
        list_members(pointer_at(&state->pools, i), &members);
    }
    for (uint32_t i = members.count; i-- > 0;) {
        const member *each = &WK_ITEMS(member, members)[i];
        if (is_named(&each->field, name)) {
            forge_member(state, each, (forgery){.value = value, .axis = 3});
            count++;
        }
    }
    list_free(&members);
    return count;
}

static void a_world_ticks_with_any_number_in_its_fields(void **unused)
{
    (void)unused;
    static const char *const fields[] = {
        /* Indexes. */
        "body_motion", "head_motion", "transition", "pick", "figure", "child", "next_waypoint",
        "patrol_node", "controller", "gait", "plan", "phase", "own",
        /* Counters and moments. */
        "overdraft", "ticks_alive", "pause_ticks", "held_ticks", "dropped_tick", "journey_until",
        /* Measures. */
        "position", "velocity", "half_width", "elapsed"};
    for (size_t i = 0; i < 2 * WK_COUNT(fields); i++) {
        print_message("%s, value %zu\n", fields[i / 2], i % 2);
        store *state = begin_forgery();
        assert_true(forge_by_name(state, fields[i / 2], i % 2) > 0);
        assert_true(restore_forgery(state));
        exercise(host, 5);
    }
}

static void forge_body(store *state)
{
    wk_body *body = body_of(state, "wolf");
    body->position = wk_vec(NAN, 7.25, -INFINITY);
    body->half_width = 1e30F;
}

static void assert_confined(const wk_body *body)
{
    assert_true(body->position.x == 0 && body->position.y == 7.25);
    assert_true(body->position.z <= -WK_WORLD_REACH && body->position.z >= -2 * WK_WORLD_REACH);
    assert_true(body->half_width == 32);
}

static uint32_t deliver_forgery(store *state, const wk_list *party)
{
    buffer parcel = {0};
    pack_store(host, state, party, &parcel);
    store_destroy(state);
    uint32_t made = deliver(host, "", &parcel);
    buffer_free(&parcel);
    return made;
}

static void numbers_are_brought_within_their_bounds(void **unused)
{
    (void)unused;
    store *state = begin_forgery();
    forge_body(state);
    assert_true(restore_forgery(state));
    assert_confined(body_of(host->store, "wolf"));

    state = begin_forgery();
    forge_body(state);
    wk_entity wolf = store_find_entity(state, "wolf");
    assert_true(run(host, "remove wolf"));
    assert_int_equal(deliver_forgery(state, &(wk_list){.items = &wolf, .count = 1}), 1);
    assert_confined(body_of(host->store, "wolf"));
}

static void a_creature_that_lacks_a_part_is_refused(void **unused)
{
    (void)unused;
    static const char *const cases[][2] = {{"mind", "wolf"}, {"body", "wolf"}, {"body", "hero"}};
    for (size_t i = 0; i < WK_COUNT(cases); i++) {
        store *state = begin_forgery();
        uint64_t before = hash_of_world(host);
        wk_list party = all_npcs_and_flocks(state);
        detach(state, cases[i][0], cases[i][1]);
        assert_false(restore_forgery(copy_store(state)));
        assert_non_null(strstr(buffer_text(&host->failure), "is damaged: it lacks a body"));
        assert_int_equal(hash_of_world(host), before);
        bool travels = strcmp(cases[i][1], "wolf") == 0;
        assert_int_equal(deliver_forgery(state, &party), travels ? 0 : party.count);
        list_free(&party);
    }
}

static void a_player_cannot_come_in_a_parcel(void **unused)
{
    (void)unused;
    store *state = begin_forgery();
    wk_entity both[] = {store_find_entity(state, "hero"), store_find_entity(state, "wolf")};
    assert_int_equal(deliver_forgery(state, &(wk_list){.items = both, .count = 2}), 0);
}

static void a_clock_or_an_id_that_would_overflow_is_refused(void **unused)
{
    (void)unused;
    store *state = begin_forgery();
    state->next_number = wk_entity_number(UINT64_MAX);
    assert_false(restore_forgery(state));

    state = begin_forgery();
    wk_entity wolf = store_find_entity(state, "wolf");
    host->clock.tick = INT64_MAX;
    assert_false(restore_forgery(copy_store(state)));
    assert_int_equal(deliver_forgery(state, &(wk_list){.items = &wolf, .count = 1}), 0);
}

/* Gives the wolf a component of no plugin's, whose name comes after all others. */
static uint32_t deliver_with_extra(const wk_layout *layout, uint32_t items, int copies)
{
    store *state = begin_forgery();
    wk_entity wolf = store_find_entity(state, "wolf");
    for (int i = 0; i < copies; i++) {
        pool *extra = pool_create(state->names, "zebra", layout);
        list_resize(pool_attach(extra, wolf), 1, items);
        pointers_push(&state->pools, extra);
    }
    return deliver_forgery(state, &(wk_list){.items = &wolf, .count = 1});
}

static void a_parcel_cannot_repeat_a_part_or_ask_for_what_it_does_not_hold(void **unused)
{
    (void)unused;
    static const wk_layout hollow = {.size = 1, .stride = sizeof(wk_field)};
    wk_field items = {
        .name = "items", .type = WK_TYPE_BYTES, .size = sizeof(wk_list), .list = true};
    wk_layout layout = {.size = items.size, .count = 1, .stride = sizeof items, .fields = &items};
    assert_int_equal(deliver_with_extra(&layout, 3, 1), 1);
    assert_int_equal(deliver_with_extra(&layout, 3, 2), 0);
    items.type = WK_TYPE_RECORD;
    items.layout = &hollow;
    assert_int_equal(deliver_with_extra(&layout, 1000000, 1), 0);
}

static void a_string_with_a_zero_in_it_is_refused(void **unused)
{
    (void)unused;
    buffer bytes = {0};
    encode_pool(host->names, host->store->identities, &bytes);
    char *name = memmem(bytes.bytes, bytes.length, "random", strlen("random"));
    assert_non_null(name);
    *name = '\0';
    assert_null(decode_pool(host->names, "identity", bytes.bytes, bytes.length));
    buffer_free(&bytes);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_ticks_with_any_number_in_its_fields),
        cmocka_unit_test(numbers_are_brought_within_their_bounds),
        cmocka_unit_test(a_creature_that_lacks_a_part_is_refused),
        cmocka_unit_test(a_player_cannot_come_in_a_parcel),
        cmocka_unit_test(a_clock_or_an_id_that_would_overflow_is_refused),
        cmocka_unit_test(a_parcel_cannot_repeat_a_part_or_ask_for_what_it_does_not_hold),
        cmocka_unit_test(a_string_with_a_zero_in_it_is_refused),
    };
    LLVMFuzzerInitialize(&count, &arguments);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    wk_host_close(host);
    return failures;
}
