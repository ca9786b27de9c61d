/* The record from which scenarios are written: a state of the world, and every command since.
 * A new world needs no snapshot. Later ones are taken only while someone is looking. */
#include "inspector.h"

#include <stdlib.h>
#include <strings.h>
#include <support/base64.h>
#include <support/words.h>
#include <wildkin/server/snapshot.h>

/* A segment ends before a test would take long to run it, but lasts longer than the timeline. */
enum {
    SEGMENTS_KEPT = 2,
    LEAST_TICKS = 60 * WK_TICKS_PER_SECOND,
    MOST_TICKS = 30 * LEAST_TICKS,
    MOST_WORK = 1000000,
    MOST_COMMAND_BYTES = 128 * 1024
};

/* These only pass time, which is logged apart, or act on files and code. */
static const char *const left_out[] = {"step", "expect", "save",   "autosave",
                                       "load", "pack",   "plugin", "config"};

static segment *last_segment(const notes *kept)
{
    return kept->segments.count ? &WK_ITEMS(segment, kept->segments)[kept->segments.count - 1]
                                : NULL;
}

static void drop_oldest(notes *kept)
{
    segment *oldest = kept->segments.items;
    for (uint32_t i = 0; i < oldest->commands.count; i++) {
        free(WK_ITEMS(logged_command, oldest->commands)[i].line);
    }
    list_free(&oldest->commands);
    buffer_free(&oldest->snapshot);
    wk_list_remove(&kept->segments, sizeof *oldest, 0);
}

void free_history(notes *kept)
{
    while (kept->segments.count > 0) {
        drop_oldest(kept);
    }
    list_free(&kept->segments);
}

static void write_snapshot(wk_plugin *plugin, segment *begun)
{
    wk_snapshot *snapshot = wk_snapshot_create(plugin);
    buffer *text = &begun->snapshot;
    wk_part part;
    for (uint32_t i = 0; !begun->too_large && wk_snapshot_part(plugin, snapshot, i, &part); i++) {
        begun->too_large = text->length + part.size > LARGEST_SCENARIO;
        buffer_add(text, "snapshot ");
        append_base64(text, part.bytes, begun->too_large ? 0 : part.size);
        buffer_format(text, " \"%s\"\n", part.name);
    }
    wk_snapshot_destroy(plugin, snapshot);
    if (begun->too_large) {
        buffer_free(text);
    }
}

static segment *begin_segment(const inspector *self)
{
    if (self->notes->segments.count == SEGMENTS_KEPT) {
        drop_oldest(self->notes);
    }
    segment *begun = list_push(&self->notes->segments, sizeof *begun);
    begun->tick = self->plugin->clock->tick;
    return begun;
}

static void begin_or_forget(const inspector *self)
{
    const notes *kept = self->notes;
    bool is_watched =
        kept->ever_asked && self->plugin->clock->tick < kept->asked_at + TICKS_UNTIL_FORGOTTEN;
    if (is_watched || kept->breakpoints.count > 0) {
        segment *begun = begin_segment(self);
        begun->too_large = self->npcs->creatures->count > MOST_CREATURES_KEPT;
        if (!begun->too_large) {
            write_snapshot(self->plugin, begun);
        }
    } else {
        free_history(self->notes);
    }
}

void note_interest(const inspector *self)
{
    self->notes->ever_asked = true;
    self->notes->asked_at = self->plugin->clock->tick;
    if (!last_segment(self->notes)) {
        begin_or_forget(self);
    }
}

/* What came before a change cannot be run again, as the packs or the code were others. */
void restart_history(const inspector *self, wk_change why)
{
    free_history(self->notes);
    if (why == WK_CHANGE_FIRST) {
        begin_segment(self);
    } else {
        begin_or_forget(self);
    }
}

static bool is_left_out(const char *line)
{
    size_t length = (size_t)(skip_word(line) - line);
    for (size_t i = 0; i < WK_COUNT(left_out); i++) {
        if (strlen(left_out[i]) == length && strncasecmp(line, left_out[i], length) == 0) {
            return true;
        }
    }
    return false;
}

void log_command(const inspector *self, const char *line)
{
    segment *current = last_segment(self->notes);
    if (!current || is_left_out(line)) {
        return;
    }
    if (self->notes->command_began_at != self->plugin->clock->tick) {
        /* A mod's command that takes steps of its own: no line can stand for a part of it. */
        restart_history(self, WK_CHANGE_CODE);
        return;
    }
    char *kept = copy_string(line);
    for (char *gap = kept; (gap = strpbrk(gap, "\r\n"));) {
        *gap = ' ';
    }
    *(logged_command *)list_push(&current->commands, sizeof(logged_command)) =
        (logged_command){self->plugin->clock->tick, trim(kept)};
    current->command_bytes += strlen(line) + sizeof(logged_command);
    if (current->command_bytes > MOST_COMMAND_BYTES) {
        begin_or_forget(self);
    }
}

void log_tick(const inspector *self)
{
    segment *current = last_segment(self->notes);
    if (!current) {
        return;
    }
    uint64_t ticks = self->plugin->clock->tick - current->tick;
    current->work += self->npcs->creatures->count;
    if (ticks >= MOST_TICKS || (ticks >= LEAST_TICKS && current->work > MOST_WORK)) {
        begin_or_forget(self);
    }
}
