/* The comparison as JSON; and, grouped by cause, as text or as Markdown for a pull request. */
#include "diff.h"

#include <stdio.h>
#include <support/escape.h>
#include <support/fnv.h>
#include <support/text.h>

enum { LONGEST_VALUE = 60, MOST_ROLES_NAMED = 6, MOST_EFFECTS = 6 };

/* Roles that have the same thing to tell. */
typedef struct group {
    const char *label;
    wk_list members; /* of const char *, or of group * */
} group;

typedef struct writer {
    const comparison *job;
    wk_arena *arena;
    bool markdown;
    wk_map groups; /* of all levels, by parent and label */
    wk_list all_groups;
} writer;

/* Users' text, which in Markdown goes where it means nothing. */
static const char *quoted(const writer *out, const char *text)
{
    buffer plain = {0};
    append_plain(&plain, text);
    for (char *tick = plain.bytes; out->markdown && tick && (tick = strchr(tick, '`'));) {
        *tick = '\'';
    }
    const char *result =
        arena_format(out->arena, out->markdown ? "`%s`" : "%s", buffer_text(&plain));
    buffer_free(&plain);
    return result;
}

static const char *brief(const writer *out, const char *text)
{
    if (text && strlen(text) > LONGEST_VALUE) {
        text = arena_format(out->arena, "%.*s...", (int)utf8_span(text, LONGEST_VALUE), text);
    }
    return text ? quoted(out, text) : "nothing";
}

static const char *describe(const writer *out, const change *each)
{
    if (!*each->path) {
        return !each->texts[OLD] ? "added" : each->texts[NEW] ? "replaced" : "removed";
    }
    return arena_format(out->arena, "%s: %s -> %s", quoted(out, each->path),
                        brief(out, each->texts[OLD]), brief(out, each->texts[NEW]));
}

static const char *describe_edit(const writer *out, const change *edit)
{
    const char *place = arena_format(out->arena, "%s:%u", spot_of(edit)->file, spot_of(edit)->line);
    return arena_format(out->arena, "%s  %s", quoted(out, place), describe(out, edit));
}

static group *group_in(writer *out, group *parent, const char *label)
{
    uint64_t key = fnv64((uintptr_t)parent, label, strlen(label));
    group *found = map_get(&out->groups, key);
    if (!found) {
        found = arena_alloc(out->arena, sizeof *found);
        found->label = label;
        map_set(&out->groups, key, found);
        pointers_push(&out->all_groups, found);
        pointers_push(&parent->members, found);
    }
    return found;
}

static void print_line(const writer *out, int depth, const char *text)
{
    printf("%*s%s%s\n", 2 * (depth + !out->markdown), "", out->markdown ? "- " : "", text);
}

static void print_heading(const writer *out, const char *title)
{
    printf(out->markdown ? "### %s\n\n" : "%s\n", title);
}

static const char *name_roles(const writer *out, const group *shared)
{
    const char *names = "";
    uint32_t count = shared->members.count;
    for (uint32_t i = 0; i < count && i < MOST_ROLES_NAMED; i++) {
        names = arena_format(out->arena, "%s%s%s", names, i ? ", " : "",
                             quoted(out, pointer_at(&shared->members, i)));
    }
    return count > MOST_ROLES_NAMED
               ? arena_format(out->arena, "%s and %u more", names, count - MOST_ROLES_NAMED)
               : names;
}

/* Two levels: a cause or an encounter, and under it what came of that in which roles. */
static void print_groups(const writer *out, const char *title, group *top)
{
    if (top->members.count == 0) {
        return;
    }
    print_heading(out, title);
    for (uint32_t i = 0; i < top->members.count; i++) {
        const group *outer = pointer_at(&top->members, i);
        print_line(out, 0, outer->label);
        for (uint32_t j = 0; j < outer->members.count && j < MOST_EFFECTS; j++) {
            const group *inner = pointer_at(&outer->members, j);
            print_line(out, 1,
                       arena_format(out->arena, "%s%s%s", inner->label,
                                    *inner->label ? "  in " : "", name_roles(out, inner)));
        }
        if (outer->members.count > MOST_EFFECTS) {
            print_line(out, 1,
                       arena_format(out->arena, "and %u more, which --format json lists",
                                    outer->members.count - MOST_EFFECTS));
        }
    }
    putchar('\n');
    list_free(&top->members);
}

static void join(writer *out, group *top, const char *outer, const char *inner, const char *role)
{
    pointers_push(&group_in(out, group_in(out, top, outer), inner)->members, role);
}

static void print_roles(writer *out)
{
    group verdicts = {0};
    group causes = {0};
    group behaviour = {0};
    for (uint32_t i = 0; i < out->job->roles.count; i++) {
        const role_diff *role = role_at(out->job, i);
        if (role->verdict && strcmp(role->verdict, "changed") != 0) {
            join(out, &verdicts, role->verdict, role->problem ? quoted(out, role->problem) : "",
                 role->id);
        }
        for (uint32_t j = 0; j < role->values.count; j++) {
            const change *value = &WK_ITEMS(change, role->values)[j];
            bool is_edit = strcmp(value->path, value->cause->path) == 0;
            join(out, &causes, describe_edit(out, value->cause),
                 is_edit ? "" : describe(out, value), role->id);
        }
        for (uint32_t j = 0; j < role->partings.count; j++) {
            const parting *each = &WK_ITEMS(parting, role->partings)[j];
            join(out, &behaviour, quoted(out, each->encounter),
                 arena_format(out->arena, "tick %llu: %s -> %s", (unsigned long long)each->tick,
                              quoted(out, each->texts[OLD]), quoted(out, each->texts[NEW])),
                 role->id);
        }
    }
    print_groups(out, "Roles", &verdicts);
    print_groups(out, "Values", &causes);
    print_groups(out, "Behaviour", &behaviour);
}

