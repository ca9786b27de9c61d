/* Entity effects in force, and the action ApplyEntityEffect. */
#include "effects.h"

#include <wildkin/assets/expression.h>

#define NEVER INT64_MAX

typedef struct effects {
    wk_list terms;
    int64_t due_tick; /* of the next dose or end */
    double speed;
} effects;

static wk_name id_of_effect(const wk_asset_ref *reference)
{
    return reference->id || !reference->data ? reference->id
                                             : ((const effect *)reference->data)->inline_id;
}

static wk_list terms_of(const combat *self, wk_entity entity)
{
    const effects *in_force = wk_get(self->effects, entity);
    return in_force ? in_force->terms : (wk_list){0};
}

bool has_effect(const combat *self, wk_entity entity, wk_name id)
{
    wk_list terms = terms_of(self, entity);
    for (uint32_t i = 0; i < terms.count; i++) {
        if (WK_ITEMS(term, terms)[i].effect == id) {
            return true;
        }
    }
    return false;
}

bool effects_forbid(const combat *self, wk_entity entity, wk_attack_type type)
{
    wk_list terms = terms_of(self, entity);
    for (uint32_t i = 0; i < terms.count; i++) {
        const term *one = &WK_ITEMS(term, terms)[i];
        if (one->kind == TERM_FORBID && one->value.amount == (double)type) {
            return true;
        }
    }
    return false;
}

bool resist_damage(const combat *self, wk_damage *damage)
{
    wk_list terms = terms_of(self, damage->victim);
    wk_name type = damage_type_of(self, damage);
    double amount = damage->amount;
    for (uint32_t i = 0; i < terms.count; i++) {
        const term *one = &WK_ITEMS(term, terms)[i];
        if (one->kind == TERM_INVULNERABLE) {
            return false;
        }
        if (one->kind == TERM_KNOCKBACK) {
            damage->knockback = wk_scale(damage->knockback, one->value.amount);
        } else if (one->kind == TERM_RESIST_POINTS && one->value.name == type) {
            damage->amount -= one->value.amount;
        } else if (one->kind == TERM_RESIST_SHARE && one->value.name == type) {
            damage->amount -= amount * one->value.amount;
        }
    }
    return damage->amount > 0 || damage->amount == amount;
}

/* Gives the stat the maximum that the terms still in force make of it. */
static void refit_stat(combat *self, wk_entity entity, wk_name stat, int64_t now)
{
    wk_list terms = terms_of(self, entity);
    double points = 0;
    double factor = 1;
    for (uint32_t i = 0; i < terms.count; i++) {
        const term *one = &WK_ITEMS(term, terms)[i];
        if (one->value.name == stat && one->until_tick > now) {
            points += one->kind == TERM_MAX_POINTS ? one->value.amount : 0;
            factor *= one->kind == TERM_MAX_FACTOR ? one->value.amount : 1;
        }
    }
    wk_adjust_stat_max(self->npcs, entity, stat, points, factor);
}

/* Drops the terms that have run out, and sums up the rest. */
static void settle_terms(combat *self, wk_entity entity, int64_t now)
{
    effects *in_force = wk_get(self->effects, entity);
    term *terms = WK_ITEMS(term, in_force->terms);
    for (uint32_t i = 0; i < in_force->terms.count; i++) {
        if (terms[i].kind == TERM_MAX_POINTS || terms[i].kind == TERM_MAX_FACTOR) {
            refit_stat(self, entity, terms[i].value.name, now);
        }
    }
    uint32_t kept = 0;
    in_force->due_tick = NEVER;
    in_force->speed = 1;
    for (uint32_t i = 0; i < in_force->terms.count; i++) {
        term one = terms[i];
        if (one.until_tick > now) {
            int64_t due = one.dose_tick < one.until_tick ? one.dose_tick : one.until_tick;
            in_force->due_tick = due < in_force->due_tick ? due : in_force->due_tick;
            in_force->speed *= one.kind == TERM_SPEED ? one.value.amount : 1;
            terms[kept++] = one;
        } else if (one.kind == TERM_PRESENCE) {
            wk_effect_event ended = {one.effect, one.source};
            wk_emit(self->plugin, self->events.effect_ended, entity, &ended, sizeof ended);
        }
    }
    in_force->terms.count = kept;
}

