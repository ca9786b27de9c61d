/* The standard encounters. Each is played by commands, so that it can be kept as a scenario. */
#include "probe.h"

#include <strings.h>
#include <support/creatures.h>
#include <support/json.h>
#include <wildkin/instruction/roles.h>
#include <wildkin/server/guests.h>

/* The player comes from within a usual field of view, but not from where an unaimed shot goes. */
#define APPROACH_ANGLE 40.0
#define APPROACH_FROM 20.0
#define WARY_DISTANCE 5.0
#define CLOSE_DISTANCE 1.5
#define HIT_ANGLE 70.0
#define HIT_FROM 6.0

enum { POOL_RADIUS = 24, POOL_DEPTH = 8, SWIMMING_HEIGHT = 3, FLYING_HEIGHT = 4 };
/* Longer than the default SpawnLockTime. */
enum { SETTLING_SECONDS = 2 };
enum { WALKS = 1 << 0, FLIES = 1 << 1, DIVES = 1 << 2 };

const char *encounter_at(uint32_t index)
{
    static const char *const names[ENCOUNTERS] = {"alone", "approached", "hit", "night", "element"};
    return index < ENCOUNTERS ? names[index] : NULL;
}

WK_PRINTF(2, 3) static void command(stage *scene, const char *format, ...)
{
    size_t start = scene->script.length;
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&scene->script, format, arguments);
    va_end(arguments);
    wk_guest_command(scene->self->plugin, scene->guest, scene->script.bytes + start);
    buffer_add(&scene->script, "\n");
}

void run_for(stage *scene, int seconds)
{
    command(scene, "step %d", seconds * WK_TICKS_PER_SECOND);
}

/* NULL once the NPC is dead or gone, which ends what the player does. */
static const wk_body *living_body(const stage *scene)
{
    bool alive = is_alive(scene->self->npcs, scene->npc);
    return alive ? wk_body_of(scene->self->world, scene->npc) : NULL;
}

static void place_player(stage *scene, const wk_body *npc, double angle, double distance)
{
    wk_vec3 at = wk_add(npc->position, wk_scale(wk_heading(npc->yaw + angle), distance));
    command(scene, "player player %.2f 0 %.2f", at.x, at.z);
    scene->player = wk_find_entity(scene->self->plugin, "player");
}

static void walk_up(stage *scene, double distance, int seconds)
{
    const wk_body *npc = living_body(scene);
    const wk_body *player = wk_body_of(scene->self->world, scene->player);
    if (!npc || !player) {
        return;
    }
    wk_vec3 way = wk_flatten(wk_sub(player->position, npc->position));
    if (wk_length(way) > distance + npc->half_width) {
        wk_vec3 to = wk_add(npc->position, wk_scale(wk_normalize(way), distance + npc->half_width));
        command(scene, "walk player %.2f 0 %.2f", to.x, to.z);
    }
    run_for(scene, seconds);
}

static void approach(stage *scene, bool all_the_way)
{
    if (living_body(scene)) {
        place_player(scene, living_body(scene), APPROACH_ANGLE, APPROACH_FROM);
        walk_up(scene, WARY_DISTANCE, 10);
    }
    if (all_the_way) {
        walk_up(scene, CLOSE_DISTANCE, 8);
    }
}

static void hit(stage *scene)
{
    if (living_body(scene)) {
        double health = wk_creature_of(scene->self->npcs, scene->npc)->health;
        place_player(scene, living_body(scene), HIT_ANGLE, HIT_FROM);
        command(scene, "damage npc %g by player", fmin(1, health / 2));
        run_for(scene, 15);
    }
}

void dismiss_player(stage *scene)
{
    if (wk_entity_exists(scene->self->plugin, scene->player)) {
        command(scene, "remove player");
    }
    scene->player = 0;
}

/* A mod's controller counts as one that walks. */
static unsigned ways_of_moving(const stage *scene)
{
    wk_arena *arena = arena_create();
    const char *problem = NULL;
    const wk_json *role = wk_expand_role(scene->self->outlines, arena, scene->role, &problem);
    const wk_json *list = member_named(role, "MotionControllerList");
    unsigned ways = 0;
    for (const wk_json *each = list ? list->child : NULL; each; each = each->next) {
        const char *type = text_named(each, "Type");
        ways |= strcasecmp(type, "Dive") == 0 ? DIVES : 0U;
        ways |= strcasecmp(type, "Fly") == 0 ? FLIES : 0U;
        ways |= wk_find_choice(scene->self->plugin, "Dive|Fly", type) < 0 ? WALKS : 0U;
    }
    arena_destroy(arena);
    return ways ? ways : WALKS;
}

/* One that cannot walk has all its encounters in its element. */
static bool set_stage(stage *scene, encounter which)
{
    probe_plugin *self = scene->self;
    if (self->last_role != wk_intern(self->plugin, scene->role)) {
        self->last_role = wk_intern(self->plugin, scene->role);
        self->its_ways = ways_of_moving(scene);
    }
    unsigned ways = self->its_ways;
    if (which == IN_ELEMENT && ways == WALKS) {
        return false;
    }
    bool swims = which == IN_ELEMENT ? ways & DIVES : ways == DIVES;
    bool flies = which == IN_ELEMENT || !(ways & WALKS);
    int height = flies ? FLYING_HEIGHT : 0;
    if (which == AT_NIGHT) {
        command(scene, "time 0");
    }
    if (swims) {
        command(scene, "fill %d 0 %d %d %d %d Water", -POOL_RADIUS, -POOL_RADIUS, POOL_RADIUS,
                POOL_DEPTH - 1, POOL_RADIUS);
    }
    command(scene, "spawn \"%s\" 0 %d 0 as npc", scene->role, swims ? SWIMMING_HEIGHT : height);
    scene->npc = wk_find_entity(scene->self->plugin, "npc");
    if (scene->npc && scene->traced) {
        wk_guest_command(scene->self->plugin, scene->guest, "trace npc");
    }
    return scene->npc != 0;
}

bool play_encounter(stage *scene, encounter which)
{
    if (!set_stage(scene, which)) {
        return false;
    }
    if (which == ALONE || which == IN_ELEMENT) {
        run_for(scene, 20);
    } else if (which == HIT) {
        run_for(scene, SETTLING_SECONDS);
        hit(scene);
    } else {
        run_for(scene, which == AT_NIGHT ? 8 : SETTLING_SECONDS);
        approach(scene, which == APPROACHED);
    }
    return true;
}
