/* The Selector interaction: runs a root for each entity that its shape touches. */
#include "shapes.h"

#define LONGEST_OVERRUN_TICKS WK_TICKS_PER_SECOND

typedef enum matcher_type { MATCH_VULNERABLE, MATCH_PLAYER } matcher_type;

typedef struct matcher {
    matcher_type type;
    bool invert;
} matcher;

static const wk_field matcher_fields[] = {
    WK_CHOICE(matcher, type, "Type", .choices = "Vulnerable|Player", .required = true,
              .help = "What it must be."),
    WK_BOOL(matcher, invert, "Invert", .help = "Whether it must not be that instead."),
};

static const wk_layout matcher_layout = WK_LAYOUT(matcher, matcher_fields);

typedef struct hit_rule {
    wk_list matchers;
    const wk_interaction *next;
} hit_rule;

static const wk_field rule_fields[] = {
    WK_RECORD(hit_rule, matchers, "Matchers", .list = true, .layout = &matcher_layout,
              .help = "All must hold."),
    WK_ROOT_INTERACTION(hit_rule, next, "Next", .help = "What runs then, in place of HitEntity."),
};

static const wk_layout rule_layout = WK_LAYOUT(hit_rule, rule_fields);

typedef enum fail_on { FAIL_NEITHER, FAIL_BLOCK, FAIL_ENTITY, FAIL_EITHER } fail_on;

typedef struct selector_config {
    shape shape;
    const wk_interaction *on_hit;
    wk_list rules;
    bool ignore_owner;
    fail_on fail_on;
} selector_config;

static const wk_field selector_fields[] = {
    WK_RECORD(selector_config, shape, "Selector", .layout = &shape_layout, .required = true,
              .help = "The shape, which is swept over the RunTime."),
    WK_ROOT_INTERACTION(selector_config, on_hit, "HitEntity",
                        .help = "What runs for each one that it touches."),
    WK_RECORD(selector_config, rules, "HitEntityRules", .list = true, .layout = &rule_layout,
              .help = "Other things to run for some of them; the last that matches wins."),
    WK_BOOL(selector_config, ignore_owner, "IgnoreOwner", .fallback = true,
            .help = "Whether it spares the attacker."),
    WK_CHOICE(selector_config, fail_on, "FailOn", .choices = "Neither|Block|Entity|Either",
              .fallback_text = "Neither",
              .help = "With Entity or Either, it fails when it touches nobody."),
};

static bool matches(const combat *self, const matcher *test, wk_entity entity)
{
    const wk_player *player = wk_player_of(self->world, entity);
    bool invulnerable = wk_is_invulnerable(self->npcs, entity);
    return (test->type == MATCH_PLAYER ? player != NULL : !invulnerable) != test->invert;
}

static const wk_interaction *response_to(const combat *self, const selector_config *config,
                                         wk_entity entity)
{
    const wk_interaction *response = config->on_hit;
    for (uint32_t i = 0; i < config->rules.count; i++) {
        const hit_rule *rule = &WK_ITEMS(hit_rule, config->rules)[i];
        bool all = true;
        for (uint32_t j = 0; j < rule->matchers.count; j++) {
            all = all && matches(self, &WK_ITEMS(matcher, rule->matchers)[j], entity);
        }
        response = all ? rule->next : response;
    }
    return response;
}

typedef struct sweep {
    runner *call;
    const selector_config *config;
    placed_shape placed;
} sweep;

static bool was_touched(const chain *running, int32_t by_branch, wk_entity entity)
{
    for (uint32_t i = 0; i < running->touches.count; i++) {
        const touch *earlier = &WK_ITEMS(touch, running->touches)[i];
        if (earlier->branch == by_branch && earlier->entity == entity) {
            return true;
        }
    }
    return false;
}

static bool is_newly_touched(void *context, const wk_neighbour *candidate)
{
    const sweep *swept = context;
    const shape *config = &swept->config->shape;
    wk_world *world = swept->call->combat->world;
    const wk_body *body = wk_body_of(world, candidate->entity);
    bool needs_sight = config->needs_sight || config->id == SHAPE_RAY;
    const chain *running = chain_of(&swept->call->use);
    return shape_touches(&swept->placed, body) &&
           !is_passed_over(swept->call->combat, &running->origin, candidate->entity) &&
           !was_touched(running, swept->call->branch, candidate->entity) &&
           !(needs_sight && is_sheltered(world, swept->placed.centre, body));
}

static void hit(const sweep *swept, wk_entity entity)
{
    runner *call = swept->call;
    chain *running = chain_of(&call->use);
    touch *added = wk_list_push(call->combat->plugin, &running->touches, sizeof *added);
    *added = (touch){call->branch, entity};
    running->hits++;
    running->wounded = 0;
    ++*call->use.memory;
    wk_fork_interaction(&call->use, response_to(call->combat, swept->config, entity), entity);
}

static bool hit_if_touched(void *context, const wk_neighbour *candidate)
{
    if (is_newly_touched(context, candidate)) {
        hit(context, candidate->entity);
    }
    return true;
}

/* Files time a charge's hit by a client's dash, which is quicker than that of bodies here. So the
 * blade stays out until the charge has struck or arrived. */
static bool is_still_charging(wk_use *use)
{
    const chain *running = chain_of(use);
    return running->is_charge && running->dashing && *use->memory == 0 &&
           use->ticks < use->run_ticks + LONGEST_OVERRUN_TICKS;
}

static wk_outcome run_selector(wk_plugin *plugin, wk_use *use, const void *record)
{
    const combat *self = plugin->instance;
    const selector_config *config = record;
    sweep swept = {runner_of(use), config, place_shape(&config->shape, use)};
    wk_query query = {.kinds = WK_BODY_NPC | WK_BODY_PLAYER,
                      .centre = swept.placed.centre,
                      .range = swept.placed.reach + LARGEST_BODY,
                      .except = config->ignore_owner ? use->user : 0};
    wk_neighbour first;
    chain_of(use)->struck = true;
    if (use->ticks == 0) {
        wk_emit(plugin, self->events.swung, use->user, NULL, 0);
    }
    if (config->shape.id != SHAPE_RAY) {
        wk_each_nearby(self->world, &query, hit_if_touched, &swept);
    } else if (*use->memory == 0 &&
               wk_nearest(self->world, &query, is_newly_touched, &swept, &first)) {
        hit(&swept, first.entity);
    }
    if (use->ticks + 1 < use->run_ticks || is_still_charging(use)) {
        return WK_GO_ON;
    }
    return config->fail_on >= FAIL_ENTITY && *use->memory == 0 ? WK_GO_FAILED : WK_GO_NEXT;
}

void add_selector_interaction(wk_plugin *plugin)
{
    WK_ADD_INTERACTION(plugin, .name = "Selector",
                       .help = "Sweeps a shape, and acts on whoever it touches.",
                       .config = WK_LAYOUT(selector_config, selector_fields), .run = run_selector);
}
