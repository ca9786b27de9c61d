/* Turns a file's bytes, as people save them, into UTF-8 with plain line feeds. */
#include "json/document.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATES_END = 0xE000,
    FIRST_PAIRED = 0x10000,
    LAST_CHARACTER = 0x10FFFF
};

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

typedef struct decoder {
    const unsigned char *next;
    const unsigned char *end;
    encoding encoding;
} decoder;

/* JSON begins with an ASCII character, so UTF-16 shows itself even without a mark. */
static encoding detect_encoding(const unsigned char *bytes, size_t size)
{
    if (size < 2) {
        return UTF8;
    }
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])) {
        return UTF16_LITTLE;
    }
    return (bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]) ? UTF16_BIG : UTF8;
}

/* Like the two below, gives zero for what is no character of a text. */
static uint32_t next_unit(decoder *input)
{
    if (input->end - input->next < 2) {
        return 0;
    }
    uint32_t first = *input->next++;
    uint32_t second = *input->next++;
    return input->encoding == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t next_utf16(decoder *input)
{
    uint32_t high = next_unit(input);
    if (high < HIGH_SURROGATES || high >= SURROGATES_END) {
        return high;
    }
    uint32_t low = next_unit(input);
    if (high >= LOW_SURROGATES || low < LOW_SURROGATES || low >= SURROGATES_END) {
        return 0;
    }
    return FIRST_PAIRED + ((high - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
}

static uint32_t next_utf8(decoder *input)
{
    static const uint32_t least[] = {0, 0x80, 0x800, FIRST_PAIRED};
    uint32_t lead = *input->next++;
    if (lead < 0x80) {
        return lead;
    }
    int following = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (following == 0 || lead >= 0xF8 || input->end - input->next < following) {
        return 0;
    }
    uint32_t character = lead & (0x3FU >> following);
    for (int i = 0; i < following; i++) {
        if ((*input->next & 0xC0) != 0x80) {
            return 0;
        }
        character = character << 6 | (*input->next++ & 0x3FU);
    }
    bool surrogate = character >= HIGH_SURROGATES && character < SURROGATES_END;
    return character < least[following] || character > LAST_CHARACTER || surrogate ? 0 : character;
}

static char *put_utf8(char *out, uint32_t character)
{
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= FIRST_PAIRED);
    *out++ = (char)(leads[following] | character >> (6 * following));
    while (following-- > 0) {
        *out++ = (char)(0x80 | (character >> (6 * following) & 0x3F));
    }
    return out;
}

static bool is_plain_ascii(const unsigned char *bytes, size_t size)
{
    bool plain = true;
    for (size_t i = 0; i < size; i++) {
        plain &= bytes[i] != 0 && bytes[i] != '\r' && bytes[i] < 0x80;
    }
    return plain;
}

bool decode_text(parsing *work)
{
    document *file = work->document;
    const unsigned char *bytes = (const unsigned char *)file->text;
    if (is_plain_ascii(bytes, file->size)) {
        return true;
    }
    decoder input = {bytes, bytes + file->size, detect_encoding(bytes, file->size)};
    size_t room = input.encoding == UTF8 ? file->size : file->size / 2 * 3;
    char *text = wk_alloc(work->plugin, work->arena, room + 1);
    char *out = text;
    uint32_t previous = ' ';
    while (input.next < input.end && previous) {
        uint32_t character = input.encoding == UTF8 ? next_utf8(&input) : next_utf16(&input);
        bool dropped = (character == BYTE_ORDER_MARK && out == text) ||
                       (character == '\n' && previous == '\r') || character == 0;
        if (!dropped) {
            out = put_utf8(out, character == '\r' ? '\n' : character);
        }
        previous = character;
    }
    file->text = text;
    file->size = (size_t)(out - text);
    if (!previous) {
        return note_at(work, WK_ERROR, file->size, "bad-encoding",
                       "the bytes here are not %s text; save the file as UTF-8",
                       input.encoding == UTF8 ? "UTF-8" : "UTF-16");
    }
    if (input.encoding != UTF8) {
        note_at(work, WK_INFO, 0, "not-portable", "only Wildkin reads UTF-16; save it as UTF-8");
    }
    return true;
}
