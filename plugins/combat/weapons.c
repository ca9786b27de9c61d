/* The attack of an item, or a role's default one, for an Attack that names none. */
#include "library.h"

#include <wildkin/assets/reader.h>

static const char *const type_names[] = {"Primary",  "Secondary", "Ability1",
                                         "Ability2", "Ability3",  "Ability4"};

bool has_attack(const combat *self, wk_name item, wk_attack_type type)
{
    bool known_type = (size_t)type < WK_COUNT(type_names);
    return item && known_type && wk_item_interaction(self->npcs, item, type_names[type]);
}

wk_name held_weapon(const combat *self, wk_entity entity, wk_attack_type type)
{
    wk_name item = wk_held_item(self->npcs, entity, WK_MAIN_HAND);
    return has_attack(self, item, type) ? item : 0;
}

const wk_interaction *default_attack(const combat *self, wk_entity entity, wk_attack_type type)
{
    if (type != WK_ATTACK_PRIMARY) {
        return NULL;
    }
    return find_variable(combat_keys_of(self, entity)->variables, self->names.default_attack);
}

const weapon *weapon_of(combat *self, wk_name item, wk_attack_type type)
{
    static const wk_field root_field =
        WK_ROOT_INTERACTION(weapon, root, "Interactions", .help = "Its attack.");
    static const wk_field variables_field =
        WK_INTERACTION_VARS(weapon, variables, "InteractionVars", .help = "Its variables.");
    wk_plugin *plugin = self->plugin;
    uint64_t key = (uint64_t)item * WK_COUNT(type_names) + type;
    weapon *known = wk_map_get(plugin, &self->weapons, key);
    if (!known) {
        known = wk_alloc(plugin, plugin->arena, sizeof *known);
        wk_reader reader;
        wk_reader_begin(self->assets, &reader, plugin->arena);
        wk_read_field(&reader, &root_field, wk_item_interaction(self->npcs, item, type_names[type]),
                      &known->root);
        wk_read_field(&reader, &variables_field, wk_item_interaction_vars(self->npcs, item),
                      &known->variables);
        wk_map_set(plugin, &self->weapons, key, known);
    }
    return known;
}
