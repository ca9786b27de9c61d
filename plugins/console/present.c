/* Replies for people. The shape of the JSON decides the layout, so a mod's commands get one too. */
#include "console.h"

#include <cJSON.h>
#include <stdlib.h>

enum {
    GAP = 2,
    INDENT = 2,
    MOST_COLUMNS = 16,
    NARROWEST_SQUEEZED_COLUMN = 14,
    MOST_ROWS_ON_TERMINAL = 200,
    MOST_CHOICES = 100,
    USAGE_WIDTH = 30,
    WIDEST_INLINE_OBJECT = 60
};

typedef struct page {
    wk_plugin *plugin;
    wk_arena *arena;
    int width; /* zero for no limit */
} page;

typedef struct table {
    const cJSON *rows;
    int row_count;
    const char *headings[MOST_COLUMNS + 1];
    int widths[MOST_COLUMNS + 1];
    int column_count; /* above MOST_COLUMNS, there are too many */
    bool is_brief;    /* the rows hold more than is shown */
} table;

/* `list` gives all that `get` does; these are what one looks for in a crowd. */
static const char *const entity_columns[] = {"id", "label", "role", "state", "health", "position"};

static void show_members(const page *out, const cJSON *object, int indent);
static void show_titled(const page *out, const cJSON *owner, const cJSON *member, int indent);

static const char *cell_of(const page *out, const cJSON *value)
{
    char *text = NULL;
    size_t size;
    FILE *cell = open_memstream(&text, &size);
    if (!cell) {
        return "";
    }
    write_inline(cell, value);
    fclose(cell);
    const char *kept = wk_format(out->plugin, out->arena, "%s", text);
    free(text);
    return kept;
}

static void write_padded(const char *text, int width)
{
    int spare = width - width_of(text);
    write_plain(stdout, text);
    printf("%*s", spare > 0 ? spare : 0, "");
}

static bool holds_rows(const cJSON *value)
{
    return cJSON_IsArray(value) && (cJSON_IsObject(value->child) || cJSON_IsArray(value->child));
}

static bool needs_lines(const page *out, const cJSON *value)
{
    return holds_rows(value) ||
           (cJSON_IsObject(value) && width_of(cell_of(out, value)) > WIDEST_INLINE_OBJECT);
}

static void add_heading(table *grid, const char *heading)
{
    for (int i = 0; i < grid->column_count; i++) {
        if (strcmp(grid->headings[i], heading) == 0) {
            return;
        }
    }
    if (grid->column_count <= MOST_COLUMNS) {
        grid->headings[grid->column_count++] = heading;
    }
}

/* In `why`, the file and line tell a person as much as the path does. */
static bool makes_column(const table *grid, const cJSON *member)
{
    if (!member->string || is_blank(member) || holds_rows(member)) {
        return false;
    }
    return strcmp(grid->rows->string, "instructions") != 0 || strcmp(member->string, "path") != 0;
}

/* Rows that are lists are headed by the "columns" beside them. */
static void find_headings(table *grid, const cJSON *owner)
{
    const cJSON *columns = cJSON_GetObjectItem(owner, "columns");
    if (cJSON_IsArray(grid->rows->child)) {
        for (const cJSON *name = columns ? columns->child : NULL; name; name = name->next) {
            add_heading(grid, cJSON_IsString(name) ? name->valuestring : "");
        }
    } else if (strcmp(grid->rows->string, "entities") == 0) {
        grid->is_brief = true;
        for (size_t i = 0; i < WK_COUNT(entity_columns); i++) {
            add_heading(grid, entity_columns[i]);
        }
    } else {
        for (const cJSON *row = grid->rows->child; row; row = row->next) {
            for (const cJSON *member = row->child; member; member = member->next) {
                if (makes_column(grid, member)) {
                    add_heading(grid, member->string);
                }
            }
        }
    }
}

static const char *cell_at(const page *out, const table *grid, const cJSON *row, int column)
{
    return cell_of(out, cJSON_IsArray(row) ? cJSON_GetArrayItem(row, column)
                                           : cJSON_GetObjectItem(row, grid->headings[column]));
}

