/* Keeps each tick's `why` and `get` for the NPCs that someone watches, until they are fetched. An
 * instruction often matches for one tick only, which a page that merely asked would miss. */
#include "inspector.h"

#include <stdlib.h>
#include <wildkin/server/observer.h>

enum {
    MAX_RECORDINGS = 16,
    FRAMES_KEPT = 10 * WK_TICKS_PER_SECOND,
    /* These are small, and must last as long as someone may look at a past tick. */
    OBSERVATIONS_KEPT = 5 * 60 * WK_TICKS_PER_SECOND
};

typedef struct frame {
    uint64_t tick;
    char *json; /* NULL while unused */
} frame;

typedef struct recording {
    wk_entity who;
    uint64_t asked_at;
    bool running;
    frame frames[FRAMES_KEPT]; /* by tick */
    wk_list observations;      /* at least the last OBSERVATIONS_KEPT */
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

static recording *recording_of(const notes *kept, uint64_t number)
{
    for (uint32_t i = 0; i < kept->recordings.count; i++) {
        recording *each = pointer_at(&kept->recordings, i);
        if (wk_entity_number(each->who) == number) {
            return each;
        }
    }
    return NULL;
}

bool observe(const inspector *self, wk_entity who, observation *seen)
{
    const wk_creature *creature = wk_creature_of(self->npcs, who);
    const wk_body *body = wk_body_of(self->world, who);
    if (!creature || !body) {
        return false;
    }
    wk_npc npc;
    *seen = (observation){.tick = self->plugin->clock->tick,
                          .position = body->position,
                          .yaw = body->yaw,
                          .health = creature->health,
                          .role = creature->role,
                          .label = wk_intern_text(self->plugin, wk_label_of(self->plugin, who))};
    if (wk_open_npc(self->npcs, who, &npc)) {
        seen->state = wk_current_state(&npc);
    }
    return true;
}

const observation *recall(const notes *kept, uint64_t number, uint64_t tick)
{
    const recording *watched = recording_of(kept, number);
    for (uint32_t i = watched ? watched->observations.count : 0; i-- > 0;) {
        if (WK_ITEMS(observation, watched->observations)[i].tick == tick) {
            return &WK_ITEMS(observation, watched->observations)[i];
        }
    }
    return NULL;
}

static void keep_observation(const inspector *self, recording *watched)
{
    wk_list *all = &watched->observations;
    observation seen;
    if (!observe(self, watched->who, &seen)) {
        return;
    }
    if (all->count > 0 && WK_ITEMS(observation, *all)[all->count - 1].tick == seen.tick) {
        all->count--;
    }
    if (all->count == 2 * OBSERVATIONS_KEPT) {
        all->count = OBSERVATIONS_KEPT;
        memcpy(all->items, WK_ITEMS(observation, *all) + all->count, all->count * sizeof seen);
    }
    *(observation *)list_push(all, sizeof seen) = seen;
}

/* A tick's frame is taken last as the next one begins, so it shows what commands did meanwhile. */
static void take_frame(const inspector *self, recording *watched)
{
    wk_plugin *plugin = self->plugin;
    wk_reply *why = wk_reply_create(plugin);
    wk_reply *whole = wk_reply_create(plugin);
    bool thinks = wk_put_why(self->traces, watched->who, why);
    wk_put_number(whole, "tick", (double)plugin->clock->tick);
    wk_put_json(whole, "why", thinks ? wk_reply_text(why) : "null");
    wk_put_object(whole, "get");
    wk_put_description(plugin, watched->who, whole);

    frame *taken = &watched->frames[plugin->clock->tick % FRAMES_KEPT];
    free(taken->json);
    *taken = (frame){plugin->clock->tick, copy_string(wk_reply_text(whole))};
    wk_reply_destroy(whole);
    wk_reply_destroy(why);
    keep_observation(self, watched);
}

static void free_frames(recording *watched)
{
    for (frame *each = watched->frames; each < watched->frames + FRAMES_KEPT; each++) {
        free(each->json);
        each->json = NULL;
    }
}

/* A traced NPC costs every other a look-up. Whoever still asks `why` renews it. */
static void end_recording(const inspector *self, recording *watched)
{
    if (watched->running && wk_entity_exists(self->plugin, watched->who)) {
        wk_set_traced(self->traces, watched->who, false);
    }
    watched->running = false;
    free_frames(watched);
}

void record_frames(const inspector *self)
{
    for (uint32_t i = 0; i < self->notes->recordings.count; i++) {
        recording *watched = pointer_at(&self->notes->recordings, i);
        bool wanted = self->plugin->clock->tick < watched->asked_at + TICKS_UNTIL_FORGOTTEN;
        if (wanted && wk_entity_exists(self->plugin, watched->who)) {
            take_frame(self, watched);
        } else if (watched->running) {
            end_recording(self, watched);
        }
    }
}

void forget_frames(notes *kept)
{
    for (uint32_t i = 0; i < kept->recordings.count; i++) {
        free_frames(pointer_at(&kept->recordings, i));
    }
}

static void drop_recording(notes *kept, recording *dropped)
{
    pointers_remove(&kept->recordings, dropped);
    free_frames(dropped);
    list_free(&dropped->observations);
    free(dropped);
}

void free_recordings(notes *kept)
{
    while (kept->recordings.count > 0) {
        drop_recording(kept, pointer_at(&kept->recordings, 0));
    }
    list_free(&kept->recordings);
}

/* The one that was asked for longest ago gives way. */
static recording *begin_recording(const inspector *self, wk_entity who)
{
    wk_list *all = &self->notes->recordings;
    if (all->count >= MAX_RECORDINGS) {
        recording *stalest = pointer_at(all, 0);
        for (uint32_t i = 1; i < all->count; i++) {
            recording *each = pointer_at(all, i);
            stalest = each->asked_at < stalest->asked_at ? each : stalest;
        }
        end_recording(self, stalest);
        drop_recording(self->notes, stalest);
    }
    recording *begun = allocate(sizeof *begun);
    begun->who = who;
    pointers_push(all, begun);
    return begun;
}

static wk_status run_recording(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const recording_arguments *asked = arguments;
    const inspector *self = plugin->instance;
    uint64_t now = plugin->clock->tick;
    recording *watched = recording_of(self->notes, wk_entity_number(asked->who));
    watched = watched ? watched : begin_recording(self, asked->who);
    watched->asked_at = now;
    watched->running = true;
    note_interest(self);
    take_frame(self, watched);

    wk_put_number(reply, "tick", (double)now);
    wk_put_string(reply, "world", self->notes->world);
    wk_put_number(reply, "reloaded_at", (double)self->notes->reloaded_at);
    wk_put_list(reply, "frames");
    for (uint64_t tick = now < FRAMES_KEPT ? 0 : now + 1 - FRAMES_KEPT; tick <= now; tick++) {
        const frame *each = &watched->frames[tick % FRAMES_KEPT];
        if (each->json && each->tick == tick && tick >= (uint64_t)asked->since) {
            wk_put_json(reply, NULL, each->json);
        }
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_recording(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "recording", .run = run_recording, .read_only = true,
                   .config = WK_LAYOUT(recording_arguments, recording_fields),
                   .help = "Gives `why` and `get` for each recent tick, from the first asking on.");
}
