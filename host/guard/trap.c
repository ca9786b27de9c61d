#include "trap.h"

#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>
#include <wildkin/base.h>

/* Ignored by default and passed on by debuggers, so a stray pulse harms nobody. */
#define PULSE_SIGNAL SIGURG

enum { STACK_BYTES = 128 * 1024, PULSE_NANOSECONDS = 100000000, SOON_NANOSECONDS = 200000 };

static const int handled[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, PULSE_SIGNAL};

static struct {
    pthread_mutex_t lock;
    unsigned holders;
    struct sigaction before[NSIG];
    bool has_key;
    pthread_key_t thread_end;
} process = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The other models may allocate on first use, which a signal handler must not. */
static _Thread_local __attribute__((tls_model("initial-exec"))) struct {
    trap *volatile innermost;
    bool prepared;
    bool has_timer;
    timer_t timer;
    void *stack;
    fenv_t arithmetic;
} this_thread;

static uintptr_t program_counter(const ucontext_t *context)
{
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return (uintptr_t)context->uc_mcontext.pc;
#else
    (void)context;
    return UINTPTR_MAX; /* in nobody's code, so every fault is named and fatal */
#endif
}

static void schedule_pulse(long nanoseconds)
{
    struct itimerspec when = {.it_value.tv_nsec = nanoseconds,
                              .it_interval.tv_nsec = PULSE_NANOSECONDS};
    timer_settime(this_thread.timer, 0, &when, NULL);
}

static void pass_on(int number, siginfo_t *info, void *context)
{
    const struct sigaction *before = &process.before[number];
    if (before->sa_handler == SIG_DFL || before->sa_handler == SIG_IGN) {
        if (number != PULSE_SIGNAL) {
            signal(number, SIG_DFL);
            raise(number);
        }
    } else if (before->sa_flags & SA_SIGINFO) {
        before->sa_sigaction(number, info, context);
    } else {
        before->sa_handler(number);
    }
}

static interruption describe(int number, const siginfo_t *info, const ucontext_t *context)
{
    interruption what = {.code = program_counter(context)};
    if (number == PULSE_SIGNAL) {
        struct timespec used;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        what.thread_seconds = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    } else {
        what.signal = number;
        if (number == SIGSEGV && (uintptr_t)info->si_addr == what.code) {
            what.code = 0;
        }
    }
    return what;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    bool pulse = info->si_code == SI_TIMER && info->si_value.sival_ptr == &process;
    bool crash = number != PULSE_SIGNAL && info->si_code != SI_USER;
    trap *innermost = this_thread.innermost;
    ruling decided = RULING_CARRY_ON;
    if (innermost && (pulse || crash)) {
        interruption what = describe(number, info, context);
        decided = innermost->judge(innermost, &what);
    }
    if (decided == RULING_UNWIND) {
        /* Returning from a handler would restore these two; jumping does not. */
        pthread_sigmask(SIG_SETMASK, &((ucontext_t *)context)->uc_sigmask, NULL);
        fesetenv(&this_thread.arithmetic);
        siglongjmp(innermost->escape, 1);
    }
    if (decided == RULING_ASK_SOON) {
        schedule_pulse(SOON_NANOSECONDS);
    } else if (!pulse) {
        pass_on(number, info, context);
    }
    errno = saved_errno;
}

/* A timer on the thread's own processor time stands still while the machine is busy with other
 * work, or the process is stopped, and needs no thread to watch it. */
static void start_pulses(void)
{
#ifndef __SANITIZE_THREAD__ /* which delays signals, so the program counter would be stale */
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = PULSE_SIGNAL,
                             .sigev_value.sival_ptr = &process};
    event._sigev_un._tid = gettid();
    this_thread.has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &this_thread.timer) == 0;
#endif
    if (this_thread.has_timer) {
        schedule_pulse(PULSE_NANOSECONDS);
    }
}

void renew_pulses(void)
{
    if (this_thread.has_timer) {
        start_pulses();
    }
}

static void prepare_thread(void)
{
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE)) {
        this_thread.stack = malloc(STACK_BYTES);
    }
    if (this_thread.stack) {
        sigaltstack(&(stack_t){.ss_sp = this_thread.stack, .ss_size = STACK_BYTES}, NULL);
    }
    sigset_t wanted;
    sigemptyset(&wanted);
    for (size_t i = 0; i < WK_COUNT(handled); i++) {
        sigaddset(&wanted, handled[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &wanted, NULL);
    fegetenv(&this_thread.arithmetic);
    start_pulses();
    pthread_setspecific(process.thread_end, &process);
    this_thread.prepared = true;
}

static void forget_thread(void *unused)
{
    (void)unused;
    if (this_thread.has_timer) {
        timer_delete(this_thread.timer);
    }
    if (this_thread.stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
        free(this_thread.stack);
    }
    this_thread.stack = NULL;
    this_thread.has_timer = false;
    this_thread.prepared = false;
}

static bool is_ours(int number)
{
    struct sigaction present;
    return sigaction(number, NULL, &present) == 0 && present.sa_sigaction == on_signal;
}

void hold_signals(void)
{
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, PULSE_SIGNAL);

    pthread_mutex_lock(&process.lock);
    if (!process.has_key) {
        process.has_key = pthread_key_create(&process.thread_end, forget_thread) == 0;
    }
    process.holders++;
    for (size_t i = 0; i < WK_COUNT(handled); i++) {
        if (!is_ours(handled[i])) {
            sigaction(handled[i], &action, &process.before[handled[i]]);
        }
    }
    pthread_mutex_unlock(&process.lock);
}

void release_signals(void)
{
    pthread_mutex_lock(&process.lock);
    if (--process.holders == 0) {
        forget_thread(NULL);
        for (size_t i = 0; i < WK_COUNT(handled); i++) {
            if (is_ours(handled[i])) {
                sigaction(handled[i], &process.before[handled[i]], NULL);
            }
        }
    }
    pthread_mutex_unlock(&process.lock);
}

void set_trap(trap *inner)
{
    if (!this_thread.prepared) {
        prepare_thread();
    }
    inner->outer = this_thread.innermost;
    atomic_signal_fence(memory_order_release);
    this_thread.innermost = inner;
}

void lift_trap(trap *inner)
{
    this_thread.innermost = inner->outer;
}
