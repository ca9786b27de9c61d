/* The input is one component of a save. What decodes must come back the same from its encoding. */
#include "fuzz.h"

#include "state/codec.h"

/* Making a table costs far more than an input does, but one kept for good would only grow. */
enum { INPUTS_FOR_A_TABLE = 1000 };

static names *table;
static uint32_t inputs;

void set_up(void)
{
    table = names_create();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (++inputs % INPUTS_FOR_A_TABLE == 0) {
        names_destroy(table);
        table = names_create();
    }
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
    return 0;
}
