/* Copying the whole store out, and putting a copy back. */
#ifndef HOST_SNAPSHOT_H
#define HOST_SNAPSHOT_H

#include <wildkin/server/operator.h>

wk_snapshot *snapshot_take(wk_host *host);
bool snapshot_part(wk_snapshot *snapshot, uint32_t index, wk_part *part);
void snapshot_free(wk_snapshot *snapshot);

/* Leaves the restore as the running command's deferred work. Fails as host_fail does. */
wk_status snapshot_request_restore(wk_host *host, const wk_part *parts, uint32_t count);
/* Between commands: replaces the world with an empty one. */
wk_status snapshot_restore_empty(wk_host *host, uint64_t seed);

#endif
