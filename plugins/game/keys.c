/* NPCs' lasting identities. They must differ between runs even with one seed, or an NPC born after
 * a crash could be taken for one that sleeps in a region. So an NPC gets one only when a game asks,
 * and a world that no game looks at stays reproducible. */
#include "game.h"

#include <sys/random.h>

enum { KEY_BITS = 53 };

typedef struct npc_key {
    int64_t key;
} npc_key;

static const wk_field key_fields[] = {
    WK_INT(npc_key, key, "key", .help = "What a game knows it by, in this run and the next."),
};

uint64_t known_key(const game *self, wk_entity npc)
{
    const npc_key *given = wk_get(self->keys, npc);
    return given ? (uint64_t)given->key : 0;
}

static uint64_t draw_key(game *self, wk_entity npc)
{
    /* It blocks until it succeeds, but a signal may cut that short. */
    while (!self->key_salt) {
        (void)!getrandom(&self->key_salt, sizeof self->key_salt, 0);
    }
    wk_random salted = {self->key_salt};
    wk_random stream = {wk_random_bits(&salted) + npc};
    return wk_random_bits(&stream) % ((1ULL << KEY_BITS) - 1) + 1;
}

uint64_t key_of(wk_game *service, wk_entity npc)
{
    game *self = game_of(service);
    if (!wk_get(self->keys, npc) && is_own_npc(self, npc)) {
        ((npc_key *)wk_attach(self->plugin, self->keys, npc))->key = (int64_t)draw_key(self, npc);
    }
    return known_key(self, npc);
}

wk_entity find_npc(wk_game *service, uint64_t key)
{
    const wk_component *keys = game_of(service)->keys;
    wk_entity oldest = 0;
    for (uint32_t row = 0; row < keys->count; row++) {
        if ((uint64_t)((const npc_key *)wk_row(keys, row))->key == key &&
            (!oldest || keys->entities[row] < oldest)) {
            oldest = keys->entities[row];
        }
    }
    return oldest;
}

void add_keys(game *self)
{
    self->service.key_of = key_of;
    self->service.find_npc = find_npc;
    self->key_salt = (uint64_t)self->settings.key_seed;
    self->keys = WK_ADD_COMPONENT(self->plugin, .name = "npc_key", .help = "Its lasting identity.",
                                  .state = WK_LAYOUT(npc_key, key_fields));
}
