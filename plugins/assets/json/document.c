/* Has cJSON parse a scanned text, and marries its tree to the places that the scan found. */
#include "json/document.h"
#include "text.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

/* Beyond this, a file's warnings would only bury each other. */
enum { MAX_DUPLICATES_TOLD = 100 };

typedef struct conversion {
    parsing *work;
    const value_offsets *offsets; /* of the next value, in document order */
    const value_offsets *offsets_end;
    uint32_t duplicates;
} conversion;

const wk_json *json_member(const wk_json *object, const char *key)
{
    if (!object || object->type != WK_JSON_OBJECT) {
        return NULL;
    }
    const wk_json *member = object->child;
    while (member && !same_key(member->key, key)) {
        member = member->next;
    }
    return member;
}

bool holds_instructions(const document *file)
{
    return !file->is_patch && (strcasestr(file->source.path, "/NPC/Roles/") ||
                               strcasestr(file->source.path, "/EncounterManager/"));
}

uint32_t json_count(const wk_json *container)
{
    uint32_t count = 0;
    for (const wk_json *item = container->child; item; item = item->next) {
        count++;
    }
    return count;
}

wk_json place_at(parsing *work, size_t offset)
{
    text_cursor *cursor = &work->cursor;
    if (offset < cursor->offset || cursor->line == 0) {
        *cursor = (text_cursor){.line = 1, .column = 1};
    }
    for (; cursor->offset < offset; cursor->offset++) {
        char byte = work->document->text[cursor->offset];
        cursor->line += byte == '\n';
        cursor->column = byte == '\n' ? 1 : cursor->column + begins_character(byte);
    }
    return (wk_json){
        .line = cursor->line, .column = cursor->column, .source = &work->document->source};
}

bool note_at(parsing *work, wk_level level, size_t offset, const char *code, const char *format,
             ...)
{
    document *file = work->document;
    diagnostic *added = wk_alloc(work->plugin, work->arena, sizeof *added);
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text(work->plugin, work->arena, format, arguments);
    va_end(arguments);
    *added = (diagnostic){level, place_at(work, offset), code, message, .next = file->diagnostics};
    file->diagnostics = added;
    if (level == WK_ERROR) {
        added->place.string = message;
        file->root = &added->place;
    }
    return false;
}

void note_for_game(parsing *work, wk_level level, size_t offset, const char *code,
                   const char *message)
{
    note_at(work, WK_INFO, offset, code, "%s", message);
    work->document->diagnostics->game_level = level;
}

void refuse_document(wk_plugin *plugin, wk_arena *arena, document *file, const char *code,
                     const char *message)
{
    parsing work = {.plugin = plugin, .arena = arena, .document = file};
    file->text = "";
    file->size = 0;
    note_at(&work, WK_ERROR, 0, code, "%s", message);
}

static const char *keep_text(const parsing *work, const char *text)
{
    return text ? copy_text(work->plugin, work->arena, text, strlen(text)) : NULL;
}

static wk_json_type type_of(const cJSON *item)
{
    if (cJSON_IsObject(item) || cJSON_IsArray(item)) {
        return cJSON_IsObject(item) ? WK_JSON_OBJECT : WK_JSON_ARRAY;
    }
    if (cJSON_IsString(item) || cJSON_IsNumber(item)) {
        return cJSON_IsString(item) ? WK_JSON_STRING : WK_JSON_NUMBER;
    }
    return cJSON_IsBool(item) ? WK_JSON_BOOL : WK_JSON_NULL;
}

/* The earlier member that `key` repeats, after a warning; NULL if the key is new. */
static wk_json *find_repeated(conversion *tree, const wk_json *object, const char *key)
{
    wk_json *earlier = (wk_json *)json_member(object, key);
    if (earlier && !same_word(key, "Comment") && tree->duplicates++ < MAX_DUPLICATES_TOLD) {
        note_at(tree->work, WK_WARNING, tree->offsets->key, "duplicate-key",
                "\"%s\" is also written on line %u; this later one counts", key, earlier->line);
    }
    return earlier;
}

/* Whether the member is a comment, which the tree leaves out. */
static bool drops_comment(conversion *tree, const wk_json *object, const char *key)
{
    const document *file = tree->work->document;
    if (!key || key[0] != '$' || file->is_patch) {
        return false;
    }
    bool holds_parameters = object->key && (strcmp(object->key, "Modify") == 0 ||
                                            strcmp(object->key, "Parameters") == 0);
    if (holds_parameters && holds_instructions(file)) {
        note_for_game(tree->work, WK_ERROR, tree->offsets->key, "misplaced-comment",
                      "the game takes every key directly under Modify or Parameters for a "
                      "parameter; move this comment out by one level");
    }
    return true;
}

