/* `wildkin lsp`: a language server for packs. This file has its life cycle and its loop. */
#include "lsp.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>
#include <wildkin/server/tool.h>

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    NO_SUCH_METHOD = -32601,
    NOT_INITIALIZED = -32002
};
/* A whole pack is checked once the editor has been quiet for so long. */
enum { QUIET_MILLISECONDS = 400 };

#define CAPABILITIES                                                                               \
    "{\"positionEncoding\":\"utf-16\","                                                            \
    "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"                        \
    "\"completionProvider\":{\"triggerCharacters\":[\"\\\"\"]},\"hoverProvider\":true,"            \
    "\"definitionProvider\":true,\"referencesProvider\":true,"                                     \
    "\"codeActionProvider\":{\"codeActionKinds\":[\"quickfix\"]}}"
#define WATCHERS                                                                                   \
    "{\"registrations\":[{\"id\":\"files\",\"method\":\"workspace/didChangeWatchedFiles\","        \
    "\"registerOptions\":{\"watchers\":[{\"globPattern\":\"**/*.{json,ini}\"}]}}]}"

static void add_setting(server *self, const char *key, const char *value)
{
    if (value && *value) {
        pointers_push(&self->settings, arena_format(self->plugin->arena, "%s=%s", key, value));
    }
}

static void initialize(server *self, const cJSON *parameters, wk_reply *reply)
{
    const cJSON *options = field_in(parameters, "initializationOptions");
    const cJSON *packs = field_in(options, "packs");
    add_setting(self, "assets.game", string_in(options, "game"));
    for (const cJSON *each = cJSON_IsArray(packs) ? packs->child : NULL; each; each = each->next) {
        add_setting(self, "assets.pack", cJSON_GetStringValue(each));
    }
    const cJSON *workspace = field_in(field_in(parameters, "capabilities"), "workspace");
    self->can_watch =
        cJSON_IsTrue(field_in(field_in(workspace, "didChangeWatchedFiles"), "dynamicRegistration"));
    self->initialized = true;
    wk_put_object(reply, "result");
    wk_put_json(reply, "capabilities", CAPABILITIES);
    wk_put_json(reply, "serverInfo", "{\"name\":\"wildkin\",\"version\":\"" WILDKIN_VERSION "\"}");
}

static void ask_to_watch(server *self, const cJSON *parameters)
{
    (void)parameters;
    if (self->can_watch) {
        wk_reply *message = begin_message(self);
        wk_put_string(message, "id", "watch");
        wk_put_string(message, "method", "client/registerCapability");
        wk_put_json(message, "params", WATCHERS);
        send_message(message);
    }
}

static const struct {
    const char *method;
    void (*hear)(server *self, const cJSON *parameters);
} notifications[] = {
    {"initialized", ask_to_watch},
    {"textDocument/didOpen", open_document},
    {"textDocument/didChange", change_document},
    {"textDocument/didClose", close_document},
    {"textDocument/didSave", note_disk_change},
    {"workspace/didChangeWatchedFiles", note_disk_change},
};

typedef void answer_fn(const request *asked, wk_reply *reply);

static const struct {
    const char *method;
    answer_fn *answer;
} requests[] = {
    {"textDocument/completion", answer_completion},  {"textDocument/hover", answer_hover},
    {"textDocument/definition", answer_definition},  {"textDocument/references", answer_references},
    {"textDocument/codeAction", answer_code_action},
};

static void put_error(wk_reply *reply, int code, const char *message)
{
    wk_put_object(reply, "error");
    wk_put_number(reply, "code", code);
    wk_put_string(reply, "message", message);
}

/* A document that is not open, or is no asset of a pack, has no answer. */
static void answer_about_document(server *self, answer_fn *answer, const cJSON *parameters,
                                  wk_reply *reply)
{
    check_documents(self);
    request asked = {self, parameters, find_document(self, parameters), .arena = self->scratch};
    asked.world = asked.open ? current_world(self, project_of(self, asked.open)) : NULL;
    const wk_pack_file *file =
        asked.world ? wk_pack_file_at(asked.world->workspace, asked.open->path) : NULL;
    if (!file) {
        wk_put_json(reply, "result", "null");
        return;
    }
    asked.kind = file->kind;
    asked.text = buffer_text(&asked.open->text);
    asked.root = parse_syntax(asked.arena, asked.text);
    asked.at = find_caret(asked.arena, asked.root,
                          offset_of_position(asked.text, field_in(parameters, "position")));
    answer(&asked, reply);
}

static void answer_request(server *self, const char *method, const cJSON *parameters,
                           wk_reply *reply)
{
    bool initializes = strcmp(method, "initialize") == 0;
    if (self->shut_down || (initializes && self->initialized)) {
        put_error(reply, INVALID_REQUEST, "it is too late for this request");
    } else if (initializes) {
        initialize(self, parameters, reply);
    } else if (!self->initialized) {
        put_error(reply, NOT_INITIALIZED, "send initialize first");
    } else if (strcmp(method, "shutdown") == 0) {
        check_documents(self);
        self->shut_down = true;
        wk_put_json(reply, "result", "null");
    } else {
        for (size_t i = 0; i < WK_COUNT(requests); i++) {
            if (strcmp(method, requests[i].method) == 0) {
                answer_about_document(self, requests[i].answer, parameters, reply);
                return;
            }
        }
        put_error(reply, NO_SUCH_METHOD, "there is no such method");
    }
}

