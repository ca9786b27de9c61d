/* The routes that NPCs patrol: the world's named ones, several of them joined, or an NPC's own. */
#ifndef MOVEMENT_ROUTES_H
#define MOVEMENT_ROUTES_H

#include "mover.h"

/* A view of a route, for the length of one callback. */
typedef struct course {
    wk_world *world;
    const wk_route *whole;
    const wk_list *parts; /* of wk_name, when there is no `whole` */
    int32_t count;        /* of points; zero when there is no such route */
} course;

course course_named(const traveller *who, wk_name name);
wk_vec3 point_of(const course *way, int32_t index);
int32_t nearest_point(const course *way, wk_vec3 place);

/* The named route with a point nearest to `place`, other than `except`; zero if there is none. */
wk_name nearest_route(wk_world *world, wk_vec3 place, wk_name except);

/* In a build callback: lets a name such as "gate, well" stand for those routes, in turn. */
void allow_joined_route(wk_reader *reader, wk_name name);

#endif
