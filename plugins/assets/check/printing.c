/* Prints what `check` found. A pack's text never reaches a terminal or a CI log as commands. */
#include "check/breadcrumbs.h"
#include "check/findings.h"
#include "text.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* Of a long line, so many characters are shown on either side of the caret. */
enum { CONTEXT_COLUMNS = 100, MAX_TRAIL_SHOWN = 8, MAX_ALIKE_SHOWN = 2 };

typedef struct palette {
    const char *bold;
    const char *error;
    const char *warning;
    const char *plain;
} palette;

/* The line last shown, since problems come in the order of their places. */
typedef struct line_cursor {
    const pack_file *file;
    uint32_t line;
    uint32_t column;
    const char *at;
} line_cursor;

const char *message_of(wk_plugin *plugin, const finding *each)
{
    uint32_t count = each->broken_beneath;
    if (count == 0) {
        return each->problem.message;
    }
    return wk_format(plugin, plugin->arena, "%s; it breaks %u role%s in the packs beneath%s %s",
                     each->problem.message, count, plural(count), count == 1 ? ":" : ", such as",
                     each->first_broken);
}

static const char *severity_of(const problem *each)
{
    return each->level == WK_ERROR ? "error" : "warning";
}

/* The path by which an editor opens the file, from the working folder if it lies below it. */
static const char *path_for_people(wk_plugin *plugin, const pack_file *file)
{
    const pack *owner = file->pack;
    const char *inner = file->document.source.path;
    const char *path =
        *inner ? wk_format(plugin, plugin->arena, "%s/%s%s", owner->location, owner->root, inner)
               : owner->location;
    char here[PATH_MAX];
    size_t length = getcwd(here, sizeof here) ? strlen(here) : 0;
    bool below = length > 1 && strncmp(path, here, length) == 0 && path[length] == '/';
    return below ? path + length + 1 : path;
}

/* Prints one character, with any control character replaced, and gives the next. */
static const char *put_character(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    const char *next = text + 1;
    while (!begins_character(*next)) {
        next++;
    }
    bool control = bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0) ||
                   !begins_character(*text);
    if (control) {
        putchar(*text == '\t' ? '\t' : '?');
    } else {
        fwrite(text, 1, (size_t)(next - text), stdout);
    }
    return next;
}

static void put_text(const char *text)
{
    while (*text) {
        text = put_character(text);
    }
}

static void put_place(wk_plugin *plugin, problem_place place)
{
    put_text(place.file ? path_for_people(plugin, place.file) : "wildkin");
    if (place.file && place.line) {
        printf(":%u:%u", place.line, place.column);
    }
}

static void seek(line_cursor *cursor, problem_place place)
{
    if (cursor->file != place.file) {
        *cursor = (line_cursor){place.file, 1, 1, place.file->document.text};
    }
    for (; *cursor->at && cursor->line < place.line; cursor->at++) {
        cursor->line += *cursor->at == '\n';
        cursor->column = 1;
    }
    while (*cursor->at && *cursor->at != '\n' && cursor->column + CONTEXT_COLUMNS < place.column) {
        cursor->column += begins_character(*++cursor->at);
    }
}

static void put_source_line(line_cursor *cursor, problem_place place, const char *tint,
                            const char *plain)
{
    seek(cursor, place);
    printf("%6u | ", place.line);
    const char *text = cursor->at;
    for (uint32_t column = cursor->column;
         *text && *text != '\n' && column < place.column + CONTEXT_COLUMNS; column++) {
        text = put_character(text);
    }
    printf("\n       | ");
    uint32_t column = cursor->column;
    for (text = cursor->at; *text && column < place.column; text++) {
        if (begins_character(*text)) {
            putchar(*text == '\t' ? '\t' : ' ');
            column++;
        }
    }
    printf("%s^%s\n", tint, plain);
}

/* Outside lists, the line itself says enough. */
static void put_breadcrumbs(problem_place place)
{
    breadcrumbs way = breadcrumbs_of(place);
    if (!way.in_list && !way.tag) {
        return;
    }
    printf("  in ");
    put_text(way.path);
    if (way.tag) {
        printf(", tagged ");
        put_text(way.tag);
    }
    putchar('\n');
}

