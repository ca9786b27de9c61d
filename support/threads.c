#include <support/threads.h>

#include <signal.h>

bool start_background_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all;
    sigset_t outer;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &outer);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &outer, NULL);
    return started;
}

bool start_waiting_thread(waiting_thread *self, void *(*run)(void *), void *argument)
{
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&self->wake, &steady);
    pthread_condattr_destroy(&steady);
    pthread_mutex_init(&self->lock, NULL);
    self->started = start_background_thread(&self->id, run, argument);
    return self->started;
}

void stop_waiting_thread(waiting_thread *self)
{
    if (!self->started) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_signal(&self->wake);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->id, NULL);
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    self->started = false;
}
