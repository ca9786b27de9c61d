/* Which of a set of libraries run, and in what order. */
#ifndef HOST_ORDER_H
#define HOST_ORDER_H

#include "generation.h"

/* Fills the generation's `libraries` and `replaced`, or fails as generation_start does. Unless it
 * is NULL, only the provider of the service `only` runs, with what it needs. */
wk_status order_libraries(generation *next, const wk_list *libraries, const char *only);

#endif