static void give_dose(combat *self, wk_entity entity, term dose)
{
    if (dose.kind == TERM_DAMAGE) {
        double luck = wk_random_between(wk_random_of(self->plugin, entity), -1, 1);
        wk_damage damage = {.victim = entity,
                            .attacker = dose.source,
                            .amount = dose.value.amount * (1 + luck * dose.spread),
                            .cause = dose.source ? WK_DAMAGE_COMBAT : WK_DAMAGE_OTHER,
                            .type = dose.value.name};
        wk_hurt_over_time(self->npcs, entity, &damage);
    } else if (dose.kind == TERM_STAT || dose.kind == TERM_STAT_PERCENT) {
        value_type type = dose.kind == TERM_STAT ? VALUE_ABSOLUTE : VALUE_PERCENT;
        change_stat(self, entity, dose.value.name, stat_points(self, entity, dose.value, type),
                    dose.source);
    }
}

/* Moves the end of an effect in force: by so many ticks, or else to `until_tick`. */
static void move_end(combat *self, wk_entity entity, wk_name id, int64_t until_tick, int32_t ticks)
{
    wk_list terms = terms_of(self, entity);
    for (uint32_t i = 0; i < terms.count; i++) {
        term *one = &WK_ITEMS(term, terms)[i];
        if (one->effect == id) {
            one->until_tick =
                ticks && one->until_tick != NEVER ? one->until_tick + ticks : until_tick;
        }
    }
}

static void add_terms(combat *self, wk_entity entity, const effect *given, term shared)
{
    effects *in_force = wk_attach(self->plugin, self->effects, entity);
    for (uint32_t i = 0; i < given->term_count; i++) {
        term *added = wk_list_push(self->plugin, &in_force->terms, sizeof *added);
        *added = given->terms[i];
        added->effect = shared.effect;
        added->source = shared.source;
        added->until_tick = shared.until_tick;
        added->dose_tick = added->period ? current_tick(self) + added->period : NEVER;
    }
    wk_effect_event started = {shared.effect, shared.source};
    wk_emit(self->plugin, self->events.effect_started, entity, &started, sizeof started);
}

static bool takes_health(const combat *self, const effect *given)
{
    for (uint32_t i = 0; i < given->term_count; i++) {
        const term *one = &given->terms[i];
        bool changes_stat = one->kind == TERM_STAT || one->kind == TERM_STAT_PERCENT;
        bool drains =
            changes_stat && one->value.name == self->names.health && one->value.amount < 0;
        if (drains || one->kind == TERM_DAMAGE) {
            return true;
        }
    }
    return false;
}

void give_effect(wk_combat *service, wk_entity entity, const wk_asset_ref *reference,
                 wk_entity source)
{
    combat *self = combat_of(service);
    const effect *given = reference->data;
    if (!given || !is_alive(self->npcs, entity)) {
        return;
    }
    /* Refused whole, since its doses may outlast the summon. */
    if (is_summon_of(self, source, entity) && takes_health(self, given)) {
        return;
    }
    int32_t ticks = nonzero_ticks(given->duration);
    term shared = {.effect = id_of_effect(reference),
                   .source = source,
                   .until_tick = given->infinite ? NEVER : current_tick(self) + ticks};
    if (!has_effect(self, entity, shared.effect)) {
        add_terms(self, entity, given, shared);
    } else if (given->overlap == OVERLAP_IGNORE) {
        return;
    } else {
        move_end(self, entity, shared.effect, shared.until_tick,
                 given->overlap == OVERLAP_EXTEND ? ticks : 0);
    }
    settle_terms(self, entity, current_tick(self));
    for (uint32_t i = 0; i < given->term_count; i++) {
        term dose = given->terms[i];
        dose.source = source;
        if (dose.period == 0) {
            give_dose(self, entity, dose);
        }
    }
}

void clear_effect(wk_combat *service, wk_entity entity, const wk_asset_ref *reference)
{
    combat *self = combat_of(service);
    if (has_effect(self, entity, id_of_effect(reference))) {
        move_end(self, entity, id_of_effect(reference), current_tick(self), 0);
        settle_terms(self, entity, current_tick(self));
    }
}

void clear_all_effects(combat *self, wk_entity entity)
{
    if (wk_get(self->effects, entity)) {
        settle_terms(self, entity, NEVER);
    }
}

static void hear_due(wk_plugin *plugin, const wk_event *event)
{
    combat *self = plugin->instance;
    for (uint32_t i = 0; i < terms_of(self, event->entity).count; i++) {
        term *one = &WK_ITEMS(term, terms_of(self, event->entity))[i];
        if (one->dose_tick <= current_tick(self)) {
            one->dose_tick += one->period;
            give_dose(self, event->entity, *one);
        }
    }
    if (wk_get(self->effects, event->entity)) {
        settle_terms(self, event->entity, current_tick(self));
    }
}

static void ask_for_doses(wk_plugin *plugin, wk_entity entity, void *row)
{
    const combat *self = plugin->instance;
    const effects *in_force = row;
    slow_down(self, entity, in_force->speed);
    if (in_force->due_tick <= current_tick(self)) {
        wk_emit(plugin, self->events.effects_due, entity, NULL, 0);
    }
}

