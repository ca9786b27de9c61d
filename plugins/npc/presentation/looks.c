/* How an NPC looks: its animations, attachments, model and name. An action writes what it wants
 * into a slot, and the apply phase announces only what then differs from what clients were last
 * told. So neither a repeated action nor two that undo each other send anything. */
#include "core.h"
#include <support/streaks.h>

#include <wildkin/assets/expression.h>

typedef struct look {
    wk_name wanted;
    wk_name announced;
    bool due; /* it is to be announced even if it is the same */
    bool used;
    streak streak;
} look;

static const wk_field look_fields[] = {
    WK_NAME(look, wanted, "wanted", .help = "What its instructions last asked for."),
    WK_NAME(look, announced, "announced", .help = "What the last event said."),
    WK_BOOL(look, due, "due", .help = "An event is to follow even if those are the same."),
    WK_BOOL(look, used, "used", .help = "Its instructions have asked for something."),
    WK_INT(look, streak.next_tick, "next_tick", .tick = true, .fallback = -1,
           .help = "The tick in which asking again would be a repeat."),
};

typedef struct caption {
    wk_text wanted;
} caption;

static const wk_field caption_fields[] = {
    WK_TEXT(caption, wanted, "wanted", .help = "What its instructions last asked for."),
};

static const char *const layer_names[] = {"Status", "Action", "Face"};

static bool ask_for(look *shown, wk_name wanted)
{
    shown->wanted = wanted;
    shown->used = true;
    return shown->due || wanted != shown->announced;
}

static bool take_news(look *shown)
{
    bool news = shown->due || shown->wanted != shown->announced;
    shown->announced = shown->wanted;
    shown->due = false;
    return news;
}

typedef struct animation_choice {
    wk_animation_layer layer;
    wk_name animation;
    wk_slot memory;
} animation_choice;

#define LAYER_FIELD                                                                                \
    WK_ANIMATION_LAYER(animation_choice, layer, "Slot", .required = true,                          \
                       .help = "The layer of animation.")

static const wk_field animation_event_fields[] = {
    WK_ANIMATION_LAYER(wk_animation_event, layer, "slot", .help = "The layer."),
    WK_NAME(wk_animation_event, animation, "animation", .help = "What now plays there, or null."),
};

static const wk_field play_fields[] = {
    LAYER_FIELD,
    WK_NAME(animation_choice, animation, "Animation",
            .help = "What to play; without it, the slot's animation stops."),
};

static const wk_field playing_fields[] = {
    LAYER_FIELD,
    WK_NAME(animation_choice, animation, "Animation", .required = true, .not_empty = true,
            .help = "What must be playing there."),
};

static wk_slot claim_layer(wk_reader *reader, wk_animation_layer layer)
{
    return wk_claim_slot(reader, "animation", layer_names[layer]);
}

static void build_animation(wk_reader *reader, void *config)
{
    animation_choice *choice = config;
    choice->memory = claim_layer(reader, choice->layer);
    check_animation_exists(reader, choice->animation);
}

/* A gesture in the Action layer plays once, so asking for it again after a break replays it. */
static void play_animation(const wk_npc *npc, wk_slot layer, wk_name animation)
{
    const npc_plugin *self = npc_plugin_of(npc);
    look *shown = wk_slot_memory(npc, layer);
    if (layer.name == self->animation_layers[WK_ANIMATION_ACTION] && animation &&
        begins_streak(npc, &shown->streak)) {
        shown->due = true;
    }
    if (ask_for(shown, animation)) {
        wk_emit(self->plugin, self->events.animation_due, npc->id, &layer.name, sizeof layer.name);
    }
}

static void announce_animation(wk_plugin *plugin, const wk_event *event)
{
    const npc_plugin *self = plugin->instance;
    wk_name layer = *(const wk_name *)event->payload;
    look *shown = slot_memory_of(self, event->entity, self->animation_family, layer);
    if (shown && take_news(shown)) {
        wk_animation_event news = {.animation = shown->wanted};
        while (self->animation_layers[news.layer] != layer) {
            news.layer++;
        }
        wk_emit(plugin, self->events.animation, event->entity, &news, sizeof news);
    }
}

static wk_progress run_play(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const animation_choice *choice = config;
    play_animation(npc, choice->memory, choice->animation);
    return WK_DONE;
}

static bool is_playing(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const animation_choice *choice = config;
    wk_name playing = ((const look *)wk_slot_memory(npc, choice->memory))->wanted;
    wk_plugin *plugin = npc_plugin_of(npc)->plugin;
    WK_FOUND(npc, "it plays %s", playing ? wk_spelling(plugin, playing) : "nothing");
    WK_WANTED(npc, "Animation is %s", wk_spelling(plugin, choice->animation));
    return playing == choice->animation;
}

typedef struct attachment_config {
    wk_slot slot;
    wk_name attachment;
} attachment_config;

