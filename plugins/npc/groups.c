/* NPC groups: sets of roles, each answered once for every live role. */
#include "core.h"

#include <strings.h>

/* Membership may turn on whether the role is the asker's own, so both answers are kept. */
enum {
    MEMBER_AS_OTHER = 1 << 0,
    MEMBER_AS_SELF = 1 << 1,
    MEMBER = MEMBER_AS_OTHER | MEMBER_AS_SELF
};

typedef struct npc_group {
    wk_list include_roles;
    wk_list exclude_roles;
    wk_list include_groups;
    wk_list exclude_groups;

    const npc_plugin *self;
    wk_list inner_ids; /* of every group that it includes at any depth, for factions */
    role_memo *memo;
} npc_group;

static const wk_field group_fields[] = {
    WK_NAME(npc_group, include_roles, "IncludeRoles", .list = true,
            .help = "Roles that belong: ids with * wildcards, $player or $self."),
    WK_NAME(npc_group, exclude_roles, "ExcludeRoles", .list = true,
            .help = "Roles that never belong, written the same way."),
    WK_TAG_SET(npc_group, include_groups, "IncludeGroups", .list = true,
               .help = "Groups whose members belong."),
    WK_TAG_SET(npc_group, exclude_groups, "ExcludeGroups", .list = true,
               .help = "Groups whose members never belong."),
};

static int32_t membership_by_patterns(const npc_plugin *self, const wk_list *patterns,
                                      const live_role *role)
{
    int32_t membership = 0;
    for (uint32_t i = 0; i < patterns->count; i++) {
        const char *pattern = wk_spelling(self->plugin, WK_ITEMS(wk_name, *patterns)[i]);
        if (strcasecmp(pattern, "$self") == 0) {
            membership |= MEMBER_AS_SELF;
        } else if (role->id ? wk_pattern_matches(self->world, pattern, role->spelling)
                            : strcasecmp(pattern, "$player") == 0) {
            membership = MEMBER;
        }
    }
    return membership;
}

static int32_t membership_of(const npc_group *group, const live_role *role);

static int32_t membership_by_groups(const wk_list *groups, const live_role *role)
{
    int32_t membership = 0;
    for (uint32_t i = 0; i < groups->count; i++) {
        membership |= membership_of(WK_ITEMS(wk_asset_ref, *groups)[i].data, role);
    }
    return membership;
}

/* The reader of assets refuses cycles and bounds the depth, and the memo bounds the breadth. */
static int32_t membership_of(const npc_group *group, const live_role *role)
{
    int32_t membership = group ? memo_answer(group->memo, role) : 0;
    if (membership < 0) {
        membership = membership_by_patterns(group->self, &group->include_roles, role) |
                     membership_by_groups(&group->include_groups, role);
        membership &= ~(membership_by_patterns(group->self, &group->exclude_roles, role) |
                        membership_by_groups(&group->exclude_groups, role));
        memo_keep(group->memo, role, membership);
    }
    return membership;
}

bool role_in_group(const wk_asset_ref *group, wk_name asker, const live_role *role)
{
    return membership_of(group->data, role) &
           (role->id == asker ? MEMBER_AS_SELF : MEMBER_AS_OTHER);
}

bool faction_in_group(const wk_asset_ref *group, wk_name faction)
{
    const npc_group *data = group->data;
    return faction && (group->id == faction || (data && holds_name(&data->inner_ids, faction)));
}

bool entity_in_group(const wk_npcs *npcs, const wk_asset_ref *group, wk_name asker,
                     wk_entity entity)
{
    const wk_creature *creature = wk_creature_of(npcs, entity);
    const live_role *role =
        creature ? live_role_of((const npc_plugin *)npcs, creature->role) : NULL;
    return role &&
           (role_in_group(group, asker, role) || faction_in_group(group, faction_of(npcs, entity)));
}

bool named_role_in_group(wk_npcs *npcs, const wk_asset_ref *group, wk_name role)
{
    npc_plugin *self = (npc_plugin *)npcs;
    const char *problem = NULL;
    return role && use_role(self, role, 0, &problem) &&
           role_in_group(group, 0, live_role_of(self, role));
}

static void add_inner_id(npc_group *group, wk_name id)
{
    for (uint32_t i = 0; i < group->exclude_groups.count; i++) {
        if (faction_in_group(&WK_ITEMS(wk_asset_ref, group->exclude_groups)[i], id)) {
            return;
        }
    }
    if (id && !holds_name(&group->inner_ids, id)) {
        WK_ITEMS(wk_name, group->inner_ids)[group->inner_ids.count++] = id;
    }
}

static void build_group(wk_reader *reader, void *config)
{
    npc_group *group = config;
    const wk_asset_ref *included = group->include_groups.items;
    size_t most = group->include_groups.count;
    for (uint32_t i = 0; i < group->include_groups.count; i++) {
        const npc_group *inner = included[i].data;
        most += inner ? inner->inner_ids.count : 0;
    }
    wk_plugin *plugin = wk_plugin_reading(reader);
    group->self = plugin->instance;
    group->memo = wk_alloc(plugin, reader->arena, sizeof(role_memo));
    group->inner_ids.items = wk_alloc(plugin, reader->arena, most * sizeof(wk_name));
    for (uint32_t i = 0; i < group->include_groups.count; i++) {
        const npc_group *inner = included[i].data;
        add_inner_id(group, included[i].id);
        for (uint32_t j = 0; inner && j < inner->inner_ids.count; j++) {
            add_inner_id(group, WK_ITEMS(wk_name, inner->inner_ids)[j]);
        }
    }
}

void add_groups(wk_plugin *plugin)
{
    WK_ADD_ASSET_KIND(plugin, .name = "TagSet", .folder = "NPC/Groups", .help = "A set of roles.",
                      .config = WK_LAYOUT(npc_group, group_fields), .build = build_group,
                      .fallback = "no role belongs to it");
}