static void report(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    const combat *self = plugin->instance;
    if (!wk_creature_of(self->npcs, entity)) {
        return;
    }
    wk_list terms = terms_of(self, entity);
    wk_put_object(reply, "effects");
    for (uint32_t i = 0; i < terms.count; i++) {
        const term *one = &WK_ITEMS(term, terms)[i];
        if (one->kind == TERM_PRESENCE) {
            wk_put_number(reply, wk_spelling(plugin, one->effect),
                          one->until_tick == NEVER ? INFINITY
                                                   : seconds_until(self, one->until_tick));
        }
    }
    wk_put_end(reply);
}

static void call_has_effect(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->boolean =
        has_effect(plugin->instance, arguments[0].entity, wk_intern(plugin, arguments[1].string));
}

typedef struct apply_config {
    wk_asset_ref effect;
    bool use_target;
} apply_config;

static const wk_field apply_fields[] = {
    WK_EFFECT(apply_config, effect, "EntityEffect", .required = true, .help = "The effect."),
    WK_BOOL(apply_config, use_target, "UseTarget", .fallback = true,
            .help = "Whether it goes on the sensor's target, and not on the NPC itself."),
};

static void build_apply(wk_reader *reader, void *config)
{
    wk_need(reader, ((const apply_config *)config)->use_target ? WK_LIVING_TARGET : 0);
}

static void apply(wk_npc *npc, const void *record, const wk_info *info)
{
    const apply_config *config = record;
    give_effect(wk_instance_of(npc), config->use_target ? info->entity : npc->id, &config->effect,
                config->use_target ? npc->id : 0);
}

static const wk_field term_fields[] = {
    WK_CHOICE(term, kind, "kind", .choices = TERM_KINDS, .help = "What it does."),
    WK_NAME(term, value.name, "name", .help = "The stat, or the type of damage."),
    WK_NUMBER(term, value.amount, "amount", .help = "How much."),
    WK_NUMBER(term, spread, "spread", .help = "By what share damage may vary."),
    WK_INT(term, period, "period", .help = "Ticks between doses."),
    WK_NAME(term, effect, "effect", .help = "The effect that it belongs to."),
    WK_ENTITY(term, source, "source", .help = "Who gave it."),
    WK_INT(term, dose_tick, "dose_tick", .tick = true, .help = "When the next dose comes."),
    WK_INT(term, until_tick, "until_tick", .tick = true, .help = "When it ends."),
};

static const wk_layout term_layout = WK_LAYOUT(term, term_fields);

static const wk_field state_fields[] = {
    WK_RECORD(effects, terms, "terms", .list = true, .layout = &term_layout,
              .help = "What they do."),
    WK_INT(effects, due_tick, "due_tick", .tick = true, .help = "When the next dose or end comes."),
    WK_NUMBER(effects, speed, "speed", .fallback = 1, .help = "What they make of its speed."),
};

static const wk_field event_fields[] = {
    WK_NAME(wk_effect_event, effect, "effect", .help = "The effect."),
    WK_ENTITY(wk_effect_event, source, "source", .help = "Who gave it."),
};

void add_effects(wk_plugin *plugin)
{
    combat *self = plugin->instance;
    self->effects = WK_ADD_COMPONENT(plugin, .name = "entity_effects", .help = "Effects in force.",
                                     .state = WK_LAYOUT(effects, state_fields), .hidden = true);
    self->events.effects_due = WK_ADD_EVENT(plugin, .name = "effects_due", .apply = hear_due,
                                            .help = "A dose or an end has come.", .internal = true);
    self->events.effect_started = WK_ADD_EVENT(plugin, .name = WK_EVENT_EFFECT_STARTED,
                                               .help = "It has come under an effect.",
                                               .config = WK_LAYOUT(wk_effect_event, event_fields));
    self->events.effect_ended =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_EFFECT_ENDED, .help = "An effect on it is over.",
                     .config = WK_LAYOUT(wk_effect_event, event_fields));
    WK_ADD_SYSTEM(plugin, .name = "effects", .help = "Keeps effects running.",
                  .phase = WK_PHASE_SEARCH, .over = self->effects, .each = ask_for_doses);
    WK_ADD_REPORTER(plugin, "get", report);
    WK_ADD_FUNCTION(plugin, .name = "has_effect", .help = "Whether it is under the named effect.",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_BOOL,
                    .call = call_has_effect);
    WK_ADD_ACTION(
        plugin, .name = "ApplyEntityEffect", .help = "Puts an effect on the target, or on itself.",
        .config = WK_LAYOUT(apply_config, apply_fields), .build = build_apply, .apply = apply);
}
