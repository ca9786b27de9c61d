/* What this folder's tests share: packs for the `gadgets` mod, and running `check` on them. */
#ifndef TESTS_ASSETS_SHOP_H
#define TESTS_ASSETS_SHOP_H

#include "harness.h"

#include <stdlib.h>
#include <string.h>

#define GADGETS TEST_MOD("gadgets")
#define WITH_GADGETS "--plugin " GADGETS

/* In the JSON that these take, ' stands for ". */
static inline const char *write_asset(const char *pack, const char *folder, const char *id,
                                      const char *json)
{
    write_file(pack, text_of("Server/%s/%s.json", folder, id), quoted(json));
    return pack;
}

static inline const char *write_gadget(const char *pack, const char *id, const char *json)
{
    return write_asset(pack, "Shop/Gadgets", id, json);
}

static inline test_world *open_shop(const char *pack)
{
    test_world *world = open_world(text_of("assets.pack=%s", pack));
    ask(world, "plugin load %s", GADGETS);
    return world;
}

static inline void assert_json(const cJSON *json, const char *path, const char *expected)
{
    char *printed = cJSON_PrintUnformatted(json_at(json, path));
    const char *found = text_of("%s", printed);
    free(printed);
    assert_string_equal(found, quoted(expected));
}

static inline run_result check_pack(const char *pack, const char *options)
{
    return run_shell(PROGRAM " check %s " WITH_GADGETS " %s", pack, options);
}

/* What `check` says of a pack that must have errors. */
static inline const char *errors_of(const char *pack)
{
    run_result result = check_pack(pack, "");
    assert_int_equal(result.status, 1);
    return result.out;
}

/* Gives the files that an independent validator rejects. */
static inline const char *rejected_by_schema(const char *kind, const char *files)
{
    skip_without(run_shell("/usr/bin/python3 -c 'import jsonschema'").status == 0,
                 "python3-jsonschema");
    run_result result =
        run_shell(PROGRAM " schema %s " WITH_GADGETS " | /usr/bin/python3 " SOURCE_DIR
                          "/tests/plugins/assets/validate.py %s",
                  kind, files);
    assert_int_equal(result.status, 0);
    return result.out;
}

static inline int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

static inline const char *repeated(const char *part, size_t count)
{
    size_t length = strlen(part);
    char *text = calloc(count * length + 1, 1);
    assert_non_null(text);
    for (size_t i = 0; i < count; i++) {
        memcpy(text + i * length, part, length + 1);
    }
    const char *kept = text_of("%s", text);
    free(text);
    return kept;
}

#endif
