/* What only a client can show: animations, models, names, sounds, particles and speech. Part of
 * <wildkin/npc.h>. The entity of each event is the NPC. */
#ifndef WILDKIN_NPC_PRESENTATION_H
#define WILDKIN_NPC_PRESENTATION_H

#include <wildkin/npc/creatures.h>

typedef enum wk_animation_layer {
    WK_ANIMATION_STATUS,
    WK_ANIMATION_ACTION,
    WK_ANIMATION_FACE
} wk_animation_layer;

/* An attribute that chooses a layer. Its member is a wk_animation_layer. */
#define WK_ANIMATION_LAYERS "Status|Action|Face"
#define WK_ANIMATION_LAYER(...) WK_CHOICE(__VA_ARGS__, .choices = WK_ANIMATION_LAYERS)

/* Private: call the wrappers. */
typedef struct wk_presentation_table {
    wk_slot (*claim_layer)(wk_reader *, wk_animation_layer);
    void (*play)(const wk_npc *, wk_slot layer, wk_name animation);
    wk_name (*playing)(wk_npcs *, wk_entity, wk_animation_layer);
} wk_presentation_table;

/* The role's memory of what plays in a layer, for wk_play_animation. [build] */
static inline wk_slot wk_claim_animation_layer(const wk_npcs *npcs, wk_reader *reader,
                                               wk_animation_layer layer)
{
    return npcs->presentation->claim_layer(reader, layer);
}

/* Starts an animation as PlayAnimation does; zero stops the layer's. [think] */
static inline void wk_play_animation(const wk_npc *npc, wk_slot layer, wk_name animation)
{
    npc->npcs->presentation->play(npc, layer, animation);
}

/* What the NPC's role plays in that layer; zero for nothing. [npc] */
static inline wk_name wk_animation_of(wk_npcs *npcs, wk_entity entity, wk_animation_layer layer)
{
    return npcs->presentation->playing(npcs, entity, layer);
}

#define WK_EVENT_ANIMATION "animation"                   /* a wk_animation_event */
#define WK_EVENT_ATTACHMENT_CHANGED "attachment_changed" /* a wk_attachment_event */
#define WK_EVENT_APPEARANCE_CHANGED "appearance_changed" /* a wk_appearance_event */
#define WK_EVENT_RENAMED "renamed"                       /* a wk_rename_event */
#define WK_EVENT_SOUND "sound"                           /* a wk_sound_event */
#define WK_EVENT_PARTICLES "particles"                   /* a wk_particle_event */
#define WK_EVENT_SAID "said"                             /* a wk_speech_event */

typedef struct wk_animation_event {
    wk_animation_layer layer;
    wk_name animation; /* zero when it stops */
} wk_animation_event;

typedef struct wk_attachment_event {
    wk_name slot;       /* the part of the model */
    wk_name attachment; /* zero when it is removed */
} wk_attachment_event;

typedef struct wk_appearance_event {
    wk_name model;
} wk_appearance_event;

typedef struct wk_rename_event {
    wk_text name;
} wk_rename_event;

typedef struct wk_sound_event {
    wk_name sound;
    wk_vec3 position;
} wk_sound_event;

typedef struct wk_particle_event {
    wk_name system;
    wk_name node;   /* the part of the model to follow, or zero */
    double range;   /* from how far it can be seen */
    wk_vec3 offset; /* in the NPC's own frame */
    wk_vec3 position;
    double scale;  /* since 1.1, like the next */
    bool detached; /* they stay where they were made, and do not follow the model */
} wk_particle_event;

typedef struct wk_speech_event {
    wk_text text;
    wk_entity listener; /* whom it speaks to, or zero */
    double range;       /* from how far it can be heard */
} wk_speech_event;

#endif
