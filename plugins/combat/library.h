/* Interactions and variables as they are read from files.
 *
 * State holds no pointers, so a running chain knows each by a key: a hash of its JSON. The same
 * files give the same keys after a reload, and a branch whose JSON has been edited just ends. */
#ifndef COMBAT_LIBRARY_H
#define COMBAT_LIBRARY_H

#include "combat.h"

#include <support/json_hash.h>

typedef enum attack_style { STYLE_MELEE, STYLE_RANGED, STYLE_BLOCK } attack_style;

#define ATTACK_STYLES "Melee|Ranged|Block"

typedef struct cooldown_config {
    wk_name id;
    double seconds;
} cooldown_config;

extern const wk_layout cooldown_layout;

struct wk_interaction {
    int64_t key;
    const wk_entry *type; /* NULL in a reference, and where a missing Parent leaves it unknown */
    const void *config;
    double run_time;
    double speed;
    wk_attack_cues cosmetics;
    const wk_interaction *next;
    const wk_interaction *failed;

    /* Of a root. */
    attack_style style;
    bool lacks_attack_tag;
    cooldown_config cooldown;

    /* Of a reference to a file. Files may refer to each other in circles, so each is read on its
     * own, after whatever names it. */
    wk_name id;
    wk_text spelling;
    bool names_root;
    const wk_interaction *file;
};

typedef struct serial_config {
    wk_list interactions;
} serial_config;

/* A copy of the JSON without the keys that only a client, or a player's input, would heed. Only
 * a root has a use for its own "Tags". */
const wk_json *server_part(wk_reader *reader, const wk_json *json, bool keep_tags);

/* Everything below is serial. */
const wk_interaction *refer_to(combat *self, const char *id, bool root);
void read_referred_files(combat *self);
/* What a reference stands for, or else the interaction itself; NULL when that is missing. */
const wk_interaction *resolve(combat *self, const wk_interaction *interaction);

/* NULL for no variables, or none of that name. */
const wk_interaction *find_variable(const wk_interaction_vars *variables, wk_name name);
int64_t key_of_variables(const wk_interaction_vars *variables);

/* What an item does when it is used in one way. */
typedef struct weapon {
    const wk_interaction *root;
    const wk_interaction_vars *variables;
} weapon;

const weapon *weapon_of(combat *self, wk_name item, wk_attack_type type);
/* The item in the NPC's hand if it has an attack of this type, and otherwise zero. Any thread. */
wk_name held_weapon(const combat *self, wk_entity entity, wk_attack_type type);
/* What its role does for want of a weapon; NULL for nothing. */
const wk_interaction *default_attack(const combat *self, wk_entity entity, wk_attack_type type);
bool has_attack(const combat *self, wk_name item, wk_attack_type type);

typedef struct combat_keys {
    const wk_interaction_vars *variables;
    const wk_interaction *death;
} combat_keys;

/* All NULL for a player, or an NPC that is parked. Any thread. */
const combat_keys *combat_keys_of(const combat *self, wk_entity entity);

#endif
