/* Picking a line apart, and writing users' text where it must stay text. */
#ifndef SCENARIO_WORDS_H
#define SCENARIO_WORDS_H

#include <stdbool.h>
#include <stdio.h>

const char *skip_spaces(const char *text);
/* If the text begins with this whole word, in any letter case: what follows it. Otherwise NULL. */
const char *after_word(const char *text, const char *word);

/* Control characters, and bytes that are not UTF-8, come out as U+FFFD. */
void write_plain(FILE *out, const char *text);
/* The same, for XML content and attributes. Line breaks are kept. */
void write_xml(FILE *out, const char *text);

#endif
