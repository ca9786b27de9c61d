/* The input is a plugin's file. It is checked, and never loaded. */
#include "fuzz.h"

#include "loading/elf_check.h"

#include <link.h>

void set_up(void)
{
}

/* The loader maps these without looking at the file's size. */
static void require_whole_segments(const uint8_t *bytes, size_t size)
{
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    memcpy(&header, bytes, sizeof header);
    for (size_t i = 0; i < header.e_phnum; i++) {
        memcpy(&segment, bytes + header.e_phoff + i * sizeof segment, sizeof segment);
        require(segment.p_offset <= size && segment.p_filesz <= size - segment.p_offset,
                "a file that lacks part of a segment was accepted");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    put_file("input.so", bytes, size);
    buffer problem = {0};
    bool accepted = check_elf("input.so", &(uint32_t){0}, &problem);
    require(accepted == (problem.length == 0), "a refusal needs words");
    if (accepted) {
        require_whole_segments(bytes, size);
    }
    buffer_free(&problem);
    return 0;
}
