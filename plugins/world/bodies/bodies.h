/* Bodies, the grids that find them, and the two kinds that this plugin moves itself. */
#ifndef WORLD_BODIES_H
#define WORLD_BODIES_H

#include "instance.h"

/* bodies.c */
void add_bodies(wk_plugin *plugin);
wk_body *add_body(wk_world *world, wk_entity entity, uint32_t kind, wk_vec3 position, double yaw);
void size_body(wk_world *world, wk_entity entity, const wk_model *model);
wk_box model_box(const wk_model *model);
wk_range model_head_range(const wk_model *model);
void place_body(wk_world *world, wk_entity entity, wk_vec3 position);
/* One tick of a player or item under gravity, with the level velocity that it has. A body floats
 * with its middle at the surface of a fluid, and one that is buried comes up a block. */
void move_under_gravity(wk_world *world, wk_body *body, double step_height);

/* neighbourhood.c */
void add_neighbourhood(wk_plugin *plugin);
void free_neighbourhood(world_plugin *self);
/* The body is new, or was moved outside the move phase. */
void note_body_placed(world_plugin *self, wk_entity entity);
bool find_nearest(wk_world *world, const wk_query *query, wk_accept_fn *accept, void *context,
                  wk_neighbour *found);
uint32_t find_nearby(wk_world *world, const wk_query *query, wk_neighbour *found,
                     uint32_t capacity);
void visit_nearby(wk_world *world, const wk_query *query, wk_accept_fn *visit, void *context);
wk_grid *create_chosen_grid(wk_world *world);
void fill_chosen_grid(wk_world *world, wk_grid *grid, const wk_entity *entities, uint32_t count);

/* arranging.c */
typedef struct arranger {
    wk_list order; /* of wk_entity, as last given to the host */
    uint64_t tick;
} arranger;

void arrange_if_due(wk_plugin *plugin, arranger *last, const wk_grid *grid);

/* players.c */
void add_players(wk_plugin *plugin);
/* The state may have come from a file. */
wk_status require_whole_players(world_plugin *self);
void set_mode(wk_world *world, wk_entity entity, uint32_t mode);
wk_text player_key(wk_world *world, wk_entity player);
wk_entity find_player(wk_world *world, wk_text key);
wk_entity join_player(wk_world *world, wk_text key, const char *label, wk_vec3 position);
wk_entity put_player(wk_world *world, const char *name, wk_vec3 position);
/* Refuses the running command unless the entity is a player. */
wk_status require_player(wk_plugin *plugin, wk_entity entity);

/* walking.c */
void add_walking(wk_plugin *plugin);
double walk_of(const wk_world *world, wk_entity player, wk_vec3 *destination);
void halt_player(wk_world *world, wk_entity player);
void walk_player(wk_world *world, wk_entity player, wk_vec3 destination, double speed);

/* dropped.c */
void add_dropped_items(wk_plugin *plugin);
wk_entity drop_item(wk_world *world, wk_name item, int32_t count, wk_vec3 position,
                    wk_vec3 velocity);
int32_t take_dropped(wk_world *world, wk_entity entity, int32_t count);

#endif
