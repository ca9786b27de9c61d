/* What the files of the `lsp` plugin share. */
#ifndef LSP_LSP_H
#define LSP_LSP_H

#include "syntax.h"

#include <cJSON.h>
#include <pthread.h>
#include <wildkin/assets/workspace.h>

typedef struct lsp_plugin {
    wk_plugin *plugin;
    wk_assets *assets;
    wk_workspace *workspace;
} lsp_plugin;

/* A problem, as it is shown in one file. Its strings are in the arena of whoever lists it. */
typedef struct problem {
    wk_level level;
    const char *code;
    const char *message;
    wk_location shown_at;
    wk_location origin; /* elsewhere, if it is shown at the reference that leads there */
} problem;

typedef struct problem_list {
    wk_arena *arena;
    wk_list items;
} problem_list;

/* A file that is open in the editor. */
typedef struct document {
    char *uri;
    char *path;
    buffer text;
    double version;
    bool is_draft; /* false for a copy of an archive's file, which is only looked at */
    bool edited;   /* since its problems were last published */
    problem_list problems;
    uint64_t shown; /* a hash of what was last published */
} document;

/* A pack in which a document lies, with those beneath it. */
typedef struct project {
    char *root;
    wk_host *world; /* NULL if it would not open, and then `failure` says why */
    char *failure;
    bool lacks_edits;  /* its world has older texts than the editor */
    bool is_stale;     /* its open documents are to be checked again */
    bool wants_survey; /* and so are all its files, from disk */
    wk_arena *arena;   /* of the last survey */
    wk_list troubled;  /* of const char *: the paths for which that has published problems */
} project;

/* A check of a whole pack, on a thread and in a world of its own, so that typing need not wait. */
typedef struct survey {
    project *subject; /* NULL while none runs */
    wk_host *world;
    wk_plugin *counterpart;
    pthread_t thread;
    int done[2]; /* a pipe, which the thread closes as it ends */
    problem_list problems;
} survey;

typedef struct server {
    wk_plugin *plugin;
    wk_arena *scratch; /* for the message at hand */
    wk_list settings;  /* from the editor */
    wk_list documents; /* of document *, the latest edited last */
    wk_list projects;  /* of project * */
    survey survey;
    bool initialized;
    bool shut_down;
    bool exited;
    bool can_watch;
} server;

/* messages.c */
typedef struct input {
    buffer bytes;
    bool ended;
} input;

/* Reads what is there, or waits for some. */
void read_input(input *from);
/* Takes the next whole message's body off the input, into `body`. */
bool take_message(input *from, buffer *body);
/* A message whose keys the caller writes. Sending frees it. */
wk_reply *begin_message(const server *self);
void send_message(wk_reply *message);
void show_message(const server *self, const char *text);

const cJSON *field_in(const cJSON *object, const char *key);
/* NULL unless it is a string. */
const char *string_in(const cJSON *object, const char *key);

/* positions.c. The protocol counts lines from 0, and UTF-16 code units within them. */
size_t offset_of_position(const char *text, const cJSON *position);
size_t offset_of_location(const char *text, wk_location where);
void put_range(wk_reply *reply, const char *key, const char *text, span range);
/* NULL for what is no local file. */
const char *path_of_uri(wk_arena *arena, const char *uri);
const char *uri_of_path(wk_arena *arena, const char *path);

/* documents.c */
document *find_document(const server *self, const cJSON *parameters);
document *document_at(const server *self, const char *path);
void open_document(server *self, const cJSON *parameters);
void change_document(server *self, const cJSON *parameters);
void close_document(server *self, const cJSON *parameters);
void free_document(document *open);
/* The URI by which the editor can open a pack's file. One in an archive is copied out first. */
const char *uri_of_file(const server *self, const char *path, const char *text);

/* projects.c */
/* Opened if it is new; NULL for a file that lies in no pack. */
project *project_of(server *self, const document *open);
/* Its world's instance of this plugin, with every edit taken in; NULL if it has no world. */
lsp_plugin *current_world(server *self, project *subject);
/* NULL, with the project's `failure` set, if it cannot be opened. */
wk_host *open_world(server *self, project *subject);
void give_drafts(server *self, wk_host *world);
void note_edit(server *self);
void note_disk_change(server *self, const cJSON *parameters);
void free_project(server *self, project *subject);

/* diagnostics.c */
/* Publishes the problems of the open documents, as far as they may have changed. */
void check_documents(server *self);
void clear_diagnostics(const server *self, const char *uri);
bool is_survey_due(const server *self);
void start_survey(server *self);
void finish_survey(server *self);
void free_problems(problem_list *problems);

/* A request about one place in a document. */
typedef struct request {
    server *self;
    const cJSON *parameters;
    const document *open;
    lsp_plugin *world;
    wk_arena *arena;
    const char *text;
    const wk_entry *kind; /* of the asset */
    const syntax *root;
    caret at;
} request;

/* Each writes "result". */
void answer_completion(const request *asked, wk_reply *reply);
void answer_hover(const request *asked, wk_reply *reply);
void answer_definition(const request *asked, wk_reply *reply);
void answer_references(const request *asked, wk_reply *reply);
void answer_code_action(const request *asked, wk_reply *reply);

#endif
