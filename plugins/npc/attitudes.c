/* Attitudes, and what bends them: overrides, factions and summoning. */
#include "core.h"

#define MAX_OVERRIDES 32
#define SUMMON_GRUDGE_SECONDS 30

typedef struct attitude_rule {
    wk_attitude attitude;
    wk_list groups;
} attitude_rule;

typedef struct attitude_file {
    wk_list rules; /* in the order written */
} attitude_file;

static const wk_field rule_fields[] = {
    WK_CHOICE(attitude_rule, attitude, "Attitude", .choices = WK_ATTITUDES,
              .help = "The attitude."),
    WK_TAG_SET(attitude_rule, groups, "Groups", .list = true, .help = "The groups that get it."),
};
static const wk_layout rule_layout = WK_LAYOUT(attitude_rule, rule_fields);

static const wk_field attitude_file_fields[] = {
    WK_RECORD(attitude_file, rules, "Groups", .list = true, .keyed = true, .layout = &rule_layout,
              .help = "For each attitude, the groups that get it; the last that fits wins."),
};

const char *attitude_word(wk_attitude attitude)
{
    static const char *const words[] = {"Hostile", "Revered", "Friendly", "Ignore", "Neutral"};
    return words[attitude];
}

/* The last rule that covers the faction or, with none given, the role; NULL if there is none. */
static const attitude_rule *find_rule(const attitude_file *file, wk_name asker,
                                      const live_role *role, wk_name faction)
{
    for (uint32_t i = file ? file->rules.count : 0; i-- > 0;) {
        const attitude_rule *rule = &WK_ITEMS(attitude_rule, file->rules)[i];
        for (uint32_t j = 0; j < rule->groups.count; j++) {
            const wk_asset_ref *group = &WK_ITEMS(wk_asset_ref, rule->groups)[j];
            if (faction ? faction_in_group(group, faction) : role_in_group(group, asker, role)) {
                return rule;
            }
        }
    }
    return NULL;
}

static wk_attitude attitude_by_file(const npc_plugin *self, const attitude_file *file,
                                    const wk_role *role, const live_role *other)
{
    const attitude_rule *rule = find_rule(file, role->id, other, 0);
    if (rule) {
        return rule->attitude;
    }
    return other->id ? values_of(self, role)->npc_attitude : values_of(self, role)->player_attitude;
}

wk_attitude attitude_between_roles(const npc_plugin *self, const wk_role *role,
                                   const live_role *other)
{
    const role_values *values = values_of(self, role);
    int32_t attitude = memo_answer(values->attitude_memo, other);
    if (attitude < 0) {
        attitude = (int32_t)attitude_by_file(self, values->attitudes.data, role, other);
        memo_keep(values->attitude_memo, other, attitude);
    }
    return (wk_attitude)attitude;
}

wk_name faction_of(const wk_npcs *npcs, wk_entity entity)
{
    const wk_component *allegiances = ((const npc_plugin *)npcs)->allegiances;
    const allegiance *ties = allegiances->count ? wk_get(allegiances, entity) : NULL;
    return ties ? ties->faction : 0;
}

static wk_attitude attitude_by_factions(const wk_npc *npc, wk_name own, wk_name theirs,
                                        const live_role *other)
{
    const npc_plugin *self = npc_plugin_of(npc);
    if (own == theirs) {
        return WK_FRIENDLY;
    }
    const attitude_file *file = own ? wk_find_asset(self->assets, self->attitude_files, own) : NULL;
    if (!file) {
        file = values_of(self, npc->role)->attitudes.data;
    }
    const attitude_rule *rule = theirs ? find_rule(file, npc->role->id, other, theirs) : NULL;
    return rule ? rule->attitude : attitude_by_file(self, file, npc->role, other);
}

static attitude_override *find_override(const wk_npc *npc, wk_entity other)
{
    const wk_list *overrides = &life_of(npc)->overrides;
    for (uint32_t i = 0; i < overrides->count; i++) {
        if (WK_ITEMS(attitude_override, *overrides)[i].entity == other) {
            return &WK_ITEMS(attitude_override, *overrides)[i];
        }
    }
    return NULL;
}