static void put_trail(wk_plugin *plugin, const problem *each)
{
    for (uint32_t i = 0; i < each->trail_length; i++) {
        bool last = i + 1 == each->trail_length;
        if (i < MAX_TRAIL_SHOWN || last) {
            printf("  through ");
            put_place(plugin, each->trail[i]);
            putchar('\n');
        } else if (i == MAX_TRAIL_SHOWN) {
            printf("  through %u more\n", each->trail_length - 1 - i);
        }
    }
}

static void put_alike(wk_plugin *plugin, const finding *first)
{
    if (!first->alike) {
        return;
    }
    printf("  and in %u more place%s: ", first->count - 1, plural(first->count - 1));
    const finding *each = first->alike;
    for (uint32_t i = 0; each && i < MAX_ALIKE_SHOWN; i++, each = each->alike) {
        printf("%s", i ? ", " : "");
        put_place(plugin, each->problem.place);
    }
    puts(each ? ", ..." : "");
}

static void put_note_on_target(const findings *found)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->all.count; i++) {
        count += finding_at(found, i)->game_only;
    }
    if (count > 0) {
        printf("Wildkin runs what the game refuses in %u of these. A pack that is not for the game "
               "says \"Target\": \"Wildkin\" in its manifest.\n",
               count);
    }
}

static void put_summary(const findings *found)
{
    uint32_t broken = 0;
    for (uint32_t i = 0; i < found->roles.count; i++) {
        broken += !WK_ITEMS(role_verdict, found->roles)[i].ok;
    }
    printf("%u file%s, %u role%s (%u broken): %u error%s, %u warning%s%s", found->files,
           plural(found->files), found->roles.count, plural(found->roles.count), broken,
           found->errors, plural(found->errors), found->warnings, plural(found->warnings),
           found->overflowed ? ", and more that there was no room to keep" : "");
    if (found->left_out) {
        printf("; %u more left out, as known or silenced", found->left_out);
    }
    putchar('\n');
}

static void put_finding(wk_plugin *plugin, const finding *found, bool colour, line_cursor *cursor)
{
    palette ink = colour ? (palette){"\033[1m", "\033[1;31m", "\033[1;33m", "\033[0m"}
                         : (palette){"", "", "", ""};
    const problem *each = &found->problem;
    const char *tint = each->level == WK_ERROR ? ink.error : ink.warning;
    printf("%s", ink.bold);
    put_place(plugin, each->place);
    printf(": %s%s:%s ", tint, severity_of(each), ink.plain);
    put_text(message_of(plugin, found));
    printf(" [%s]\n", each->code);
    if (each->place.file && each->place.line && each->place.file->document.size) {
        put_source_line(cursor, each->place, tint, ink.plain);
    }
    put_breadcrumbs(each->place);
    put_trail(plugin, each);
    put_alike(plugin, found);
}

void print_finding_as_text(wk_plugin *plugin, const finding *found, bool colour)
{
    put_finding(plugin, found, colour, &(line_cursor){0});
}

void print_findings_as_text(const findings *found, bool colour)
{
    line_cursor cursor = {0};
    for (uint32_t i = 0; i < found->all.count; i++) {
        put_finding(found->plugin, finding_at(found, i), colour, &cursor);
    }
    put_note_on_target(found);
    put_summary(found);
}

static void put_json_place(wk_reply *reply, problem_place place)
{
    wk_put_string(reply, "file", place.file ? place.file->document.source.path : "");
    wk_put_number(reply, "line", place.line);
    wk_put_number(reply, "column", place.column);
    wk_put_string(reply, "pack", place.file ? place.file->pack->name : NULL);
}

