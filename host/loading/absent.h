/* The plugins that a host knows of but is not running. */
#ifndef HOST_ABSENT_H
#define HOST_ABSENT_H

#include "library.h"

typedef enum absence {
    ABSENT_WAITING, /* it starts when what it needs has come */
    ABSENT_UNLOADED,
    ABSENT_DISABLED,
    ABSENT_FAILED,
    ABSENT_FAULTED,
    ABSENT_DEFERRED,   /* a tool has had no use for it so far */
    ABSENT_UNAVAILABLE /* a library that it links is missing */
} absence;

typedef struct absent_plugin {
    char *name;
    char *version;
    char *path;
    origin origin;
    absence status;
    char *reason;
    library *waiting; /* its code, while it waits */
    bool reported;    /* the log has said that it is unavailable */
} absent_plugin;

/* Copies the strings, and takes the place of any note under the same name. */
void absent_note(wk_host *host, const absent_plugin *described);
/* Notes each of a list of library *. */
void absent_note_all(wk_host *host, const wk_list *libraries, absence status, const char *reason);
/* Takes `code`, and all that go with it, out of `libraries`, and notes them. */
void absent_set_aside(wk_host *host, wk_list *libraries, const library *code, absence status,
                      const char *reason);

absent_plugin *absent_find(const wk_host *host, const char *name);
void absent_forget(wk_host *host, const char *name);
void absent_free(wk_host *host);

/* Whether this ini section is an absent plugin's. The log hears once of one that is unavailable. */
bool absent_owns_section(wk_host *host, const char *section, const char *place);
/* For a command that nobody has: appends which plugins are unavailable, and why. */
void absent_explain_unknown(const wk_host *host, buffer *problem);

#endif
