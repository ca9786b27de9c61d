/* The Walk controller: walk.c has its attributes and its stride, footing.c its feet. */
#ifndef MOVEMENT_CONTROLLERS_WALK_H
#define MOVEMENT_CONTROLLERS_WALK_H

#include "controllers/common.h"

typedef enum ascent_style {
    ASCENT_WALK,
    ASCENT_FLY,
    ASCENT_IDLE,
    ASCENT_CLIMB,
    ASCENT_JUMP
} ascent_style;

typedef enum descent_style { DESCENT_WALK, DESCENT_IDLE, DESCENT_FALL } descent_style;

typedef struct walk_config {
    controller_config common;
    double top_speed;
    double slowest_walk;
    double acceleration;
    double turn_speed;
    double widest_turn;
    double sharp_turn;
    double sharp_turn_speed;
    double max_hover;

    double gravity;
    double fall_speed;
    double sink_speed;
    double hit_slowdown;

    double climb_height;
    double climb_factor;
    double climb_power;
    double climb_constant;
    ascent_style ascent_style;
    wk_asset_ref fences;
    bool opens_doors;
    bool climbs_ladders;
    double ladder_speed;

    double jump_height;
    double least_jump_height;
    double least_jump_distance;
    double jump_force;
    double jump_blending;
    double jump_descent_blending;
    double jump_descent_steepness;
    wk_range jump_range;

    double drop_height;
    double relaxed_drop;
    double descent_flatness;
    double descent_compensation;
    double descent_steepness;
    double descent_blending;
    double least_shown_descent;
    descent_style descent_style;

    double min_hover;
    double climbing_hover;
    double dropping_hover;
    double hover_frequency;
    bool floats_down;
} walk_config;

/* Moves a walker by its stride over whatever blocks are there: up, down, or across a gap. */
void step_through_blocks(const traveller *who, const walk_config *walk, const wk_drive *drive);

#endif
