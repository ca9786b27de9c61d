/* Records that wait for the game, up to a limit. */
#include "game.h"

enum { MOST_WAITING_BYTES = 64 << 20 };

void *enqueue(game *self, queue *waiting, uint32_t size, const char *noun)
{
    settle_session(self);
    char *bytes = waiting->bytes.items;
    if (waiting->taken > 0) {
        waiting->bytes.count -= waiting->taken;
        memmove(bytes, bytes + waiting->taken, waiting->bytes.count);
        waiting->taken = 0;
        waiting->overflowing = false;
    }
    uint32_t start = waiting->bytes.count;
    if (start >= MOST_WAITING_BYTES) {
        if (!waiting->overflowing) {
            wk_log(self->plugin, WK_WARNING,
                   "%s are being dropped, since the game is not taking them", noun);
        }
        waiting->overflowing = true;
        return NULL;
    }
    wk_list_resize(self->plugin, &waiting->bytes, 1, start + size);
    return (char *)waiting->bytes.items + start;
}

const void *first_in(const queue *waiting)
{
    bool empty = waiting->taken == waiting->bytes.count;
    return empty ? NULL : (const char *)waiting->bytes.items + waiting->taken;
}