static bool convert(conversion *tree, const cJSON *item, wk_json *node);

static bool convert_children(conversion *tree, const cJSON *container, wk_json *node)
{
    const wk_json **link = &node->child;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, container)
    {
        wk_json *earlier = item->string ? find_repeated(tree, node, item->string) : NULL;
        bool dropped = tree->offsets < tree->offsets_end && drops_comment(tree, node, item->string);
        wk_json child;
        if (!convert(tree, item, &child)) {
            return false;
        }
        if (earlier) {
            child.next = earlier->next;
            *earlier = child;
        } else if (!dropped) {
            wk_json *kept = wk_alloc(tree->work->plugin, tree->work->arena, sizeof *kept);
            *kept = child;
            *link = kept;
            link = &kept->next;
        }
    }
    return true;
}

static bool convert(conversion *tree, const cJSON *item, wk_json *node)
{
    parsing *work = tree->work;
    if (tree->offsets == tree->offsets_end) {
        return note_at(work, WK_ERROR, 0, "bad-json", "this is not valid JSON");
    }
    value_offsets offsets = *tree->offsets++;
    *node = place_at(work, offsets.key ? offsets.key : offsets.value);
    node->type = type_of(item);
    node->key = keep_text(work, item->string);
    if (node->type == WK_JSON_OBJECT || node->type == WK_JSON_ARRAY) {
        return convert_children(tree, item, node);
    }
    wk_json value = place_at(work, offsets.value);
    node->value_column = value.line == node->line ? value.column : 0;
    node->string = keep_text(work, item->valuestring);
    node->number = node->type == WK_JSON_NUMBER ? item->valuedouble : cJSON_IsTrue(item);
    const char *written = work->document->text + offsets.value;
    if (*written == '.') {
        scan_decimal(&written, &node->number);
    }
    return isfinite(node->number) ||
           note_at(work, WK_ERROR, offsets.value, "bad-json", "this number is too large");
}

static void parse_scanned(parsing *work, const char *text, const wk_list *offsets)
{
    const char *end = text;
    cJSON *parsed = cJSON_ParseWithLengthOpts(text, work->document->size + 1, &end, true);
    if (!parsed) {
        /* After the scan, little else is left for cJSON to refuse. */
        note_at(work, WK_ERROR, (size_t)(end - text), "bad-json",
                "this number or escape is not valid JSON");
        return;
    }
    const value_offsets *first = offsets->items;
    conversion tree = {work, first, first + offsets->count, 0};
    wk_json *root = wk_alloc(work->plugin, work->arena, sizeof *root);
    if (!cJSON_IsObject(parsed)) {
        note_at(work, WK_ERROR, first->value, "bad-json", "a file must hold one object in { }");
    } else if (convert(&tree, parsed, root)) {
        work->document->root = root;
    }
    cJSON_Delete(parsed);
}

static bool decode_text(parsing *work)
{
    document *file = work->document;
    decoded_text decoded = text_decode(file->text, file->size);
    size_t valid = utf8_span(decoded.text, decoded.length);
    if (valid != file->size || memcmp(decoded.text, file->text, valid) != 0) {
        file->text = copy_text(work->plugin, work->arena, decoded.text, valid);
        file->size = valid;
    }
    free(decoded.text);
    if (!decoded.complete || valid < decoded.length) {
        return note_at(work, WK_ERROR, valid, "bad-encoding",
                       "the bytes here are not %s text; save the file as UTF-8",
                       decoded.utf16 ? "UTF-16" : "UTF-8");
    }
    if (decoded.utf16) {
        note_for_game(work, WK_ERROR, 0, "strict-json",
                      "only Wildkin reads UTF-16; save it as UTF-8");
    }
    return true;
}

void parse_document(wk_plugin *plugin, wk_arena *arena, document *file)
{
    parsing work = {.plugin = plugin, .arena = arena, .document = file};
    if (file->root || !decode_text(&work)) {
        return;
    }
    wk_list text = {0};
    wk_list offsets = {0};
    wk_list_resize(plugin, &text, 1, (uint32_t)file->size + 1);
    memcpy(text.items, file->text, file->size);
    if (scan_text(&work, text.items, &offsets)) {
        parse_scanned(&work, text.items, &offsets);
    }
    wk_list_free(plugin, &offsets);
    wk_list_free(plugin, &text);
}
