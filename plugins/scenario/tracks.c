/* Records where NPCs and players go, when a plot has been asked for. */
#include "scenario.h"

#include <stdlib.h>
#include <wildkin/events.h>

#define MAX_UNLABELLED_TRACKS 400
#define MAX_TRACK_POINTS 20000
#define POINT_SPACING 0.1

static void append_point(wk_plugin *plugin, wk_list *points, wk_vec3 position)
{
    track_point *point = wk_list_push(plugin, points, sizeof *point);
    point->x = (float)position.x;
    point->z = (float)position.z;
}

static bool has_moved(const track *path, wk_vec3 position)
{
    if (path->points.count == 0) {
        return true;
    }
    track_point last = WK_ITEMS(track_point, path->points)[path->points.count - 1];
    return hypot(position.x - last.x, position.z - last.z) >= POINT_SPACING;
}

static track *track_for(wk_plugin *plugin, history *seen, wk_entity entity, const wk_body *body)
{
    track *path = wk_map_get(plugin, &seen->track_of_entity, entity);
    if (path) {
        return path;
    }
    const char *label = wk_label_of(plugin, entity);
    bool has_room = label || seen->tracks.count < MAX_UNLABELLED_TRACKS;
    path = has_room ? calloc(1, sizeof *path) : NULL;
    if (path) {
        path->entity = entity;
        path->label = wk_intern_text(plugin, label);
        path->player = body->kind == WK_BODY_PLAYER;
        *(track **)wk_list_push(plugin, &seen->tracks, sizeof(track *)) = path;
        wk_map_set(plugin, &seen->track_of_entity, entity, path);
    }
    return path;
}

void record_positions(wk_plugin *plugin)
{
    const scenario *self = plugin->instance;
    const wk_component *bodies = self->world->bodies;
    for (uint32_t row = 0; self->history->tracking && row < bodies->count; row++) {
        const wk_body *body = wk_row(bodies, row);
        if (!(body->kind & (WK_BODY_NPC | WK_BODY_PLAYER))) {
            continue;
        }
        track *path = track_for(plugin, self->history, bodies->entities[row], body);
        if (path && path->points.count < MAX_TRACK_POINTS && has_moved(path, body->position)) {
            append_point(plugin, &path->points, body->position);
        }
    }
}

static void mark(wk_plugin *plugin, wk_entity entity, bool death)
{
    const scenario *self = plugin->instance;
    const wk_body *body = self->history->tracking ? wk_body_of(self->world, entity) : NULL;
    track *path = body ? track_for(plugin, self->history, entity, body) : NULL;
    if (path && path->hits.count < MAX_TRACK_POINTS) {
        append_point(plugin, death ? &path->deaths : &path->hits, body->position);
    }
}

static void hear_damage(wk_plugin *plugin, const wk_event *event)
{
    mark(plugin, event->entity, false);
}

static void hear_death(wk_plugin *plugin, const wk_event *event)
{
    mark(plugin, event->entity, true);
}

void add_tracks(wk_plugin *plugin)
{
    WK_ADD_SYSTEM(plugin, .name = "tracks", .help = "Records positions for `test --plot`.",
                  .phase = WK_PHASE_INPUT, .run = record_positions);
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, hear_death);
}

void free_tracks(wk_plugin *plugin, history *seen)
{
    for (uint32_t i = 0; i < seen->tracks.count; i++) {
        track *path = WK_ITEMS(track *, seen->tracks)[i];
        wk_list_free(plugin, &path->points);
        wk_list_free(plugin, &path->hits);
        wk_list_free(plugin, &path->deaths);
        free(path);
    }
    wk_list_free(plugin, &seen->tracks);
    wk_map_free(plugin, &seen->track_of_entity);
}
