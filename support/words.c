#include <support/words.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { LONGEST_COMPARED = 80 };

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    const int case_bit = 'a' ^ 'A';
    return a == b || ((a ^ b) == case_bit && (a | case_bit) >= 'a' && (a | case_bit) <= 'z');
}

/* Edits needed to turn one into the other, a swap of neighbours counting as one. Once they
 * must be more than `allowed`, it gives some number that is. */
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length,
                              uint32_t allowed)
{
    uint32_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        uint32_t fewest = i;
        /* Further than `allowed` from the diagonal, a cell cannot lead to a near word. */
        uint32_t first = i > allowed ? i - allowed : 1;
        uint32_t last = least(i + allowed, b_length);
        row[first - 1] = i;
        row[least(last + 1, b_length)] = allowed + 1;
        for (uint32_t j = first; j <= last; j++) {
            uint32_t replace = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = least(replace, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
            fewest = least(fewest, row[j]);
        }
        if (fewest > allowed) {
            return fewest;
        }
    }
    return rows[a_length % 3][b_length];
}

void suggest(wk_suggestion *suggestion, const char *candidate)
{
    uint32_t written = (uint32_t)strnlen(suggestion->written, LONGEST_COMPARED + 1);
    uint32_t offered = (uint32_t)strnlen(candidate, LONGEST_COMPARED + 1);
    uint32_t allowed = least(1 + written / 4, 4);
    if (written > LONGEST_COMPARED || offered > LONGEST_COMPARED || written > offered + allowed ||
        offered > written + allowed) {
        return;
    }
    uint32_t distance = edit_distance(suggestion->written, written, candidate, offered, allowed);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void add_suggestion(buffer *message, const wk_suggestion *suggestion)
{
    if (suggestion->best) {
        buffer_format(message, "; did you mean \"%s\"?", suggestion->best);
    }
}

static const char *next_choice(const char *choices)
{
    const char *bar = strchr(choices, '|');
    return bar ? bar + 1 : NULL;
}

int32_t find_choice(const char *choices, const char *word)
{
    size_t length = strlen(word);
    for (int32_t index = 0; choices; index++) {
        if (strcspn(choices, "|") == length && strncasecmp(choices, word, length) == 0) {
            return index;
        }
        choices = next_choice(choices);
    }
    return -1;
}

bool choice_at(const char *choices, int32_t index, char *word, size_t size)
{
    for (; choices && index > 0; index--) {
        choices = next_choice(choices);
    }
    if (!choices || index < 0) {
        return false;
    }
    snprintf(word, size, "%.*s", (int)strcspn(choices, "|"), choices);
    return true;
}

#define NO_BREAK_SPACE "\xC2\xA0"

/* In bytes; zero for what is no white space. Text copied from a page often has no-break spaces. */
static size_t space_at(const char *text)
{
    if (strncmp(text, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
        return strlen(NO_BREAK_SPACE);
    }
    return isspace((unsigned char)*text) ? 1 : 0;
}

const char *skip_spaces(const char *text)
{
    while (space_at(text)) {
        text += space_at(text);
    }
    return text;
}

const char *skip_word(const char *text)
{
    while (*text && !space_at(text)) {
        text++;
    }
    return text;
}

/* Copies one word to `out` and gives what follows it, or NULL if its quote stays open. */
static const char *copy_word(const char *line, char *out)
{
    bool in_quotes = false;
    for (; *line && (in_quotes || !space_at(line)); line++) {
        if (*line == '"') {
            in_quotes = !in_quotes;
            continue;
        }
        if (in_quotes && *line == '\\' && (line[1] == '"' || line[1] == '\\')) {
            line++;
        }
        *out++ = *line;
    }
    return in_quotes ? NULL : line;
}

bool split_words(const char *line, wk_arena *arena, wk_list *words)
{
    char *out = arena_alloc(arena, strlen(line) + 1);
    while (line) {
        line = skip_spaces(line);
        if (!*line || *line == '#') {
            return true;
        }
        line = copy_word(line, out);
        pointers_push(words, out);
        out += strlen(out) + 1;
    }
    return false;
}

char *trim(char *text)
{
    text += skip_spaces(text) - text;
    const char *end = text;
    for (const char *word = text; *word; word = skip_spaces(end)) {
        end = skip_word(word);
    }
    text[end - text] = '\0';
    return text;
}
