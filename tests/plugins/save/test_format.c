/* What docs/reference/formats.md promises of saves and parcels, for good. */
#include "wilds.h"

#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define HOARD "plugins.load=" TEST_MOD("hoard")

typedef struct contents {
    char *bytes;
    size_t size;
} contents;

static contents read_bytes(const char *path)
{
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    return (contents){(char *)read_file(path), (size_t)info.st_size};
}

static const char *save(test_world *world)
{
    const char *path = text_of("%s/world.db", scratch_folder());
    ask(world, "save %s", path);
    return path;
}

/* `sealed` begins with its format's number, and ends with its checksum. */
static void set_format(contents sealed, const char *name, char format)
{
    size_t size = sealed.size - sizeof(uint64_t);
    sealed.bytes[0] = format;
    uint64_t sum = XXH3_64bits_withSeed(sealed.bytes, size, XXH3_64bits(name, strlen(name)));
    memcpy(sealed.bytes + size, &sum, sizeof sum);
}

static void a_component_is_written_as_the_manual_says(void **state)
{
    (void)state;
    static const char part[] = "\3\0\0\0\2\0\0\0"
                               "\5\0\0\0coins\0\0\0\0\2\0\0\0\2\0\0\0\0\0\0\0"
                               "\5\0\0\0metal\0\0\0\0\4\0\0\0\4\0\0\0\0\0\0\0"
                               "\xb8\x0b\0\0"
                               "\2\0\0\1\0\0\0\0\7\0\1\0\0\0\3\0\0\0Tin"
                               "\3\0\0\2\0\0\0\0\7\0\1\0\0\0";
    test_world *world = open_world(HOARD);
    ask(world, "bury");
    contents file = read_bytes(save(world));
    assert_non_null(memmem(file.bytes, file.size, part, sizeof part - 1));
    close_world(world);
}

/* Were the chests' migration to run, though their table is the same, the hash would differ. */
static void a_struct_of_any_size_and_padding_comes_back(void **state)
{
    (void)state;
    test_world *world = open_world(HOARD);
    ask(world, "bury");
    uint64_t saved = hash_of(world);
    ask(world, "load %s", save(world));
    assert_int_equal(hash_of(world), saved);
    close_world(world);
}

static void a_save_opens_after_a_component_gains_and_loses_fields(void **state)
{
    (void)state;
    test_world *world = open_world("plugins.load=" TEST_MOD("ledger_1"));
    ask(world, "step 120");
    const char *file = save(world);
    close_world(world);

    world = open_world("plugins.load=" TEST_MOD("ledger_migrating"));
    ask(world, "load %s", file);
    const cJSON *ledger = ask(world, "ledger");
    assert_int_equal(number_at(ledger, "ticks"), 120);
    assert_int_equal(number_at(ledger, "added"), 7);
    assert_int_equal(number_at(ledger, "minutes"), 2);
    close_world(world);
}

/* The instructions that come `before` move all of the role's memory, and change its structure. */
static test_world *open_with_sentry(const char *before)
{
    const char *pack = scratch_folder();
    write_file(pack, "Server/NPC/Roles/Sentry.json",
               quoted(text_of(
                   "{'Type': 'Generic', 'Appearance': 'Sheep', 'NameTranslationKey': 'sentry',"
                   " 'MaxHealth': 9, 'MotionControllerList': [{'Type': 'Walk'}],"
                   " 'StartState': 'Idle', 'Instructions': [%s"
                   "  {'Sensor': {'Type': 'State', 'State': 'Idle'}, 'Actions': ["
                   "    {'Type': 'TimerStart', 'Name': 'Watch', 'StartValueRange': [3, 3],"
                   "     'RestartValueRange': [3, 3]},"
                   "    {'Type': 'SetFlag', 'Name': 'Armed'}, {'Type': 'State', 'State': 'Wary'}]},"
                   "  {'Sensor': {'Type': 'State', 'State': 'Wary'}, 'Instructions': ["
                   "    {'Sensor': {'Type': 'Timer', 'Name': 'Watch', 'State': 'Stopped'},"
                   "     'Actions': [{'Type': 'SetFlag', 'Name': 'Relieved'}]}]}]}",
                   before)));
    return open_world(WILDS_PACK, text_of("assets.pack=%s", pack));
}

static bool has_flag(test_world *world, const char *flag)
{
    return cJSON_IsTrue(json_at(ask(world, "get sentry"), text_of("entity.flags.%s", flag)));
}

