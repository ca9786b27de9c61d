/* What the tests of operating a server share. */
#ifndef TESTS_OPERATION_H
#define TESTS_OPERATION_H

#include "../loading/mods.h"

#define BURDEN "plugins.load=" TEST_MOD("burden")

/* Light has twenty cheap sensors, and Heavy has the costly one among them too. */
static inline const char *write_burdened_pack(void)
{
    const char *pack = scratch_folder();
    const char *halves[2] = {"", ""};
    for (int i = 0; i < 20; i++) {
        halves[i / 10] = text_of("%s{'Sensor': {'Type': 'Cheap%d'}}, ", halves[i / 10], i);
    }
    write_role(pack, "Light", text_of("'Instructions': [%s%s{}]", halves[0], halves[1]));
    return write_role(
        pack, "Heavy",
        text_of("'Instructions': [%s{'Sensor': {'Type': 'Costly'}}, %s{}]", halves[0], halves[1]));
}

/* For a shell line: waits until `file` has the text, or for a minute. */
static inline const char *shell_await(const char *file, const char *text)
{
    return text_of(
        "for i in $(seq 1200); do grep -aq '%s' %s 2>/dev/null && break; sleep 0.05; done", text,
        file);
}

#endif
