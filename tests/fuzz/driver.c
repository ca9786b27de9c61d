/* Stands in for libFuzzer in the ordinary builds: `fuzz_NAME RUNS SEED_FILE...` gives the target
 * that many inputs, each a seed with a few changes. They are the same every time. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <wildkin/maths.h>

enum { LARGEST_INPUT = 1 << 20, LONGEST_PIECE = 24, MOST_CHANGES = 3 };

typedef enum change { OVERWRITE, FLIP, ERASE, REPEAT, CHANGES } change;

static wk_random choices = {1};

static size_t below(size_t limit)
{
    return wk_random_index(&choices, (uint32_t)limit);
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity)
{
    if (size == 0) {
        return 0;
    }
    size_t at = below(size);
    size_t length = 1 + below(size - at < LONGEST_PIECE ? size - at : LONGEST_PIECE);
    switch ((change)below(CHANGES)) {
    case OVERWRITE:
        bytes[at] = bytes[below(size)];
        return size;
    case FLIP:
        bytes[at] ^= (uint8_t)(1U << below(CHAR_BIT));
        return size;
    case ERASE:
        memmove(bytes + at, bytes + at + length, size - at - length);
        return size - length;
    default:
        length = length <= capacity - size ? length : 0;
        memmove(bytes + at + length, bytes + at, size - at);
        return size + length;
    }
}

/* A target may have its own. */
__attribute__((weak)) size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity,
                                                     unsigned seed)
{
    (void)seed;
    return LLVMFuzzerMutate(bytes, size, capacity);
}

static size_t read_seed(const char *path, uint8_t *bytes)
{
    FILE *file = fopen(path, "rb");
    require(file, path);
    size_t size = fread(bytes, 1, LARGEST_INPUT, file);
    fclose(file);
    return size;
}

int main(int count, char **arguments)
{
    static uint8_t bytes[LARGEST_INPUT];
    require(count > 2, "expected RUNS and the absolute paths of seeds");
    LLVMFuzzerInitialize(&count, &arguments);
    for (unsigned long runs = strtoul(arguments[1], NULL, 10); runs > 0; runs--) {
        size_t size = read_seed(arguments[2 + below((size_t)count - 2)], bytes);
        for (size_t changes = below(MOST_CHANGES + 1); changes > 0; changes--) {
            size = LLVMFuzzerCustomMutator(bytes, size, sizeof bytes, (unsigned)below(UINT32_MAX));
        }
        /* The scratch folder outlives a failure. The copy lets ASan see the input's end. */
        put_file("last-input", bytes, size);
        uint8_t *input = memcpy(malloc(size + !size), bytes, size);
        LLVMFuzzerTestOneInput(input, size);
        free(input);
    }
    return 0;
}
