/* Small roles written on the spot, and the scenarios' pack. */
#ifndef TESTS_NPC_ROLES_H
#define TESTS_NPC_ROLES_H

#include <harness.h>

#define SCENARIO_PACK ("assets.pack=" SOURCE_DIR "/tests/plugins/npc/scenarios/pack")

/* `keys` are the role's own, with ' for ". */
static inline void write_role(const char *pack, const char *id, const char *keys)
{
    write_file(pack, "manifest.json", quoted("{'Group': 'Tests', 'Name': 'scratch'}"));
    write_file(
        pack, text_of("Server/NPC/Roles/%s.json", id),
        quoted(text_of(
            "{'Type': 'Generic', 'Appearance': 'Probe', 'SpawnLockTime': 0,\n"
            " 'NameTranslationKey': 'test', 'MotionControllerList': [{'Type': 'Walk'}],\n %s}",
            keys)));
}

static inline test_world *open_with_pack(const char *pack)
{
    return open_world(SCENARIO_PACK, "plugins.guard=true", text_of("assets.pack=%s", pack));
}

#endif