static void hear_notification(server *self, const char *method, const cJSON *parameters)
{
    self->exited |= strcmp(method, "exit") == 0;
    for (size_t i = 0; self->initialized && !self->shut_down && i < WK_COUNT(notifications); i++) {
        if (strcmp(method, notifications[i].method) == 0) {
            notifications[i].hear(self, parameters);
        }
    }
}

static void respond(server *self, const cJSON *message, const cJSON *id)
{
    const char *method = string_in(message, "method");
    wk_reply *reply = begin_message(self);
    if (cJSON_IsNumber(id)) {
        wk_put_number(reply, "id", id->valuedouble);
    } else {
        wk_put_string(reply, "id", cJSON_GetStringValue(id));
    }
    if (method) {
        answer_request(self, method, field_in(message, "params"), reply);
    } else {
        put_error(reply, message ? INVALID_REQUEST : PARSE_ERROR,
                  "expected a JSON object with a method");
    }
    send_message(reply);
}

static void handle(server *self, const buffer *body)
{
    cJSON *message = cJSON_ParseWithLength(body->bytes, body->length);
    const cJSON *id = field_in(message, "id");
    if (string_in(message, "method") && !id) {
        hear_notification(self, string_in(message, "method"), field_in(message, "params"));
    } else if (!field_in(message, "result") && !field_in(message, "error")) {
        respond(self, message, id);
    }
    cJSON_Delete(message);
}

static bool has_input_within(const server *self, int milliseconds, bool *survey_ended)
{
    struct pollfd waited[] = {{STDIN_FILENO, POLLIN, 0},
                              {self->survey.subject ? self->survey.done[0] : -1, POLLIN, 0}};
    poll(waited, WK_COUNT(waited), milliseconds);
    *survey_ended = waited[1].revents != 0;
    return waited[0].revents != 0;
}

/* Edits that come faster than they can be checked are checked together. */
static void wait_for_input(server *self, input *from)
{
    bool survey_ended = false;
    bool has_input = has_input_within(self, 0, &survey_ended);
    if (!has_input) {
        bool surveys = is_survey_due(self) && !self->shut_down;
        check_documents(self);
        has_input = has_input_within(self, surveys ? QUIET_MILLISECONDS : -1, &survey_ended);
        if (!has_input && surveys) {
            start_survey(self);
        }
    }
    if (has_input) {
        read_input(from);
    } else if (survey_ended) {
        finish_survey(self);
    }
}

static void free_server(server *self)
{
    if (self->survey.subject) {
        finish_survey(self);
    }
    for (uint32_t i = 0; i < self->documents.count; i++) {
        free_document(pointer_at(&self->documents, i));
    }
    for (uint32_t i = 0; i < self->projects.count; i++) {
        free_project(self, pointer_at(&self->projects, i));
    }
    list_free(&self->documents);
    list_free(&self->projects);
    list_free(&self->settings);
    arena_destroy(self->scratch);
}

static wk_exit run_lsp(wk_plugin *plugin, const wk_tool_call *call)
{
    (void)call;
    server self = {plugin, .scratch = arena_create()};
    input from = {0};
    buffer body = {0};
    while (!self.exited && !from.ended) {
        if (take_message(&from, &body)) {
            handle(&self, &body);
        } else {
            wait_for_input(&self, &from);
        }
        arena_destroy(self.scratch);
        self.scratch = arena_create();
    }
    if (!self.exited) {
        check_documents(&self);
    }
    self.exited = true;
    free_server(&self);
    buffer_free(&from.bytes);
    buffer_free(&body);
    return self.shut_down ? WK_EXIT_OK : WK_EXIT_FINDINGS;
}

typedef struct lsp_arguments {
    bool stdio;
} lsp_arguments;

static const wk_field lsp_fields[] = {
    WK_BOOL(lsp_arguments, stdio, "stdio", .keyword = true,
            .help = "Changes nothing, as there is no other way; some editors add it."),
};

static wk_status start(wk_plugin *plugin)
{
    *(lsp_plugin *)plugin->instance =
        (lsp_plugin){plugin, wk_assets_service(plugin), wk_workspace_service(plugin)};
    return WK_ADD_TOOL(
        plugin, .name = "lsp", .config = WK_LAYOUT(lsp_arguments, lsp_fields), .run = run_lsp,
        .help = "Serves an editor by the Language Server Protocol, on standard input and output.");
}

WK_PLUGIN(.name = "lsp", .version = WILDKIN_VERSION, .needs = "assets",
          .instance_size = sizeof(lsp_plugin), .start = start);
