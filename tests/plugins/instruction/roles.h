/* Small role files, written with ' for ". */
#ifndef TESTS_INSTRUCTION_ROLES_H
#define TESTS_INSTRUCTION_ROLES_H

#include "harness.h"

static inline void write_role_file(const char *pack, const char *id, const char *text)
{
    write_file(pack, text_of("Server/NPC/Roles/%s.json", id), quoted(text));
}

/* `keys` begin on line 2. */
static inline void write_role(const char *pack, const char *id, const char *keys)
{
    write_role_file(pack, id,
                    text_of("{'Type': 'Generic', 'Appearance': 'Default', 'MaxHealth': 20, "
                            "'NameTranslationKey': 'Test', 'SpawnLockTime': 0, "
                            "'MotionControllerList': [{'Type': 'Walk'}],\n%s}",
                            keys));
}

static inline void write_component(const char *pack, const char *id, const char *keys)
{
    write_role_file(pack, id, text_of("{'Type': 'Component', 'Class': 'Instruction',\n%s}", keys));
}

#endif
