/* The input is one component of a save. What decodes must come back the same from its encoding. */
#include "fuzz.h"

#include "state/codec.h"

void set_up(void)
{
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    names *table = names_create();
    pool *rows = decode_pool(table, "input", bytes, size);
    if (rows) {
        buffer encoded = {0};
        encode_pool(table, rows, &encoded);
        pool *again = decode_pool(table, "input", encoded.bytes, encoded.length);
        require(again && pool_hash(table, again) == pool_hash(table, rows), "a pool has changed");
        pool_destroy(again);
        pool_destroy(rows);
        buffer_free(&encoded);
    }
    names_destroy(table);
    return 0;
}
