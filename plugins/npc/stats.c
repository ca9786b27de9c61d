/* Stats, their bounds, and statistics: the table of vitals.h. */
#include "stats.h"

#include <wildkin/assets/reader.h>

#define UNDECLARED_MAX 100
#define LEAST_MAX_HEALTH 1e-3
#define GREATEST_MAX 1e15

static const wk_field stat_type_fields[] = {
    WK_NUMBER(stat_type, first.value, "InitialValue", .help = "What every creature starts with."),
    WK_NUMBER(stat_type, first.min, "Min", .help = "The least that it can be."),
    WK_NUMBER(stat_type, first.max, "Max", .fallback = UNDECLARED_MAX,
              .help = "The most that it can be."),
    WK_RECORD(stat_type, regenerations, "Regenerating", .list = true,
              .layout = &regeneration_layout, .help = "How it drifts once it has been changed."),
};

static void build_stat_type(wk_reader *reader, void *config)
{
    stat_type *type = config;
    if (type->first.min > type->first.max) {
        wk_problem(reader, WK_ERROR, wk_written(reader, "Min"), "out-of-range",
                   "Min must be at most Max");
    }
    type->first.value = wk_clamp(type->first.value, type->first.min, type->first.max);
    build_regenerations(reader, &type->regenerations);
}

void find_stats(npc_plugin *self)
{
    const wk_entry *kind = wk_find_asset_kind(self->plugin, "EntityStat");
    const char *id = NULL;
    for (uint32_t i = 0; (id = wk_asset_id_at(self->assets, kind, i)); i++) {
        wk_name name = wk_intern(self->plugin, id);
        const stat_type *type = wk_find_asset(self->assets, kind, name);
        wk_map_set(self->plugin, &self->stat_types, name, (void *)type);
        if (type && type->regenerations.count > 0) {
            *(wk_name *)wk_list_push(self->plugin, &self->regenerating_stats, sizeof name) = name;
        }
        if (type && drifts_unchanged(type, name == self->names.health)) {
            *(wk_name *)wk_list_push(self->plugin, &self->drifting_stats, sizeof name) = name;
        }
    }
}

const stat_type *stat_type_of(const npc_plugin *self, wk_name stat)
{
    static const stat_type undeclared = {.first = {UNDECLARED_MAX, 0, UNDECLARED_MAX}};
    const stat_type *type = wk_map_get(self->plugin, &self->stat_types, stat);
    return type ? type : &undeclared;
}

named_number *find_number(const wk_list *numbers, wk_name name)
{
    for (uint32_t i = 0; i < numbers->count; i++) {
        if (WK_ITEMS(named_number, *numbers)[i].name == name) {
            return &WK_ITEMS(named_number, *numbers)[i];
        }
    }
    return NULL;
}

static named_number *number_for(wk_plugin *plugin, wk_list *numbers, wk_name name)
{
    named_number *number = find_number(numbers, name);
    if (!number) {
        number = wk_list_push(plugin, numbers, sizeof *number);
        number->name = name;
    }
    return number;
}

void keep_drifting_stats(npc_plugin *self, wk_entity entity)
{
    for (uint32_t i = 0; i < self->drifting_stats.count; i++) {
        wk_name name = WK_ITEMS(wk_name, self->drifting_stats)[i];
        stat_sheet *sheet = wk_attach(self->plugin, self->stats, entity);
        if (sheet && name != self->names.health && !find_number(&sheet->values, name)) {
            number_for(self->plugin, &sheet->values, name)->value =
                stat_type_of(self, name)->first.value;
        }
    }
}

static void hear_of_creature(wk_plugin *plugin, const wk_event *event)
{
    keep_drifting_stats(plugin->instance, event->entity);
}

static max_adjustment *find_adjustment(const stat_sheet *sheet, wk_name stat)
{
    for (uint32_t i = 0; sheet && i < sheet->adjustments.count; i++) {
        if (WK_ITEMS(max_adjustment, sheet->adjustments)[i].stat == stat) {
            return &WK_ITEMS(max_adjustment, sheet->adjustments)[i];
        }
    }
    return NULL;
}

static double adjusted_max(const stat_sheet *sheet, wk_name stat, double usual, double least)
{
    const max_adjustment *change = find_adjustment(sheet, stat);
    if (!change) {
        return usual;
    }
    double points = usual + change->points + change->worn_points;
    return fmax(fmin(points * change->factor * (1 + change->worn_share), GREATEST_MAX), least);
}

wk_stat stat_of(const wk_npcs *npcs, wk_entity entity, wk_name name)
{
    const npc_plugin *self = (const npc_plugin *)npcs;
    const wk_creature *creature = wk_creature_of(npcs, entity);
    if (!creature) {
        return (wk_stat){0};
    }
    if (name == self->names.health) {
        return (wk_stat){creature->health, 0, creature->max_health};
    }
    wk_stat stat = stat_type_of(self, name)->first;
    const stat_sheet *sheet = wk_get(self->stats, entity);
    const named_number *changed = sheet ? find_number(&sheet->values, name) : NULL;
    stat.max = adjusted_max(sheet, name, stat.max, stat.min);
    stat.value = wk_clamp(changed ? changed->value : stat.value, stat.min, stat.max);
    return stat;
}

