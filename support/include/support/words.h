/* Text as people write it: splitting, choices and near misses. */
#ifndef SUPPORT_WORDS_H
#define SUPPORT_WORDS_H

#include <support/containers.h>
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

#endif
