/* Comparing, hashing and copying words. */
#include "text.h"

#include <stdio.h>
#include <support/fnv.h>

const char *after_prefix(const char *text, const char *prefix)
{
    for (; *prefix; prefix++, text++) {
        if (fold(*text) != fold(*prefix)) {
            return NULL;
        }
    }
    return text;
}

bool lies_under(const char *path, const char *folder)
{
    const char *rest = after_prefix(path, folder);
    return rest && *rest == '/';
}

bool has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && same_word(text + length - suffix_length, suffix);
}

uint64_t hash_word(uint64_t seed, const char *word)
{
    return fnv64_folded((seed * FNV64_PRIME) ^ FNV64_BASIS, word);
}

char *copy_text(wk_plugin *plugin, wk_arena *arena, const char *text, size_t length)
{
    return memcpy(wk_alloc(plugin, arena, length + 1), text, length);
}

char *format_text(wk_plugin *plugin, wk_arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = (length > 0 ? (size_t)length : 0) + 1;
    char *text = wk_alloc(plugin, arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

const char *next_choice(wk_plugin *plugin, wk_arena *arena, const char **cursor)
{
    const char *start = *cursor;
    if (!start || !*start) {
        return NULL;
    }
    size_t length = strcspn(start, "|");
    *cursor = start[length] ? start + length + 1 : NULL;
    return copy_text(plugin, arena, start, length);
}

const char *article_for(const char *noun)
{
    return *noun && strchr("aeiou", fold(*noun)) ? "an" : "a";
}

const char *did_you_mean(wk_plugin *plugin, wk_arena *arena, const wk_suggestion *suggestion)
{
    if (!suggestion->best) {
        return "";
    }
    return wk_format(plugin, arena, "; did you mean \"%s\"?", suggestion->best);
}
