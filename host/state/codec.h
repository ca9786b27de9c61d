/* Pools as bytes that another process, or any later version, can read. The bytes are a promise:
 * see docs/reference/formats.md. */
#ifndef HOST_CODEC_H
#define HOST_CODEC_H

#include "pool.h"

/* Snapshots and parcels begin with it. Raise it for anything that a released reader would misread.
 */
enum { STATE_FORMAT = 1 };

#define NEWER_FORMAT "a newer Wildkin wrote it, in format %llu; this one reads up to %d"

void encode_pool(const names *table, const pool *rows, buffer *out);
/* NULL when the bytes are not a pool. They may be anything. */
pool *decode_pool(names *table, const char *name, const void *bytes, size_t size);

/* Appends a checksum of the name and all of `bytes`. */
void seal(const char *name, buffer *bytes);
/* Checks it, and shortens `size` to leave it out. */
bool unseal(const char *name, const void *bytes, size_t *size);

#endif
