/* The input is a small pack: files parted by form feeds, each with its path under Server/ on its
 * first line. The role Subject is spawned among others, hurt, run, and saved. */
#include "fuzz.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <wildkin/maths.h>

#define PATH_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_/"
#define NUMBER_LETTERS "0123456789.eE+-"

enum { LONGEST_PATH = 100 };

static wk_host *host;
static saved_world empty;

static void write_pack(char *files)
{
    static const char manifest[] = "{\"Group\": \"Fuzz\", \"Name\": \"Input\"}";
    remove_tree("pack");
    put_file("pack/manifest.json", manifest, strlen(manifest));
    for (char *file; (file = strsep(&files, "\f"));) {
        char path[2 * LONGEST_PATH];
        size_t length = strspn(file, PATH_LETTERS);
        if (length <= LONGEST_PATH) {
            snprintf(path, sizeof path, "pack/Server/%.*s.json", (int)length, file);
            put_file(path, file + length, strlen(file + length));
        }
    }
}

void set_up(void)
{
    write_pack(NULL);
    host = open_host("assets.pack=pack");
    require(run(host, "player hero 0 0 -2") && run(host, "fill 2 0 -3 2 1 3 Stone"), "no world");
    save_world(host, &empty);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *files = text_from(bytes, size);
    write_pack(files);
    free(files);
    if (run(host, "pack reload") && run(host, "spawn Subject 0 0 0 as subject")) {
        run(host, "spawn Subject 4 0 0");
        run(host, "step 20");
        run(host, "damage subject 1 by hero");
        exercise(host, 30);
        require_round_trip(host);
        require(restore_world(host, &empty), "the empty world was refused");
    }
    return 0;
}

/* Changed bytes seldom leave a role that builds, so most changes put an extreme for a number. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    static const char *const extremes[] = {"0",   "-1",    "1e-300",     "0.001",       "360",
                                           "1e6", "1e308", "2147483647", "-2147483648", "-1e308"};
    wk_random random = {seed};
    size_t start = size ? wk_random_index(&random, (uint32_t)size) : 0;
    while (start < size && !(start > 0 && isdigit(bytes[start]) && bytes[start - 1] == ' ')) {
        start++;
    }
    size_t end = start;
    while (end < size && bytes[end] && strchr(NUMBER_LETTERS, bytes[end])) {
        end++;
    }
    const char *extreme = extremes[wk_random_index(&random, WK_COUNT(extremes))];
    size_t length = strlen(extreme);
    size_t new_size = size - (end - start) + length;
    if (start == size || new_size > capacity || wk_random_index(&random, 3) == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    memmove(bytes + start + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++) {
        bytes[start + i] = (uint8_t)extreme[i];
    }
    return new_size;
}