static const wk_field attachment_fields[] = {
    WK_SLOT(attachment_config, slot, "Slot", .choices = "attachment", .required = true,
            .not_empty = true, .help = "The part of the model."),
    WK_NAME(attachment_config, attachment, "Attachment", .required = true,
            .help = "What to put there; \"\" removes it."),
};

static const wk_field attachment_event_fields[] = {
    WK_NAME(wk_attachment_event, slot, "slot", .help = "The part of the model."),
    WK_NAME(wk_attachment_event, attachment, "attachment", .help = "What is now there, or null."),
};

/* A model may come with attachments of its own, so the first removal is news too. */
static wk_progress run_attach(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const attachment_config *part = config;
    look *shown = wk_slot_memory(npc, part->slot);
    shown->due |= !shown->used;
    if (ask_for(shown, part->attachment)) {
        wk_apply_later(npc, info);
    }
    return WK_DONE;
}

static void apply_attach(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const attachment_config *part = config;
    const npc_plugin *self = npc_plugin_of(npc);
    look *shown = wk_slot_memory(npc, part->slot);
    if (take_news(shown)) {
        wk_attachment_event event = {part->slot.name, shown->wanted};
        wk_emit(self->plugin, self->events.attachment_changed, npc->id, &event, sizeof event);
    }
}

typedef struct appearance_config {
    wk_asset_ref model;
    wk_slot memory;
} appearance_config;

static const wk_field appearance_fields[] = {
    WK_MODEL(appearance_config, model, "Appearance", .required = true, .help = "The new model."),
};

static const wk_field appearance_event_fields[] = {
    WK_NAME(wk_appearance_event, model, "appearance", .help = "The new model."),
};

static void build_appearance(wk_reader *reader, void *config)
{
    ((appearance_config *)config)->memory = wk_claim_slot(reader, "model", "Appearance");
}

static wk_progress run_appearance(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const appearance_config *change = config;
    look *shown = wk_slot_memory(npc, change->memory);
    shown->due = !shown->used && !change->model.id;
    shown->announced = npc->creature->appearance;
    if (ask_for(shown, change->model.id)) {
        wk_apply_later(npc, info);
    }
    return WK_DONE;
}

static void apply_appearance(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const appearance_config *change = config;
    npc_plugin *self = npc_plugin_of(npc);
    look *shown = wk_slot_memory(npc, change->memory);
    if (shown->wanted == change->model.id && take_news(shown)) {
        wk_appearance_event event = {change->model.id};
        wear_model(self, npc->id, &change->model);
        wk_emit(self->plugin, self->events.appearance_changed, npc->id, &event, sizeof event);
    }
}

typedef struct name_config {
    wk_text name;
    wk_slot memory;
} name_config;

static const wk_field name_fields[] = {
    WK_TEXT(name_config, name, "DisplayName", .required = true, .help = "The new name."),
};

static const wk_field name_event_fields[] = {
    WK_TEXT(wk_rename_event, name, "name", .help = "The new name."),
};

static void build_name(wk_reader *reader, void *config)
{
    ((name_config *)config)->memory = wk_claim_slot(reader, "caption", "DisplayName");
}

static wk_progress run_name(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    const name_config *change = config;
    ((caption *)wk_slot_memory(npc, change->memory))->wanted = change->name;
    if (change->name != npc->creature->name) {
        wk_apply_later(npc, info);
    }
    return WK_DONE;
}

static void apply_name(wk_npc *npc, const void *config, const wk_info *info)
{
    (void)info;
    const npc_plugin *self = npc_plugin_of(npc);
    const caption *name = wk_slot_memory(npc, ((const name_config *)config)->memory);
    if (name->wanted != npc->creature->name) {
        npc->creature->name = name->wanted;
        wk_emit(self->plugin, self->events.renamed, npc->id, &(wk_rename_event){name->wanted},
                sizeof(wk_rename_event));
    }
}

static void put_looks(const wk_npc *npc, wk_name family, const char *key, wk_reply *reply)
{
    wk_put_object(reply, key);
    for (uint32_t i = 0; i < npc->role->slot_count; i++) {
        const wk_role_slot *slot = &npc->role->slots[i];
        const look *shown = slot->family == family ? wk_slot_memory(npc, slot->slot) : NULL;
        if (shown && shown->used) {
            wk_put_name(reply, slot->spelling, shown->wanted);
        }
    }
    wk_put_end(reply);
}

static void report_looks(wk_plugin *plugin, wk_entity entity, wk_reply *reply)
{
    npc_plugin *self = plugin->instance;
    wk_npc npc;
    if (wk_open_npc(&self->service, entity, &npc)) {
        put_looks(&npc, self->animation_family, "animations", reply);
        put_looks(&npc, self->attachment_family, "attachments", reply);
    }
}

