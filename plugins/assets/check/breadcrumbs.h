/* Where in its file a problem lies, in the terms that `why` uses. */
#ifndef ASSETS_CHECK_BREADCRUMBS_H
#define ASSETS_CHECK_BREADCRUMBS_H

#include "problems.h"

enum { LONGEST_BREADCRUMBS = 1024 };

typedef struct breadcrumbs {
    char path[LONGEST_BREADCRUMBS]; /* such as Instructions[2].Sensor.Range; it may be empty */
    const char *tag;                /* the nearest "Tag" on the way, or NULL */
    bool in_list;                   /* the path runs through a list of objects */
} breadcrumbs;

breadcrumbs breadcrumbs_of(problem_place place);

#endif
