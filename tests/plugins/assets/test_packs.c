/* Folders and archives, their layout and order, and reloading them. */
#include "shop.h"

#include <stdio.h>
#include <zip.h>

#define FAULTY "{'Teeth': 300,\n 'Odd': 1}"
#define MANIFEST "{'Group': 'Test', 'Name': 'Shop'}"

/* Takes pairs of a name and its JSON. */
#define write_zip(...) write_zip_of((const char *const[]){__VA_ARGS__, NULL})
static const char *write_zip_of(const char *const *entries)
{
    const char *path = text_of("%s/pack.zip", scratch_folder());
    zip_t *archive = zip_open(path, ZIP_CREATE, NULL);
    assert_non_null(archive);
    for (; *entries; entries += 2) {
        const char *text = quoted(entries[1]);
        zip_source_t *source = zip_source_buffer(archive, text, strlen(text), 0);
        assert_true(zip_file_add(archive, entries[0], source, 0) >= 0);
    }
    assert_int_equal(zip_close(archive), 0);
    return path;
}

static void every_wrapping_gives_the_folders_result(void **state)
{
    (void)state;
    const char *folder = write_gadget(scratch_folder(), "A", FAULTY);
    write_file(folder, "manifest.json", quoted(MANIFEST));
    const char *repository = scratch_folder();
    write_gadget(text_of("%s/src/main/resources", repository), "A", FAULTY);
    write_file(repository, "src/main/resources/manifest.json", quoted(MANIFEST));
    const char *const packs[] = {
        repository,
        write_zip("manifest.json", MANIFEST, "Server/Shop/Gadgets/A.json", FAULTY),
        write_zip("manifest.json.old.json", "{}", "manifest.json", MANIFEST,
                  "Server/Shop/Gadgets/A.json", FAULTY),
        write_zip("manifest.json", MANIFEST, "Server\\Shop\\Gadgets\\A.json", FAULTY),
        write_zip("My Mod/manifest.json", MANIFEST, "My Mod/Server/Shop/Gadgets/A.json", FAULTY,
                  "__MACOSX/My Mod/Server/Shop/Gadgets/._A.json", "junk"),
        write_zip("mod-main/src/main/resources/manifest.json", MANIFEST,
                  "mod-main/src/main/resources/Server/Shop/Gadgets/A.json", FAULTY),
        write_zip("./manifest.json", MANIFEST, "./Server/Shop/Gadgets/A.json", FAULTY,
                  "Server/Shop/Gadgets/../../../B.json", "junk"),
    };
    const char *expected = check_pack(folder, "--format json").out;
    assert_contains(expected, "out-of-range");
    for (size_t i = 0; i < WK_COUNT(packs); i++) {
        assert_string_equal(check_pack(packs[i], "--format json").out, expected);
    }
    assert_contains(errors_of(write_zip("Server/Server/Shop/Gadgets/A.json", FAULTY)), "Teeth");
    assert_contains(errors_of(write_zip("server/SHOP/gadgets/deep/A.JSON", FAULTY)), "Teeth");
}

static void a_pack_in_which_nothing_is_found_never_passes(void **state)
{
    (void)state;
    const char *const packs[] = {
        scratch_folder(),
        write_zip("Shop/Gadgets/A.json", "{}"),
        write_zip("manifest.json", MANIFEST),
        write_zip("a/b/c/Server/Shop/Gadgets/A.json", "{}"),
        write_zip("Server/Elsewhere/A.json", "{}"),
    };
    for (size_t i = 0; i < WK_COUNT(packs); i++) {
        assert_contains(errors_of(packs[i]), "a pack holds manifest.json and Server/ at its top");
    }
    assert_contains(errors_of(write_zip("a/Server/A.json", "{}", "b/Server/B.json", "{}")),
                    "this holds 2 packs");
    assert_contains(errors_of(write_zip("Server/Shop/Gadget/A.json", "{}")),
                    "did you mean Server/Shop/Gadgets/?");
    assert_contains(errors_of(write_file(scratch_folder(), "half.zip", "PK\3\4 and no more")),
                    "the pack cannot be read");
    run_result absent = check_pack("/no/such/pack", "");
    assert_int_equal(absent.status, 2);
    assert_contains(absent.err, "there is no pack at /no/such/pack");
}

