#include <limits.h>
#include <string.h>
#include <support/base64.h>

enum { BITS_IN_LETTER = 6, LETTERS_IN_GROUP = 4 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void append_base64(buffer *text, const void *bytes, size_t size)
{
    const uint32_t mask = (1U << BITS_IN_LETTER) - 1;
    size_t start = text->length;
    uint32_t pending = 0;
    int bits = 0;
    for (size_t i = 0; i < size; i++) {
        pending = pending << CHAR_BIT | ((const uint8_t *)bytes)[i];
        for (bits += CHAR_BIT; bits >= BITS_IN_LETTER; bits -= BITS_IN_LETTER) {
            buffer_append(text, &alphabet[pending >> (bits - BITS_IN_LETTER) & mask], 1);
        }
    }
    if (bits > 0) {
        buffer_append(text, &alphabet[pending << (BITS_IN_LETTER - bits) & mask], 1);
    }
    while ((text->length - start) % LETTERS_IN_GROUP != 0) {
        buffer_add(text, "=");
    }
}

bool decode_base64(const char *text, buffer *bytes)
{
    uint32_t pending = 0;
    int bits = 0;
    for (const char *letter; *text && (letter = strchr(alphabet, *text)); text++) {
        pending = pending << BITS_IN_LETTER | (uint32_t)(letter - alphabet);
        bits += BITS_IN_LETTER;
        if (bits >= CHAR_BIT) {
            bits -= CHAR_BIT;
            buffer_append(bytes, &(uint8_t){(uint8_t)(pending >> bits)}, 1);
        }
    }
    return text[strspn(text, "=")] == '\0';
}
