/* The suite's workloads without Wildkin: a switch, a flocking loop, and DetourCrowd. */
#include "measure.h"
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double time_steps(void (*step)(void *), void *subject, int npcs, int ticks)
{
    double seconds[MOST_TICKS];
    for (int tick = 0; tick < ticks; tick++) {
        double start = cpu_seconds();
        step(subject);
        seconds[tick] = cpu_seconds() - start;
    }
    return median(seconds, (size_t)ticks) * 1e9 / npcs;
}

enum { STATES = 8, CHOICES = 4 };

typedef struct decider {
    uint8_t state;
    bool wants[CHOICES];
    volatile bool did[STATES][CHOICES];
} decider;

typedef struct deciders {
    decider *all;
    int count;
} deciders;

#define STATE_CASE(number)                                                                         \
    case number:                                                                                   \
        if (one->wants[0]) {                                                                       \
            one->did[number][0] = true;                                                            \
        } else if (one->wants[1]) {                                                                \
            one->did[number][1] = true;                                                            \
        } else if (one->wants[2]) {                                                                \
            one->did[number][2] = true;                                                            \
        } else if (one->wants[3]) {                                                                \
            one->did[number][3] = true;                                                            \
        }                                                                                          \
        break

static void decide(void *subject)
{
    const deciders *crowd = subject;
    for (decider *one = crowd->all; one < crowd->all + crowd->count; one++) {
        switch (one->state) {
            STATE_CASE(0);
            STATE_CASE(1);
            STATE_CASE(2);
            STATE_CASE(3);
            STATE_CASE(4);
            STATE_CASE(5);
            STATE_CASE(6);
            STATE_CASE(7);
        default:
            break;
        }
    }
}

double time_switch(int npcs, int ticks)
{
    deciders crowd = {calloc((size_t)npcs, sizeof(decider)), npcs};
    wk_random random = {0};
    for (int i = 0; i < npcs; i++) {
        crowd.all[i].state = (uint8_t)wk_random_index(&random, STATES);
        crowd.all[i].wants[1 + wk_random_index(&random, CHOICES - 1)] = true;
    }
    double cost = time_steps(decide, &crowd, npcs, ticks);
    free(crowd.all);
    return cost;
}

enum { CELL = 8, SIGHT = 16 };
#define SEPARATION 1.5
#define TOP_SPEED 3.5

typedef struct boid {
    wk_vec3 position;
    wk_vec3 velocity;
    wk_vec3 wish;
    int nearest_hostile;
    bool hostile;
} boid;

typedef struct boids {
    boid *all;
    int count;
    int side;    /* of the grid, in cells */
    int *starts; /* of each cell, in `sorted` */
    int *sorted;
} boids;

static int cell_along(const boids *field, double coordinate)
{
    return (int)wk_clamp(coordinate / CELL, 0, field->side - 1);
}

static int cell_of(const boids *field, wk_vec3 place)
{
    return cell_along(field, place.z) * field->side + cell_along(field, place.x);
}

static void sort_into_cells(const boids *field)
{
    int cells = field->side * field->side;
    memset(field->starts, 0, (size_t)(cells + 1) * sizeof(int));
    for (int i = 0; i < field->count; i++) {
        field->starts[cell_of(field, field->all[i].position)]++;
    }
    for (int cell = 1; cell <= cells; cell++) {
        field->starts[cell] += field->starts[cell - 1];
    }
    for (int i = 0; i < field->count; i++) {
        field->sorted[--field->starts[cell_of(field, field->all[i].position)]] = i;
    }
}

