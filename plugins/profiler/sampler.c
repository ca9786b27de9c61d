#include "sampler.h"

#include <math.h>
#include <support/clock.h>
#include <time.h>
#include <wildkin/memory.h>
#include <wildkin/server/observer.h>

#define MEAN_PAUSE_SECONDS 0.001
#define IDLE_SECONDS_BEFORE_PARKING 1.0
#define GOLDEN_FRACTION 0.6180339887498949

/* A helper that runs nobody's code is idle, but the tick's own thread is the host's then. */
static void take_samples(sampler *self, double seconds)
{
    for (uint32_t i = 0; i < self->worker_count && self->count < MOST_SAMPLES; i++) {
        const wk_thread *watched = self->workers[i];
        const wk_entry *entry = __atomic_load_n(&watched->call.entry, __ATOMIC_RELAXED);
        if (entry || i == 0) {
            self->samples[self->count++] =
                (sample){entry, __atomic_load_n(&watched->entity, __ATOMIC_RELAXED), seconds};
        }
    }
}

/* Uneven, so that it never falls into step with the ticks. */
static void pause_unevenly(double *phase)
{
    *phase = fmod(*phase + GOLDEN_FRACTION, 1);
    nanosleep(&(struct timespec){.tv_nsec = (long)((0.5 + *phase) * MEAN_PAUSE_SECONDS * 1e9)},
              NULL);
}

static void *keep_sampling(void *argument)
{
    sampler *self = argument;
    double phase = 0;
    pthread_mutex_lock(&self->thread.lock);
    while (!self->thread.closing) {
        double last = monotonic_seconds();
        self->parked = !self->in_tick && last - self->tick_began > IDLE_SECONDS_BEFORE_PARKING;
        if (self->parked) {
            pthread_cond_wait(&self->thread.wake, &self->thread.lock);
            continue;
        }
        pthread_mutex_unlock(&self->thread.lock);
        pause_unevenly(&phase);
        pthread_mutex_lock(&self->thread.lock);
        if (self->in_tick) {
            take_samples(self, monotonic_seconds() - last);
        }
    }
    pthread_mutex_unlock(&self->thread.lock);
    return NULL;
}

bool start_sampler(sampler *self, wk_plugin *plugin)
{
    self->worker_count = plugin->clock->workers;
    self->workers = wk_alloc(plugin, plugin->arena, self->worker_count * sizeof(wk_thread *));
    for (uint32_t i = 0; i < self->worker_count; i++) {
        self->workers[i] = wk_thread_at(plugin, i);
    }
    self->samples = wk_alloc(plugin, plugin->arena, MOST_SAMPLES * sizeof(sample));
    return start_waiting_thread(&self->thread, keep_sampling, self);
}

void begin_sampling(sampler *self)
{
    pthread_mutex_lock(&self->thread.lock);
    self->in_tick = true;
    self->count = 0;
    self->tick_began = monotonic_seconds();
    if (self->parked) {
        pthread_cond_signal(&self->thread.wake);
    }
    pthread_mutex_unlock(&self->thread.lock);
}

double end_sampling(sampler *self)
{
    pthread_mutex_lock(&self->thread.lock);
    self->in_tick = false;
    pthread_mutex_unlock(&self->thread.lock);
    return monotonic_seconds() - self->tick_began;
}
