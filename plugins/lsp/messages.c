/* JSON-RPC's framing, on standard input and output. */
#include "lsp.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LENGTH_HEADER "Content-Length:"

enum { LONGEST_HEADER = 4096, LONGEST_BODY = 256 << 20, ERROR_MESSAGE = 1 };

void read_input(input *from)
{
    char bytes[1 << 16];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0) {
        buffer_append(&from->bytes, bytes, (size_t)count);
    }
    from->ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

static void drop(buffer *bytes, size_t count)
{
    if (count > 0) {
        memmove(bytes->bytes, bytes->bytes + count, bytes->length - count);
        buffer_truncate(bytes, bytes->length - count);
    }
}

/* Whatever comes before a length is passed over, so that one bad message does not spoil the next.
 */
static bool skip_to_length(buffer *bytes)
{
    size_t size = strlen(LENGTH_HEADER);
    size_t start = 0;
    while (start + size <= bytes->length &&
           strncasecmp(bytes->bytes + start, LENGTH_HEADER, size) != 0) {
        start++;
    }
    drop(bytes, start);
    return bytes->length >= size;
}

bool take_message(input *from, buffer *body)
{
    buffer *bytes = &from->bytes;
    while (skip_to_length(bytes)) {
        size_t searched = bytes->length < LONGEST_HEADER ? bytes->length : LONGEST_HEADER;
        const char *end = memmem(bytes->bytes, searched, "\r\n\r\n", 4);
        char *after = NULL;
        long long length = strtoll(bytes->bytes + strlen(LENGTH_HEADER), &after, 10);
        if (!end && searched < LONGEST_HEADER) {
            return false;
        }
        if (!end || after > end || !strchr("\r \t", *after) || length <= 0 ||
            length > LONGEST_BODY) {
            drop(bytes, 1);
            continue;
        }
        size_t start = (size_t)(end - bytes->bytes) + 4;
        if (bytes->length - start < (size_t)length) {
            return false;
        }
        buffer_truncate(body, 0);
        buffer_append(body, bytes->bytes + start, (size_t)length);
        drop(bytes, start + (size_t)length);
        return true;
    }
    return false;
}

wk_reply *begin_message(const server *self)
{
    wk_reply *message = wk_reply_create(self->plugin);
    wk_put_string(message, "jsonrpc", "2.0");
    return message;
}

void send_message(wk_reply *message)
{
    const char *text = wk_reply_text(message);
    printf(LENGTH_HEADER " %zu\r\n\r\n%s", strlen(text), text);
    fflush(stdout);
    wk_reply_destroy(message);
}

void show_message(const server *self, const char *text)
{
    wk_reply *message = begin_message(self);
    wk_put_string(message, "method", "window/showMessage");
    wk_put_object(message, "params");
    wk_put_number(message, "type", ERROR_MESSAGE);
    wk_put_string(message, "message", text);
    send_message(message);
}

const cJSON *field_in(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *string_in(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(field_in(object, key));
}
