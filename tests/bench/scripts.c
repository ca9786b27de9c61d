/* These are timed from outside, as their user meets them. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

static void run_script(const char *name, const char *more)
{
    const char *base = getenv("WILDKIN_BASE_PACK");
    run_result result = run_shell("python3 -B '" SOURCE_DIR "/tests/bench/%s' '%s' %s", name,
                                  base ? base : SOURCE_DIR "/assets/wilds", more);
    printf("%s%s", result.out, result.err);
}

void bench_checking(void)
{
    run_script("check_packs.py", "");
}

void bench_commands(void)
{
    run_script("commands.py", "'" BINARY_DIR "'");
}

void bench_authors(void)
{
    run_script("authors.py", "'" PROGRAM "'");
}