static void measure(const page *out, table *grid)
{
    for (int column = 0; column < grid->column_count; column++) {
        int widest = width_of(grid->headings[column]);
        const cJSON *row = grid->rows->child;
        for (int i = 0; i < grid->row_count; i++, row = row->next) {
            int width = width_of(cell_at(out, grid, row, column));
            widest = width > widest ? width : widest;
        }
        grid->widths[column] = widest;
    }
}

/* Narrows the widest columns until the table fits. Their cells then go on in further lines. */
static bool squeeze(table *grid, int room)
{
    for (;;) {
        int total = GAP * (grid->column_count - 1);
        int *widest = grid->widths;
        for (int column = 0; column < grid->column_count; column++) {
            total += grid->widths[column];
            widest = grid->widths[column] > *widest ? &grid->widths[column] : widest;
        }
        if (total <= room || *widest <= NARROWEST_SQUEEZED_COLUMN) {
            return total <= room;
        }
        --*widest;
    }
}

/* Writes as much of each cell as fits, and leaves the rest. False when nothing is left. */
static bool show_line(const page *out, const table *grid, const char **cells, int indent)
{
    bool more = false;
    int owed = indent;
    for (int column = 0; column < grid->column_count; column++) {
        size_t length = fitting_length(cells[column], grid->widths[column]);
        const char *part = wk_format(out->plugin, out->arena, "%.*s", (int)length, cells[column]);
        if (length > 0) {
            printf("%*s", owed, "");
            write_plain(stdout, part);
            owed = 0;
        }
        owed += grid->widths[column] + GAP - width_of(part);
        cells[column] += length + (cells[column][length] == ' ');
        more |= *cells[column] != '\0';
    }
    putchar('\n');
    return more;
}

/* The headings, for a NULL row. */
static void show_row(const page *out, const table *grid, const cJSON *row, int indent)
{
    const char *cells[MOST_COLUMNS];
    for (int column = 0; column < grid->column_count; column++) {
        cells[column] = row ? cell_at(out, grid, row, column) : grid->headings[column];
    }
    while (show_line(out, grid, cells, indent)) {
    }
    for (const cJSON *member = row ? row->child : NULL; member; member = member->next) {
        if (!grid->is_brief && member->string && holds_rows(member)) {
            printf("%*s", indent + INDENT, "");
            show_titled(out, row, member, indent + INDENT);
        }
    }
}

static bool holds_large_record(const page *out, const cJSON *row)
{
    for (const cJSON *member = row->child; member; member = member->next) {
        if (member->string && !holds_rows(member) && needs_lines(out, member)) {
            return true;
        }
    }
    return false;
}

static bool lay_out(const page *out, table *grid, int indent)
{
    if (grid->column_count == 0 || grid->column_count > MOST_COLUMNS ||
        (!grid->is_brief && holds_large_record(out, grid->rows->child))) {
        return false;
    }
    measure(out, grid);
    return out->width == 0 || squeeze(grid, out->width - indent) || grid->is_brief;
}

/* Rows that fit no table get a line each or, if they are large, a paragraph. */
static void show_rows(const page *out, const cJSON *owner, const cJSON *rows, int indent)
{
    int count = cJSON_GetArraySize(rows);
    bool cut = out->width > 0 && count > MOST_ROWS_ON_TERMINAL;
    table grid = {.rows = rows, .row_count = cut ? MOST_ROWS_ON_TERMINAL : count};
    find_headings(&grid, owner);
    bool is_table = lay_out(out, &grid, indent);
    if (is_table) {
        show_row(out, &grid, NULL, indent);
    }
    const cJSON *row = rows->child;
    for (int i = 0; i < grid.row_count; i++, row = row->next) {
        if (is_table) {
            show_row(out, &grid, row, indent);
        } else if (holds_large_record(out, row)) {
            printf("%s", i > 0 ? "\n" : "");
            show_members(out, row, indent);
        } else {
            printf("%*s%s\n", indent, "", cell_of(out, row));
        }
    }
    if (cut) {
        printf("%*s... and %d more\n", indent, "", count - grid.row_count);
    }
}