static void a_save_opens_after_a_role_lays_its_memory_out_anew(void **state)
{
    (void)state;
    test_world *world = open_with_sentry("");
    ask(world, "spawn Sentry 0 0 0 as sentry");
    const char *ada = text_of("%s", string_at(ask(world, "player ada 3 0 0"), "id"));
    ask(world, "target sentry ada");
    ask(world, "step 90");
    const char *file = save(world);
    close_world(world);

    world = open_with_sentry("{'Continue': true, 'Cooldown': 1, 'Sensor': {'Type': 'Any', 'Once': "
                             "true}, 'Actions': [{'Type': 'SetFlag', 'Name': 'Drilled'}]},");
    ask(world, "load %s", file);
    assert_string_equal(string_at(ask(world, "get sentry"), "entity.state"), "Wary.Default");
    assert_string_equal(string_at(ask(world, "get sentry"), "entity.targets.LockedTarget"), ada);
    assert_true(has_flag(world, "Armed"));
    ask(world, "step 10");
    assert_true(has_flag(world, "Drilled"));
    assert_false(has_flag(world, "Relieved"));
    ask(world, "step 60");
    assert_true(has_flag(world, "Relieved"));
    close_world(world);
}

/* Journals, and mods that store snapshots, have the parts without the database round them. */
static void a_snapshot_of_a_newer_format_is_refused_as_such(void **state)
{
    (void)state;
    static const uint64_t header_begins[] = {1, 5, 77};
    const size_t header_size = 6 * sizeof(uint64_t);
    test_world *world = open_world("server.seed=77");
    ask(world, "step 5");
    contents file = read_bytes(save(world));
    char *header = memmem(file.bytes, file.size, header_begins, sizeof header_begins);
    assert_non_null(header);
    set_format((contents){header, header_size}, "", 2);
    const char *newer = write_bytes(scratch_folder(), "newer.db", file.bytes, file.size);
    assert_contains(refusal(world, "load %s", newer), "a newer Wildkin wrote it, in format 2");
    close_world(world);
}

static const char *in_format(const char *parcel, char format)
{
    const char *text = write_file(scratch_folder(), "parcel", parcel);
    assert_int_equal(run_shell("base64 -d '%s' >'%s.bytes'", text, text).status, 0);
    contents raw = read_bytes(text_of("%s.bytes", text));
    set_format(raw, "parcel", format);
    return run_shell("base64 -w0 '%s'", write_bytes(scratch_folder(), "raw", raw.bytes, raw.size))
        .out;
}

static void a_parcel_of_a_newer_format_is_refused_as_such(void **state)
{
    (void)state;
    test_world *world = open_world(WILDS_PACK);
    ask(world, "spawn Sheep 0 0 0 as dolly");
    const char *parcel = text_of("%s", string_at(ask(world, "export dolly"), "parcel"));
    assert_string_equal(in_format(parcel, 1), parcel);
    assert_contains(refusal(world, "import %s", in_format(parcel, 2)),
                    "a newer Wildkin wrote it, in format 2");
    close_world(world);
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

/* A save holds only how blocks differ from the terrain. Other land needs a new `world.terrain`. */
static void the_hills_of_a_seed_never_change(void **state)
{
    (void)state;
    enum { COLUMNS = 1500, DEPTHS = 8 };
    test_world *world = open_world(HILLS, "server.seed=1");
    uint64_t hash = 0;
    for (int i = 0; i < COLUMNS; i++) {
        int x = (i % 40 - 20) * (i % 40 - 20) * (i % 40 - 20) + i % 7;
        int z = (i / 40 - 19) * 83 + i % 11;
        int ground = (int)number_at(ask(world, "look %d 0 %d", x, z), "ground");
        for (int depth = 0; depth < DEPTHS; depth++) {
            const cJSON *seen = ask(world, "look %d %d %d", x, ground + 6 - depth * 3, z);
            hash = mix_text(hash + (uint64_t)ground, string_at(seen, "block"));
            hash = mix_text(hash, string_at(seen, "biome"));
        }
    }
    assert_int_equal(hash, 0x82956cce90a0aad8);
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_component_is_written_as_the_manual_says),
        cmocka_unit_test(a_struct_of_any_size_and_padding_comes_back),
        cmocka_unit_test(a_save_opens_after_a_component_gains_and_loses_fields),
        cmocka_unit_test(a_save_opens_after_a_role_lays_its_memory_out_anew),
        cmocka_unit_test(a_snapshot_of_a_newer_format_is_refused_as_such),
        cmocka_unit_test(a_parcel_of_a_newer_format_is_refused_as_such),
        cmocka_unit_test(the_hills_of_a_seed_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
