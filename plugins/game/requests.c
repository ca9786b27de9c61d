/* What the game asks to be done to NPCs: spawning, keeping, striking and using them. */
#include "game.h"

static wk_status require_npc(const game *self, wk_entity id)
{
    if (is_own_npc(self, id)) {
        return WK_OK;
    }
    return wk_fail(self->plugin, "there is no NPC %llu", wk_entity_number(id));
}

static wk_entity spawn(wk_game *service, const wk_game_spawning *given, size_t size)
{
    game *self = game_of(service);
    wk_game_spawning wanted;
    copy_shared(&wanted, sizeof wanted, given, size);
    wk_spawn_request request = {.role = wk_intern(self->plugin, wanted.role),
                                .position = wanted.position,
                                .yaw = wanted.yaw,
                                .group_size = wanted.count > 1 ? wanted.count : 0};
    if (wanted.count < 0) {
        wk_fail(self->plugin, "the count is negative");
        return 0;
    }
    if (wk_use_role(self->npcs, request.role, 0) != WK_OK) {
        return 0;
    }
    if (wanted.find_spot && wk_within_world(request.position) &&
        !wk_find_spot(self->npcs, request.role, &request.position)) {
        wk_fail(self->plugin, "there is no spot nearby where a %s can be", wanted.role);
        return 0;
    }
    return wk_spawn(self->npcs, &request, NULL);
}

static wk_status keep(wk_game *service, wk_entity npc)
{
    game *self = game_of(service);
    wk_status status = require_npc(self, npc);
    if (status == WK_OK) {
        wk_emit(self->plugin, self->keep_event, npc, NULL, 0);
    }
    return status;
}

static wk_status hurt(wk_game *service, const wk_game_hit *given, size_t size)
{
    game *self = game_of(service);
    wk_game_hit hit;
    copy_shared(&hit, sizeof hit, given, size);
    bool dealt = wk_puppet_of(self->npcs, hit.victim) != NULL;
    if (!dealt && require_npc(self, hit.victim) != WK_OK) {
        return WK_FAILED;
    }
    if (!(hit.amount >= 0) || !isfinite(hit.amount + wk_length(hit.knockback))) {
        return wk_fail(self->plugin, "the hit's amount or knockback is out of range");
    }
    wk_entity attacker = wk_creature_of(self->npcs, hit.attacker) ? hit.attacker : 0;
    wk_damage damage = {.victim = hit.victim,
                        .attacker = attacker,
                        .amount = hit.amount,
                        .cause = attacker ? WK_DAMAGE_COMBAT : WK_DAMAGE_OTHER,
                        .knockback = hit.knockback,
                        .type = wk_intern(self->plugin, hit.type)};
    self->told_victim = dealt ? hit.victim : 0;
    self->told_attacker = attacker;
    self->told_tick = self->plugin->clock->tick;
    wk_hurt(self->npcs, hit.victim, &damage);
    return WK_OK;
}

static wk_status interact(wk_game *service, wk_entity player, wk_entity npc)
{
    game *self = game_of(service);
    return require_npc(self, npc) == WK_OK ? wk_interact(self->npcs, player, npc, 0) : WK_FAILED;
}

void add_requests(game *self)
{
    self->service.spawn = spawn;
    self->service.keep = keep;
    self->service.hurt = hurt;
    self->service.interact = interact;
    self->keep_event = WK_ADD_EVENT(self->plugin, .name = WK_EVENT_KEPT,
                                    .help = "The game has asked that an NPC is never despawned.");
}
