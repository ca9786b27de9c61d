/* What the movement tests share. */
#ifndef TESTS_MOVEMENT_TEST_H
#define TESTS_MOVEMENT_TEST_H

#include "harness.h"

#include <wildkin/maths.h>

#define MOVEMENT_PACK ("assets.pack=" SOURCE_DIR "/tests/plugins/movement/scenarios/pack")

/* Writes a role whose further keys, with ' for ", are `keys`. */
static inline void write_role(const char *pack, const char *id, const char *keys)
{
    write_file(pack, "manifest.json", quoted("{'Group': 'Test', 'Name': 'Extra'}"));
    write_file(pack, text_of("Server/NPC/Roles/%s.json", id),
               quoted(text_of("{'Type': 'Generic', 'MaxHealth': 100, 'Appearance': 'Upright',\n"
                              "'NameTranslationKey': 'x', 'SpawnLockTime': 0,\n%s}",
                              keys)));
}

static inline wk_vec3 vector_in(const cJSON *json, const char *path)
{
    const cJSON *vector = json_at(json, path);
    return wk_vec(number_at(vector, "0"), number_at(vector, "1"), number_at(vector, "2"));
}

static inline wk_vec3 position_of(test_world *world, const char *who)
{
    return vector_in(ask(world, "get %s", who), "entity.position");
}

#endif
