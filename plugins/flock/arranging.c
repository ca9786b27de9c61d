/* Flocks have no bodies, so `world` cannot put their rows in order. They follow their members',
 * which also tells what to fetch for the flocks that are about to think. */
#include "flocks.h"

#include <wildkin/server/locality.h>

enum { FEWEST_WORTH_ARRANGING = 500, TICKS_BETWEEN = 5 * WK_TICKS_PER_SECOND, FIRST_TICK = 20 };

/* Each of these reads what the one before it has fetched, so it looks less far ahead. */
enum { ROW_AHEAD = 12, LIST_AHEAD = 9, INDEX_AHEAD = 6, BODY_AHEAD = 3 };

static uint32_t row_of(const flocks *self, const flock *group)
{
    return (uint32_t)((size_t)((const char *)group - self->flocks->data) / self->flocks->stride);
}

static void fetch_body(const flocks *self, wk_entity entity)
{
    const wk_component *bodies = self->world->bodies;
    uint32_t row = wk_likely_row(bodies, entity);
    if (row < bodies->count) {
        const wk_body *body = wk_row(bodies, row);
        wk_fetch(&bodies->entities[row]);
        wk_fetch(&body->position);
        wk_fetch(&body->unloaded);
    }
}

void fetch_later_flocks(const flocks *self, const flock *group)
{
    const wk_component *all = self->flocks;
    uint32_t row = row_of(self, group);
    if (row + ROW_AHEAD >= all->count) {
        return;
    }
    const flock *later = wk_row(all, row + ROW_AHEAD);
    wk_fetch(&later->leader);
    wk_fetch(&later->members.count);
    wk_fetch(&later->damage.attacker);
    wk_fetch(&all->entities[row + ROW_AHEAD]);
    wk_fetch_index(all, all->entities[row + LIST_AHEAD]);
    wk_fetch_index(self->world->bodies, acting_leader(wk_row(all, row + INDEX_AHEAD)));
    fetch_body(self, acting_leader(wk_row(all, row + BODY_AHEAD)));
}

static uint32_t mates_fetched(const flock *group)
{
    return group->members.count < DEFAULT_GROW_SIZE ? group->members.count : DEFAULT_GROW_SIZE;
}

void fetch_later_mates(const flocks *self, const flock *group)
{
    uint32_t row = row_of(self, group);
    if (row + ROW_AHEAD >= self->flocks->count) {
        return;
    }
    const flock *later = wk_row(self->flocks, row + LIST_AHEAD);
    for (uint32_t i = 0; i < mates_fetched(later); i++) {
        wk_fetch(member_at(later, i));
    }
    const flock *between = wk_row(self->flocks, row + INDEX_AHEAD);
    for (uint32_t i = 0; i < mates_fetched(between); i++) {
        wk_fetch_index(self->world->bodies, member_at(between, i)->entity);
    }
    const flock *sooner = wk_row(self->flocks, row + BODY_AHEAD);
    for (uint32_t i = 0; i < mates_fetched(sooner); i++) {
        fetch_body(self, member_at(sooner, i)->entity);
    }
}

static void arrange_flocks(wk_plugin *plugin)
{
    flocks *self = plugin->instance;
    if (self->flocks->count < FEWEST_WORTH_ARRANGING ||
        plugin->clock->tick % TICKS_BETWEEN != FIRST_TICK) {
        return;
    }
    const wk_component *creatures = self->npcs->creatures;
    wk_list_resize(plugin, &self->order, sizeof(wk_entity), creatures->count);
    for (uint32_t row = 0; row < creatures->count; row++) {
        const wk_creature *creature = wk_row(creatures, row);
        WK_ITEMS(wk_entity, self->order)[row] = creature->group;
    }
    wk_arrange_component(plugin, self->flocks, self->order.items, self->order.count);
}

void add_arranging(wk_plugin *plugin)
{
    WK_ADD_SYSTEM(plugin, .name = "arrange flocks", .phase = WK_PHASE_INPUT, .run = arrange_flocks,
                  .help = "Keeps neighbouring flocks near each other in memory.");
}
