/* Compares each role: its resolved values first and, where those may matter, what it does. */
#include "diff.h"

#include <stdlib.h>
#include <strings.h>
#include <support/guests.h>
#include <support/json.h>
#include <wildkin/instruction/roles.h>
#include <wildkin/server/tool.h>

enum { LEAST_ROLES_FOR_THREAD = 8, LONGEST_CHAIN = 64 };

typedef enum soundness { UNBUILT, REFUSED_BY_GAME, SOUND } soundness;

typedef struct listed_role {
    const char *id;
    int side;
    bool is_checked;
} listed_role;

static int by_id(const void *first, const void *second)
{
    return strcasecmp(((const listed_role *)first)->id, ((const listed_role *)second)->id);
}

static wk_list list_both_sides(const comparison *job)
{
    wk_list all = {0};
    for (int side = OLD; side < SIDES; side++) {
        const diff_plugin *self = instance_in(job, job->guests[side]);
        const char *id = NULL;
        for (uint32_t i = 0; (id = wk_role_id_at(self->instructions, i)) != NULL; i++) {
            const wk_pack_file *file =
                wk_pack_file_of(self->workspace, wk_role_file(self->outlines, id)->source);
            *(listed_role *)list_push(&all, sizeof(listed_role)) =
                (listed_role){id, side, file && file->checked};
        }
    }
    if (all.count > 1) {
        qsort(all.items, all.count, sizeof(listed_role), by_id);
    }
    return all;
}

static void list_roles(comparison *job)
{
    wk_list all = list_both_sides(job);
    const listed_role *items = all.items;
    for (uint32_t i = 0; i < all.count;) {
        role_diff role = {.id = items[i].id};
        bool wanted = job->shares_base;
        for (; i < all.count && strcasecmp(items[i].id, role.id) == 0; i++) {
            role.present[items[i].side] = true;
            wanted |= items[i].is_checked;
        }
        if (wanted) {
            role.arena = arena_create();
            role.id = arena_string(role.arena, role.id);
            *(role_diff *)list_push(&job->roles, sizeof role) = role;
        }
    }
    list_free(&all);
}

static void note_value(void *context, const char *path, const wk_json *old, const wk_json *new)
{
    role_diff *role = context;
    /* Whether a template may be spawned is nothing to its variants. */
    if (strcasecmp(path, "Type") != 0) {
        *(change *)list_push(&role->values, sizeof(change)) =
            describe_change(role->arena, path, old, new);
    }
}

static void note_file(role_diff *role, const wk_source *source)
{
    for (uint32_t i = role->files.count; i-- > 0;) {
        if (strcmp(pointer_at(&role->files, i), source->id) == 0) {
            return;
        }
    }
    pointers_push(&role->files, arena_string(role->arena, source->id));
}

static void note_files_in(role_diff *role, const wk_json *value)
{
    note_file(role, value->source);
    for (const wk_json *child = value->child; child; child = child->next) {
        note_files_in(role, child);
    }
}

static void note_files(const diff_plugin *self, role_diff *role, const wk_json *tree)
{
    const wk_json *file = wk_role_file(self->outlines, role->id);
    for (int i = 0; file && i < LONGEST_CHAIN; i++) {
        note_file(role, file->source);
        const char *reference = text_named(file, "Reference");
        file = *reference ? wk_role_file(self->outlines, reference) : NULL;
    }
    note_files_in(role, tree);
}

/* Gives whether it needs a closer look. */
static bool compare_resolved(comparison *job, role_diff *role)
{
    wk_arena *scratch = arena_create();
    const wk_json *trees[SIDES];
    for (int side = OLD; side < SIDES; side++) {
        const char *problem = NULL;
        diff_plugin *self = instance_in(job, job->guests[side]);
        trees[side] = wk_expand_role(self->outlines, scratch, role->id, &problem);
    }
    bool suspect = !trees[OLD] != !trees[NEW];
    if (trees[OLD] && trees[NEW]) {
        compare_values(trees[OLD], trees[NEW], note_value, role);
        suspect = leads_to_edit(job, trees[NEW]) || role->values.count > 0;
    }
    for (int side = OLD; side < SIDES && role->values.count > 0; side++) {
        note_files(instance_in(job, job->guests[side]), role, trees[side]);
    }
    arena_destroy(scratch);
    return suspect;
}

static void keep_first_error(void *context, const wk_diagnostic *told)
{
    role_diff *role = context;
    bool is_in_role = strcasestr(told->where.path, "/NPC/Roles/") || told->trail_length > 0;
    if (told->level == WK_ERROR && is_in_role && !role->problem) {
        role->problem = arena_format(role->arena, "%s:%u: %s", basename(told->where.path),
                                     told->where.line, told->message);
    }
}

static bool check_role(const comparison *job, wk_host *world, role_diff *role)
{
    const diff_plugin *self = instance_in(job, world);
    const wk_pack_file *file =
        wk_pack_file_of(self->workspace, wk_role_file(self->outlines, role->id)->source);
    return wk_check_files(self->workspace, file->path, keep_first_error, role);
}

/* A world remembers the problems that it has met, so it takes a fresh one to tell a role's own. */
static void find_problem(const comparison *job, wk_host *world, role_diff *role)
{
    wk_guest_reset(job->plugin, world, job->plugin->clock->seed);
    check_role(job, world, role);
}

static soundness soundness_of(const comparison *job, wk_host *world, role_diff *role, int side)
{
    clear_world(job, world);
    const diff_plugin *self = instance_in(job, world);
    if (!wk_find_role(self->instructions, wk_intern(self->plugin, role->id), 0, NULL)) {
        return UNBUILT;
    }
    return role->passes_check[side] ? SOUND : REFUSED_BY_GAME;
}

typedef struct closer_look {
    comparison *job;
    wk_list roles; /* of role_diff * */
} closer_look;

static void look_closer(void *context, wk_host *const *worlds, uint32_t index)
{
    const closer_look *look = context;
    role_diff *role = pointer_at(&look->roles, index);
    soundness old = soundness_of(look->job, worlds[OLD], role, OLD);
    soundness new = soundness_of(look->job, worlds[NEW], role, NEW);
    if (old != UNBUILT && new != UNBUILT) {
        compare_encounters(look->job, worlds, role);
    }
    if (old != new) {
        role->verdict = new < old ? "broken" : "mended";
        find_problem(look->job, worlds[new < old ? NEW : OLD], role);
    } else if (role->values.count > 0 || role->partings.count > 0) {
        role->verdict = "changed";
    }
}

void compare_roles(comparison *job)
{
    closer_look look = {.job = job};
    list_roles(job);
    for (uint32_t i = 0; i < job->roles.count; i++) {
        role_diff *role = role_at(job, i);
        wk_show_progress(job->plugin, "roles", i + 1, job->roles.count);
        if (!role->present[OLD] || !role->present[NEW]) {
            role->verdict = role->present[NEW] ? "added" : "removed";
        } else if (compare_resolved(job, role)) {
            find_causes(job, role);
            role->passes_check[OLD] = check_role(job, job->guests[OLD], role);
            role->passes_check[NEW] = check_role(job, job->guests[NEW], role);
            role->problem = NULL;
            pointers_push(&look.roles, role);
        }
    }
    run_guest_jobs(&(guest_jobs){job->plugin,
                                 {&job->settings[OLD], &job->settings[NEW]},
                                 {job->guests[OLD], job->guests[NEW]},
                                 "changed roles",
                                 look.roles.count,
                                 LEAST_ROLES_FOR_THREAD,
                                 look_closer,
                                 .context = &look});
    list_free(&look.roles);
}
