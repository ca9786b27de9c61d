/* Text as people write it: splitting, choices, near misses and files. */
#ifndef HOST_WORDS_H
#define HOST_WORDS_H

#include "containers.h"

#include <wildkin/names.h>

void suggest(wk_suggestion *suggestion, const char *candidate);
/* Appends `; did you mean "X"?` if something was close. */
void add_suggestion(buffer *message, const wk_suggestion *suggestion);

int32_t find_choice(const char *choices, const char *word);
/* Copies choice `index` of "First|Second" into `word`; false when there is none. */
bool choice_at(const char *choices, int32_t index, char *word, size_t size);
enum { CHOICE_SIZE = 96 };

/* Appends the line's words to `words`, as strings in `arena`. Quotes keep spaces, and a word that
 * begins with # ends the line. False if a quote is left open. */
bool split_words(const char *line, wk_arena *arena, wk_list *words);

const char *skip_spaces(const char *text);
const char *skip_word(const char *text);
/* Cuts white space from both ends, in place. */
char *trim(char *text);
const char *skip_byte_order_mark(const char *text);

/* Reads a text file of at most `limit` bytes as UTF-8, from UTF-16 if it is marked so, and with
 * plain line feeds. Gives NULL, or what is wrong. */
const char *read_text_file(const char *path, size_t limit, buffer *text);

#endif
