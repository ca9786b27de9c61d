/* Calls the hooks that higher plugins add. A hook that faults is passed over, so that the spawn,
 * hit or removal under way is still finished. */
#include "core.h"

typedef struct hook_call hook_call;

/* Runs one plugin's hook of some kind; false ends the round. */
typedef bool hook_fn(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call);

struct hook_call {
    const char *callback;
    size_t offset; /* of that callback in wk_npc_hooks */
    hook_fn *run;
    const wk_entry *entry;
    bool ended;

    wk_entity entity;
    wk_entity other;
    const wk_spawn_request *request;
    wk_list *ids;
    wk_status status;
    const wk_role *role;
    wk_vec3 *position;
    wk_damage *damage;
    double gravity;
};

/* The first members of a hook_call, for a member of wk_npc_hooks. */
#define HOOK(member) #member, offsetof(wk_npc_hooks, member), run_##member

static bool has_hook(const hook_call *call)
{
    void (*hook)(void);
    memcpy(&hook, (const char *)call->entry->descriptor + call->offset, sizeof hook);
    return hook != NULL;
}

static void enter_hook(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)index;
    hook_call *call = argument;
    wk_thread *thread = wk_this_thread(plugin);
    wk_call outer = thread->call;
    if (wk_enter(thread, call->entry, call->callback)) {
        call->ended = !call->run(call->entry->owner, call->entry->descriptor, call);
        wk_leave(thread, outer);
    }
}

static void call_round(npc_plugin *self, hook_call *call, bool early)
{
    for (uint32_t i = 0; !call->ended && (call->entry = wk_entry_at(self->plugin, "npc hooks", i));
         i++) {
        if (((const wk_npc_hooks *)call->entry->descriptor)->early == early && has_hook(call)) {
            wk_guard(self->plugin, enter_hook, 0, call);
        }
    }
}

/* Whether every hook had its turn. */
static bool call_hooks(npc_plugin *self, hook_call *call)
{
    call_round(self, call, true);
    call_round(self, call, false);
    return !call->ended;
}

static bool run_spawn_group(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    call->status = hooks->spawn_group(owner, call->request, call->ids);
    return false;
}

wk_status hook_spawn_group(npc_plugin *self, const wk_spawn_request *request, wk_list *ids)
{
    hook_call call = {HOOK(spawn_group), .request = request, .ids = ids};
    if (call_hooks(self, &call)) {
        return wk_fail(self->plugin,
                       "spawning a flock needs a plugin that makes groups, and none is loaded");
    }
    return call.status;
}

static bool run_join_group(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    hooks->join_group(owner, call->entity, call->other);
    return true;
}

void hook_join_group(npc_plugin *self, wk_entity member, wk_entity other)
{
    call_hooks(self, &(hook_call){HOOK(join_group), .entity = member, .other = other});
}

static bool run_find_spot(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    return hooks->find_spot(owner, call->role, call->position);
}

bool hook_find_spot(npc_plugin *self, const wk_role *role, wk_vec3 *position)
{
    return call_hooks(self, &(hook_call){HOOK(find_spot), .role = role, .position = position});
}

static bool run_hurts_friend(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    return !hooks->hurts_friend(owner, call->damage);
}

bool hook_hurts_friend(npc_plugin *self, wk_damage *damage)
{
    return !call_hooks(self, &(hook_call){HOOK(hurts_friend), .damage = damage});
}

static bool run_allow_damage(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    return hooks->allow_damage(owner, call->damage);
}

bool hook_allow_damage(npc_plugin *self, wk_damage *damage)
{
    return call_hooks(self, &(hook_call){HOOK(allow_damage), .damage = damage});
}

static bool run_change_damage(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    return hooks->change_damage(owner, call->damage);
}

bool hook_change_damage(npc_plugin *self, wk_damage *damage)
{
    return call_hooks(self, &(hook_call){HOOK(change_damage), .damage = damage});
}

static bool run_gravity(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    call->gravity = hooks->gravity(owner, call->entity);
    return call->gravity <= 0;
}

double hook_gravity(npc_plugin *self, wk_entity entity)
{
    hook_call call = {HOOK(gravity), .entity = entity};
    call_hooks(self, &call);
    return call.gravity;
}

static bool run_removing(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    hooks->removing(owner, call->entity);
    return true;
}

void hook_removing(npc_plugin *self, wk_entity entity)
{
    call_hooks(self, &(hook_call){HOOK(removing), .entity = entity});
}

static bool run_spawned(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    hooks->spawned(owner, call->entity, call->other);
    return true;
}

void hook_spawned(npc_plugin *self, wk_entity entity)
{
    wk_entity source = wk_this_thread(self->plugin)->entity;
    call_hooks(self, &(hook_call){HOOK(spawned), .entity = entity, .other = source});
}

static bool run_remove_group(wk_plugin *owner, const wk_npc_hooks *hooks, hook_call *call)
{
    return !hooks->remove_group(owner, call->entity);
}

bool hook_remove_group(npc_plugin *self, wk_entity entity)
{
    return !call_hooks(self, &(hook_call){HOOK(remove_group), .entity = entity});
}
