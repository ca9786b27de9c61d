/* The service of the plugin that keeps the world on disk, for those that must know when something
 * is safe there. Name "save" in `needs` or `optional`. Since 1.1. */
#ifndef WILDKIN_SAVE_H
#define WILDKIN_SAVE_H

#include <wildkin/plugin.h>

typedef struct wk_saves wk_saves;

/* Autosaves are numbered from 1 in each run of the server, and finish in that order. */
typedef enum wk_save_state {
    WK_SAVE_PENDING, /* it has yet to begin, or is being written */
    WK_SAVE_DONE,    /* it, or a later one, is on disk */
    WK_SAVE_FAILED   /* the log has the reason; ask for another */
} wk_save_state;

typedef struct wk_saves_table {
    const char *(*file)(const wk_saves *);
    uint32_t (*request)(wk_saves *);
    wk_save_state (*state)(const wk_saves *, uint32_t number);
} wk_saves_table;

struct wk_saves {
    const wk_saves_table *table;
};

/* As wk_service gives it. [serial] */
static inline wk_saves *wk_saves_service(wk_plugin *plugin)
{
    return (wk_saves *)wk_service(plugin, "save", 1);
}

/* The world's own save, as `save.file` names it, or NULL when nothing is being saved. The path
 * lasts as long as the service. [serial] */
static inline const char *wk_save_file(const wk_saves *saves)
{
    return saves->table->file(saves);
}

/* Has an autosave begin between two ticks, as soon as it can, and gives its number. It will hold
 * all that has happened up to this call. Zero when the world has no file. [serial] */
static inline uint32_t wk_request_save(wk_saves *saves)
{
    return saves->table->request(saves);
}

/* What has become of the autosave that wk_request_save numbered. It never waits. [serial] */
static inline wk_save_state wk_save_state_of(const wk_saves *saves, uint32_t number)
{
    return saves->table->state(saves, number);
}

#endif
