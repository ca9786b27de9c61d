/* Text helpers that no locale can change. Letter case is that of ASCII. */
#ifndef ASSETS_TEXT_H
#define ASSETS_TEXT_H

#include <support/text.h>
#include <wildkin/memory.h>
#include <wildkin/names.h>

/* With more edits than this between two words, one is no slip of the fingers for the other. */
enum { LONGEST_SLIP = 2 };

static inline int fold(char letter)
{
    unsigned char byte = (unsigned char)letter;
    return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
}

static inline bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline bool is_letter(char letter)
{
    return fold(letter) >= 'a' && fold(letter) <= 'z';
}

/* Whether the byte begins a UTF-8 character, and so takes a column. */
static inline bool begins_character(char byte)
{
    return ((unsigned char)byte & 0xC0) != 0x80;
}

static inline int compare_words(const char *a, const char *b)
{
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return fold(*a) - fold(*b);
}

static inline bool same_word(const char *a, const char *b)
{
    return compare_words(a, b) == 0;
}

/* The same, for the reader's hottest loops, where nearly every first letter differs. */
static inline bool same_key(const char *a, const char *b)
{
    return ((*a ^ *b) & ~('a' ^ 'A')) == 0 && (strcmp(a, b) == 0 || same_word(a, b));
}

/* What follows `prefix`, in any letter case; NULL when the text does not begin with it. */
const char *after_prefix(const char *text, const char *prefix);
/* Whether the path is below the folder, which has no slash at its end. */
bool lies_under(const char *path, const char *folder);
bool has_suffix(const char *text, const char *suffix);

/* Equal for words that differ only in letter case. `seed` chains several into one key. */
uint64_t hash_word(uint64_t seed, const char *word);

char *copy_text(wk_plugin *plugin, wk_arena *arena, const char *text, size_t length);

/* Like wk_format. */
WK_PRINTF(3, 0)
char *format_text(wk_plugin *plugin, wk_arena *arena, const char *format, va_list arguments);

/* The next word of "First|Second", copied; NULL after the last. */
const char *next_choice(wk_plugin *plugin, wk_arena *arena, const char **cursor);

static inline const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

const char *article_for(const char *noun);

/* The end of a message, "; did you mean ...?", or "" when nothing was close. */
const char *did_you_mean(wk_plugin *plugin, wk_arena *arena, const wk_suggestion *suggestion);

#endif
