/* State that was read from a save or a parcel is held to its field table before any plugin sees it.
 * Refusing it would cost a whole world for one number, or for a bound that a mod has since added.
 */
#include "bounds.h"

#include "core.h"

/* Its default stands for "never" and may lie outside the bounds, as INT64_MAX may for a moment. */
static bool bound_tick(const wk_field *field, void *member)
{
    int64_t tick = read_integer(member, field->size);
    if (tick == INT64_MAX || (tick >= -FARTHEST_TICK && tick <= FARTHEST_TICK) ||
        (double)tick == field->fallback) {
        return false;
    }
    write_integer(member, field->size, tick < 0 ? -FARTHEST_TICK : FARTHEST_TICK);
    return true;
}

static double nearest_allowed(const wk_field *field, double value)
{
    if (field->min_bound == WK_INCLUSIVE && value < field->min) {
        return field->min;
    }
    return field->max_bound == WK_INCLUSIVE && value > field->max ? field->max : field->fallback;
}

static bool bound_number(const wk_field *field, void *member)
{
    double value = read_number(field, member);
    bool is_default = value == field->fallback || (isnan(value) && isnan(field->fallback));
    if (is_default || within_bounds(field, value)) {
        return false;
    }
    write_number(field, member, nearest_allowed(field, value));
    return true;
}

static uint32_t bound_axes(const wk_field *field, double *axes)
{
    wk_field axis = *field;
    axis.type = WK_TYPE_NUMBER;
    axis.size = sizeof *axes;
    uint32_t changed = 0;
    for (size_t i = 0; i < field->size / sizeof *axes; i++) {
        axis.fallback = field->type == WK_TYPE_RANGE && i > 0 ? field->fallback_max : axis.fallback;
        changed += bound_number(&axis, &axes[i]);
    }
    return changed;
}

uint32_t bound_value(const wk_field *field, void *member)
{
    bool bounded = field->min_bound || field->max_bound;
    if (field->list) {
        const wk_list *list = member;
        wk_field item = item_of(field);
        uint32_t changed = 0;
        for (size_t i = 0; i < list->count; i++) {
            changed += bound_value(&item, (char *)list->items + i * item.size);
        }
        return changed;
    }
    switch (field->type) {
    case WK_TYPE_RECORD:
        return bound_record(field->layout, member);
    case WK_TYPE_INT:
        return field->tick ? bound_tick(field, member) : bounded && bound_number(field, member);
    case WK_TYPE_NUMBER:
        return bounded && bound_number(field, member);
    case WK_TYPE_RANGE:
    case WK_TYPE_VECTOR:
        return bounded ? bound_axes(field, member) : 0;
    default:
        return 0;
    }
}

uint32_t bound_record(const wk_layout *layout, void *record)
{
    uint32_t changed = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        changed += bound_value(&layout->fields[i], (char *)record + layout->fields[i].offset);
    }
    return changed;
}

void warn_of_bounded(wk_host *host, const char *component, uint32_t count)
{
    if (count > 0) {
        host_log(host, WK_WARNING, "the component \"%s\" had %u %s out of bounds, now within them",
                 component, count, count == 1 ? "value" : "values");
    }
}
