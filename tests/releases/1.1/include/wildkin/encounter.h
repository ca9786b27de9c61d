/* The events of the `encounter` plugin, for a game to show. An encounter is an unseen NPC, so
 * wk_spawn makes one from the id of its file. It is the entity of each event. Since 1.1. */
#ifndef WILDKIN_ENCOUNTER_H
#define WILDKIN_ENCOUNTER_H

#include <wildkin/maths.h>

/* Each of these goes out for one member, when what they should be shown changes. Zero in `boss`
 * or `id` takes it away again, as happens when they leave. */
#define WK_EVENT_BOSS_BAR "boss_bar"                   /* a wk_boss_bar_event */
#define WK_EVENT_ENCOUNTER_MUSIC "encounter_music"     /* a wk_encounter_cue */
#define WK_EVENT_ENCOUNTER_WEATHER "encounter_weather" /* a wk_encounter_cue */
#define WK_EVENT_ENCOUNTER_AUDIO "encounter_audio"     /* likewise; zero in `value` takes it away */
#define WK_EVENT_REWARD "reward"                       /* a wk_encounter_cue */

typedef struct wk_boss_bar_event {
    wk_entity player;
    wk_entity boss;
    wk_text name; /* a translation key, or else the boss's own name */
    bool hard_mode;
} wk_boss_bar_event;

typedef struct wk_encounter_cue {
    wk_entity player;
    wk_name id;     /* of the music, weather, audio state or reward */
    wk_name value;  /* of an audio state */
    wk_name curve;  /* of its fade, or zero */
    double seconds; /* of the fade; negative leaves it to the client */
} wk_encounter_cue;

/* These are for the game's own rules. Any NPC may signal volumes. */
#define WK_EVENT_WORLD_SIGNAL "world_signal"   /* a wk_signal_event, with `id` */
#define WK_EVENT_VOLUME_SIGNAL "volume_signal" /* a wk_signal_event, whose `id` is a tag */
#define WK_EVENT_PORTAL_TIMER "portal_timer"   /* a wk_signal_event, with `amount` in seconds */

typedef struct wk_signal_event {
    wk_name id;
    wk_text key;
    wk_text value;
    wk_vec3 position;
    double amount; /* for volumes, the radius */
} wk_signal_event;

#endif