static const char *look_named(wk_plugin *plugin, wk_name family, const wk_value *arguments)
{
    wk_name slot = wk_intern(plugin, arguments[1].string);
    const look *shown = slot_memory_of(plugin->instance, arguments[0].entity, family, slot);
    return shown ? wk_spelling(plugin, shown->wanted) : "";
}

static wk_name animation_of(wk_npcs *npcs, wk_entity entity, wk_animation_layer layer)
{
    const npc_plugin *self = (const npc_plugin *)npcs;
    const look *shown =
        slot_memory_of(self, entity, self->animation_family, self->animation_layers[layer]);
    return shown ? shown->wanted : 0;
}

static void call_animation(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = look_named(plugin, npc_plugin_in(plugin)->animation_family, arguments);
}

static void call_attachment(wk_plugin *plugin, const wk_value *arguments, wk_value *result)
{
    result->string = look_named(plugin, npc_plugin_in(plugin)->attachment_family, arguments);
}

static wk_name add_look_family(wk_plugin *plugin, const char *name, const char *help)
{
    WK_ADD_SLOT_FAMILY(plugin, .name = name, .help = help, .state = WK_LAYOUT(look, look_fields));
    return wk_intern(plugin, name);
}

static void add_look_events(wk_plugin *plugin)
{
    npc_plugin *self = plugin->instance;
    self->events.animation =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_ANIMATION, .help = "An animation starts or stops.",
                     .config = WK_LAYOUT(wk_animation_event, animation_event_fields));
    self->events.animation_due = WK_ADD_EVENT(plugin, .name = "npc_animation_due", .internal = true,
                                              .help = "An NPC has asked for another animation.",
                                              .apply = announce_animation);
    self->events.attachment_changed = WK_ADD_EVENT(
        plugin, .name = WK_EVENT_ATTACHMENT_CHANGED, .help = "A part of its model changes.",
        .config = WK_LAYOUT(wk_attachment_event, attachment_event_fields));
    self->events.appearance_changed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_APPEARANCE_CHANGED, .help = "It takes another model.",
                     .config = WK_LAYOUT(wk_appearance_event, appearance_event_fields));
    self->events.renamed =
        WK_ADD_EVENT(plugin, .name = WK_EVENT_RENAMED, .help = "It takes another name.",
                     .config = WK_LAYOUT(wk_rename_event, name_event_fields));
}

void add_looks(wk_plugin *plugin)
{
    static const wk_presentation_table table = {
        .claim_layer = claim_layer, .play = play_animation, .playing = animation_of};
    npc_plugin *self = plugin->instance;
    self->service.presentation = &table;
    for (size_t i = 0; i < WK_COUNT(layer_names); i++) {
        self->animation_layers[i] = wk_intern(plugin, layer_names[i]);
    }
    self->animation_family = add_look_family(plugin, "animation", "What plays in each layer.");

    self->attachment_family = add_look_family(plugin, "attachment", "Parts of its model.");
    add_look_family(plugin, "model", "The model that its instructions chose.");
    WK_ADD_SLOT_FAMILY(plugin, .name = "caption", .help = "The name that its instructions chose.",
                       .state = WK_LAYOUT(caption, caption_fields));
    add_look_events(plugin);

    WK_ADD_ACTION(plugin, .name = "PlayAnimation", .help = "Starts or stops an animation.",
                  .config = WK_LAYOUT(animation_choice, play_fields), .build = build_animation,
                  .run = run_play);
    WK_ADD_SENSOR(plugin, .name = "Animation", .help = "Matches while an animation is playing.",
                  .config = WK_LAYOUT(animation_choice, playing_fields), .build = build_animation,
                  .matches = is_playing);
    WK_ADD_ACTION(plugin, .name = "ModelAttachment", .help = "Changes a part of its model.",
                  .config = WK_LAYOUT(attachment_config, attachment_fields), .run = run_attach,
                  .apply = apply_attach);
    WK_ADD_ACTION(plugin, .name = "Appearance", .help = "Changes its model, and so its hit box.",
                  .config = WK_LAYOUT(appearance_config, appearance_fields),
                  .build = build_appearance, .run = run_appearance, .apply = apply_appearance);
    WK_ADD_ACTION(plugin, .name = "DisplayName", .help = "Changes the name that people see.",
                  .config = WK_LAYOUT(name_config, name_fields), .build = build_name,
                  .run = run_name, .apply = apply_name);

    WK_ADD_REPORTER(plugin, "get", report_looks);
    WK_ADD_FUNCTION(plugin, .name = "animation", .help = "What it plays in a slot, or \"\".",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_STRING,
                    .call = call_animation);
    WK_ADD_FUNCTION(plugin, .name = "attachment",
                    .help = "What it has attached in a slot, or \"\".",
                    .arguments = {WK_VALUE_ENTITY, WK_VALUE_STRING}, .result = WK_VALUE_STRING,
                    .call = call_attachment);
}
