#include "database.h"

#include "files.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* "WKIN", and the format's version; both stand in the file's header. */
#define APPLICATION_ID 1464551758
#define FORMAT_VERSION 1
#define AS_TEXT(number) #number
#define NUMBER_TEXT(number) AS_TEXT(number)

typedef struct database {
    sqlite3 *handle;
    problem *trouble;
} database;

bool complain(problem *trouble, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trouble->text, sizeof trouble->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool fail(const database *file)
{
    int cause = sqlite3_system_errno(file->handle);
    return complain(file->trouble, "%s%s%s", sqlite3_errmsg(file->handle), cause ? ": " : "",
                    cause ? strerror(cause) : "");
}

static bool execute(const database *file, const char *sql)
{
    return sqlite3_exec(file->handle, sql, NULL, NULL, NULL) == SQLITE_OK || fail(file);
}

static bool query_number(const database *file, const char *sql, int *number)
{
    sqlite3_stmt *query;
    bool answered = sqlite3_prepare_v2(file->handle, sql, -1, &query, NULL) == SQLITE_OK &&
                    sqlite3_step(query) == SQLITE_ROW;
    *number = answered ? sqlite3_column_int(query, 0) : fail(file);
    sqlite3_finalize(query);
    return answered;
}

static bool check_format(const database *file)
{
    int application;
    int version;
    if (!query_number(file, "PRAGMA application_id", &application) ||
        !query_number(file, "PRAGMA user_version", &version)) {
        return false;
    }
    if (application != APPLICATION_ID) {
        return complain(file->trouble, "it is not a Wildkin save");
    }
    return version <= FORMAT_VERSION ||
           complain(file->trouble,
                    "a newer Wildkin wrote it, in format %d; this one reads up to %d", version,
                    FORMAT_VERSION);
}

static bool open_database(database *file, const char *path, const char *options)
{
    buffer uri = {0};
    buffer_add(&uri, *path == '/' ? "file:" : "file:./");
    for (; *path; path++) {
        buffer_format(&uri, "%%%02x", (unsigned char)*path);
    }
    buffer_format(&uri, "?%s", options);
    int status =
        sqlite3_open_v2(uri.bytes, &file->handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, NULL);
    buffer_free(&uri);
    if (status != SQLITE_OK) {
        return fail(file);
    }
    /* They are code that came with the file, and could run for ever. */
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    return execute(file, "PRAGMA trusted_schema = OFF");
}

/* SQLite takes no lock on such a file, and looks for no rollback journal beside it. */
#define AS_IT_LIES "mode=ro&immutable=1"

static bool open_save(database *file, const char *path, const char *options)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return complain(file->trouble, "%s", strerror(errno));
    }
    if (!S_ISREG(info.st_mode) || info.st_size == 0) {
        return complain(file->trouble, S_ISREG(info.st_mode) ? "it is empty" : "it is not a file");
    }
    return open_database(file, path, options) && check_format(file);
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
    going = going || fail(file);
    sqlite3_finalize(insert);
    return going;
}

static bool insert_facts(const database *file, const wk_list *facts)
{
    bool going = true;
    for (uint32_t i = 0; going && i < facts->count; i++) {
        const fact *each = &WK_ITEMS(fact, *facts)[i];
        char *sql = sqlite3_mprintf("INSERT INTO about VALUES (%Q, %Q, %Q)", each->kind, each->name,
                                    each->version);
        going = sql && execute(file, sql);
        sqlite3_free(sql);
    }
    return going;
}

bool write_database(wk_plugin *plugin, const char *path, wk_snapshot *snapshot,
                    const wk_list *facts, problem *trouble)
{
    /* clang-format off */
    static const char *const begin =
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
        "PRAGMA application_id = " NUMBER_TEXT(APPLICATION_ID) ";"
        "PRAGMA user_version = " NUMBER_TEXT(FORMAT_VERSION) ";"
        "CREATE TABLE parts (name TEXT NOT NULL UNIQUE, data BLOB NOT NULL);"
        "CREATE TABLE about (kind TEXT NOT NULL, name TEXT NOT NULL, version TEXT NOT NULL)";
    /* clang-format on */
    database file = {.trouble = trouble};
    bool written = open_database(&file, path, "nolock=1") && execute(&file, begin) &&
                   insert_facts(&file, facts) && insert_parts(plugin, &file, snapshot) &&
                   execute(&file, "COMMIT");
    sqlite3_close(file.handle);
    return written;
}

typedef void row_fn(sqlite3_stmt *row, void *context);

static bool each_row(const database *file, const char *sql, row_fn *take, void *context)
{
    sqlite3_stmt *query;
    int status = sqlite3_prepare_v2(file->handle, sql, -1, &query, NULL);
    while ((status == SQLITE_OK || status == SQLITE_ROW) &&
           (status = sqlite3_step(query)) == SQLITE_ROW) {
        take(query, context);
    }
    bool whole = status == SQLITE_DONE || fail(file);
    sqlite3_finalize(query);
    return whole;
}

static const char *copy_column(const saved_world *world, sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return arena_string(world->arena, text ? text : "?");
}