static void print_others(writer *out)
{
    const comparison *job = out->job;
    group assets = {0};
    group scenarios = {0};
    for (uint32_t i = 0; i < job->edits.count; i++) {
        if (is_asset_edit(job, pointer_at(&job->edits, i))) {
            group_in(out, &assets, describe_edit(out, pointer_at(&job->edits, i)));
        }
    }
    for (uint32_t i = 0; i < job->scenarios.count; i++) {
        const scenario_diff *each = &WK_ITEMS(scenario_diff, job->scenarios)[i];
        group_in(out, &scenarios,
                 arena_format(out->arena, "%s now %s%s", quoted(out, each->name),
                              each->failures[NEW] ? "fails: " : "passes",
                              each->failures[NEW] ? quoted(out, each->failures[NEW]) : ""));
    }
    print_groups(out, "Other assets", &assets);
    print_groups(out, "Scenarios", &scenarios);
}

static void put_spot(wk_reply *reply, const spot *at)
{
    wk_put_string(reply, "file", at->file);
    wk_put_number(reply, "line", at->line);
    wk_put_string(reply, "pack", at->pack);
}

static void put_change(wk_reply *reply, const change *each)
{
    wk_put_object(reply, NULL);
    wk_put_string(reply, "path", each->path);
    wk_put_json(reply, "old", each->texts[OLD] ? each->texts[OLD] : "null");
    wk_put_json(reply, "new", each->texts[NEW] ? each->texts[NEW] : "null");
    put_spot(reply, spot_of(each));
    if (each->cause) {
        wk_put_object(reply, "cause");
        wk_put_string(reply, "path", each->cause->path);
        put_spot(reply, spot_of(each->cause));
        wk_put_end(reply);
    } else {
        wk_put_string(reply, "kind", each->kind);
        wk_put_string(reply, "id", each->id);
    }
    wk_put_end(reply);
}

static void put_role(wk_reply *reply, const role_diff *role)
{
    wk_put_object(reply, NULL);
    wk_put_string(reply, "id", role->id);
    wk_put_string(reply, "change", role->verdict);
    wk_put_string(reply, "problem", role->problem);
    wk_put_list(reply, "values");
    for (uint32_t i = 0; i < role->values.count; i++) {
        put_change(reply, &WK_ITEMS(change, role->values)[i]);
    }
    wk_put_end(reply);
    wk_put_list(reply, "behaviour");
    for (uint32_t i = 0; i < role->partings.count; i++) {
        const parting *each = &WK_ITEMS(parting, role->partings)[i];
        wk_put_object(reply, NULL);
        wk_put_string(reply, "encounter", each->encounter);
        wk_put_number(reply, "tick", (double)each->tick);
        wk_put_string(reply, "old", each->texts[OLD]);
        wk_put_string(reply, "new", each->texts[NEW]);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}

static void print_json(const comparison *job)
{
    wk_reply *reply = wk_reply_create(job->plugin);
    wk_put_list(reply, "roles");
    for (uint32_t i = 0; i < job->roles.count; i++) {
        if (role_at(job, i)->verdict) {
            put_role(reply, role_at(job, i));
        }
    }
    wk_put_end(reply);
    wk_put_list(reply, "assets");
    for (uint32_t i = 0; i < job->edits.count; i++) {
        if (is_asset_edit(job, pointer_at(&job->edits, i))) {
            put_change(reply, pointer_at(&job->edits, i));
        }
    }
    wk_put_end(reply);
    wk_put_list(reply, "scenarios");
    for (uint32_t i = 0; i < job->scenarios.count; i++) {
        const scenario_diff *each = &WK_ITEMS(scenario_diff, job->scenarios)[i];
        wk_put_object(reply, NULL);
        wk_put_string(reply, "file", each->name);
        wk_put_string(reply, "old", each->failures[OLD] ? "failed" : "passed");
        wk_put_string(reply, "new", each->failures[NEW] ? "failed" : "passed");
        wk_put_string(reply, "message", each->failures[each->failures[NEW] ? NEW : OLD]);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}

static void print_for_people(const comparison *job, bool markdown)
{
    writer out = {job, arena_create(), .markdown = markdown};
    print_roles(&out);
    print_others(&out);
    for (uint32_t i = 0; i < out.all_groups.count; i++) {
        list_free(&((group *)pointer_at(&out.all_groups, i))->members);
    }
    list_free(&out.all_groups);
    map_free(&out.groups);
    arena_destroy(out.arena);
}

bool print_comparison(const comparison *job, const char *format)
{
    uint32_t roles = 0;
    uint32_t others = job->scenarios.count;
    for (uint32_t i = 0; i < job->roles.count; i++) {
        roles += role_at(job, i)->verdict != NULL;
    }
    for (uint32_t i = 0; i < job->edits.count; i++) {
        others += is_asset_edit(job, pointer_at(&job->edits, i));
    }
    if (strcmp(format, "json") == 0) {
        print_json(job);
    } else if (roles + others == 0) {
        puts("No differences.");
    } else {
        print_for_people(job, strcmp(format, "markdown") == 0);
        printf(roles == 1 ? "%u role differs.\n" : "%u roles differ.\n", roles);
    }
    return roles + others > 0;
}
