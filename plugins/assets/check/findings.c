/* The list of findings: its order, what is left out of it, and one finding for each cause. */
#include "check/check.h"
#include "text.h"

#include <stdlib.h>

enum { MAX_IDS_NAMED = 5 };

finding *add_finding(findings *found, const problem *from, wk_level level)
{
    finding *added = wk_alloc(found->plugin, found->plugin->arena, sizeof *added);
    *added = (finding){*from, .game_only = from->level < WK_ERROR && level_of(from) == WK_ERROR,
                       .count = 1};
    added->problem.level = level;
    *(finding **)wk_list_push(found->plugin, &found->all, sizeof added) = added;
    found->errors += level == WK_ERROR;
    found->warnings += level == WK_WARNING;
    return added;
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_files(const pack_file *a, const pack_file *b)
{
    if (!a || !b) {
        return (a != NULL) - (b != NULL);
    }
    int order = strcmp(a->pack->location, b->pack->location);
    return order ? order : strcmp(a->document.source.path, b->document.source.path);
}

static int by_place(const void *first, const void *second)
{
    const problem *a = &(*(const finding *const *)first)->problem;
    const problem *b = &(*(const finding *const *)second)->problem;
    int order = compare_files(a->place.file, b->place.file);
    order = order ? order : compare_numbers(a->place.line, b->place.line);
    order = order ? order : compare_numbers(a->place.column, b->place.column);
    return order ? order : strcmp(a->message, b->message);
}

void sort_findings(findings *found)
{
    if (found->all.count) {
        qsort(found->all.items, found->all.count, sizeof(finding *), by_place);
    }
}

void filter_findings(findings *found, bool (*keep)(void *context, finding *each), void *context)
{
    uint32_t count = found->all.count;
    found->all.count = found->errors = found->warnings = 0;
    for (uint32_t i = 0; i < count; i++) {
        finding *each = finding_at(found, i);
        if (keep(context, each)) {
            WK_ITEMS(finding *, found->all)[found->all.count++] = each;
            found->errors += each->problem.level == WK_ERROR;
            found->warnings += each->problem.level == WK_WARNING;
        }
    }
}

typedef struct silencing {
    findings *found;
    const wk_list *codes;
} silencing;

bool is_among_codes(wk_plugin *plugin, const wk_list *codes, const char *code)
{
    for (uint32_t i = 0; i < codes->count; i++) {
        if (same_word(wk_spelling(plugin, WK_ITEMS(wk_text, *codes)[i]), code)) {
            return true;
        }
    }
    return false;
}

static bool is_heard(void *context, finding *each)
{
    const silencing *job = context;
    bool silenced = is_among_codes(job->found->plugin, job->codes, each->problem.code);
    job->found->left_out += silenced;
    return !silenced;
}

void silence_findings(findings *found, const wk_list *codes)
{
    filter_findings(found, is_heard, &(silencing){found, codes});
}

typedef struct group {
    finding *first;
    finding *last;
} group;

typedef struct grouping {
    wk_plugin *plugin;
    wk_map groups;
} grouping;

static bool begins_group(void *context, finding *each)
{
    grouping *job = context;
    const problem *about = &each->problem;
    if (!about->place.file || each->broken_beneath || !has_one_cause(about->code)) {
        return true;
    }
    uint64_t key = hash_word((uintptr_t)about->place.file->pack + about->level, about->code);
    key = hash_word(key, about->absent.kind ? about->absent.kind : about->message);
    group *known = wk_map_get(job->plugin, &job->groups, key);
    if (!known) {
        known = wk_alloc(job->plugin, job->plugin->arena, sizeof *known);
        *known = (group){each, each};
        wk_map_set(job->plugin, &job->groups, key, known);
        return true;
    }
    known->first->count++;
    known->last->alike = each;
    known->last = each;
    return false;
}

static void name_absent_ids(const findings *found, finding *first)
{
    wk_plugin *plugin = found->plugin;
    wk_map seen = {0};
    const char *names = "";
    for (finding *each = first; each; each = each->alike) {
        const char *id = each->problem.absent.id;
        if (!wk_map_get(plugin, &seen, hash_word(0, id)) && seen.count < MAX_IDS_NAMED) {
            names = wk_format(plugin, plugin->arena, "%s%s\"%s\"", names, *names ? ", " : "", id);
        }
        wk_map_set(plugin, &seen, hash_word(0, id), each);
    }
    if (seen.count > 1) {
        first->problem.message = wk_format(
            plugin, plugin->arena, "no loaded pack has these %u %s ids: %s%s%s", seen.count,
            first->problem.absent.kind, names, seen.count > MAX_IDS_NAMED ? " and more" : "",
            found->has_game ? "" : "; if the game has them, name it with --game or --pack");
    }
    wk_map_free(plugin, &seen);
}

void group_findings(findings *found)
{
    grouping job = {.plugin = found->plugin};
    filter_findings(found, begins_group, &job);
    wk_map_free(found->plugin, &job.groups);
    for (uint32_t i = 0; i < found->all.count; i++) {
        if (finding_at(found, i)->problem.absent.kind) {
            name_absent_ids(found, finding_at(found, i));
        }
    }
}

void free_findings(findings *found)
{
    wk_list_free(found->plugin, &found->all);
    wk_list_free(found->plugin, &found->roles);
}
