/* `wildkin ctl`: one command to a running server, which the [web] settings lead to. */
#include "web.h"

#include <cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>
#include <wildkin/server/operator.h>
#include <wildkin/server/tool.h>

enum { READ_SIZE = 64 * 1024 };

typedef struct ctl_arguments {
    wk_list words; /* wk_text */
    double timeout;
} ctl_arguments;

static const wk_field ctl_fields[] = {
    WK_TEXT(ctl_arguments, words, "command", .list = true, .required = true,
            .help = "As in the console; `wildkin ctl help` lists them."),
    WK_NUMBER(ctl_arguments, timeout, "timeout", .keyword = true, .kind = "S", .fallback = 60,
              WK_BETWEEN(0.001, 1e6), .help = "How long to wait for the reply; 60 by default."),
};

/* Words that the shell kept whole stay whole. A single one is the whole line. */
static void join_words(wk_plugin *plugin, const wk_list *words, wk_list *line)
{
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = wk_spelling(plugin, WK_ITEMS(wk_text, *words)[i]);
        bool quoted = words->count > 1 && (*word == '#' || strpbrk(word, " \t\""));
        append_text(plugin, line, i > 0 ? " " : "");
        append_text(plugin, line, quoted ? "\"" : "");
        for (; *word; word++) {
            append_text(plugin, line, quoted && strchr("\"\\", *word) ? "\\" : "");
            append_bytes(plugin, line, word, 1);
        }
        append_text(plugin, line, quoted ? "\"" : "");
    }
}

static wk_status find_server(web *self)
{
    const char *trouble = find_token_file(self);
    if (trouble) {
        return wk_fail(self->plugin, "%s", trouble);
    }
    self->url = published_url(self);
    if (!self->url && self->settings.port == PORT_OFF) {
        return wk_fail(self->plugin,
                       "web.port is not set; give ctl the server's ini with --config");
    }
    if (!self->url && self->settings.port == 0) {
        return wk_fail(self->plugin, "no server is running: there is no %s.url", self->token_file);
    }
    self->url = self->url ? self->url : url_of(self, self->settings.port);
    trouble = read_token(self->token_file, self->token);
    return trouble
               ? wk_fail(self->plugin, "cannot read the token in %s: %s; is the server running?",
                         self->token_file, trouble)
               : WK_OK;
}

/* A server may refuse a request before it has heard all of it, so a failed send is no verdict. */
static bool converse(wk_plugin *plugin, int server, const wk_list *message, wk_list *response)
{
    ssize_t size = 0;
    for (size_t sent = 0; sent < message->count && size >= 0; sent += (size_t)size) {
        size = send(server, WK_ITEMS(char, *message) + sent, message->count - sent, MSG_NOSIGNAL);
    }
    char bytes[READ_SIZE];
    while ((size = read(server, bytes, sizeof bytes)) > 0) {
        append_bytes(plugin, response, bytes, (size_t)size);
    }
    return size == 0 || errno == ECONNRESET;
}

static wk_status send_command(web *self, const ctl_arguments *given, wk_list *response)
{
    wk_plugin *plugin = self->plugin;
    int server = connect_to(self->url, given->timeout);
    if (server < 0) {
        return wk_fail(plugin, "cannot reach %s: %s; is the server running?", self->url,
                       strerror(errno));
    }
    wk_list line = {0};
    wk_list message = {0};
    join_words(plugin, &given->words, &line);
    append_format(plugin, &message,
                  "POST /api/command HTTP/1.0\r\nHost: %s\r\nAuthorization: Bearer %s\r\n"
                  "Content-Length: %u\r\n\r\n%s",
                  strrchr(self->url, '/') + 1, self->token, line.count, WK_ITEMS(char, line));
    bool answered = converse(plugin, server, &message, response);
    close(server);
    wk_list_free(plugin, &line);
    wk_list_free(plugin, &message);
    return answered ? WK_OK
                    : wk_fail(plugin, "%s did not answer within %g s; the command may yet run",
                              self->url, given->timeout);
}

/* Without the console plugin, text is JSON too. */
static wk_exit show_reply(web *self, const char *response, bool as_text)
{
    const char *body = response ? strstr(response, "\r\n\r\n") : NULL;
    cJSON *reply = body ? cJSON_Parse(body) : NULL;
    const cJSON *ok = cJSON_GetObjectItem(reply, "ok");
    const char *error = cJSON_GetStringValue(cJSON_GetObjectItem(reply, "error"));
    const wk_entry *presenter = wk_find_entry(self->plugin, "presenter", "text");
    if (!body || !ok) {
        wk_fail(self->plugin, "%s did not answer as a Wildkin server does", self->url);
    } else if (as_text && !cJSON_IsTrue(ok) && error) {
        wk_fail(self->plugin, "%s", error);
    } else if (as_text && presenter) {
        ((const wk_presenter *)presenter->descriptor)->present(presenter->owner, body);
    } else {
        puts(body + strspn(body, "\r\n"));
    }
    wk_exit status = cJSON_IsTrue(ok) ? WK_EXIT_OK : WK_EXIT_FINDINGS;
    cJSON_Delete(reply);
    return status;
}

static wk_exit run_ctl(wk_plugin *plugin, const wk_tool_call *call)
{
    web *self = plugin->instance;
    if (find_server(self) != WK_OK) {
        return self->settings.port == PORT_OFF ? WK_EXIT_USAGE : WK_EXIT_FINDINGS;
    }
    wk_list response = {0};
    wk_exit status = WK_EXIT_FINDINGS;
    if (send_command(self, call->arguments, &response) == WK_OK) {
        status = show_reply(self, response.items, strcmp(call->format, "text") == 0);
    }
    wk_list_free(plugin, &response);
    return status;
}

void add_ctl(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "ctl", .config = WK_LAYOUT(ctl_arguments, ctl_fields),
                .run = run_ctl, .looks_for_ini = true,
                .help = "Sends one command to a running server.");
}
