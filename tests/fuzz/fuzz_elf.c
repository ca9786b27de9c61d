/* The input is a plugin's file. It is checked, and never loaded. */
#include "fuzz.h"

#include "elf_check.h"

void set_up(void)
{
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    put_file("input.so", bytes, size);
    buffer problem = {0};
    require(check_elf("input.so", &problem) == (problem.length == 0), "a refusal needs words");
    buffer_free(&problem);
    return 0;
}
