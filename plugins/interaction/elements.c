/* The sensors and actions about the player for whom the interaction instruction is running. */
#include "interaction.h"

#include <support/actors.h>
#include <support/facing.h>
#include <wildkin/assets/checking.h>

typedef struct welcome_config {
    double view_sector;
    uint32_t attitudes;
} welcome_config;

static const wk_field welcome_fields[] = {
    WK_NUMBER(welcome_config, view_sector, "ViewSector", WK_BETWEEN(0, 360),
              .help = "The width of its view in degrees; 0 is all round."),
    WK_CHOICES(welcome_config, attitudes, "Attitudes", .choices = WK_ATTITUDES,
               .fallback_text = "NEUTRAL|FRIENDLY|REVERED",
               .help = "How it must feel about the player."),
};

static bool can_interact(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    const welcome_config *welcome = config;
    const visitor *guest = current_visitor(npc);
    const wk_body *player = guest ? wk_body_of(npc->world, guest->player) : NULL;
    if (!player || wk_is_busy(npc)) {
        WK_FOUND(npc, "it is in one of its BusyStates");
        return false;
    }
    if (!(welcome->attitudes >> wk_attitude_to(npc, guest->player) & 1U)) {
        WK_FOUND(npc, "its attitude to the player is not among Attitudes");
        return false;
    }
    if (!is_in_view(npc->body, wk_sub(player->position, npc->body->position),
                    welcome->view_sector)) {
        WK_FOUND(npc, "the player is out of its view");
        WK_WANTED(npc, "ViewSector is %g", welcome->view_sector);
        return false;
    }
    return true;
}

static bool consume_press(wk_npc *npc, wk_name context)
{
    visitor *guest = current_visitor(npc);
    if (!guest || !guest->pressed || guest->answered) {
        WK_FOUND(npc, "the player has not used it");
        return false;
    }
    if (guest->prompt.set && !guest->prompt.interactable) {
        WK_FOUND(npc, "SetInteractable has turned the player away");
        return false;
    }
    if (guest->context != context && (!context || guest->tool_context != context)) {
        WK_FOUND(npc, "the player used it in another context");
        return false;
    }
    guest->answered = true;
    return true;
}

static bool has_interacted(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)config;
    (void)state;
    (void)found;
    return consume_press(npc, 0);
}

typedef struct context_config {
    wk_name context;
} context_config;

static const wk_field context_fields[] = {
    WK_NAME(context_config, context, "Context", .required = true, .not_empty = true,
            .help = "The way of use, such as Shear."),
};

/* Only the plain key is consumed, so several instructions may answer one use of a tool. */
static bool has_context(wk_npc *npc, const void *config, void *state, wk_info *found)
{
    (void)state;
    (void)found;
    bool used = consume_press(npc, ((const context_config *)config)->context);
    if (used) {
        current_visitor(npc)->answered = false;
    }
    return used;
}

static const wk_field prompt_fields[] = {
    WK_BOOL(prompt, interactable, "Interactable", .fallback = true,
            .help = "Whether the player may use it."),
    WK_TEXT(prompt, hint, "Hint", .help = "The translation key of what the player is told."),
    WK_BOOL(prompt, shown, "ShowPrompt", .fallback = true,
            .help = "Whether the player is shown the key to press."),
};

static void build_prompt(wk_reader *reader, void *config)
{
    require_interaction(reader, config);
    wk_check_client_name(reader, WK_TRANSLATION_KEY, wk_written(reader, "Hint"));
}

/* One branch's invitation outranks another's later refusal: a sheep may be ridden, if not shorn. */
static wk_progress set_interactable(wk_npc *npc, const void *config, void *state,
                                    const wk_info *info)
{
    (void)state;
    (void)info;
    const prompt *offered = config;
    visitor *guest = current_visitor(npc);
    if (guest && (offered->interactable || !guest->invited)) {
        guest->prompt = offered->interactable ? *offered : (prompt){0};
        guest->prompt.set = true;
        guest->invited = offered->interactable;
    }
    return WK_DONE;
}

typedef struct lock_config {
    wk_slot slot;
    bool rebind;
} lock_config;

static const wk_field lock_fields[] = {
    WK_TARGET_SLOT(lock_config, slot, "TargetSlot", .fallback_text = "LockedTarget",
                   .not_empty = true, .help = "The slot to put the player in."),
    REBIND_FIELD(lock_config),
};

static wk_progress lock_on(wk_npc *npc, const void *config, void *state, const wk_info *info)
{
    (void)state;
    (void)info;
    const visitor *guest = current_visitor(npc);
    if (guest) {
        wk_set_target(npc, ((const lock_config *)config)->slot, guest->player);
    }
    return WK_DONE;
}

void add_visit_elements(wk_plugin *plugin)
{
    WK_ADD_SENSOR(plugin, .name = "CanInteract", .help = "Matches if it would heed the player.",
                  .config = WK_LAYOUT(welcome_config, welcome_fields), .build = require_interaction,
                  .matches = can_interact);
    WK_ADD_SENSOR(plugin, .name = "HasInteracted",
                  .help = "Matches once when the player has pressed the use key on it.",
                  .build = require_interaction, .matches = has_interacted);
    WK_ADD_SENSOR(plugin, .name = "InteractionContext",
                  .help = "Matches when the player has used a tool on it in a certain way.",
                  .config = WK_LAYOUT(context_config, context_fields), .build = require_interaction,
                  .matches = has_context);
    WK_ADD_ACTION(plugin, .name = "SetInteractable", .help = "Lets the player use it, or not.",
                  .config = WK_LAYOUT(prompt, prompt_fields), .build = build_prompt,
                  .run = set_interactable);
    WK_ADD_ACTION(plugin, .name = "LockOnInteractionTarget", .help = "Makes the player a target.",
                  .config = WK_LAYOUT(lock_config, lock_fields), .build = require_interaction,
                  .run = lock_on);
}
