/* Shared damage. Blows are gathered through one tick and summed up as the next begins, so every
 * member learns of them at the same time, and for one tick. */
#include "flocks.h"

enum { KILL_PLACES_KEPT = 8 };

bool is_friend(const flocks *self, const wk_npc *npc, wk_entity other)
{
    wk_entity own = flock_id_of(self, npc->id);
    if (own && own == flock_id_of(self, other)) {
        return true;
    }
    wk_attitude attitude = wk_attitude_to(npc, other);
    return attitude == WK_FRIENDLY || attitude == WK_REVERED;
}

static bool same_kind(const blow *a, const blow *b)
{
    return a->other == b->other && a->dealt == b->dealt && a->leader == b->leader &&
           a->friendly == b->friendly;
}

static void record_blow(flocks *self, wk_entity member, blow struck)
{
    flock *group = flock_of(self, member);
    if (!group) {
        return;
    }
    struck.leader = member == acting_leader(group);
    for (uint32_t i = 0; i < group->blows.count; i++) {
        blow *earlier = &WK_ITEMS(blow, group->blows)[i];
        if (same_kind(earlier, &struck)) {
            earlier->amount += struck.amount;
            return;
        }
    }
    *(blow *)wk_list_push(self->plugin, &group->blows, sizeof struck) = struck;
}

static void hear_damage(wk_plugin *plugin, const wk_event *event)
{
    flocks *self = plugin->instance;
    const wk_damage *damage = event->payload;
    if (damage->cause != WK_DAMAGE_COMBAT || !damage->attacker) {
        return;
    }
    wk_npc attacker;
    bool friendly = flock_of(self, damage->attacker) &&
                    wk_open_npc(self->npcs, damage->attacker, &attacker) &&
                    is_friend(self, &attacker, damage->victim);
    record_blow(self, damage->victim, (blow){damage->attacker, damage->amount, .dealt = false});
    record_blow(self, damage->attacker,
                (blow){damage->victim, damage->amount, .dealt = true, .friendly = friendly});
}

static void note_kill_place(wk_plugin *plugin, const wk_event *event)
{
    flocks *self = plugin->instance;
    const wk_damage *damage = event->payload;
    flock *group = flock_of(self, damage->attacker);
    const wk_body *body = wk_body_of(self->world, damage->victim);
    if (!group || !body) {
        return;
    }
    if (group->kill_places.count == KILL_PLACES_KEPT) {
        wk_list_remove(&group->kill_places, sizeof(wk_vec3), 0);
    }
    *(wk_vec3 *)wk_list_push(plugin, &group->kill_places, sizeof(wk_vec3)) = body->position;
}

static bool allow_unless_mates(wk_plugin *plugin, wk_damage *damage)
{
    const flocks *self = plugin->instance;
    wk_entity flock_id = flock_id_of(self, damage->victim);
    if (!flock_id || damage->hurts_friends || damage->attacker == damage->victim ||
        flock_id != flock_id_of(self, damage->attacker)) {
        return true;
    }
    const flock_keys *keys = flock_keys_of(self, damage->victim);
    return keys && !keys->spares_mates;
}

/* Which blows count: those on one side, perhaps the leader's only, perhaps on friends too. */
static bool is_wanted(const blow *struck, blow wanted)
{
    return struck->dealt == wanted.dealt && (struck->leader || !wanted.leader) &&
           (wanted.friendly || !struck->friendly);
}

/* The other party to the most damage; ties go to the older entity. */
static wk_entity worst_party(const wk_list *blows, blow wanted)
{
    const blow *all = blows->items;
    wk_entity found = 0;
    double most = -1;
    for (uint32_t i = 0; i < blows->count; i++) {
        if (!is_wanted(&all[i], wanted)) {
            continue;
        }
        double sum = 0;
        for (uint32_t j = 0; j < blows->count; j++) {
            sum += all[j].other == all[i].other && is_wanted(&all[j], wanted) ? all[j].amount : 0;
        }
        if (sum > most || (sum == most && all[i].other < found)) {
            found = all[i].other;
            most = sum;
        }
    }
    return found;
}

static void publish_damage(wk_plugin *plugin, wk_entity flock_id, void *row)
{
    (void)plugin;
    (void)flock_id;
    flock *group = row;
    const wk_list *blows = &group->blows;
    group->damage = (shared_damage){0};
    if (blows->count == 0) {
        return;
    }
    group->damage = (shared_damage){
        .attacker = worst_party(blows, (blow){.dealt = false}),
        .attacker_of_leader = worst_party(blows, (blow){.leader = true}),
        .victim = worst_party(blows, (blow){.dealt = true}),
        .victim_of_leader = worst_party(blows, (blow){.dealt = true, .leader = true}),
        .any_victim = worst_party(blows, (blow){.dealt = true, .friendly = true}),
        .any_victim_of_leader =
            worst_party(blows, (blow){.dealt = true, .leader = true, .friendly = true}),
    };
    for (uint32_t i = 0; i < blows->count; i++) {
        const blow *struck = &WK_ITEMS(blow, *blows)[i];
        *(struck->dealt ? &group->damage.dealt : &group->damage.taken) += struck->amount;
    }
    group->blows.count = 0;
}

void add_damage(wk_plugin *plugin)
{
    const flocks *self = plugin->instance;
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, note_kill_place);
    WK_ADD_NPC_HOOKS(plugin, .name = "flock damage", .allow_damage = allow_unless_mates);
    WK_ADD_SYSTEM(plugin, .name = "flock damage", .phase = WK_PHASE_INPUT, .over = self->flocks,
                  .each = publish_damage, .help = "Shows the last tick's blows to every member.");
}
