/* Keeps each tick's `why` and `get` for the NPCs that someone watches, until they are fetched. An
 * instruction often matches for one tick only, which a page that merely asked would miss. */
#include "inspector.h"

#include <wildkin/store.h>

enum {
    MAX_RECORDINGS = 16,
    FRAMES_KEPT = 2 * WK_TICKS_PER_SECOND,
    POLLS_UNTIL_FORGOTTEN = 30 * WK_TICKS_PER_SECOND
};

typedef struct frame {
    uint64_t tick;
    wk_list why; /* of char; empty for an entity that has no role */
    wk_list get;
} frame;

typedef struct recording {
    wk_entity who;
    uint32_t polls_unasked;
    uint32_t count; /* of frames ever taken */
    frame frames[FRAMES_KEPT];
} recording;

typedef struct recording_arguments {
    wk_entity who;
    int64_t since;
} recording_arguments;

static const wk_field recording_fields[] = {
    WK_ENTITY(recording_arguments, who, "who", .required = true, .help = "The NPC or player."),
    WK_INT(recording_arguments, since, "since", .keyword = true, WK_AT_LEAST(0), .kind = "TICK",
           .help = "Leave out the frames before this tick."),
};

static recording *recording_of(const inspector *self, wk_entity who)
{
    for (uint32_t i = 0; i < self->recordings.count; i++) {
        if (WK_ITEMS(recording, self->recordings)[i].who == who) {
            return &WK_ITEMS(recording, self->recordings)[i];
        }
    }
    return NULL;
}

static void keep_text(wk_plugin *plugin, wk_list *kept, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    wk_list_resize(plugin, kept, 1, (uint32_t)size);
    if (text) {
        memcpy(kept->items, text, size);
    }
}

/* While the clock stands still the last frame is taken again, since commands may change it. */
static void take_frame(wk_plugin *plugin, recording *watched)
{
    uint64_t tick = plugin->clock->tick;
    uint64_t last = watched->count ? watched->frames[(watched->count - 1) % FRAMES_KEPT].tick : 0;
    if (tick < last) {
        watched->count = 0;
    }
    watched->count += watched->count == 0 || tick != last;
    frame *taken = &watched->frames[(watched->count - 1) % FRAMES_KEPT];
    taken->tick = tick;
    keep_text(plugin, &taken->why, ask(plugin, "why %llu", wk_entity_number(watched->who)));
    keep_text(plugin, &taken->get, ask(plugin, "get %llu", wk_entity_number(watched->who)));
}

static void drop_recording(wk_plugin *plugin, uint32_t index)
{
    inspector *self = plugin->instance;
    recording *dropped = &WK_ITEMS(recording, self->recordings)[index];
    for (uint32_t i = 0; i < FRAMES_KEPT; i++) {
        wk_list_free(plugin, &dropped->frames[i].why);
        wk_list_free(plugin, &dropped->frames[i].get);
    }
    wk_list_remove(&self->recordings, sizeof(recording), index);
}

void record_frames(wk_plugin *plugin)
{
    inspector *self = plugin->instance;
    for (uint32_t i = self->recordings.count; i-- > 0;) {
        recording *watched = &WK_ITEMS(recording, self->recordings)[i];
        if (wk_entity_exists(plugin, watched->who) &&
            watched->polls_unasked++ < POLLS_UNTIL_FORGOTTEN) {
            take_frame(plugin, watched);
        } else {
            /* A traced NPC costs every other a look-up. Whoever still asks `why` renews it. */
            ask(plugin, "trace %llu off", wk_entity_number(watched->who));
            drop_recording(plugin, i);
        }
    }
}

void free_recordings(wk_plugin *plugin)
{
    inspector *self = plugin->instance;
    while (self->recordings.count > 0) {
        drop_recording(plugin, self->recordings.count - 1);
    }
    wk_list_free(plugin, &self->recordings);
}

static void put_frames(wk_reply *reply, const recording *watched, uint64_t since)
{
    wk_put_list(reply, "frames");
    uint32_t first = watched->count > FRAMES_KEPT ? watched->count - FRAMES_KEPT : 0;
    for (uint32_t i = first; i < watched->count; i++) {
        const frame *each = &watched->frames[i % FRAMES_KEPT];
        if (each->tick >= since && each->get.count > 0) {
            wk_put_object(reply, NULL);
            wk_put_number(reply, "tick", (double)each->tick);
            wk_put_json(reply, "why", each->why.count > 0 ? each->why.items : "null");
            wk_put_json(reply, "get", each->get.items);
            wk_put_end(reply);
        }
    }
    wk_put_end(reply);
}

/* The one that was asked for longest ago gives way. */
static void make_room(wk_plugin *plugin)
{
    const inspector *self = plugin->instance;
    const recording *all = self->recordings.items;
    uint32_t stalest = 0;
    for (uint32_t i = 1; i < self->recordings.count; i++) {
        stalest = all[i].polls_unasked > all[stalest].polls_unasked ? i : stalest;
    }
    if (self->recordings.count >= MAX_RECORDINGS) {
        drop_recording(plugin, stalest);
    }
}

static wk_status run_recording(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const recording_arguments *asked = arguments;
    inspector *self = plugin->instance;
    recording *watched = recording_of(self, asked->who);
    if (!watched) {
        make_room(plugin);
        watched = wk_list_push(plugin, &self->recordings, sizeof *watched);
        watched->who = asked->who;
    }
    watched->polls_unasked = 0;
    wk_put_number(reply, "tick", (double)plugin->clock->tick);
    put_frames(reply, watched, (uint64_t)asked->since);
    return WK_OK;
}

void add_recording(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "recording", .run = run_recording, .read_only = true,
                   .config = WK_LAYOUT(recording_arguments, recording_fields),
                   .help = "Gives `why` and `get` for each recent tick, from the first asking on.");
}
