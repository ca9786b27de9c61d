#include <support/scheduler.h>

#include <stdlib.h>

void open_scheduler(scheduler *self, wk_plugin *plugin, size_t request_size)
{
    *self = (scheduler){.plugin = plugin, .request_size = request_size};
    self->inboxes = wk_alloc(plugin, plugin->arena, plugin->clock->workers * sizeof(wk_list));
}

void close_scheduler(scheduler *self)
{
    for (uint32_t worker = 0; worker < self->plugin->clock->workers; worker++) {
        wk_list_free(self->plugin, &self->inboxes[worker]);
    }
    wk_list_free(self->plugin, &self->queue);
}

/* One entity's requests lie in one inbox, in the order asked. */
static int by_entity(const void *a, const void *b)
{
    const wk_entity *first = *(void *const *)a;
    const wk_entity *second = *(void *const *)b;
    return *first != *second ? (*first > *second) - (*first < *second)
                             : (first > second) - (first < second);
}

void gather_requests(scheduler *self)
{
    self->queue.count = 0;
    for (uint32_t worker = 0; worker < self->plugin->clock->workers; worker++) {
        wk_list *inbox = &self->inboxes[worker];
        for (uint32_t i = 0; i < inbox->count; i++) {
            void **entry = wk_list_push(self->plugin, &self->queue, sizeof *entry);
            *entry = (char *)inbox->items + i * self->request_size;
        }
        inbox->count = 0;
    }
    if (self->queue.count > 1) {
        qsort(self->queue.items, self->queue.count, sizeof(void *), by_entity);
    }
}

static wk_entity asker_at(const scheduler *self, uint32_t place)
{
    return *(const wk_entity *)request_at(self, place);
}

int64_t serve_in_turn(scheduler *self, turn_record *turns, int64_t budget, serve_fn *serve)
{
    self->next = 0;
    while (self->next < self->queue.count && asker_at(self, self->next) <= turns->last_served) {
        self->next++;
    }
    self->end = self->next + self->queue.count;
    int64_t credit = budget - turns->overdraft;
    while (credit > 0 && self->next < self->end) {
        credit -= serve(self->plugin, credit);
        turns->last_served = asker_at(self, self->next - 1);
    }
    turns->overdraft = credit < 0 ? -credit : 0;
    return credit;
}
