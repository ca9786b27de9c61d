/* Parcels travel in commands and JSON, so they are written as text. */
#include "transfer.h"

#include <limits.h>

enum { BITS_IN_LETTER = 6, LETTERS_IN_GROUP = 4 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static void add_char(wk_plugin *plugin, wk_list *list, char value)
{
    *(char *)wk_list_push(plugin, list, 1) = value;
}

void encode_base64(wk_plugin *plugin, const wk_list *bytes, wk_list *text)
{
    const uint32_t mask = (1U << BITS_IN_LETTER) - 1;
    uint32_t start = text->count;
    uint32_t pending = 0;
    int bits = 0;
    for (uint32_t i = 0; i < bytes->count; i++) {
        pending = pending << CHAR_BIT | WK_ITEMS(uint8_t, *bytes)[i];
        for (bits += CHAR_BIT; bits >= BITS_IN_LETTER; bits -= BITS_IN_LETTER) {
            add_char(plugin, text, alphabet[pending >> (bits - BITS_IN_LETTER) & mask]);
        }
    }
    if (bits > 0) {
        add_char(plugin, text, alphabet[pending << (BITS_IN_LETTER - bits) & mask]);
    }
    while ((text->count - start) % LETTERS_IN_GROUP != 0) {
        add_char(plugin, text, '=');
    }
    add_char(plugin, text, '\0');
}

bool decode_base64(wk_plugin *plugin, const char *text, wk_list *bytes)
{
    uint32_t pending = 0;
    int bits = 0;
    for (const char *letter; *text && (letter = strchr(alphabet, *text)); text++) {
        pending = pending << BITS_IN_LETTER | (uint32_t)(letter - alphabet);
        bits += BITS_IN_LETTER;
        if (bits >= CHAR_BIT) {
            bits -= CHAR_BIT;
            add_char(plugin, bytes, (char)(uint8_t)(pending >> bits));
        }
    }
    return text[strspn(text, "=")] == '\0';
}
