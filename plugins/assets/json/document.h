/* One JSON file, from its bytes to a tree whose values know their places. */
#ifndef ASSETS_JSON_DOCUMENT_H
#define ASSETS_JSON_DOCUMENT_H

#include <wildkin/assets.h>

/* Something to say about a file's text. It is kept, since later instances share the file. */
typedef struct diagnostic {
    wk_level level;
    wk_json place;
    const char *code;
    const char *message;
    struct diagnostic *next;
    wk_level game_level; /* where that is the higher */
} diagnostic;

typedef struct document {
    wk_source source;
    const char *text; /* ends in a NUL; once parsed, it is UTF-8 with plain line feeds */
    size_t size;
    const wk_json *root; /* NULL until parsed; a WK_JSON_NULL if that failed */
    diagnostic *diagnostics;
    bool is_patch; /* so keys that begin with $ are kept, as some mean something there */
} document;

/* Follows lines and columns through a text, forwards only. */
typedef struct text_cursor {
    size_t offset;
    uint32_t line;
    uint32_t column;
} text_cursor;

typedef struct parsing {
    wk_plugin *plugin;
    wk_arena *arena;
    document *document;
    text_cursor cursor;
} parsing;

/* Where the scan met a value, and its key if it has one. */
typedef struct value_offsets {
    uint32_t key;
    uint32_t value;
} value_offsets;

/* Sets `root`, unless it is set. */
void parse_document(wk_plugin *plugin, wk_arena *arena, document *file);

/* Gives up on a document whose bytes could not be had. */
void refuse_document(wk_plugin *plugin, wk_arena *arena, document *file, const char *code,
                     const char *message);

/* Whether it is one of the files, such as roles, that the game has a reader of their own for. */
bool holds_instructions(const document *file);

/* The member with this key in any letter case; NULL when absent or not an object. */
const wk_json *json_member(const wk_json *object, const char *key);
uint32_t json_count(const wk_json *container);

/* A member's place, for a problem that is about the key and not its value. */
static inline wk_json key_of(const wk_json *member)
{
    wk_json place = *member;
    place.value_column = 0;
    return place;
}

/* Checks the structure, blanks in `text` what cJSON would refuse, and lists every value. False
 * comes with an error. */
bool scan_text(parsing *work, char *text, wk_list *offsets);

wk_json place_at(parsing *work, size_t offset);
/* Gives false, for the caller to pass on. An error ends the parsing. */
WK_PRINTF(5, 6)
bool note_at(parsing *work, wk_level level, size_t offset, const char *code, const char *format,
             ...);
/* For what Wildkin reads, and the game may not. */
void note_for_game(parsing *work, wk_level level, size_t offset, const char *code,
                   const char *message);

#endif
