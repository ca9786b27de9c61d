/* What the `restore` target finds, kept as a test: a save with good checksums may hold any number
 * where an index belongs, and the world must still tick. Arguments name other fields to try. */
#include "fuzz.h"

#include "core.h"

#include <stdio.h>

static const char *const indexes[] = {"body_motion", "head_motion",   "transition", "pick",
                                      "figure",      "next_waypoint", "controller", "gait",
                                      "plan",        "phase"};

static wk_host *host;
static saved_world sound;
static saved_world forged;

void set_up(void)
{
    host = open_busy_world();
    require(run(host, "spawn Restless 0 0 6") && run(host, "step 2"), "no Restless");
    save_world(host, &sound);
}

/* A role's memory names some of its fields "STRUCTURE:name:ORDINAL". */
static bool is_named(const wk_field *field, const char *name)
{
    const char *colon = strchr(field->name, ':');
    const char *own = colon ? colon + 1 : field->name;
    return strcspn(own, ":") == strlen(name) && strncmp(own, name, strlen(name)) == 0;
}

/* Fills every whole number and choice of that name with one byte, and counts them. */
static uint32_t forge(const wk_layout *layout, char *record, const char *name, int byte)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        const wk_field *field = &layout->fields[i];
        wk_list one = {.items = record + field->offset, .count = 1};
        const wk_list *values = field->list ? one.items : &one;
        for (size_t k = 0; field->type == WK_TYPE_RECORD && k < values->count; k++) {
            count +=
                forge(field->layout, (char *)values->items + k * field->layout->size, name, byte);
        }
        bool is_whole = field->type == WK_TYPE_INT || field->type == WK_TYPE_CHOICE;
        if (is_whole && !field->list && is_named(field, name)) {
            memset(one.items, byte, field->size);
            count++;
        }
    }
    return count;
}

static void try_field(const char *name, int byte)
{
    fprintf(stderr, "%s, filled with %#x\n", name, byte);
    require(restore_world(host, &sound), "the sound world was refused");
    uint32_t count = 0;
    for (uint32_t i = 0; i < host->store->pools.count; i++) {
        const pool *rows = pointer_at(&host->store->pools, i);
        for (uint32_t row = 0; row < rows->rows.count; row++) {
            count += forge(rows->layout, wk_row(&rows->rows, row), name, byte);
        }
    }
    require(count > 0, "the world has no such field");
    save_world(host, &forged);
    if (restore_world(host, &forged)) {
        exercise(host, 10);
    }
}

int main(int count, char **arguments)
{
    enum { VAST = 0x70, NEGATIVE = 0x90 };
    LLVMFuzzerInitialize(&count, &arguments);
    const char *const *fields = count > 1 ? (const char *const *)arguments + 1 : indexes;
    for (size_t i = 0; i < (count > 1 ? (size_t)count - 1 : WK_COUNT(indexes)); i++) {
        try_field(fields[i], VAST);
        try_field(fields[i], NEGATIVE);
    }
    wk_host_close(host);
    return 0;
}
