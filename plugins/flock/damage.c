/* Shared damage. Hits are gathered through one tick and summed up as the next begins, so every
 * member learns of them at the same time, and for one tick. */
#include "flocks.h"

#include <stdlib.h>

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

static void record_hit(flocks *self, wk_entity member, hit struck)
{
    flock *group = flock_of(self, member);
    if (!group) {
        return;
    }
    struck.leader = member == acting_leader(group);
    *(hit *)wk_list_push(self->plugin, &group->hits, sizeof struck) = struck;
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
    record_hit(self, damage->victim, (hit){damage->attacker, damage->amount, .dealt = false});
    record_hit(self, damage->attacker,
               (hit){damage->victim, damage->amount, .dealt = true, .friendly = friendly});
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

static bool allow_unless_mates(wk_plugin *plugin, const wk_damage *damage)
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

/* Which hits count: those on one side, perhaps the leader's only, perhaps on friends too. */
static bool is_wanted(const hit *struck, hit wanted)
{
    return struck->dealt == wanted.dealt && (struck->leader || !wanted.leader) &&
           (wanted.friendly || !struck->friendly);
}

/* Hits that this takes as equal have one amount, so no sum depends on how they are sorted. */
static int by_party(const void *left, const void *right)
{
    const hit *a = left;
    const hit *b = right;
    if (a->other != b->other) {
        return a->other < b->other ? -1 : 1;
    }
    return (a->amount > b->amount) - (a->amount < b->amount);
}

/* The other party to the most damage, of hits sorted by party; ties go to the older entity. */
static wk_entity worst_party(const wk_list *hits, hit wanted)
{
    wk_entity found = 0;
    wk_entity party = 0;
    double most = -1;
    double sum = 0;
    for (uint32_t i = 0; i < hits->count; i++) {
        const hit *struck = &WK_ITEMS(hit, *hits)[i];
        if (!is_wanted(struck, wanted)) {
            continue;
        }
        sum = struck->amount + (struck->other == party ? sum : 0);
        party = struck->other;
        if (sum > most) {
            found = party;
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
    const wk_list *hits = &group->hits;
    group->damage = (shared_damage){0};
    if (hits->count == 0) {
        return;
    }
    qsort(hits->items, hits->count, sizeof(hit), by_party);
    group->damage = (shared_damage){
        .attacker = worst_party(hits, (hit){.dealt = false}),
        .attacker_of_leader = worst_party(hits, (hit){.leader = true}),
        .victim = worst_party(hits, (hit){.dealt = true}),
        .victim_of_leader = worst_party(hits, (hit){.dealt = true, .leader = true}),
        .any_victim = worst_party(hits, (hit){.dealt = true, .friendly = true}),
        .any_victim_of_leader =
            worst_party(hits, (hit){.dealt = true, .leader = true, .friendly = true}),
    };
    for (uint32_t i = 0; i < hits->count; i++) {
        const hit *struck = &WK_ITEMS(hit, *hits)[i];
        *(struck->dealt ? &group->damage.dealt : &group->damage.taken) += struck->amount;
    }
    group->hits.count = 0;
}

void add_damage(wk_plugin *plugin)
{
    const flocks *self = plugin->instance;
    WK_ADD_LISTENER(plugin, WK_EVENT_DAMAGED, hear_damage);
    WK_ADD_LISTENER(plugin, WK_EVENT_DIED, note_kill_place);
    WK_ADD_NPC_HOOKS(plugin, .name = "flock damage", .allow_damage = allow_unless_mates);
    WK_ADD_SYSTEM(plugin, .name = "flock damage", .phase = WK_PHASE_INPUT, .over = self->flocks,
                  .each = publish_damage, .help = "Shows the last tick's hits to every member.");
}
