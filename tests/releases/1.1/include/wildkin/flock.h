/* The events of the `flock` plugin. A creature's flock is the `group` of its wk_creature. */
#ifndef WILDKIN_FLOCK_H
#define WILDKIN_FLOCK_H

#include <wildkin/base.h>

/* Each has a wk_flock_event. Its entity is the member, or for the last the flock itself. */
#define WK_EVENT_FLOCK_JOINED "flock_joined"
#define WK_EVENT_FLOCK_LEFT "flock_left"
#define WK_EVENT_FLOCK_LED "flock_led"
#define WK_EVENT_FLOCK_DISSOLVED "flock_dissolved"

typedef struct wk_flock_event {
    wk_entity flock;
} wk_flock_event;

#endif
