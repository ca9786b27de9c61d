/* One program for all the variations of a role. As a rule a random number only sets an attribute,
 * so that element alone gets a config for each variation, and NPCs share all else. A draw that may
 * change the role's shape, such as one in Enabled or a parameter, needs a program for each. */
#include "compile/builder.h"

#include <wildkin/assets/reader.h>

/* All that reading an element's attributes can change beside its config. */
typedef struct footprint {
    element made;
    program code;
    uint64_t structure;
    uint32_t memory_size;
    uint32_t members;
} footprint;

static void take_footprint(const builder *build, const reading *at, footprint *taken)
{
    memset(taken, 0, sizeof *taken);
    memcpy(&taken->made, at->element, sizeof taken->made);
    memcpy(&taken->code, build->program, sizeof taken->code);
    taken->structure = build->structure;
    taken->memory_size = build->memory_size;
    taken->members = build->members.count;
}

const element *replay_inner_element(builder *build)
{
    reading *at = build->reading;
    if (at->replayed == at->inner.count) {
        build->cannot_share = true;
        return NULL;
    }
    inner_element next = WK_ITEMS(inner_element, at->inner)[at->replayed++];
    build->random.state = next.random_after + at->random_shift;
    return next.made;
}

/* A stream's state rises by a fixed step, so its place carries over from one seed to another. */
static void read_other_variations(builder *build, reading *at, uint64_t start)
{
    const wk_element *base = &at->element->base;
    const wk_json *file = build->program->role.file;
    const uint64_t end = build->random.state;
    const uint32_t errors = build->reader.errors;
    const void **configs = allocate(build, WK_ROLE_VARIATIONS * sizeof *configs);
    footprint before;
    footprint after;
    take_footprint(build, at, &before);
    configs[0] = base->config;
    at->replays = true;
    for (uint32_t i = 1; i < WK_ROLE_VARIATIONS && !build->cannot_share; i++) {
        at->random_shift =
            seed_of(build->engine, file, i).state - seed_of(build->engine, file, 0).state;
        at->replayed = 0;
        build->random.state = start + at->random_shift;
        configs[i] = wk_read_config(&build->reader, base->entry, base->json);
        take_footprint(build, at, &after);
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): both are copies of one object */
        build->cannot_share |= memcmp(&before, &after, sizeof before) != 0 ||
                               build->reader.errors != errors || at->replayed != at->inner.count ||
                               build->random.state != end + at->random_shift;
    }
    at->replays = false;
    build->random.state = end;
    at->element->configs = configs;
}

void read_attributes(builder *build, reading *at, bool may_vary)
{
    wk_reader *reader = &build->reader;
    wk_element *base = &at->element->base;
    const uint64_t start = build->random.state;
    const uint32_t errors = reader->errors;
    const bool had_drawn = reader->drew_random;
    reader->drew_random = false;
    base->config = wk_read_config(reader, base->entry, base->json);
    if (reader->drew_random && build->shares && may_vary && reader->errors == errors) {
        read_other_variations(build, at, start);
        build->has_drawn = true;
        reader->drew_random = false;
    }
    build->cannot_share |= reader->drew_random;
    reader->drew_random |= had_drawn;
}
