/* Spaces and whole words at the start of a line. */
#include "words.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

const char *after_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    bool found = strncasecmp(text, word, length) == 0 && strchr(" \t", text[length]);
    return found ? skip_spaces(text + length) : NULL;
}
