#include "database.h"

#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>
#include <wildkin/server/snapshot.h>

/* "WKIN", and the format's version; both stand in the file's header. */
#define APPLICATION_ID 1464551758
#define FORMAT_VERSION 1
#define AS_TEXT(number) #number
#define NUMBER_TEXT(number) AS_TEXT(number)

enum { BUSY_MILLISECONDS = 2000 };

typedef struct database {
    sqlite3 *handle;
    problem *trouble;
    bool is_empty;
} database;

static bool complain(const database *file)
{
    int cause = sqlite3_system_errno(file->handle);
    snprintf(file->trouble->text, sizeof file->trouble->text, "%s%s%s",
             sqlite3_errmsg(file->handle), cause ? ": " : "", cause ? strerror(cause) : "");
    return false;
}

static bool execute(const database *file, const char *sql)
{
    return sqlite3_exec(file->handle, sql, NULL, NULL, NULL) == SQLITE_OK || complain(file);
}

static bool query_number(const database *file, const char *sql, int *number)
{
    sqlite3_stmt *query;
    bool answered = sqlite3_prepare_v2(file->handle, sql, -1, &query, NULL) == SQLITE_OK &&
                    sqlite3_step(query) == SQLITE_ROW;
    *number = answered ? sqlite3_column_int(query, 0) : complain(file);
    sqlite3_finalize(query);
    return answered;
}

static bool check_format(database *file)
{
    int application;
    int version;
    int tables;
    if (!query_number(file, "PRAGMA application_id", &application) ||
        !query_number(file, "PRAGMA user_version", &version) ||
        !query_number(file, "SELECT count(*) FROM sqlite_master", &tables)) {
        return false;
    }
    file->is_empty = application == 0 && tables == 0;
    char *text = file->trouble->text;
    if (!file->is_empty && application != APPLICATION_ID) {
        snprintf(text, sizeof file->trouble->text, "it is not a Wildkin save");
        return false;
    }
    if (version > FORMAT_VERSION) {
        snprintf(text, sizeof file->trouble->text,
                 "a newer Wildkin wrote it, in format %d; this one reads up to %d", version,
                 FORMAT_VERSION);
        return false;
    }
    return true;
}

/* Even a reader opens for writing if it may, since SQLite must undo a save that was cut short. */
static bool open_database(database *file, const char *path, int flags)
{
    char *plain_path = sqlite3_mprintf("%s%s", *path == '/' ? "" : "./", path);
    int status = sqlite3_open_v2(plain_path, &file->handle, SQLITE_OPEN_READWRITE | flags, NULL);
    sqlite3_free(plain_path);
    if (status != SQLITE_OK) {
        return complain(file);
    }
    /* They are code that came with the file, and could run for ever. */
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_busy_timeout(file->handle, BUSY_MILLISECONDS);
    return execute(file, "PRAGMA trusted_schema = OFF") && check_format(file);
}

static bool insert_parts(wk_plugin *plugin, const database *file, wk_snapshot *snapshot)
{
    sqlite3_stmt *insert;
    const char *sql = "INSERT INTO parts (name, data) VALUES (?, ?)";
    bool going = sqlite3_prepare_v2(file->handle, sql, -1, &insert, NULL) == SQLITE_OK;
    wk_part part;
    for (uint32_t i = 0; going && wk_snapshot_part(plugin, snapshot, i, &part); i++) {
        going = sqlite3_bind_text(insert, 1, part.name, -1, SQLITE_STATIC) == SQLITE_OK &&
                sqlite3_bind_blob64(insert, 2, part.bytes, part.size, SQLITE_STATIC) == SQLITE_OK &&
                sqlite3_step(insert) == SQLITE_DONE && sqlite3_reset(insert) == SQLITE_OK;
    }
    going = going || complain(file);
    sqlite3_finalize(insert);
    return going;
}

bool write_save(wk_plugin *plugin, const char *path, wk_snapshot *snapshot, problem *trouble)
{
    /* clang-format off */
    static const char *const begin =
        "PRAGMA synchronous = EXTRA; PRAGMA secure_delete = OFF; BEGIN IMMEDIATE;"
        "PRAGMA application_id = " NUMBER_TEXT(APPLICATION_ID) ";"
        "PRAGMA user_version = " NUMBER_TEXT(FORMAT_VERSION) ";"
        "CREATE TABLE IF NOT EXISTS parts (name TEXT NOT NULL UNIQUE, data BLOB NOT NULL);"
        "DELETE FROM parts";
    /* clang-format on */
    database file = {.trouble = trouble};
    bool written = open_database(&file, path, SQLITE_OPEN_CREATE) && execute(&file, begin) &&
                   insert_parts(plugin, &file, snapshot) && execute(&file, "COMMIT");
    sqlite3_close(file.handle);
    return written;
}

static wk_part copy_part(wk_plugin *plugin, wk_arena *arena, sqlite3_stmt *row)
{
    const char *name = (const char *)sqlite3_column_text(row, 0);
    const void *bytes = sqlite3_column_blob(row, 1);
    size_t size = (size_t)sqlite3_column_bytes(row, 1);
    void *copy = wk_alloc(plugin, arena, size);
    return (wk_part){wk_format(plugin, arena, "%s", name ? name : "?"),
                     bytes ? memcpy(copy, bytes, size) : copy, size};
}

static bool select_parts(wk_plugin *plugin, const database *file, wk_arena *arena, wk_list *parts)
{
    sqlite3_stmt *query;
    int status = sqlite3_prepare_v2(file->handle, "SELECT name, data FROM parts", -1, &query, NULL);
    while ((status == SQLITE_OK || status == SQLITE_ROW) &&
           (status = sqlite3_step(query)) == SQLITE_ROW) {
        *(wk_part *)wk_list_push(plugin, parts, sizeof(wk_part)) = copy_part(plugin, arena, query);
    }
    bool whole = status == SQLITE_DONE || complain(file);
    sqlite3_finalize(query);
    return whole;
}

bool read_save(wk_plugin *plugin, const char *path, wk_arena *arena, wk_list *parts,
               problem *trouble)
{
    database file = {.trouble = trouble};
    bool read = open_database(&file, path, 0) &&
                (file.is_empty || select_parts(plugin, &file, arena, parts));
    sqlite3_close(file.handle);
    return read;
}

bool holds_nothing(const char *path)
{
    if (access(path, F_OK) != 0) {
        return true;
    }
    problem unused;
    database file = {.trouble = &unused};
    bool empty = open_database(&file, path, 0) && file.is_empty;
    sqlite3_close(file.handle);
    return empty;
}