static void show_usages(const page *out, const cJSON *rows, int indent)
{
    for (const cJSON *row = rows ? rows->child : NULL; row; row = row->next) {
        const char *usage = cell_of(out, cJSON_GetObjectItem(row, "usage"));
        printf("%*s", indent, "");
        write_padded(usage, USAGE_WIDTH - indent);
        if (indent + width_of(usage) + GAP > USAGE_WIDTH) {
            printf("\n%*s", USAGE_WIDTH, "");
        }
        puts(cell_of(out, cJSON_GetObjectItem(row, "help")));
        show_usages(out, cJSON_GetObjectItem(row, "arguments"), indent + INDENT);
    }
}

static void show_block(const page *out, const cJSON *owner, const cJSON *value, int indent)
{
    if (cJSON_IsObject(value)) {
        show_members(out, value, indent);
    } else if (cJSON_HasObjectItem(value->child, "usage")) {
        show_usages(out, value, indent);
    } else {
        show_rows(out, owner, value, indent);
    }
}

static void show_titled(const page *out, const cJSON *owner, const cJSON *member, int indent)
{
    write_plain(stdout, member->string);
    puts(":");
    show_block(out, owner, member, indent + INDENT);
}

static bool is_shown(const cJSON *member)
{
    return !is_blank(member) && strcmp(member->string, "columns") != 0;
}

static void show_members(const page *out, const cJSON *object, int indent)
{
    int widest = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        int width = is_shown(member) ? width_of(member->string) : 0;
        widest = width > widest ? width : widest;
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        if (!is_shown(member)) {
            continue;
        }
        printf("%*s", indent, "");
        if (needs_lines(out, member)) {
            show_titled(out, object, member, indent);
        } else {
            write_padded(member->string, widest + GAP);
            puts(cell_of(out, member));
        }
    }
}

/* A reply that is one table or one record needs no title. */
static void show_success(const page *out, const cJSON *reply)
{
    const cJSON *last = NULL;
    int shown = 0;
    for (const cJSON *member = reply->child; member; member = member->next) {
        shown += is_shown(member);
        last = is_shown(member) ? member : last;
    }
    if (!last) {
        puts(reply->child ? "none" : "ok");
    } else if (shown == 1 && needs_lines(out, last)) {
        show_block(out, reply, last, 0);
    } else {
        show_members(out, reply, 0);
    }
}

void present_reply(wk_plugin *plugin, const char *reply)
{
    page out = {plugin, wk_arena_create(plugin), terminal_width()};
    cJSON *json = cJSON_Parse(reply);
    if (cJSON_IsTrue(cJSON_GetObjectItem(json, "ok"))) {
        cJSON_DeleteItemFromObject(json, "ok");
        show_success(&out, json);
    } else {
        printf("error: %s\n", cell_of(&out, cJSON_GetObjectItem(json, "error")));
    }
    fflush(stdout);
    cJSON_Delete(json);
    wk_arena_destroy(plugin, out.arena);
}

void present_choices(const wk_list *words)
{
    uint32_t count = words->count < MOST_CHOICES ? words->count : MOST_CHOICES;
    int widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        int width = width_of(WK_ITEMS(char *, *words)[i]);
        widest = width > widest ? width : widest;
    }
    uint32_t across = (uint32_t)(terminal_width() / (widest + GAP));
    for (uint32_t i = 0; i < count; i++) {
        bool ends_row = across < 2 || (i + 1) % across == 0 || i + 1 == count;
        write_padded(WK_ITEMS(char *, *words)[i], ends_row ? 0 : widest + GAP);
        fputs(ends_row ? "\n" : "", stdout);
    }
    if (count < words->count) {
        printf("... and %u more\n", words->count - count);
    }
}
