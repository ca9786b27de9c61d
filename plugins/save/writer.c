#include "writer.h"

#include <time.h>
#include <wildkin/server/snapshot.h>

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void *write_snapshot(void *argument)
{
    writer *self = argument;
    double start = seconds_now();
    self->written = write_save(self->plugin, self->path, self->snapshot, &self->trouble);
    wk_snapshot_destroy(self->plugin, self->snapshot);
    self->seconds = seconds_now() - start;
    __atomic_store_n(&self->finished, true, __ATOMIC_RELEASE);
    return NULL;
}

void start_writing(writer *self, wk_plugin *plugin, const char *path, wk_snapshot *snapshot)
{
    *self = (writer){.plugin = plugin, .path = path, .snapshot = snapshot, .started = true};
    self->threaded = pthread_create(&self->thread, NULL, write_snapshot, self) == 0;
    if (!self->threaded) {
        write_snapshot(self);
    }
}

bool writing_has_finished(const writer *self)
{
    return self->started && __atomic_load_n(&self->finished, __ATOMIC_ACQUIRE);
}

void await_writing(writer *self)
{
    if (self->started && self->threaded) {
        pthread_join(self->thread, NULL);
    }
    self->started = false;
}
