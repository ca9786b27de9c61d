/* One file or tree that is watched. Folders are watched, never files, since most writers replace a
 * file rather than write into it. A watch that no subject wants any more is harmless. */
#ifndef WATCHER_SUBJECT_H
#define WATCHER_SUBJECT_H

#include <support/containers.h>
#include <sys/inotify.h>

typedef struct notifier {
    wk_plugin *plugin;
    int descriptor;
    bool warned;
} notifier;

typedef enum subject_kind {
    SUBJECT_DATA, /* a file, or a folder with all below it */
    SUBJECT_CODE, /* a .so, or a mod's folder or zip */
    SUBJECT_MODS  /* a mods folder's own list of names */
} subject_kind;

typedef struct subject {
    subject_kind kind;
    char *path;
    char *command; /* for data */
    double due;    /* when its change will have come to rest; zero if there is none */
    bool wanted;
    bool found; /* in a mods folder, whether or not the host knows of it */

    /* What the last scan saw. */
    wk_map interests; /* by watch and name */
    wk_arena *folders;
    int anchor; /* the watch of its folder */
    bool is_tree;
    uint64_t fingerprint;
} subject;

/* Watches all that it is made of now, through any links. */
void scan_subject(notifier *files, subject *scanned);
/* Whether its folder is another than at the last scan, as after `rm -r` and a new build. Cheap. */
bool has_moved(notifier *files, const subject *scanned);
bool is_touched_by(const subject *scanned, const struct inotify_event *event);
void clear_subject(subject *scanned);

void warn_of_limits(notifier *files, const char *what);

#endif
