#include "guard.h"

#include "core.h"
#include "faults.h"
#include "trap.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { LONGEST_LAST_WORDS = 400 };

typedef struct guard {
    trap trap; /* first, since the judge is given a pointer to it */
    wk_thread *thread;

    /* What the pulses have seen. */
    bool timing;
    uint32_t calls;
    double since;

    hosted_plugin *culprit;
    const char *what;
} guard;

static bool is_mod(const hosted_plugin *member)
{
    return library_is_mod(member->library);
}

static bool has_faulted(const hosted_plugin *member)
{
    return __atomic_load_n(&member->public.faulted, __ATOMIC_RELAXED);
}

/* NULL for the code of the host, of libc and of any other library. */
static hosted_plugin *plugin_at(const generation *current, uintptr_t code)
{
    for (uint32_t i = 0; i < current->plugins.count; i++) {
        hosted_plugin *member = pointer_at(&current->plugins, i);
        if (member->library && code >= member->library->code_start &&
            code < member->library->code_end) {
            return member;
        }
    }
    return NULL;
}

/* A mod answers for its own code, and for what it asks of a shipped plugin or of a faulted mod. */
static hosted_plugin *find_culprit(hosted_plugin *called, hosted_plugin *running)
{
    bool shifts = !is_mod(running) || (has_faulted(running) && is_mod(called));
    return shifts ? called : running;
}

static const char *crash_words(int signal_number)
{
    switch (signal_number) {
    case SIGFPE:
        return "crashed (integer division by zero)";
    case SIGILL:
    case SIGTRAP:
        return "crashed (illegal instruction)";
    case SIGABRT:
        return "aborted";
    default:
        return "crashed (bad memory access)";
    }
}

/* Straight to standard error, since the log may be what is locked. */
static void say_last_words(const wk_thread *thread, const char *what)
{
    char call[LONGEST_CALL];
    char line[LONGEST_LAST_WORDS + LONGEST_FAULT_HINT];
    describe_call(thread->call, call, sizeof call);
    snprintf(
        line, sizeof line,
        "wildkin: fatal: plugin %.40s %.40s in %s, for entity %llu, outside any mod's code%s\n",
        thread->call.entry->owner->name, what, call, wk_entity_number(thread->entity),
        plugin_of(thread->call.entry->owner)->host->fault_hint);
    (void)!write(STDERR_FILENO, line, strlen(line));
}

/* A shipped plugin's own crash is fatal, as a world without it is of no use and a core file is;
 * unless it is a new build that has yet to take over. */
static ruling judge_crash(guard *self, hosted_plugin *called, const interruption *crash)
{
    bool is_candidate = !called->generation->installed && called->public.change == WK_CHANGE_CODE;
    hosted_plugin *running = crash->code ? plugin_at(called->generation, crash->code) : called;
    self->culprit = running ? find_culprit(called, running) : NULL;
    self->what = crash_words(crash->signal);
    if (self->culprit && (is_mod(self->culprit) || (self->culprit->library && is_candidate))) {
        return RULING_UNWIND;
    }
    say_last_words(self->thread, self->what);
    return RULING_CARRY_ON;
}

/* A loop is left only from a mod's own code, where it holds no lock of anyone else's. One that
 * hardly leaves a shipped plugin's code is, after as long again, left from there. */
static ruling judge_pulse(guard *self, hosted_plugin *called, const interruption *pulse)
{
    if (!self->timing || self->calls != self->thread->calls) {
        self->timing = true;
        self->calls = self->thread->calls;
        self->since = pulse->thread_seconds;
        return RULING_CARRY_ON;
    }
    double timeouts = (pulse->thread_seconds - self->since) / called->host->plugins.timeout;
    if (is_tool_call(self->thread->call) || (timeouts < 1 && !has_faulted(called))) {
        return RULING_CARRY_ON;
    }
    hosted_plugin *running = plugin_at(called->generation, pulse->code);
    if (running && (is_mod(running) || (is_mod(called) && timeouts >= 2))) {
        self->culprit = find_culprit(called, running);
        self->what = "was stopped in an endless loop";
        return RULING_UNWIND;
    }
    return is_mod(called) ? RULING_ASK_SOON : RULING_CARRY_ON;
}

static ruling judge(trap *sprung, const interruption *what)
{
    guard *self = (guard *)sprung;
    const wk_entry *entry = self->thread->call.entry;
    if (!entry) {
        return RULING_CARRY_ON;
    }
    hosted_plugin *called = plugin_of(entry->owner);
    return what->signal ? judge_crash(self, called, what) : judge_pulse(self, called, what);
}

/* Apart from its caller, whose variables a jump would leave indeterminate. */
__attribute__((noinline)) static bool run_trapped(trap *set, guarded_fn *function, void *argument)
{
    if (sigsetjmp(set->escape, 0) != 0) {
        lift_trap(set);
        return false;
    }
    set_trap(set);
    function(argument);
    lift_trap(set);
    return true;
}

bool guard_call(worker *self, guarded_fn *function, void *argument)
{
    if (!self->host->plugins.guard) {
        function(argument);
        return true;
    }
    wk_thread outer = self->thread;
    guard frame; /* not zeroed whole: its jump buffer is large, and this is a hot path */
    frame.trap.judge = judge;
    frame.thread = &self->thread;
    frame.timing = false;
    if (run_trapped(&frame.trap, function, argument)) {
        return true;
    }
    faults_record(frame.culprit,
                  &(fault){frame.what, self->thread.call, self->thread.entity, NULL});
    wk_leave(&self->thread, outer.call);
    worker_take_up(self, outer.entity);
    if (workers_are_serial(&self->host->workers)) {
        faults_name(plugin_of(outer.call.entry->owner)->generation);
    }
    return false;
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
