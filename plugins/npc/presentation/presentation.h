/* What only a client can show. Each is recorded on the NPC or sent as an event, or both. */
#ifndef NPC_PRESENTATION_H
#define NPC_PRESENTATION_H

#include "npcs.h"

typedef enum animation_slot { ANIMATION_STATUS, ANIMATION_ACTION, ANIMATION_FACE } animation_slot;

/* The attributes that name an animation. */
typedef struct animation_choice {
    animation_slot slot;
    wk_name animation;
    wk_slot memory;
} animation_choice;

#define ANIMATION_SLOTS "Status|Action|Face"
#define ANIMATION_SLOT_FIELD(record, member)                                                       \
    WK_CHOICE(record, member, "Slot", .choices = ANIMATION_SLOTS, .required = true,                \
              .help = "The layer of animation.")

void add_looks(wk_plugin *plugin);
void add_cues(wk_plugin *plugin);
wk_name animation_of(wk_npcs *npcs, wk_entity entity, wk_animation_layer layer);

/* In a build callback: finds the memory of the choice's slot. */
void claim_animation(wk_reader *reader, animation_choice *choice);
/* In `run`: starts the animation, or with none stops the slot's. If this gives true, have `apply`
 * call announce_animation. */
bool start_animation(const wk_npc *npc, const animation_choice *choice, wk_name animation);
void announce_animation(const wk_npc *npc, const animation_choice *choice);

#endif
