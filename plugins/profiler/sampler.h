/* A thread that looks, about once a millisecond, at whose code each worker is running. The workers
 * do nothing for it but what the fault guard asks of them anyway. */
#ifndef PROFILER_SAMPLER_H
#define PROFILER_SAMPLER_H

#include <support/threads.h>
#include <wildkin/tick.h>

enum { MOST_SAMPLES = 16384 };

typedef struct sample {
    const wk_entry *entry; /* NULL for the host's own work */
    wk_entity entity;
    double seconds; /* that it stands for */
} sample;

typedef struct sampler {
    const wk_thread **workers;
    uint32_t worker_count;

    waiting_thread thread; /* its lock covers the rest */
    bool in_tick;
    bool parked;
    double tick_began;
    uint32_t count;
    sample *samples;
} sampler;

/* False if no thread can be had. */
bool start_sampler(sampler *self, wk_plugin *plugin);

void begin_sampling(sampler *self);
/* Gives the seconds since the beginning. The samples are the caller's until the next. */
double end_sampling(sampler *self);

#endif