static void an_entry_that_lies_about_its_size_is_refused(void **state)
{
    (void)state;
    enum { LOCAL_SIZE_AT = 22, CENTRAL_SIZE_AT = 24 };
    const char *path = write_zip("Server/Shop/Gadgets/A.json", repeated(" ", 100000));
    char bytes[1024];
    FILE *file = fopen(path, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    const char ten[] = {10, 0, 0, 0};
    memcpy(bytes + LOCAL_SIZE_AT, ten, sizeof ten);
    memcpy((char *)memmem(bytes, size, "PK\1\2", 4) + CENTRAL_SIZE_AT, ten, sizeof ten);
    assert_contains(errors_of(write_bytes(scratch_folder(), "lie.zip", bytes, size)),
                    "[unreadable]");
}

static void packs_too_large_together_are_refused_unparsed(void **state)
{
    (void)state;
    const char *pack = write_gadget(scratch_folder(), "A", repeated("    ", 1000000));
    run_shell("cd %s/Server/Shop/Gadgets && for i in $(seq 40); do ln -s A.json $i.json; done",
              pack);
    const char *out = errors_of(pack);
    assert_contains(out, "too large together: the limit is 128 MB [limit]");
    assert_contains(out, "1 error, 0 warnings");
    assert_contains(run_shell(PROGRAM " batch --pack %s " WITH_GADGETS " </dev/null", pack).err,
                    "128 MB");
}

static void a_loop_of_links_is_walked_once(void **state)
{
    (void)state;
    const char *pack = write_gadget(scratch_folder(), "A", "{}");
    assert_int_equal(run_shell("cd %s/Server/Shop/Gadgets && ln -s . again", pack).status, 0);
    assert_contains(check_pack(pack, "").out, "1 file, 0 roles (0 broken): 0 errors, 0 warnings");
}

static const char *pack_named(const char *name, const char *more, int teeth)
{
    const char *pack = write_gadget(scratch_folder(), "A", text_of("{'Teeth': %d}", teeth));
    write_file(pack, "manifest.json",
               quoted(text_of("{'Group': 'T', 'Name': '%s', %s}", name, more)));
    return pack;
}

static int winning_teeth(const char *first, const char *second)
{
    test_world *world =
        open_world(text_of("assets.pack=%s", first), text_of("assets.pack=%s", second));
    ask(world, "plugin load %s", GADGETS);
    int teeth = (int)number_at(ask(world, "gadget A"), "gadget.Teeth");
    close_world(world);
    return teeth;
}

static void later_packs_win_unless_a_manifest_says_otherwise(void **state)
{
    (void)state;
    const char *base = pack_named("Base", "", 1);
    assert_int_equal(winning_teeth(base, pack_named("Mod", "", 2)), 2);
    assert_int_equal(winning_teeth(pack_named("Mod", "", 2), base), 1);
    assert_int_equal(winning_teeth(pack_named("Mod", "'Dependencies': {'t:base': '*'}", 2), base),
                     2);
    assert_int_equal(
        winning_teeth(pack_named("Mod", "'OptionalDependencies': {'T:Base': '*'}", 2), base), 2);
    assert_int_equal(winning_teeth(base, pack_named("Mod", "'LoadBefore': {'T:Base': '*'}", 2)), 1);

    const char *out =
        check_pack(text_of("%s %s", pack_named("Hen", "'Dependencies': {'T:Egg': 1}", 1),
                           pack_named("Egg", "'Dependencies': {'T:Hen': 1, 'T:X': 1}", 1)),
                   "")
            .out;
    assert_contains(out, "must each load before the other");
    assert_contains(out, "the pack \"T:X\" is not loaded");
}

static void an_id_twice_in_a_pack_warns_and_the_last_path_wins(void **state)
{
    (void)state;
    const char *pack = write_gadget(scratch_folder(), "z/a", "{'Teeth': 2}");
    test_world *world = open_shop(write_gadget(pack, "b/A", "{'Teeth': 1}"));
    assert_json(ask(world, "gadget A"), "gadget.Teeth", "2");
    assert_contains(log_of(world), "is also that of Server/Shop/Gadgets/b/A.json");
    close_world(world);
}

static void only_pack_reload_sees_edits_and_it_refuses_a_broken_one(void **state)
{
    (void)state;
    const char *pack = write_gadget(scratch_folder(), "A", "{'Teeth': 1, 'Odd': 1}");
    test_world *world = open_shop(write_gadget(pack, "Unused", "{'Teeth': 5}"));
    ask(world, "gadget A");
    write_gadget(pack, "A", "{'Teeth': ");
    write_gadget(pack, "Unused", "{'Tee");
    ask(world, "plugin reload gadgets");
    assert_json(ask(world, "gadget A"), "gadget.Teeth", "1");
    assert_json(ask(world, "gadget Unused"), "gadget.Teeth", "5");
    assert_int_equal(occurrences(log_of(world), "\"Odd\""), 1);

    write_gadget(pack, "Unused", "{}");
    assert_contains(refusal(world, "pack reload"), "Server/Shop/Gadgets/A.json:1:10");
    assert_json(ask(world, "gadget A"), "gadget.Teeth", "1");
    write_gadget(pack, "A", "{'Teeth': 2}");
    ask(world, "pack reload");
    assert_json(ask(world, "gadget A"), "gadget.Teeth", "2");
    close_world(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wrapping_gives_the_folders_result),
        cmocka_unit_test(a_pack_in_which_nothing_is_found_never_passes),
        cmocka_unit_test(an_entry_that_lies_about_its_size_is_refused),
        cmocka_unit_test(packs_too_large_together_are_refused_unparsed),
        cmocka_unit_test(a_loop_of_links_is_walked_once),
        cmocka_unit_test(later_packs_win_unless_a_manifest_says_otherwise),
        cmocka_unit_test(an_id_twice_in_a_pack_warns_and_the_last_path_wins),
        cmocka_unit_test(only_pack_reload_sees_edits_and_it_refuses_a_broken_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