/* Notes the nearest hostile, and gives the push of separation. */
static wk_vec3 look_around(const boids *field, boid *own)
{
    double nearest = SIGHT * SIGHT;
    wk_vec3 push = {0};
    int first_column = cell_along(field, own->position.x - SIGHT);
    int last_column = cell_along(field, own->position.x + SIGHT);
    int last_row = cell_along(field, own->position.z + SIGHT);
    own->nearest_hostile = -1;
    for (int row = cell_along(field, own->position.z - SIGHT); row <= last_row; row++) {
        const int *starts = field->starts + (ptrdiff_t)row * field->side;
        for (int i = starts[first_column]; i < starts[last_column + 1]; i++) {
            const boid *other = &field->all[field->sorted[i]];
            wk_vec3 offset = wk_sub(other->position, own->position);
            double squared = wk_dot(offset, offset);
            if (other != own && other->hostile && squared < nearest) {
                nearest = squared;
                own->nearest_hostile = field->sorted[i];
            }
            if (squared > 0 && squared < SEPARATION * SEPARATION) {
                push = wk_sub(push, wk_scale(offset, 1 / sqrt(squared) - 1 / SEPARATION));
            }
        }
    }
    return push;
}

static wk_vec3 follow_flock(const boid *leader, const boid *own)
{
    wk_vec3 inward = {0};
    wk_vec3 drift = {0};
    for (const boid *mate = leader; mate < leader + FLOCK_SIZE; mate++) {
        inward = wk_add(inward, wk_sub(mate->position, own->position));
        drift = wk_add(drift, mate->velocity);
    }
    return wk_add(wk_scale(inward, 0.05), wk_normalize(drift));
}

static void step_boids(void *subject)
{
    const boids *field = subject;
    sort_into_cells(field);
    for (int i = 0; i < field->count; i++) {
        boid *own = &field->all[i];
        own->wish = wk_add(look_around(field, own), follow_flock(own - i % FLOCK_SIZE, own));
    }
    for (boid *own = field->all; own < field->all + field->count; own++) {
        wk_vec3 wanted = wk_scale(wk_normalize(own->wish), TOP_SPEED);
        own->velocity = wk_add(own->velocity, wk_scale(wk_sub(wanted, own->velocity), 0.1));
        own->position = wk_add(own->position, wk_scale(own->velocity, WK_TICK_SECONDS));
    }
}

double time_flock_loop(int npcs, int ticks)
{
    size_t side = (size_t)(field_side(npcs) / CELL) + 1;
    boids field = {calloc((size_t)npcs, sizeof(boid)), npcs, (int)side,
                   calloc(side * side + 1, sizeof(int)), calloc((size_t)npcs, sizeof(int))};
    wk_random random = {0};
    wk_vec3 home = {0};
    for (int i = 0; i < npcs; i++) {
        bool leads = i % FLOCK_SIZE == 0;
        home = leads ? draw_place(&random, field_side(npcs)) : home;
        field.all[i].position = wk_add(home, draw_place(&random, CELL));
        field.all[i].hostile = leads && has_hostile_leader(i / FLOCK_SIZE);
    }
    double cost = time_steps(step_boids, &field, npcs, ticks);
    free(field.all);
    free(field.starts);
    free(field.sorted);
    return cost;
}

#ifdef HAS_DETOUR
static void step_agents(void *crowd)
{
    step_detour(crowd, (float)WK_TICK_SECONDS);
}

double time_detour(int npcs, int ticks, detour_manner manner)
{
    const float margin = 32;
    detour *crowd = open_detour(npcs, -margin, (float)field_side(npcs) + margin);
    wk_random random = {0};
    for (int i = 0; i < npcs; i++) {
        trip way = draw_trip(&random, field_side(npcs));
        add_detour_agent(crowd, (float[]){(float)way.start.x, 0, (float)way.start.z},
                         (float[]){(float)way.goal.x, 0, (float)way.goal.z}, manner);
    }
    double cost = time_steps(step_agents, crowd, npcs, ticks);
    printf("%d of DetourCrowd's %d agents are walking at the end\n", count_detour_walking(crowd),
           npcs);
    close_detour(crowd);
    return cost;
}
#else
double time_detour(int npcs, int ticks, detour_manner manner)
{
    (void)npcs;
    (void)ticks;
    (void)manner;
    return 0;
}
#endif
