/* How NPCs stand to others: groups, factions, attitudes, messages and marks, and the two element
 * kinds by which a mod takes part in an entity sensor's search. */
#ifndef WILDKIN_NPC_RELATIONS_H
#define WILDKIN_NPC_RELATIONS_H

#include <wildkin/npc/creatures.h>

/* An attribute that names an NPC group. Its member is a wk_asset_ref, or a list of them. */
#define WK_TAG_SET(...) WK_ASSET(__VA_ARGS__, .kind = "TagSet")

/* Something that an NPC keeps in mind about another entity, and where that one was last known. */
typedef struct wk_mark {
    wk_entity entity;
    wk_name type;
    int32_t priority;
    int64_t until_tick;
    wk_vec3 position;
    wk_vec3 velocity;
} wk_mark;

#define WK_MAX_MARKS 32

/* As a number of seconds: it never runs out. */
#define WK_FOREVER (-1)

/* Hears of every living entity within an entity sensor's range, each time the sensor is tested. */
typedef struct wk_collector {
    WK_ROLE_ELEMENT_MEMBERS;
    void (*collect)(wk_npc *npc, const void *config, void *state, wk_entity entity, bool matched);
    /* Optional. False when this NPC has no use for it now, which makes the search far cheaper. */
    bool (*wanted)(wk_npc *npc, const void *config);
} wk_collector;

/* Ranks an entity sensor's candidates: the lowest rank wins, and among equals the nearest. */
typedef struct wk_prioritiser {
    WK_ROLE_ELEMENT_MEMBERS;
    /* From 0; negative leaves the candidate out. It must change nothing. */
    int32_t (*rank)(wk_npc *npc, const void *config, wk_entity candidate);
} wk_prioritiser;

#define WK_ADD_COLLECTOR(plugin, ...)                                                              \
    WK_ADD_ENTRY(plugin, "ISensorEntityCollector", wk_collector, __VA_ARGS__)
#define WK_ADD_PRIORITISER(plugin, ...)                                                            \
    WK_ADD_ENTRY(plugin, "ISensorEntityPrioritiser", wk_prioritiser, __VA_ARGS__)

/* A message for all who listen nearby. Since 1.1. */
typedef struct wk_broadcast {
    size_t size;      /* sizeof(wk_broadcast) */
    wk_entity sender; /* who does not get it */
    wk_entity about;
    wk_name message;
    wk_name own_role; /* that "$self" stands for; zero for none */
    wk_vec3 centre;
    double range;
    double seconds;
    const wk_list *groups; /* of wk_asset_ref; NULL for everyone */
    int32_t count;         /* of listeners, drawn from the sender's stream; all unless above zero */
} wk_broadcast;

/* Private: call the wrappers. */
typedef struct wk_relations_table {
    bool (*in_group)(const wk_npcs *, const wk_asset_ref *group, wk_name asker, wk_entity);
    wk_name (*faction)(const wk_npcs *, wk_entity);
    void (*set_faction)(wk_npcs *, wk_entity, wk_name faction);
    void (*override_attitude)(const wk_npc *, wk_entity other, wk_attitude, double seconds);
    bool (*send)(wk_npcs *, wk_entity receiver, wk_name message, wk_entity about, double seconds);
    void (*mark)(const wk_npc *, wk_entity, wk_name type, int32_t priority, double seconds);
    const wk_list *(*marks)(const wk_npc *);
    bool (*role_in_group)(wk_npcs *, const wk_asset_ref *group, wk_name role);
    void (*broadcast)(wk_npcs *, const wk_broadcast *);
} wk_relations_table;

/* Whether an NPC or player belongs to the group, by role or faction. `asker` is the role that
 * "$self" stands for. [any] */
static inline bool wk_in_tag_set(const wk_npcs *npcs, const wk_asset_ref *group, wk_name asker,
                                 wk_entity entity)
{
    return npcs->relations->in_group(npcs, group, asker, entity);
}

/* The same for a list of groups. [any] */
static inline bool wk_in_any_tag_set(const wk_npcs *npcs, const wk_list *groups, wk_name asker,
                                     wk_entity entity)
{
    for (uint32_t i = 0; i < groups->count; i++) {
        if (wk_in_tag_set(npcs, (const wk_asset_ref *)groups->items + i, asker, entity)) {
            return true;
        }
    }
    return false;
}

/* Whether NPCs of that role would belong to the group; false if the role is broken. [serial] */
static inline bool wk_role_in_tag_set(wk_npcs *npcs, const wk_asset_ref *group, wk_name role)
{
    return npcs->relations->role_in_group(npcs, group, role);
}

/* Zero for none. [any] */
static inline wk_name wk_faction_of(const wk_npcs *npcs, wk_entity entity)
{
    return npcs->relations->faction(npcs, entity);
}

/* A faction's members are friendly to each other, count as members of the NPC group of its name,
 * and follow the attitude file of its name if there is one. Zero leaves it. [serial] */
static inline void wk_set_faction(wk_npcs *npcs, wk_entity entity, wk_name faction)
{
    npcs->relations->set_faction(npcs, entity, faction);
}

/* For that long, wk_attitude_to gives this attitude for `other`, whatever else holds. [npc] */
static inline void wk_override_attitude(const wk_npc *npc, wk_entity other, wk_attitude attitude,
                                        double seconds)
{
    npc->npcs->relations->override_attitude(npc, other, attitude, seconds);
}

/* Leaves a message that carries the entity `about`, for the receiver's Beacon sensors to find from
 * its next think on, for `seconds` or WK_FOREVER. It replaces an earlier one of that name. False
 * when the receiver is not a running NPC that listens for it. [serial] */
static inline bool wk_send_message(wk_npcs *npcs, wk_entity receiver, wk_name message,
                                   wk_entity about, double seconds)
{
    return npcs->relations->send(npcs, receiver, message, about, seconds);
}

/* The same for each listener in range. The unseen get it whatever the groups. [serial] */
static inline void wk_broadcast_message(wk_npcs *npcs, const wk_broadcast *broadcast)
{
    npcs->relations->broadcast(npcs, broadcast);
}

/* Marks an entity where it is now, in place of any earlier mark of that type on it, for `seconds`
 * or WK_FOREVER; zero seconds only removes. Marks on the dead are dropped, and beyond WK_MAX_MARKS
 * so is the last. [npc] */
static inline void wk_set_mark(const wk_npc *npc, wk_entity entity, wk_name type, int32_t priority,
                               double seconds)
{
    npc->npcs->relations->mark(npc, entity, type, priority, seconds);
}

/* Of wk_mark: the highest priority first, then the older entity. It holds until wk_set_mark.
 * [npc] */
static inline const wk_list *wk_marks_of(const wk_npc *npc)
{
    return npc->npcs->relations->marks(npc);
}

#endif
