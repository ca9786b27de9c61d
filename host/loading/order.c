#include "order.h"

#include "absent.h"
#include "core.h"
#include "services.h"

#include <stdlib.h>

typedef struct ordering {
    generation *next;
    const wk_list *libraries;
    wk_list path; /* the chain of needs being followed */
} ordering;

static wk_status refuse_cycle(ordering *order, library *repeated)
{
    buffer cycle = {0};
    for (uint32_t i = 0; i < order->path.count; i++) {
        library *link = pointer_at(&order->path, i);
        if (cycle.length > 0 || link == repeated) {
            buffer_format(&cycle, "%s -> ", link->info.name);
            if (!library_is_mod(order->next->blame.culprit)) {
                order->next->blame.culprit = link;
            }
        }
    }
    host_fail(order->next->host, "these plugins need each other in a cycle: %s%s",
              buffer_text(&cycle), repeated->info.name);
    buffer_free(&cycle);
    return WK_FAILED;
}

static wk_status refuse_lack(ordering *order, library *code, const char *need)
{
    const absent_plugin *known = absent_find(order->next->host, need);
    bool explained = known && known->status == ABSENT_UNAVAILABLE;
    order->next->blame = (blame){code, true};
    return host_fail(order->next->host, "plugin %s needs %s, which is not loaded%s%s",
                     code->info.name, need, explained ? ": " : "", explained ? known->reason : "");
}

static wk_status place_after_needs(ordering *order, library *code)
{
    if (libraries_find(&order->next->libraries, code->info.name)) {
        return WK_OK;
    }
    if (libraries_find(&order->path, code->info.name)) {
        return refuse_cycle(order, code);
    }
    pointers_push(&order->path, code);
    const char *lists[] = {code->info.needs, code->info.optional};
    for (size_t i = 0; i < WK_COUNT(lists); i++) {
        for (service_name need; next_service(&lists[i], &need);) {
            library *needed = find_provider(order->libraries, need.name);
            if (!needed && lists_service(code->info.needs, need.name)) {
                return refuse_lack(order, code, need.name);
            }
            if (needed && place_after_needs(order, needed) != WK_OK) {
                return WK_FAILED;
            }
        }
    }
    order->path.count--;
    pointers_push(&order->next->libraries, code);
    return WK_OK;
}

/* Were it left to the order which of two wins, a rename could change a world. */
static wk_status refuse_rivals(ordering *order, library *code)
{
    const char *provides = code->info.provides;
    for (service_name each; next_service(&provides, &each);) {
        for (uint32_t i = 0; i < order->libraries->count; i++) {
            library *other = pointer_at(order->libraries, i);
            if (other != code && other->origin != ORIGIN_SHIPPED &&
                code->origin != ORIGIN_SHIPPED && library_provides(other, each.name)) {
                order->next->blame.culprit = code->origin == ORIGIN_FOUND ? code : other;
                return host_fail(order->next->host, "both %s and %s provide the service \"%s\"",
                                 code->info.name, other->info.name, each.name);
            }
        }
    }
    return WK_OK;
}

/* A mod takes the place of the plugin that it replaces, so what started after that one still does.
 */
static wk_status place(ordering *order, library *code)
{
    library *stand_in =
        code->origin == ORIGIN_SHIPPED ? find_provider(order->libraries, code->info.name) : code;
    if (stand_in != code) {
        pointers_push(&order->next->replaced, library_retain(code));
    }
    return refuse_rivals(order, code) == WK_OK ? place_after_needs(order, stand_in) : WK_FAILED;
}

static int shipped_first_then_by_name(const void *left, const void *right)
{
    const library *a = *(library *const *)left;
    const library *b = *(library *const *)right;
    int by_origin = (a->origin != ORIGIN_SHIPPED) - (b->origin != ORIGIN_SHIPPED);
    return by_origin ? by_origin : strcmp(a->info.name, b->info.name);
}

/* The order depends on the set alone, so a world runs the same whichever was loaded first. */
wk_status order_libraries(generation *next, const wk_list *libraries, const char *only)
{
    wk_list sorted = {0};
    libraries_add_all(&sorted, libraries);
    if (sorted.count > 1) {
        qsort(sorted.items, sorted.count, sizeof(library *), shipped_first_then_by_name);
    }
    ordering order = {.next = next, .libraries = &sorted};
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < sorted.count; i++) {
        library *code = pointer_at(&sorted, i);
        status = !only || code == find_provider(&sorted, only) ? place(&order, code) : WK_OK;
    }
    libraries_release(&sorted);
    list_free(&order.path);
    return status;
}
