/* Interned names and texts, and matching the words that people write. */
#ifndef WILDKIN_NAMES_H
#define WILDKIN_NAMES_H

#include <wildkin/plugin.h>

/* The name of these characters, which lasts as long as the host; NULL and "" give zero. It takes a
 * lock, so intern at load and not in ticks. [any] */
static inline wk_name wk_intern(wk_plugin *plugin, const char *text)
{
    return plugin->host->intern(plugin, text, false);
}

/* Likewise, keeping the letter case. [any] */
static inline wk_text wk_intern_text(wk_plugin *plugin, const char *text)
{
    return plugin->host->intern(plugin, text, true);
}

/* The characters of a text, or of a name as it was first spelt; "" for zero. They last as long as
 * the host. [any] */
static inline const char *wk_spelling(wk_plugin *plugin, uint32_t name_or_text)
{
    return plugin->host->spelling(plugin, name_or_text);
}

/* The index of `word` in "First|Second", in any letter case; -1 when absent. [pure] */
static inline int32_t wk_find_choice(wk_plugin *plugin, const char *choices, const char *word)
{
    return plugin->host->find_choice(choices, word);
}

/* For "did you mean": set `written`, offer every candidate, then read `best`. */
struct wk_suggestion {
    const char *written;
    const char *best; /* NULL while nothing is close */
    uint32_t distance;
};

/* Keeps the pointer as `best` if the candidate is the closest so far. [owner] */
static inline void wk_suggest(wk_plugin *plugin, wk_suggestion *suggestion, const char *candidate)
{
    plugin->host->suggest(suggestion, candidate);
}

#endif
