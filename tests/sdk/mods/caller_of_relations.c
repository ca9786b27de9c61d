/* Commands and an interaction that reach factions, attitudes, marks, statistics and branches. */
#include <wildkin/combat.h>

typedef struct order {
    wk_entity who;
    wk_entity other;
    wk_name name;
    int32_t priority;
    double seconds;
} order;

#define WHO_FIELD WK_ENTITY(order, who, "who", .required = true, .help = "An NPC.")
#define OTHER_FIELD WK_ENTITY(order, other, "other", .required = true, .help = "Someone else.")
#define SECONDS_FIELD WK_NUMBER(order, seconds, "seconds", .required = true, .help = "How long.")

static const wk_field enlist_fields[] = {
    WHO_FIELD,
    WK_NAME(order, name, "faction", .help = "The faction; none leaves it."),
};

static const wk_field revere_fields[] = {WHO_FIELD, OTHER_FIELD, SECONDS_FIELD};

static const wk_field mark_fields[] = {
    WHO_FIELD,
    OTHER_FIELD,
    WK_NAME(order, name, "type", .required = true, .help = "The kind of mark."),
    WK_INT(order, priority, "priority", .required = true, .help = "Its priority."),
    SECONDS_FIELD,
};

static const wk_field recall_fields[] = {WHO_FIELD};

static wk_status enlist(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    const order *given = arguments;
    wk_npcs *npcs = wk_npc_service(plugin);
    wk_put_name(reply, "before", wk_faction_of(npcs, given->who));
    wk_set_faction(npcs, given->who, given->name);
    return WK_OK;
}

static wk_status open_subject(wk_plugin *plugin, const order *given, wk_npc *npc)
{
    return wk_open_npc(wk_npc_service(plugin), given->who, npc) ? WK_OK
                                                                : wk_fail(plugin, "that is no NPC");
}

static wk_status revere(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const order *given = arguments;
    wk_npc npc;
    if (open_subject(plugin, given, &npc) != WK_OK) {
        return WK_FAILED;
    }
    wk_override_attitude(&npc, given->other, WK_REVERED, given->seconds);
    return WK_OK;
}

static wk_status mark(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    (void)reply;
    const order *given = arguments;
    wk_npc npc;
    if (open_subject(plugin, given, &npc) != WK_OK) {
        return WK_FAILED;
    }
    wk_set_mark(&npc, given->other, given->name, given->priority, given->seconds);
    return WK_OK;
}

static void put_marks(wk_reply *reply, const wk_list *marks)
{
    wk_put_list(reply, "marks");
    for (uint32_t i = 0; i < marks->count; i++) {
        const wk_mark *each = &WK_ITEMS(wk_mark, *marks)[i];
        wk_put_object(reply, NULL);
        wk_put_name(reply, "type", each->type);
        wk_put_vector(reply, "position", each->position);
        wk_put_vector(reply, "velocity", each->velocity);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static wk_status recall(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    wk_npc npc;
    if (open_subject(plugin, arguments, &npc) != WK_OK) {
        return WK_FAILED;
    }
    const wk_statistics *statistics = wk_statistics_of(&npc);
    wk_put_number(reply, "ticks", (double)statistics->ticks_alive);
    wk_put_number(reply, "distance", statistics->distance);
    wk_put_number(reply, "dealt", statistics->damage_dealt);
    wk_put_number(reply, "taken", statistics->damage_taken);
    wk_put_number(reply, "kills", (double)statistics->kills);
    put_marks(reply, wk_marks_of(&npc));
    return WK_OK;
}

typedef struct echo {
    const wk_interaction *twice;
    const wk_interaction *recoil;
} echo;

static const wk_field echo_fields[] = {
    WK_INTERACTION(echo, twice, "Twice", .help = "What the target gets, and then gets again."),
    WK_INTERACTION(echo, recoil, "Recoil", .help = "What the attacker gets meanwhile."),
};

static wk_outcome run_echo(wk_plugin *plugin, wk_use *use, const void *record)
{
    (void)plugin;
    const echo *config = record;
    bool is_first = ++*use->memory == 1;
    if (is_first) {
        wk_fork_interaction(use, config->recoil, use->user);
    }
    wk_call_interaction(use, config->twice);
    return is_first ? WK_GO_ON : WK_GO_NEXT;
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "enlist", .help = "Sets a faction.",
                   .config = WK_LAYOUT(order, enlist_fields), .run = enlist);
    WK_ADD_COMMAND(plugin, .name = "revere", .help = "Overrides an attitude.",
                   .config = WK_LAYOUT(order, revere_fields), .run = revere);
    WK_ADD_COMMAND(plugin, .name = "mark", .help = "Sets a mark.",
                   .config = WK_LAYOUT(order, mark_fields), .run = mark);
    WK_ADD_COMMAND(plugin, .name = "recall", .help = "Gives statistics and marks.",
                   .config = WK_LAYOUT(order, recall_fields), .run = recall);
    return WK_ADD_INTERACTION(plugin, .name = "Echo", .help = "Strikes twice, at a cost.",
                              .config = WK_LAYOUT(echo, echo_fields), .run = run_echo);
}

WK_PLUGIN(.name = "caller_of_relations", .version = "1.0.0", .needs = "combat", .start = start);
