/* Runs only the case that WILDKIN_TEST_CASE names, as ctest asks. See cases.cmake. */
#include "harness.h"

#include <stdlib.h>

void select_case(void);

__attribute__((constructor)) void select_case(void)
{
    const char *name = getenv("WILDKIN_TEST_CASE");
    if (name) {
        cmocka_set_test_filter(text_of("%s", name));
        /* It is no setting, and no concern of the programs that the case starts. */
        unsetenv("WILDKIN_TEST_CASE");
    }
}

void skip_without(bool present, const char *what)
{
    if (!present) {
        print_message("skipped: this needs %s\n", what);
        skip();
    }
}

void skip_if_plugin_is_missed(const char *output)
{
#ifdef PLUGINS_LEFT_OUT
    skip_without(!strstr(output, "is left out: it was not built"), "the optional plugins");
#endif
    (void)output;
}
