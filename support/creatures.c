#include <support/creatures.h>

static wk_status refuse(wk_plugin *plugin, wk_entity entity, const char *reason)
{
    const char *label = wk_label_of(plugin, entity);
    return label ? wk_fail(plugin, "%s %s", label, reason)
                 : wk_fail(plugin, "entity %llu %s", wk_entity_number(entity), reason);
}

wk_status require_creature(wk_plugin *plugin, const wk_npcs *npcs, wk_entity entity)
{
    return wk_creature_of(npcs, entity) ? WK_OK
                                        : refuse(plugin, entity, "is neither an NPC nor a player");
}

wk_status require_living(wk_plugin *plugin, const wk_npcs *npcs, wk_entity entity)
{
    if (require_creature(plugin, npcs, entity) != WK_OK) {
        return WK_FAILED;
    }
    return is_alive(npcs, entity) ? WK_OK : refuse(plugin, entity, "is dead");
}

wk_status require_living_player(wk_plugin *plugin, const wk_npcs *npcs, wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(npcs, entity);
    return creature && !creature->role ? require_living(plugin, npcs, entity)
                                       : refuse(plugin, entity, "is not a player");
}

wk_status require_in_world(wk_plugin *plugin, wk_vec3 position)
{
    if (wk_within_world(position)) {
        return WK_OK;
    }
    return wk_fail(plugin, "%g %g %g is outside the world", position.x, position.y, position.z);
}

static const wk_field wound_fields[] = {
    WK_CHOICE(wk_wound, source, "source", .choices = WK_WOUND_SOURCES, .help = "How it came."),
    WK_NAME(wk_wound, type, "damage_type", .help = "Such as Fire."),
    WK_NUMBER(wk_wound, amount, "amount", .help = "Hit points."),
};
const wk_layout wound_layout = WK_LAYOUT(wk_wound, wound_fields);