wk_stat stat_seen_by(const wk_npc *npc, wk_entity entity, wk_name name)
{
    wk_stat stat = stat_of(npc->npcs, entity, name);
    const wk_list *changes = &life_of(npc)->stat_changes;
    for (uint32_t i = 0; entity == npc->id && i < changes->count; i++) {
        const stat_change *change = &WK_ITEMS(stat_change, *changes)[i];
        if (change->stat == name) {
            stat.value =
                wk_clamp(change->value + (change->add ? stat.value : 0), stat.min, stat.max);
        }
    }
    return stat;
}

static void set_stat(wk_npcs *npcs, wk_entity entity, wk_name name, double value)
{
    npc_plugin *self = (npc_plugin *)npcs;
    wk_creature *creature = wk_creature_of(npcs, entity);
    if (!creature || !creature->alive || !name || isnan(value)) {
        return;
    }
    wk_stat stat = stat_of(npcs, entity, name);
    value = wk_clamp(value, stat.min, stat.max);
    if (name != self->names.health) {
        stat_sheet *sheet = wk_attach(self->plugin, self->stats, entity);
        number_for(self->plugin, &sheet->values, name)->value = value;
    } else if (value <= 0) {
        kill_creature(npcs, entity, 0);
    } else if (!wk_puppet_of(npcs, entity)) {
        creature->health = value;
        watch_health(self, entity);
    }
}

void fit_health(const npc_plugin *self, wk_entity entity)
{
    wk_creature *creature = wk_creature_of(&self->service, entity);
    const wk_role *role = running_role(self, creature);
    if ((creature->role && !role) || wk_puppet_of(&self->service, entity)) {
        return;
    }
    double whole = role ? values_of(self, role)->traits.max_health : PLAYER_HEALTH;
    whole = adjusted_max(wk_get(self->stats, entity), self->names.health,
                         whole * creature->scales.health, LEAST_MAX_HEALTH);
    if (whole != creature->max_health) {
        creature->health = creature->health / creature->max_health * whole;
        creature->max_health = whole;
    }
}

static void set_scales(wk_npcs *npcs, wk_entity entity, wk_scales scales)
{
    wk_creature *creature = wk_creature_of(npcs, entity);
    bool sound = scales.damage >= 0 && scales.speed >= 0 && scales.health > 0 &&
                 isfinite(scales.damage + scales.speed + scales.health);
    if (creature && sound) {
        creature->scales = scales;
        fit_health((npc_plugin *)npcs, entity);
    }
}

static max_adjustment *open_adjustment(npc_plugin *self, wk_entity entity, wk_name stat)
{
    stat_sheet *sheet = wk_attach(self->plugin, self->stats, entity);
    max_adjustment *change = find_adjustment(sheet, stat);
    if (!change) {
        change = wk_list_push(self->plugin, &sheet->adjustments, sizeof *change);
        *change = (max_adjustment){.stat = stat, .factor = 1};
    }
    return change;
}

static void fit_stat(npc_plugin *self, wk_entity entity, wk_name stat)
{
    if (stat == self->names.health) {
        fit_health(self, entity);
    } else {
        set_stat(&self->service, entity, stat, stat_of(&self->service, entity, stat).value);
    }
}

static void adjust_max(wk_npcs *npcs, wk_entity entity, wk_name stat, double points, double factor)
{
    npc_plugin *self = (npc_plugin *)npcs;
    if (wk_creature_of(npcs, entity) && stat && isfinite(points + factor)) {
        max_adjustment *change = open_adjustment(self, entity, stat);
        change->points = points;
        change->factor = factor;
        fit_stat(self, entity, stat);
    }
}

static void set_worn_bonus(wk_npcs *npcs, wk_entity entity, wk_name stat, double points,
                           double share)
{
    npc_plugin *self = (npc_plugin *)npcs;
    if (wk_creature_of(npcs, entity) && isfinite(points + share)) {
        max_adjustment *change = open_adjustment(self, entity, stat);
        change->worn_points = points;
        change->worn_share = share;
        fit_stat(self, entity, stat);
    }
}

static const wk_statistics *statistics_of(const wk_npc *npc)
{
    return &life_of(npc)->statistics;
}

static double add_to_counter(const wk_npc *npc, wk_name counter, double amount)
{
    wk_list *counters = &life_of(npc)->counters;
    if (amount != 0) {
        number_for(npc_plugin_of(npc)->plugin, counters, counter)->value += amount;
    }
    const named_number *total = find_number(counters, counter);
    return total ? total->value : 0;
}

void add_stats(wk_plugin *plugin)
{
    static const wk_vitals_table table = {
        .stat = stat_of,
        .set_stat = set_stat,
        .kill = kill_creature,
        .hurt_over_time = hurt_over_time,
        .set_invulnerable = set_invulnerable,
        .is_invulnerable = is_invulnerable,
        .set_scales = set_scales,
        .statistics = statistics_of,
        .count = add_to_counter,
        .adjust_max = adjust_max,
        .set_worn_bonus = set_worn_bonus,
    };
    npc_plugin *self = plugin->instance;
    self->service.vitals = &table;
    WK_ADD_LISTENER(plugin, WK_EVENT_SPAWNED, hear_of_creature);
    WK_ADD_LISTENER(plugin, WK_EVENT_PLAYER_JOINED, hear_of_creature);
    WK_ADD_ASSET_KIND(plugin, .name = "EntityStat", .folder = "Entity/Stats", .partial = true,
                      .help = "A number that every creature has, such as stamina.",
                      .config = WK_LAYOUT(stat_type, stat_type_fields), .build = build_stat_type,
                      .fallback = "it runs from 0 to 100 and starts full");
}
