/* Interaction variables, and the role keys InteractionVars and DeathInteraction. */
#include "library.h"

#include <wildkin/assets/reader.h>

typedef struct variable {
    wk_name name;
    const wk_interaction *value;
} variable;

struct wk_interaction_vars {
    int64_t key;
    uint32_t count;
    variable items[];
};

const wk_interaction *find_variable(const wk_interaction_vars *variables, wk_name name)
{
    for (uint32_t i = 0; variables && i < variables->count; i++) {
        if (variables->items[i].name == name) {
            return variables->items[i].value;
        }
    }
    return NULL;
}

int64_t key_of_variables(const wk_interaction_vars *variables)
{
    return variables ? variables->key : 0;
}

static bool deals_damage(wk_reader *reader, const wk_json *value)
{
    const wk_json *steps = wk_json_member(reader, value, "Interactions");
    for (const wk_json *step = steps ? steps->child : NULL; step; step = step->next) {
        if (wk_json_member(reader, step, "DamageCalculator")) {
            return true;
        }
    }
    return wk_json_member(reader, value, "DamageCalculator") != NULL;
}

static const wk_interaction_vars *read_variables(wk_reader *reader, const wk_json *object)
{
    static const wk_field value_field =
        WK_ROOT_INTERACTION(variable, value, "InteractionVars", .help = "What it stands for.");
    wk_plugin *plugin = wk_plugin_reading(reader);
    combat *self = plugin->instance;
    size_t capacity = 1;
    for (const wk_json *member = object->child; member; member = member->next) {
        capacity++;
    }
    wk_interaction_vars *variables =
        wk_alloc(plugin, plugin->arena, sizeof *variables + capacity * sizeof(variable));
    /* The default attacks ask for this name, whatever the role calls its damage. */
    variable damage = {.name = self->names.default_damage};
    for (const wk_json *member = object->child; member; member = member->next) {
        variable *added = &variables->items[variables->count++];
        added->name = wk_intern(plugin, member->key);
        wk_read_field(reader, &value_field, member, &added->value);
        if (!damage.value && deals_damage(reader, member)) {
            damage.value = added->value;
        }
    }
    variables->items[variables->count++] = damage;
    variables->key = key_of_json(reader, object) ^ (key_of_text("variables") - 1);
    wk_map_set(plugin, &self->variables, (uint64_t)variables->key, variables);
    return variables;
}

static void read_link(wk_reader *reader, const wk_field *field, const wk_json *value, void *member)
{
    if (value && value->type == WK_JSON_OBJECT) {
        *(const wk_interaction_vars **)member = read_variables(reader, value);
    } else if (value && value->type != WK_JSON_NULL) {
        wk_problem(reader, WK_ERROR, value, "wrong-type",
                   "%s must be an object, such as {\"Melee_Damage\": {\"Interactions\": [...]}}",
                   field->name);
    }
}

static const wk_field key_fields[] = {
    WK_INTERACTION_VARS(combat_keys, variables, "InteractionVars", .format_type = "CodecObject",
                        .help = "Interactions by name, which its attacks' Replace steps look up."),
    WK_ROOT_INTERACTION(combat_keys, death, "DeathInteraction", .help = "What runs as it dies."),
};

const combat_keys *combat_keys_of(const combat *self, wk_entity entity)
{
    static const combat_keys none = {0};
    const wk_role *role = wk_role_of(self->npcs, entity);
    return role ? wk_keys_of(role, self->role_keys) : &none;
}

/* So that a broken attack is reported as the role loads, and not in its first fight. */
static void finish_keys(wk_reader *reader, void *config)
{
    (void)config;
    read_referred_files(wk_plugin_reading(reader)->instance);
}

void add_variables(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    WK_ADD_LINK_TYPE(plugin, .name = "interaction variables", .help = "Root interactions by name.",
                     .value_size = sizeof(wk_interaction_vars *), .written_as = WK_TYPE_RECORD,
                     .read = read_link);
    self->role_keys =
        WK_ADD_ROLE_KEYS(plugin, .name = "combat", .help = "What a role's attacks share.",
                         .config = WK_LAYOUT(combat_keys, key_fields), .finish = finish_keys);
}
