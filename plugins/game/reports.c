/* Turns events into reports. Payloads are read through their field tables, so this needs none of
 * the plugins that emit them. */
#include "game.h"

#include <wildkin/events.h>

/* The members of a report that a payload can fill. */
enum { OTHER, NAME, AMOUNT, POSITION, VECTOR, TEXT, MEMBERS };

typedef struct rule {
    const char *event;
    wk_game_report_type type;
    const char *fields[MEMBERS];
} rule;

#define BLOCK_FIELDS(name)                                                                         \
    {                                                                                              \
        [NAME] = (name), [POSITION] = "position"                                                   \
    }
#define STACK_FIELDS                                                                               \
    {                                                                                              \
        [NAME] = "item", [AMOUNT] = "count"                                                        \
    }

static const rule rules[] = {
    {WK_EVENT_DAMAGED, WK_GAME_HURT, {"attacker", "damage_type", "amount", NULL, "knockback"}},
    {WK_EVENT_DIED, WK_GAME_DIED, {[OTHER] = "attacker"}},
    {WK_EVENT_SPAWNED, WK_GAME_SPAWNED, {[NAME] = "role"}},
    {WK_EVENT_ITEM_DROPPED, WK_GAME_DROP, STACK_FIELDS},
    {WK_EVENT_ITEM_PICKED_UP, WK_GAME_PICKED_UP, STACK_FIELDS},
    {WK_EVENT_ITEMS_GIVEN, WK_GAME_ITEM_GIVEN, STACK_FIELDS},
    {WK_EVENT_BLOCK_USED, WK_GAME_BLOCK_USED, BLOCK_FIELDS("now")},
    {WK_EVENT_BLOCK_CHANGED, WK_GAME_BLOCK_SET, BLOCK_FIELDS("now")},
    {WK_EVENT_BLOCK_DAMAGED, WK_GAME_BLOCK_STRUCK, BLOCK_FIELDS("block")},
    {WK_EVENT_ATTACK_STARTED, WK_GAME_ATTACKED, {"target", "attack"}},
    {WK_EVENT_PROJECTILE_LAUNCHED,
     WK_GAME_SHOT,
     {"projectile", "id", "gravity", "position", "velocity"}},
    {WK_EVENT_PROJECTILE_HIT, WK_GAME_SHOT_LANDED, {"projectile", "id", NULL, "position"}},
    {WK_EVENT_PROJECTILE_MISSED, WK_GAME_SHOT_LANDED, {"projectile", "id", NULL, "position"}},
    {WK_EVENT_SOUND, WK_GAME_SOUND, {NULL, "sound", NULL, "position"}},
    {WK_EVENT_PARTICLES, WK_GAME_PARTICLES, {NULL, "system", "range", "position"}},
    {WK_EVENT_SAID, WK_GAME_SAID, {"to", "text", "range"}},
    {WK_EVENT_INTERACTED, WK_GAME_INTERACTED, {[OTHER] = "player"}},
    {WK_EVENT_INTERACTABLE_CHANGED, WK_GAME_PROMPT, {"player", "hint", "interactable"}},
    {WK_EVENT_ROLE_EVENT, WK_GAME_SIGNAL, {"target", "name", "value", [TEXT] = "text"}},
    {WK_EVENT_SHOP_OPENED, WK_GAME_SHOP_OPENED, {"player", "shop", "offers", [TEXT] = "title"}},
};

/* A rule, with its fields looked up. One that the payload lacks has no type. */
typedef struct translation {
    wk_game_report_type type;
    wk_field fields[MEMBERS];
} translation;

static double number_in(const wk_field *field, const char *payload)
{
    const void *member = payload + field->offset;
    if (field->type == WK_TYPE_NUMBER) {
        return field->size == sizeof(float) ? *(const float *)member : *(const double *)member;
    }
    if (field->type == WK_TYPE_INT && field->size == sizeof(int32_t)) {
        return *(const int32_t *)member;
    }
    return field->type == WK_TYPE_BOOL && *(const bool *)member;
}

static const char *text_in(wk_plugin *plugin, const wk_field *field, const char *payload)
{
    bool present = field->type == WK_TYPE_NAME || field->type == WK_TYPE_TEXT;
    return wk_spelling(plugin, present ? *(const uint32_t *)(payload + field->offset) : 0);
}

static void copy_member(void *to, wk_type type, const wk_field *field, const char *payload)
{
    if (field->type == type) {
        memcpy(to, payload + field->offset, field->size);
    }
}

static wk_game_report report_on(game *self, wk_game_report_type type, wk_entity entity)
{
    const wk_body *body = wk_body_of(self->world, entity);
    return (wk_game_report){.type = type,
                            .tick = self->plugin->clock->tick,
                            .entity = entity,
                            .key = key_of(&self->service, entity),
                            .name = "",
                            .text = "",
                            .position = body ? body->position : wk_vec(0, 0, 0)};
}

static const char *role_name(const game *self, wk_entity npc)
{
    const wk_creature *creature = wk_creature_of(self->npcs, npc);
    return wk_spelling(self->plugin, creature ? creature->role : 0);
}

