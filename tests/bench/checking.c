/* `wildkin check` is timed from outside, as its user meets it. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

void bench_checking(void)
{
    const char *base = getenv("WILDKIN_BASE_PACK");
    run_result result = run_shell("python3 '" SOURCE_DIR "/tests/bench/check_packs.py' '%s'",
                                  base ? base : SOURCE_DIR "/assets/wilds");
    printf("%s%s", result.out, result.err);
}