static void put_json_alike(wk_reply *reply, const finding *first)
{
    wk_put_number(reply, "count", first->count);
    wk_put_list(reply, "also");
    for (const finding *each = first->alike; each; each = each->alike) {
        wk_put_object(reply, NULL);
        put_json_place(reply, each->problem.place);
        wk_put_string(reply, "message", each->problem.message);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

void put_finding_keys(wk_plugin *plugin, wk_reply *reply, const finding *found)
{
    const problem *each = &found->problem;
    wk_put_string(reply, "severity", severity_of(each));
    wk_put_string(reply, "code", each->code);
    put_json_place(reply, each->place);
    breadcrumbs way = breadcrumbs_of(each->place);
    wk_put_string(reply, "path", way.path);
    wk_put_string(reply, "tag", way.tag);
    wk_put_string(reply, "message", message_of(plugin, found));
    wk_put_bool(reply, "game_only", found->game_only);
    wk_put_number(reply, "broken_beneath", found->broken_beneath);
    put_json_alike(reply, found);
    wk_put_list(reply, "through");
    for (uint32_t i = 0; i < each->trail_length; i++) {
        wk_put_object(reply, NULL);
        put_json_place(reply, each->trail[i]);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

void put_json_finding(wk_plugin *plugin, wk_reply *reply, const finding *found)
{
    wk_put_object(reply, NULL);
    put_finding_keys(plugin, reply, found);
    wk_put_end(reply);
}

void print_findings_as_json(const findings *found)
{
    wk_reply *reply = wk_reply_create(found->plugin);
    wk_put_list(reply, "roles");
    for (uint32_t i = 0; i < found->roles.count; i++) {
        role_verdict role = WK_ITEMS(role_verdict, found->roles)[i];
        wk_put_object(reply, NULL);
        wk_put_string(reply, "id", role.id);
        wk_put_string(reply, "status", role.ok ? "ok" : "broken");
        wk_put_end(reply);
    }
    wk_put_end(reply);
    wk_put_list(reply, "diagnostics");
    for (uint32_t i = 0; i < found->all.count; i++) {
        put_json_finding(found->plugin, reply, finding_at(found, i));
    }
    wk_put_end(reply);
    wk_put_number(reply, "files", found->files);
    wk_put_number(reply, "errors", found->errors);
    wk_put_number(reply, "warnings", found->warnings);
    wk_put_number(reply, "left_out", found->left_out);
    wk_put_bool(reply, "truncated", found->overflowed);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}

static const char in_message[] = "%\r\n";
static const char in_property[] = "%\r\n:,";

static void put_escaped(const char *text, const char *special)
{
    while (*text) {
        if (strchr(special, *text)) {
            printf("%%%02X", (unsigned)*text++);
        } else {
            text = put_character(text);
        }
    }
}

static void put_step(wk_plugin *plugin, const char *word, problem_place place)
{
    printf("%%0A%s ", word);
    put_escaped(path_for_people(plugin, place.file), in_message);
    printf(":%u", place.line);
}

/* GitHub can only show it on a file of the repository, so it goes on the author's nearest. */
static problem_place annotated_place(const problem *each)
{
    problem_place place = each->place;
    for (uint32_t i = 0; i < each->trail_length && !is_checked(place.file); i++) {
        place = each->trail[i];
    }
    return is_checked(place.file) ? place : (problem_place){0};
}

void put_annotation(wk_plugin *plugin, const finding *found)
{
    const problem *each = &found->problem;
    problem_place place = annotated_place(each);
    printf("::%s ", severity_of(each));
    if (place.file) {
        printf("file=");
        put_escaped(path_for_people(plugin, place.file), in_property);
        putchar(',');
    }
    if (place.line) {
        printf("line=%u,col=%u,", place.line, place.column);
    }
    printf("title=%s::", each->code);
    put_escaped(message_of(plugin, found), in_message);
    if (place.file != each->place.file) {
        put_step(plugin, "in", each->place);
    }
    for (uint32_t i = 0; i < each->trail_length && i < MAX_TRAIL_SHOWN; i++) {
        put_step(plugin, "through", each->trail[i]);
    }
    if (found->alike) {
        printf("%%0Aand in %u more place%s", found->count - 1, plural(found->count - 1));
    }
    putchar('\n');
}

void print_findings_for_github(const findings *found)
{
    for (uint32_t i = 0; i < found->all.count; i++) {
        put_annotation(found->plugin, finding_at(found, i));
    }
    put_summary(found);
}