static void take_part(sqlite3_stmt *row, void *context)
{
    saved_world *world = context;
    const void *bytes = sqlite3_column_blob(row, 1);
    size_t size = (size_t)sqlite3_column_bytes(row, 1);
    void *copy = arena_alloc(world->arena, size);
    *(wk_part *)list_push(&world->parts, sizeof(wk_part)) =
        (wk_part){copy_column(world, row, 0), bytes ? memcpy(copy, bytes, size) : copy, size};
}

static void take_fact(sqlite3_stmt *row, void *context)
{
    saved_world *world = context;
    *(fact *)list_push(&world->facts, sizeof(fact)) =
        (fact){copy_column(world, row, 0), copy_column(world, row, 1), copy_column(world, row, 2)};
}

/* The table `about` decides nothing in the world, so a save may lack it. */
static bool read_database(const char *path, const char *options, saved_world *world,
                          problem *trouble)
{
    database file = {.trouble = trouble};
    world->arena = arena_create();
    bool read = open_save(&file, path, options) &&
                each_row(&file, "SELECT name, data FROM parts", take_part, world);
    if (read) {
        each_row(&file, "SELECT kind, name, version FROM about", take_fact, world);
    }
    sqlite3_close(file.handle);
    return read;
}

void free_saved_world(saved_world *world)
{
    arena_destroy(world->arena);
    list_free(&world->parts);
    list_free(&world->facts);
    *world = (saved_world){0};
}

static bool checksums_hold(const saved_world *world)
{
    for (uint32_t i = 0; i < world->parts.count; i++) {
        const wk_part *part = &WK_ITEMS(wk_part, world->parts)[i];
        size_t size = part->size < sizeof(uint64_t) ? 0 : part->size - sizeof(uint64_t);
        uint64_t sum =
            XXH3_64bits_withSeed(part->bytes, size, XXH3_64bits(part->name, strlen(part->name)));
        if (size == 0 || memcmp(&sum, (const char *)part->bytes + size, sizeof sum) != 0) {
            return false;
        }
    }
    return world->parts.count > 0;
}

/* The count of transactions that SQLite keeps in a file's header. */
static uint32_t change_counter(const char *path)
{
    enum { COUNTER_AT = 24 };
    uint32_t counter = 0;
    FILE *file = fopen(path, "re");
    if (file) {
        bool read = fseek(file, COUNTER_AT, SEEK_SET) == 0 && fread(&counter, 4, 1, file) == 1;
        counter = read ? be32toh(counter) : 0;
        fclose(file);
    }
    return counter;
}

/* Release 1.0 changed its file in place, and a kill left it half written beside a rollback journal.
 * But the file may be a backup that was since copied there, which that journal would ruin. So the
 * journal is played on a copy, and counts if the file is damaged or is one transaction past it. */
static bool read_beside_journal(const char *path, bool readable, saved_world *world,
                                problem *trouble)
{
    const char *temporary = getenv("TMPDIR");
    file_name folder = name_beside(temporary && *temporary ? temporary : "/tmp", "/wildkin-XXXXXX");
    if (!mkdtemp(folder.text)) {
        return complain(trouble, "cannot make %s: %s", folder.text, strerror(errno));
    }
    file_name copy = name_beside(folder.text, "/save");
    saved_world undone = {0};
    bool copied =
        copy_file(path, copy.text) && copy_file(journal_of(path).text, journal_of(copy.text).text);
    if (!copied) {
        readable = complain(trouble, "cannot copy it to %s: %s", folder.text, strerror(errno));
    } else if (read_database(copy.text, "mode=rw", &undone, &(problem){0}) &&
               checksums_hold(&undone) &&
               (!readable || !checksums_hold(world) ||
                change_counter(path) == change_counter(copy.text) + 1)) {
        free_saved_world(world);
        *world = undone;
        undone = (saved_world){0};
        readable = true;
    }
    free_saved_world(&undone);
    unlink(journal_of(copy.text).text);
    unlink(copy.text);
    rmdir(folder.text);
    return readable;
}

bool read_save(const char *path, saved_world *world, problem *trouble)
{
    file_name real = follow_links(path);
    bool readable = read_database(real.text, AS_IT_LIES, world, trouble);
    return is_file(real.text) && is_file(journal_of(real.text).text)
               ? read_beside_journal(real.text, readable, world, trouble)
               : readable;
}

static void mix_row(sqlite3_stmt *row, void *context)
{
    uint64_t *hash = context;
    const void *bytes = sqlite3_column_blob(row, 0);
    *hash += XXH3_64bits(bytes, (size_t)sqlite3_column_bytes(row, 0));
}

bool fingerprint_save(const char *path, bool of_state, uint64_t *hash, problem *trouble)
{
    const char *sql = of_state ? "SELECT substr(data, -8) FROM parts"
                               : "SELECT name FROM about WHERE kind = 'world' UNION ALL "
                                 "SELECT data FROM parts WHERE name GLOB 'settings:*'";
    database file = {.trouble = trouble};
    *hash = 0;
    bool ours = open_save(&file, path, AS_IT_LIES);
    if (ours && !each_row(&file, sql, mix_row, hash)) {
        *hash = 0;
    }
    sqlite3_close(file.handle);
    return ours;
}