/* The item is the game's from now on. */
static bool hand_over_drop(game *self, wk_game_report *report)
{
    const wk_body *body = wk_body_of(self->world, report->entity);
    if (!body || wk_get(self->loans, report->entity)) {
        return false;
    }
    report->vector = body->velocity;
    wk_take_dropped(self->world, report->entity, INT32_MAX);
    report->entity = 0;
    return true;
}

static bool was_told(game *self, const wk_game_report *hit)
{
    bool told = hit->entity == self->told_victim && hit->other == self->told_attacker &&
                hit->tick == self->told_tick;
    self->told_victim = told ? 0 : self->told_victim;
    return told;
}

/* Adds what the payload cannot say. False for what the game has done itself. */
static bool complete(game *self, wk_game_report *report)
{
    bool own = is_own_npc(self, report->entity);
    switch (report->type) {
    case WK_GAME_HURT:
        report->name = *report->name ? report->name : "Physical";
        report->type = wk_puppet_of(self->npcs, report->entity) ? WK_GAME_HIT : WK_GAME_HURT;
        return own || (report->type == WK_GAME_HIT && !was_told(self, report));
    case WK_GAME_DIED:
        report->name = role_name(self, report->entity);
        return own;
    case WK_GAME_DROP:
        return hand_over_drop(self, report);
    case WK_GAME_PICKED_UP:
        report->other = note_picked_item(self, (int32_t)report->amount);
        return true;
    case WK_GAME_ITEM_GIVEN:
    case WK_GAME_SHOT_LANDED:
        return true;
    default:
        /* An NPC may be gone by the time that its last sound is heard. */
        return own || !wk_entity_exists(self->plugin, report->entity);
    }
}

static void keep_report(game *self, const wk_game_report *report)
{
    wk_game_report *kept = enqueue(self, &self->session->reports, sizeof *kept, "reports");
    if (kept) {
        *kept = *report;
    }
}

static void hear(wk_plugin *plugin, const wk_event *event)
{
    game *self = plugin->instance;
    const translation *way = wk_map_get(plugin, &self->translations, event->type);
    if (!way) {
        return;
    }
    wk_game_report report = report_on(self, way->type, event->entity);
    report.name = text_in(plugin, &way->fields[NAME], event->payload);
    report.text = text_in(plugin, &way->fields[TEXT], event->payload);
    report.amount = number_in(&way->fields[AMOUNT], event->payload);
    copy_member(&report.other, WK_TYPE_ENTITY, &way->fields[OTHER], event->payload);
    copy_member(&report.position, WK_TYPE_VECTOR, &way->fields[POSITION], event->payload);
    copy_member(&report.vector, WK_TYPE_VECTOR, &way->fields[VECTOR], event->payload);
    if (complete(self, &report)) {
        keep_report(self, &report);
    }
}

/* A hook, since the NPC and its key are gone by the time that its removal is heard. */
static void report_removal(wk_plugin *plugin, wk_entity entity)
{
    game *self = plugin->instance;
    if (is_own_npc(self, entity) && !self->unreported) {
        wk_game_report report = report_on(self, WK_GAME_REMOVED, entity);
        report.name = role_name(self, entity);
        keep_report(self, &report);
    }
}

static uint32_t take_reports(wk_game *service, wk_game_report *reports, size_t size,
                             uint32_t capacity)
{
    game *self = game_of(service);
    queue *waiting = &self->session->reports;
    settle_session(self);
    uint32_t count = 0;
    for (const wk_game_report *kept; count < capacity && (kept = first_in(waiting)); count++) {
        copy_shared((char *)reports + count * size, size, kept, sizeof *kept);
        waiting->taken += sizeof *kept;
    }
    return count;
}

static wk_field field_named(const wk_layout *layout, const char *name)
{
    for (uint32_t i = 0; name && i < layout->count; i++) {
        wk_field field = wk_field_at(layout, i);
        if (strcmp(field.name, name) == 0) {
            return field;
        }
    }
    return (wk_field){0};
}

void prepare_reports(game *self)
{
    wk_plugin *plugin = self->plugin;
    for (size_t i = 0; self->settings.reports && i < WK_COUNT(rules); i++) {
        const wk_entry *entry = wk_find_entry(plugin, "event", rules[i].event);
        if (!entry) {
            continue;
        }
        const wk_event_type *type = entry->descriptor;
        translation *way = wk_alloc(plugin, plugin->arena, sizeof *way);
        way->type = rules[i].type;
        for (size_t member = 0; member < MEMBERS; member++) {
            way->fields[member] = field_named(&type->config, rules[i].fields[member]);
        }
        wk_map_set(plugin, &self->translations, wk_intern(plugin, rules[i].event), way);
    }
}

void add_reports(game *self)
{
    self->service.take_reports = take_reports;
    for (size_t i = 0; self->settings.reports && i < WK_COUNT(rules); i++) {
        WK_ADD_LISTENER(self->plugin, rules[i].event, hear);
    }
    if (self->settings.reports) {
        WK_ADD_NPC_HOOKS(self->plugin, .name = "game", .removing = report_removal,
                         .help = "Reports removals to an embedding game.");
    }
}
