/* Position sets: a sensor may find many places or targets, for ForEach to act on one by one. The
 * first is what the sensor's wk_info holds, so other elements need not know of sets. Since 1.1. */
#ifndef WILDKIN_INSTRUCTION_PLACES_H
#define WILDKIN_INSTRUCTION_PLACES_H

#include <wildkin/instruction.h>

#define WK_PLACES_FAMILY "places"
#define WK_MAX_PLACES 256

typedef struct wk_spot {
    wk_entity entity; /* or zero */
    wk_vec3 position;
} wk_spot;

/* Memory for the set that this use of an element hands on. [build] */
static inline wk_slot wk_claim_places(wk_reader *reader)
{
    return wk_detail_role_reader(reader)->claim_places(reader);
}

/* Empties the slot's list of wk_spot, and makes it the set of `found`. [think] */
static inline wk_list *wk_begin_places(const wk_npc *npc, wk_slot slot, wk_info *found)
{
    wk_list *places = (wk_list *)wk_slot_memory(npc, slot);
    places->count = 0;
    found->custom_type = slot.name;
    return places;
}

/* Past WK_MAX_PLACES it does nothing. [think] */
static inline void wk_add_place(const wk_npc *npc, wk_list *places, wk_spot place)
{
    if (places->count < WK_MAX_PLACES) {
        *(wk_spot *)wk_list_push(wk_plugin_of(npc), places, sizeof place) = place;
    }
}

/* The set that was found, which holds until its sensor is next tested; NULL if there is none.
 * [think] */
static inline wk_list *wk_place_set(const wk_npc *npc, const wk_info *info)
{
    if (!info->custom_type) {
        return NULL;
    }
    wk_name family = wk_intern(wk_plugin_of(npc), WK_PLACES_FAMILY);
    return (wk_list *)wk_slot_memory(npc, wk_find_slot(npc->role, family, info->custom_type));
}

/* That set, or else the one place of `info`, for which `single` gives room. [think] */
static inline wk_list wk_places_found(const wk_npc *npc, const wk_info *info, wk_spot *single)
{
    const wk_list *set = wk_place_set(npc, info);
    wk_list one = {single, info->has & WK_ANYWHERE ? 1U : 0U, 0};
    single->entity = info->entity;
    single->position = info->position;
    return set ? *set : one;
}

#endif
