/* What has happened, for the game to show or carry out. Part of <wildkin/game.h>. */
#ifndef WILDKIN_GAME_REPORTS_H
#define WILDKIN_GAME_REPORTS_H

#include <wildkin/detail/game_table.h>

/* A public event, with no payload: wk_game_keep was called for its entity. */
#define WK_EVENT_KEPT "kept"

/* Each says what it puts in a wk_game_report. Pass over a type that you do not know. */
typedef enum wk_game_report_type {
    /* For the game to carry out. */
    WK_GAME_HIT,  /* `other` strikes the game's `entity` for `amount`, of the damage type `name`;
                     `vector` is the knockback */
    WK_GAME_DROP, /* `amount` of the item `name` fall at `position`, with the velocity `vector`. The
                     library keeps none: see wk_game_body */
    WK_GAME_PICKED_UP,    /* `entity` took `amount` of the item `name`, from the body `other` */
    WK_GAME_ITEM_GIVEN,   /* the player `entity` gets `amount` of the item `name`, or loses if it
                             is negative */
    WK_GAME_BLOCK_USED,   /* `entity` used the block at `position`, making it `name`. The library's
                             copy has changed already; wk_game_set_cells undoes that */
    WK_GAME_BLOCK_SET,    /* likewise, it placed the block `name`, or broke one to "Empty" */
    WK_GAME_BLOCK_STRUCK, /* `entity` struck the block `name` at `position` */

    /* For the game to show. `entity` is an NPC. */
    WK_GAME_SPAWNED,  /* `name` is its role, as in the next two */
    WK_GAME_DIED,     /* `other` killed it. It lies there until it is removed */
    WK_GAME_REMOVED,  /* for good; not for one that wk_game_save_region took */
    WK_GAME_HURT,     /* it lost `amount` to `other`; the rest is as in WK_GAME_HIT */
    WK_GAME_ATTACKED, /* it began the attack `name` on `other` */
    WK_GAME_SHOT,     /* it shot the projectile `other`, a `name`, from `position` at the velocity
                         `vector`; it falls at `amount` blocks a second squared */
    WK_GAME_SHOT_LANDED, /* the projectile `other` ended at `position` */
    WK_GAME_SOUND,       /* `name` */
    WK_GAME_PARTICLES,   /* `name` at `position`, seen from `amount` blocks */
    WK_GAME_SAID,        /* the words `name`, to `other`, heard from `amount` blocks */
    WK_GAME_INTERACTED,  /* the player `other` used it */
    WK_GAME_PROMPT,      /* the player `other` may use it, with the hint `name`, if `amount` is 1 */
    WK_GAME_SIGNAL,     /* its role ran EmitEvent with `name`, `text` and `amount`, about `other` */
    WK_GAME_SHOP_OPENED /* it shows the player `other` the shop `name`, titled `text`, with `amount`
                           offers */
} wk_game_report_type;

/* What its type does not mention is zero or "", but `position`, which is then the entity's. */
struct wk_game_report {
    wk_game_report_type type;
    uint64_t tick;
    wk_entity entity; /* it may be gone by now, like `other` */
    uint64_t key;     /* of `entity`, if that is an NPC: see wk_game_key_of */
    wk_entity other;
    const char *name;
    double amount;
    wk_vec3 position; /* of a block: its lowest corner */
    wk_vec3 vector;
    const char *text;
};

struct wk_game_event {
    uint64_t tick;
    const char *type;
    wk_entity entity;
    const void *payload; /* what the event's header says, such as a wk_damage for "damaged" */
};

/* Takes up to `capacity` of the oldest waiting reports, and gives how many it wrote. They are kept
 * only with the setting `game.reports=true`. [embedder] */
static inline uint32_t wk_game_take_reports(wk_host *host, wk_game_report *reports,
                                            uint32_t capacity)
{
    WK_DETAIL_GAME_CALL(host, uint32_t, 0, take_reports, game, reports, sizeof *reports, capacity);
}

/* Likewise for any plugin's events, of the types that the setting `game.event` lists. Their
 * payloads last until the next tick, command, or call that sets or takes. [embedder] */
static inline uint32_t wk_game_take_events(wk_host *host, wk_game_event *events, uint32_t capacity)
{
    WK_DETAIL_GAME_CALL(host, uint32_t, 0, take_events, game, events, sizeof *events, capacity);
}

/* The characters of a name or text in a payload. [embedder] */
static inline const char *wk_game_spelling(wk_host *host, uint32_t name_or_text)
{
    WK_DETAIL_GAME_CALL(host, const char *, "", spelling, game, name_or_text);
}

#endif
