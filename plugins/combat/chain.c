/* Runs chains of interactions. */
#include "aim.h"
#include "projectile.h"

#include <wildkin/instruction/roles.h>

/* Files may loop or multiply without end; past these limits an attack is cut short. */
enum {
    MOST_BRANCHES = 1024,
    MOST_STEPS_IN_A_TICK = 8192,
    LONGEST_ATTACK_TICKS = 60 * WK_TICKS_PER_SECOND
};

typedef struct branch_request {
    const wk_interaction *interaction;
    wk_entity target;
    bool wait;
} branch_request;

/* After a reload, nobody else may have had a reason to read the attack's files yet. */
static void read_files_of(combat *self, const origin *from)
{
    if (from->role) {
        wk_find_role(self->instructions, from->role, (uint32_t)from->variation, NULL);
    }
    if (from->item) {
        weapon_of(self, from->item, from->type);
    }
    if (from->root) {
        refer_to(self, wk_spelling(self->plugin, from->root), true);
    }
    wk_find_asset(self->assets, self->projectile_kind, self->names.default_projectile);
    read_referred_files(self);
}

static const void *recall(combat *self, const wk_map *by_key, const origin *from, int64_t key)
{
    const void *known = wk_map_get(self->plugin, by_key, (uint64_t)key);
    if (known || !key) {
        return known;
    }
    read_files_of(self, from);
    return wk_map_get(self->plugin, by_key, (uint64_t)key);
}

const wk_interaction *recall_interaction(combat *self, const origin *from, int64_t key)
{
    return recall(self, &self->interactions, from, key);
}

const wk_interaction_vars *recall_variables(combat *self, const origin *from, int64_t key)
{
    return recall(self, &self->variables, from, key);
}

/* A missing step becomes the default attack, or after a hit the default damage. Once that part of
 * the work has been done, it is taken for decoration and skipped. */
static const wk_interaction *stand_in(combat *self, chain *running, wk_entity target)
{
    if (target) {
        bool wounded = running->wounded == target;
        running->wounded = target;
        return wounded ? NULL : resolve(self, self->fallbacks[FALLBACK_HIT]);
    }
    static const fallback by_style[] = {FALLBACK_MELEE, FALLBACK_RANGED, FALLBACK_BLOCK};
    bool struck = running->struck;
    running->struck = true;
    return struck ? NULL : resolve(self, self->fallbacks[by_style[running->style]]);
}

static branch new_branch(chain *running, const wk_interaction *interaction, wk_entity target,
                         int32_t caller)
{
    return (branch){.key = interaction->key,
                    .id = ++running->last_branch,
                    .caller = caller,
                    .outcome = WK_GO_ON,
                    .due = true,
                    .target = target};
}

void add_branch(wk_use *use, const wk_interaction *interaction, wk_entity target, bool wait)
{
    combat *self = runner_of(use)->combat;
    if (interaction) {
        branch_request *request = wk_list_push(self->plugin, &self->new_branches, sizeof *request);
        *request = (branch_request){interaction, target, wait};
    }
}

/* They go right after the branch that asked, so that each runs its course before the next. */
static void insert_new_branches(combat *self, chain *running, uint32_t parent)
{
    uint32_t old_count = running->branches.count;
    uint32_t added = self->new_branches.count;
    if (old_count + added > MOST_BRANCHES) {
        added = MOST_BRANCHES - old_count;
    }
    wk_list_resize(self->plugin, &running->branches, sizeof(branch), old_count + added);
    branch *asker = &WK_ITEMS(branch, running->branches)[parent];
    memmove(asker + 1 + added, asker + 1, (old_count - parent - 1) * sizeof(branch));
    for (uint32_t i = 0; i < added; i++) {
        const branch_request *request = &WK_ITEMS(branch_request, self->new_branches)[i];
        asker[1 + i] = new_branch(running, request->interaction, request->target,
                                  request->wait ? asker->id : 0);
        asker->waiting += request->wait;
    }
}

