/* Bringing the numbers in state that came from outside within their fields' bounds. */
#ifndef HOST_BOUNDS_H
#define HOST_BOUNDS_H

#include "pool.h"

#include <wildkin/host.h>

/* No clock shows more, and a moment lies no further from zero: a few of them can be added up. */
#define LATEST_CLOCK (INT64_C(1) << 53)
#define FARTHEST_TICK (INT64_C(1) << 60)

/* Takes a layout from layout_copy, and counts the values that it changed. */
uint32_t bound_record(const wk_layout *layout, void *record);
uint32_t bound_value(const wk_field *field, void *member);
void warn_of_bounded(wk_host *host, const char *component, uint32_t count);

#endif