wk_attitude attitude_to(const wk_npc *npc, wk_entity other)
{
    const npc_plugin *self = npc_plugin_of(npc);
    const attitude_override *override = find_override(npc, other);
    if (override) {
        return override->attitude;
    }
    const wk_creature *creature = wk_creature_of(npc->npcs, other);
    const live_role *role = creature ? live_role_of(self, creature->role) : NULL;
    if (!role) {
        return WK_IGNORE;
    }
    wk_entity owner = npc->creature->owner;
    if (creature->owner == npc->id || (owner && (owner == other || owner == creature->owner))) {
        return WK_FRIENDLY;
    }
    wk_name own = faction_of(npc->npcs, npc->id);
    wk_name theirs = faction_of(npc->npcs, other);
    return own || theirs ? attitude_by_factions(npc, own, theirs, role)
                         : attitude_between_roles(self, npc->role, role);
}

void override_attitude(const wk_npc *npc, wk_entity other, wk_attitude attitude, double seconds)
{
    const npc_plugin *self = npc_plugin_of(npc);
    wk_list *overrides = &life_of(npc)->overrides;
    if (!other || (uint32_t)attitude > WK_NEUTRAL) {
        return;
    }
    attitude_override *override = find_override(npc, other);
    if (!override) {
        if (overrides->count == MAX_OVERRIDES) {
            wk_list_remove(overrides, sizeof *override, 0);
        }
        override = wk_list_push(self->plugin, overrides, sizeof *override);
    }
    *override = (attitude_override){other, last_tick_of(self, seconds), attitude};
}

void expire_overrides(const wk_npc *npc)
{
    const npc_plugin *self = npc_plugin_of(npc);
    wk_list *overrides = &life_of(npc)->overrides;
    for (uint32_t i = overrides->count; i-- > 0;) {
        const attitude_override *override = &WK_ITEMS(attitude_override, *overrides)[i];
        if (override->until_tick < present_tick(self) || is_lost(self, override->entity)) {
            wk_list_remove(overrides, sizeof *override, i);
        }
    }
}

void set_faction(wk_npcs *npcs, wk_entity entity, wk_name faction)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const wk_creature *creature = wk_creature_of(npcs, entity);
    if (!creature) {
        return;
    }
    allegiance *ties = wk_attach(self->plugin, self->allegiances, entity);
    ties->faction = faction;
    if (!faction && !ties->summoner && !creature->owner) {
        wk_detach(self->plugin, self->allegiances, entity);
    }
}

void bind_summon(npc_plugin *self, wk_entity summon, wk_entity owner)
{
    if (!wk_creature_of(&self->service, owner)) {
        return;
    }
    allegiance *owners = wk_attach(self->plugin, self->allegiances, owner);
    owners->summoner = true;
    wk_creature_of(&self->service, summon)->owner = owner;
    set_faction(&self->service, summon, owners->faction);
}

void rally_summons(npc_plugin *self, wk_entity owner, wk_entity attacker)
{
    const allegiance *ties = wk_get(self->allegiances, owner);
    if (!ties || !ties->summoner || !attacker || attacker == owner) {
        return;
    }
    for (uint32_t row = 0; row < self->allegiances->count; row++) {
        wk_entity entity = self->allegiances->entities[row];
        const wk_creature *creature = wk_creature_of(&self->service, entity);
        wk_npc summon;
        if (creature && creature->owner == owner && open_npc(&self->service, entity, &summon)) {
            wk_slot locked_target = {.offset = summon.role->target_offsets[0]};
            wk_set_target(&summon, locked_target, attacker);
            override_attitude(&summon, attacker, WK_HOSTILE, SUMMON_GRUDGE_SECONDS);
        }
    }
}

void add_attitudes(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "AttitudeGroup", .folder = "NPC/Attitude/Roles",
                      .help = "A role's attitudes to groups.",
                      .config = WK_LAYOUT(attitude_file, attitude_file_fields),
                      .fallback = "the role's default attitudes hold");
}
