/* One of each thing that a mod can add to the combat evaluator: a condition, a curve, an action
 * type and a way of choosing. They are registries only, so this needs no more than `npc`. */
#include <wildkin/evaluator.h>

/* A condition only measures. The evaluator reads its "Curve" and makes the score. */
static double height_above_target(wk_npc *npc, const void *config, const wk_situation *situation)
{
    (void)config;
    const wk_body *target = wk_body_of(npc->world, situation->target);
    return target ? npc->body->position.y - target->position.y : NAN;
}

typedef struct stairs_config {
    int32_t steps;
} stairs_config;

static const wk_field stairs_fields[] = {
    WK_INT(stairs_config, steps, "Steps", .fallback = 4, WK_ABOVE(0), .help = "How many."),
};

static double stairs_value(const void *config, double x)
{
    const stairs_config *stairs = config;
    return floor(x * stairs->steps) / stairs->steps;
}

typedef struct pounce_config {
    double range;
    double speed;
} pounce_config;

static const wk_field pounce_fields[] = {
    WK_NUMBER(pounce_config, range, "Range", .fallback = 6, WK_ABOVE(0), .help = "From how far."),
    WK_NUMBER(pounce_config, speed, "Speed", .fallback = 8, WK_ABOVE(0),
              .help = "Blocks a second."),
};

/* The role's instructions bring the NPC within the plan's distance... */
static wk_progress pounce_begin(wk_npc *npc, const void *config, wk_plan *plan)
{
    (void)npc;
    plan->distance.max = ((const pounce_config *)config)->range;
    return WK_RUNNING;
}

/* ...and its CombatAbility action calls this. */
static wk_progress pounce_perform(wk_npc *npc, const void *config, wk_plan *plan)
{
    const pounce_config *pounce = config;
    const wk_body *target = wk_body_of(npc->world, plan->target);
    wk_vec3 way = wk_flatten(wk_sub(target->position, npc->body->position));
    if (wk_length(way) > pounce->range + 1) {
        return WK_RUNNING;
    }
    npc->mind->impulse = wk_scale(wk_add(wk_normalize(way), wk_vec(0, 1, 0)), pounce->speed);
    return WK_DONE;
}

static const wk_option *choose_stalest(wk_npc *npc, const void *config, const wk_options *options)
{
    (void)npc;
    (void)config;
    const wk_option *stalest = options->items[0];
    for (uint32_t i = 1; i < options->count; i++) {
        if (options->items[i]->seconds_since_used > stalest->seconds_since_used) {
            stalest = options->items[i];
        }
    }
    return stalest;
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_CONDITION(plugin, .name = "HighGround",
                     .help = "Blocks that it stands above the target.",
                     .input = height_above_target);
    WK_ADD_CURVE(plugin, .name = "Stairs", .help = "Rises in even steps.",
                 .config = WK_LAYOUT(stairs_config, stairs_fields), .value = stairs_value);
    WK_ADD_COMBAT_ACTION(plugin, .name = "Pounce", .help = "Leaps at the target.",
                         .config = WK_LAYOUT(pounce_config, pounce_fields), .begin = pounce_begin,
                         .perform = pounce_perform);
    return WK_ADD_EVALUATOR(
        plugin, .name = "Variety", .choose = choose_stalest,
        .help = "Of the options that are good enough, takes the one used longest ago.");
}

WK_PLUGIN(.name = "tactics", .version = "1.0.0", .needs = "npc", .start = start);
