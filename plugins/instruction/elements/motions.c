/* The motions Nothing, Sequence and Timer, each for the body and for the head. */
#include "elements/elements.h"
#include "run/run.h"

static wk_progress keep_still(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)npc;
    (void)config;
    (void)state;
    (void)info;
    return WK_RUNNING;
}

typedef struct holder_config {
    bool looped;
    bool restarts;
    wk_list motions;
    wk_range time;
    const wk_element *motion;
} holder_config;

/* clang-format off */
#define SEQUENCE_FIELDS(of_kind) \
    WK_BOOL(holder_config, looped, "Looped", .fallback = true, \
            .help = "Start over after the last motion."), \
    WK_BOOL(holder_config, restarts, "RestartOnActivate", \
            .help = "Start from the first motion on regaining control.", \
            .inert = "every motion starts over when it regains control"), \
    WK_ELEMENT(holder_config, motions, "Motions", .kind = (of_kind), .list = true, \
               .required = true, .not_empty = true, .help = "The motions, in order.")

#define TIMER_FIELDS(of_kind) \
    WK_RANGE(holder_config, time, "Time", .fallback = 1, .fallback_max = 1, WK_AT_LEAST(0), \
             .help = "The most seconds that the motion gets."), \
    WK_ELEMENT(holder_config, motion, "Motion", .kind = (of_kind), .required = true, \
               .help = "The motion to run.")
/* clang-format on */

static const wk_field body_sequence_fields[] = {SEQUENCE_FIELDS("BodyMotion")};
static const wk_field head_sequence_fields[] = {SEQUENCE_FIELDS("HeadMotion")};
static const wk_field body_timer_fields[] = {TIMER_FIELDS("BodyMotion")};
static const wk_field head_timer_fields[] = {TIMER_FIELDS("HeadMotion")};

typedef struct holder_state {
    uint32_t figure; /* Sequence: the motion at hand. Timer: the ticks left */
    bool running;    /* the inner motion has been started, and is owed a stop */
} holder_state;

static const wk_field holder_state_fields[] = {
    WK_INT(holder_state, figure, "figure"),
    WK_BOOL(holder_state, running, "running"),
};

static wk_progress steer_inner(wk_npc *npc, holder_state *holder, const wk_element *inner,
                               const wk_info *info)
{
    if (!holder->running) {
        holder->running = true;
        motion_start(npc, inner, info);
    }
    return motion_steer(npc, inner, info);
}

static void stop_inner(wk_npc *npc, holder_state *holder, const wk_element *inner,
                       wk_stop_reason reason)
{
    if (holder->running) {
        holder->running = reason == WK_STOP_RELOAD;
        motion_stop(npc, inner, reason);
    }
}

static const wk_element *motion_at(const holder_config *sequence, const holder_state *holder)
{
    return WK_ITEMS(const wk_element *, sequence->motions)[holder->figure];
}

static wk_progress sequence_steer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const holder_config *sequence = config;
    holder_state *holder = state;
    if (holder->figure >= sequence->motions.count) {
        return WK_DONE;
    }
    if (steer_inner(npc, holder, motion_at(sequence, holder), info) == WK_RUNNING) {
        return WK_RUNNING;
    }
    stop_inner(npc, holder, motion_at(sequence, holder), WK_STOP_REPLACED);
    holder->figure++;
    if (holder->figure == sequence->motions.count && sequence->looped) {
        holder->figure = 0;
    }
    return holder->figure == sequence->motions.count ? WK_DONE : WK_RUNNING;
}

static void sequence_stop(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    holder_state *holder = state;
    if (holder->running && holder->figure < ((const holder_config *)config)->motions.count) {
        stop_inner(npc, holder, motion_at(config, holder), reason);
    }
}

static void timer_start(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)info;
    ((holder_state *)state)->figure = draw_ticks(npc, ((const holder_config *)config)->time);
}

static wk_progress timer_steer(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    const wk_element *inner = ((const holder_config *)config)->motion;
    holder_state *holder = state;
    if (holder->figure > 0) {
        bool finished = steer_inner(npc, holder, inner, info) == WK_DONE;
        holder->figure = finished ? 0 : holder->figure - 1;
    }
    WK_FOUND(npc, "%.3g s left", holder->figure * WK_TICK_SECONDS);
    if (holder->figure > 0) {
        return WK_RUNNING;
    }
    stop_inner(npc, holder, inner, WK_STOP_REPLACED);
    return WK_DONE;
}

static void timer_stop(wk_npc *npc, const void *config, void *state, wk_stop_reason reason)
{
    stop_inner(npc, state, ((const holder_config *)config)->motion, reason);
}

static void add_for_kind(wk_plugin *plugin, const char *kind, wk_layout sequence, wk_layout timer)
{
    const wk_layout state = WK_LAYOUT(holder_state, holder_state_fields);
    WK_ADD_ENTRY(plugin, kind, wk_motion, .name = "Nothing", .steer = keep_still,
                 .help = "Keeps still, and keeps later instructions from taking control.");
    WK_ADD_ENTRY(plugin, kind, wk_motion, .name = "Sequence", .config = sequence, .state = state,
                 .help = "Runs motions in turn, each until it finishes.", .steer = sequence_steer,
                 .stop = sequence_stop);
    WK_ADD_ENTRY(plugin, kind, wk_motion, .name = "Timer", .config = timer, .state = state,
                 .help = "Runs a motion until it finishes or its time is up.", .start = timer_start,
                 .steer = timer_steer, .stop = timer_stop);
}

void add_motions(wk_plugin *plugin)
{
    add_for_kind(plugin, "BodyMotion", (wk_layout)WK_LAYOUT(holder_config, body_sequence_fields),
                 (wk_layout)WK_LAYOUT(holder_config, body_timer_fields));
    add_for_kind(plugin, "HeadMotion", (wk_layout)WK_LAYOUT(holder_config, head_sequence_fields),
                 (wk_layout)WK_LAYOUT(holder_config, head_timer_fields));
}
