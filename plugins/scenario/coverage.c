/* Adds up the `coverage` replies of all runs, and reports what never ran. */
#include "output.h"
#include "runner.h"

#include <stdlib.h>

#define MAX_PRINTED 50

static int by_place(const void *first, const void *second)
{
    const covered *a = first;
    const covered *b = second;
    int order = strcmp(a->group, b->group);
    if (order == 0) {
        order = strcmp(a->name, b->name);
    }
    if (order == 0) {
        order = (int)a->line - (int)b->line;
    }
    return order ? order : (int)a->column - (int)b->column;
}

/* A template's instruction comes once for each role built from it, and again in every run. */
static void merge_repeats(wk_list *list)
{
    if (list->count == 0) {
        return;
    }
    covered *items = list->items;
    qsort(items, list->count, sizeof *items, by_place);
    uint32_t last = 0;
    for (uint32_t i = 1; i < list->count; i++) {
        if (by_place(&items[last], &items[i]) == 0) {
            items[last].tried += items[i].tried;
            items[last].ran += items[i].ran;
            items[last].failed += items[i].failed;
        } else {
            items[++last] = items[i];
        }
    }
    list->count = last + 1;
}

static const char *kept(wk_plugin *plugin, const cJSON *object, const char *key)
{
    return wk_spelling(plugin, wk_intern_text(plugin, string_in(object, key)));
}

void count_coverage(test_session *session, const cJSON *reply)
{
    wk_plugin *plugin = session->plugin;
    coverage *totals = &session->coverage;
    const cJSON *instructions = cJSON_GetObjectItemCaseSensitive(reply, "instructions");
    for (const cJSON *item = instructions ? instructions->child : NULL; item; item = item->next) {
        *(covered *)wk_list_push(plugin, &totals->instructions, sizeof(covered)) = (covered){
            .group = kept(plugin, item, "pack"),
            .name = kept(plugin, item, "file"),
            .line = (uint32_t)number_in(item, "line"),
            .column = (uint32_t)number_in(item, "column"),
            .tried = number_in(item, "tried"),
            .ran = number_in(item, "matched"),
        };
    }
    const cJSON *elements = cJSON_GetObjectItemCaseSensitive(reply, "elements");
    for (const cJSON *item = elements ? elements->child : NULL; item; item = item->next) {
        *(covered *)wk_list_push(plugin, &totals->elements, sizeof(covered)) = (covered){
            .group = kept(plugin, item, "kind"),
            .name = kept(plugin, item, "name"),
            .ran = number_in(item, "runs"),
            .failed = number_in(item, "failed"),
        };
    }
    merge_repeats(&totals->instructions);
    merge_repeats(&totals->elements);
}

/* Where the group that begins at `first` ends, and how many of it ran. */
static uint32_t group_end(const wk_list *list, uint32_t first, uint32_t *ran)
{
    const covered *items = list->items;
    uint32_t end = first;
    for (*ran = 0; end < list->count && strcmp(items[end].group, items[first].group) == 0; end++) {
        *ran += items[end].ran > 0;
    }
    return end;
}

static void print_missed_instruction(FILE *out, const covered *item)
{
    fputs("  ", out);
    write_plain(out, item->name);
    fprintf(out, ":%u: never %s\n", item->line, item->tried > 0 ? "matched" : "reached");
}

void print_coverage(FILE *out, const coverage *totals)
{
    const covered *items = totals->instructions.items;
    for (uint32_t i = 0; i < totals->instructions.count;) {
        uint32_t ran;
        uint32_t end = group_end(&totals->instructions, i, &ran);
        fputs("\nCoverage of ", out);
        write_plain(out, items[i].group);
        fprintf(out, ": %u of %u instructions ran (%u%%)\n", ran, end - i, 100 * ran / (end - i));
        uint32_t missed = 0;
        for (; i < end; i++) {
            if (items[i].ran == 0 && missed++ < MAX_PRINTED) {
                print_missed_instruction(out, &items[i]);
            }
        }
        if (missed > MAX_PRINTED) {
            fprintf(out, "  and %u more, which --format json lists\n", missed - MAX_PRINTED);
        }
    }
    fputs("\nElement types that ran:\n", out);
    items = totals->elements.items;
    for (uint32_t i = 0; i < totals->elements.count;) {
        uint32_t ran;
        uint32_t end = group_end(&totals->elements, i, &ran);
        fputs("  ", out);
        write_plain(out, items[i].group);
        fprintf(out, ": %u of %u\n", ran, end - i);
        i = end;
    }
}

void put_coverage(wk_reply *reply, const coverage *totals)
{
    wk_put_object(reply, "coverage");
    wk_put_list(reply, "instructions");
    for (uint32_t i = 0; i < totals->instructions.count; i++) {
        const covered *item = &WK_ITEMS(covered, totals->instructions)[i];
        wk_put_object(reply, NULL);
        wk_put_string(reply, "pack", item->group);
        wk_put_string(reply, "file", item->name);
        wk_put_number(reply, "line", item->line);
        wk_put_number(reply, "column", item->column);
        wk_put_number(reply, "tried", item->tried);
        wk_put_number(reply, "matched", item->ran);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    wk_put_list(reply, "elements");
    for (uint32_t i = 0; i < totals->elements.count; i++) {
        const covered *item = &WK_ITEMS(covered, totals->elements)[i];
        wk_put_object(reply, NULL);
        wk_put_string(reply, "kind", item->group);
        wk_put_string(reply, "name", item->name);
        wk_put_number(reply, "runs", item->ran);
        wk_put_number(reply, "failed", item->failed);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    wk_put_end(reply);
}
