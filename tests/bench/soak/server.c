/* The demo's ini and script, with what an operator adds: a save, journals, wildlife and a mod. */
#include "soak.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 1 << 16 };

static void print_trouble(void *context, wk_level level, const char *source, const char *message)
{
    (void)context;
    if (level >= WK_WARNING) {
        fprintf(stderr, "[%s] %s\n", source, message);
    }
}

static bool run_line(server *self, char *line, const char *format, va_list arguments)
{
    assert_in_range(vsnprintf(line, LONGEST_LINE, format, arguments), 1, LONGEST_LINE - 1);
    cJSON_Delete(self->reply);
    self->reply = cJSON_Parse(wk_host_command(self->host, line));
    return cJSON_IsTrue(json_at(self->reply, "ok"));
}

const cJSON *order(server *self, const char *format, ...)
{
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    bool obeyed = run_line(self, line, format, arguments);
    va_end(arguments);
    if (!obeyed) {
        fail_msg("`%.200s` was refused: %s", line, string_at(self->reply, "error"));
    }
    return self->reply;
}

bool attempt(server *self, const char *format, ...)
{
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    bool obeyed = run_line(self, line, format, arguments);
    va_end(arguments);
    return obeyed;
}

void pass_time(server *self, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        wk_host_update(self->host);
    }
}

static void run_demo_script(server *self)
{
    char *rest = (char *)read_file(SOURCE_DIR "/config/demo.txt");
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (*line && *line != '#') {
            order(self, "%s", line);
        }
    }
}

server open_server(void)
{
    server made = {.folder = scratch_folder()};
    setenv("TMPDIR", made.folder, 1);
    const char *settings[] = {
        "plugins.guard=true",
        "plugins.load=" EXAMPLE_MOD("hunger"),
        "plugins.load=" TEST_MOD("census"),
        "spawning.world=true",
        "world.load_radius=3",
        "web.port=0",
        text_of("web.token_file=%s/token", made.folder),
        text_of("save.file=%s/world.db", made.folder),
        text_of("journal.folder=%s/journals", made.folder),
        "journal.checkpoint=900",
        "journal.megabytes=0.2",
        "journal.keep=2",
    };
    wk_host_options options = {.size = sizeof options,
                               .config_file = SOURCE_DIR "/config/wildkin.ini",
                               .settings = settings,
                               .setting_count = WK_COUNT(settings),
                               .log = print_trouble};
    char error[1024];
    made.host = wk_host_open(&options, error, sizeof error);
    if (!made.host) {
        fail_msg("%s", error);
    }
    run_demo_script(&made);
    pass_time(&made, 1);
    const char *address = read_file(text_of("%s/token.url", made.folder));
    made.port = (int)strtol(strrchr(address, ':') + 1, NULL, 10);
    const char *token = read_file(text_of("%s/token", made.folder));
    made.token = text_of("%.*s", (int)strcspn(token, "\n"), token);
    return made;
}

void close_server(server *self)
{
    wk_host_close(self->host);
    cJSON_Delete(self->reply);
}

int call_server(const server *self, const char *route)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)self->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(line, (const struct sockaddr *)&address, sizeof address), 0);
    assert_true(dprintf(line,
                        "GET %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n",
                        route, self->token) > 0);
    return line;
}
