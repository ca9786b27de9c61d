/* Picking a line apart. */
#ifndef SCENARIO_WORDS_H
#define SCENARIO_WORDS_H

const char *skip_spaces(const char *text);
/* If the text begins with this whole word, in any letter case: what follows it. Otherwise NULL. */
const char *after_word(const char *text, const char *word);

#endif