static void end_branch(chain *running, uint32_t index)
{
    branch *branches = WK_ITEMS(branch, running->branches);
    for (uint32_t i = 0; i < index; i++) {
        if (branches[i].id == branches[index].caller) {
            branches[i].waiting--;
            branches[i].due = true;
        }
    }
    wk_list_remove(&running->branches, sizeof(branch), index);
}

/* Makes the branch run `next` in place of what it ran, or ends it. */
static void go_on_to(chain *running, uint32_t index, const wk_interaction *next)
{
    branch *current = &WK_ITEMS(branch, running->branches)[index];
    if (next) {
        *current = new_branch(running, next, current->target, current->caller);
    } else {
        end_branch(running, index);
    }
}

static wk_use begin_use(combat *self, wk_entity holder, const chain *running, branch *current)
{
    const wk_body *body = wk_body_of(self->world, holder);
    const projectile *landed = wk_get(self->projectiles, holder);
    const site *remote = wk_get(self->sites, holder);
    site place = landed   ? (site){landed->position, wk_yaw_of(landed->velocity), 0}
                 : remote ? *remote
                          : (site){body->position, body->yaw, 0};
    return (wk_use){.combat = &self->service,
                    .user = running->origin.user,
                    .target = current->target,
                    .position = place.position,
                    .yaw = place.yaw,
                    .random = wk_random_of(self->plugin, holder),
                    .ticks = current->ticks,
                    .memory = &current->memory};
}

/* Calls the interaction's type. It works on a copy of the branch, as the call may move rows. */
static void call_type(combat *self, wk_entity holder, uint32_t index,
                      const wk_interaction *interaction)
{
    chain *running = wk_get(self->chains, holder);
    branch current = WK_ITEMS(branch, running->branches)[index];
    runner call = {begin_use(self, holder, running, &current), self, holder, interaction,
                   current.id};
    call.use.run_ticks = nonzero_ticks(interaction->run_time);
    self->new_branches.count = 0;
    current.outcome = WK_GO_FAILED;

    const wk_interaction_type *type = interaction->type->descriptor;
    wk_thread *thread = wk_this_thread(self->plugin);
    wk_call outer = thread->call;
    if (wk_enter(thread, interaction->type, "run")) {
        current.outcome = type->run(interaction->type->owner, &call.use, interaction->config);
        wk_leave(thread, outer);
    }

    running = wk_get(self->chains, holder);
    if (running && index < running->branches.count) {
        current.due = current.outcome != WK_GO_ON;
        WK_ITEMS(branch, running->branches)[index] = current;
        insert_new_branches(self, running, index);
    }
}

static void show(combat *self, const chain *running, const wk_attack_cues *shown)
{
    if (shown->animation || shown->sound) {
        wk_emit(self->plugin, self->events.shown, running->origin.user, shown, sizeof *shown);
    }
}

static void step_branch(combat *self, wk_entity holder, chain *running, uint32_t index)
{
    branch *current = &WK_ITEMS(branch, running->branches)[index];
    const wk_interaction *known = recall_interaction(self, &running->origin, current->key);
    const wk_interaction *interaction = resolve(self, known);
    if (!interaction) {
        const wk_interaction *substitute = known ? stand_in(self, running, current->target) : NULL;
        if (substitute) {
            wk_emit(self->plugin, self->events.stood_in, running->origin.user, NULL, 0);
        }
        go_on_to(running, index, substitute);
    } else if (current->outcome == WK_GO_ON) {
        if (current->ticks == 0 && current->memory == 0) {
            show(self, running, &interaction->cosmetics);
        }
        call_type(self, holder, index, interaction);
    } else if (current->ticks >= nonzero_ticks(interaction->run_time)) {
        go_on_to(running, index,
                 current->outcome == WK_GO_NEXT ? interaction->next : interaction->failed);
    } else {
        current->due = false;
    }
}

static bool find_due_branch(const chain *running, uint32_t *index)
{
    for (*index = 0; *index < running->branches.count; ++*index) {
        const branch *candidate = &WK_ITEMS(branch, running->branches)[*index];
        if (candidate->due && candidate->waiting == 0) {
            return true;
        }
    }
    return false;
}

