#include "guard.h"

bool guard_call(worker *self, guarded_fn *function, void *argument)
{
    (void)self;
    function(argument);
    return true;
}

bool guard_entry(wk_host *host, const wk_entry *entry, const char *callback, wk_entity entity,
                 guarded_fn *function, void *argument)
{
    worker *self = this_worker(host);
    wk_thread outer = self->thread;
    if (!wk_enter(&self->thread, entry, callback)) {
        return false;
    }
    worker_take_up(self, entity);
    bool survived = guard_call(self, function, argument);
    worker_take_up(self, outer.entity);
    wk_leave(&self->thread, outer.call);
    return survived;
}