static double slowest_speed(combat *self, const chain *running)
{
    double speed = 1;
    for (uint32_t i = 0; i < running->branches.count; i++) {
        int64_t key = WK_ITEMS(branch, running->branches)[i].key;
        const wk_interaction *interaction =
            resolve(self, recall_interaction(self, &running->origin, key));
        speed = interaction ? fmin(speed, interaction->speed) : speed;
    }
    return speed;
}

void end_chain(combat *self, wk_entity holder)
{
    chain *running = wk_get(self->chains, holder);
    if (wk_get(self->projectiles, holder) || wk_get(self->sites, holder)) {
        wk_destroy_entity(self->plugin, holder);
    } else if (running && running->last_branch) {
        wk_attack_event ended = {running->origin.root, running->target, running->hits};
        wk_emit(self->plugin, self->events.ended, holder, &ended, sizeof ended);
        running->branches.count = 0;
        running->touches.count = 0;
        running->last_branch = 0;
        running->guard = 0;
        running->pause_until_tick = current_tick(self) + running->pause_ticks;
    }
}

static void run_chain(combat *self, wk_entity holder)
{
    chain *running = wk_get(self->chains, holder);
    uint32_t index = 0;
    int steps = 0;
    while (running && steps < MOST_STEPS_IN_A_TICK && find_due_branch(running, &index)) {
        step_branch(self, holder, running, index);
        running = wk_get(self->chains, holder);
        steps++;
    }
    if (!running) {
        return;
    }
    const site *remote = wk_get(self->sites, holder);
    bool expired = remote && remote->most_ticks && running->ticks >= remote->most_ticks;
    if (running->branches.count == 0 || steps == MOST_STEPS_IN_A_TICK || expired ||
        running->ticks - running->held_ticks >= LONGEST_ATTACK_TICKS) {
        end_chain(self, holder);
    } else {
        running->speed = slowest_speed(self, running);
        hold_aim(self, holder, running);
    }
}

void begin_chain(combat *self, wk_entity holder, const wk_interaction *first, wk_entity target)
{
    chain *running = wk_get(self->chains, holder);
    branch *added = wk_list_push(self->plugin, &running->branches, sizeof *added);
    *added = new_branch(running, first, target, 0);
    run_chain(self, holder);
}

static void step_chain(wk_plugin *plugin, const wk_event *event)
{
    combat *self = plugin->instance;
    chain *running = wk_get(self->chains, event->entity);
    if (!running || running->branches.count == 0) {
        return;
    }
    running->ticks++;
    for (uint32_t i = 0; i < running->branches.count; i++) {
        WK_ITEMS(branch, running->branches)[i].ticks++;
        WK_ITEMS(branch, running->branches)[i].due = true;
    }
    run_chain(self, event->entity);
}

/* Between think and move. The event puts the chains in the order of their entities. */
static void ask_for_step(wk_plugin *plugin, wk_entity entity, void *row)
{
    const combat *self = plugin->instance;
    const chain *running = row;
    if (running->branches.count == 0) {
        return;
    }
    slow_down(self, entity, running->speed);
    wk_emit(plugin, self->events.step, entity, NULL, 0);
}

static const wk_field shown_fields[] = {
    WK_TEXT(wk_attack_cues, animation, "animation", .help = "The animation to show."),
    WK_TEXT(wk_attack_cues, sound, "sound", .help = "The sound to play."),
};

void add_chains(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->chains = WK_ADD_COMPONENT(plugin, .name = "attack_chain", .state = chain_layout,
                                    .help = "A running attack, and cooldowns.", .hidden = true);
    self->events.step = WK_ADD_EVENT(plugin, .name = "attack_step", .apply = step_chain,
                                     .help = "A running attack's turn.", .internal = true);
    self->events.shown = WK_ADD_EVENT(plugin, .name = WK_EVENT_ATTACK_SHOWN,
                                      .help = "A step of an attack has an animation or a sound.",
                                      .config = WK_LAYOUT(wk_attack_cues, shown_fields));
    WK_ADD_SYSTEM(plugin, .name = "attacks", .help = "Keeps attacks running.",
                  .phase = WK_PHASE_SEARCH, .over = self->chains, .each = ask_for_step);
}
