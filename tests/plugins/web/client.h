/* A world that serves on a free loopback port, and a client that lets it run while it waits. */
#ifndef TESTS_WEB_CLIENT_H
#define TESTS_WEB_CLIENT_H

#include "wilds.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_UPDATES = 20000, READ_SIZE = 64 * 1024 };

typedef struct site {
    test_world *world;
    const char *folder;
    const char *token;
    int port;
} site;

typedef struct client {
    int socket;
    char *text;
    size_t length;
    bool ended;
} client;

static inline const char *first_line_of(const char *path)
{
    const char *text = read_file(path);
    return text_of("%.*s", (int)strcspn(text, "\n"), text);
}

/* Paused. `setting` may be NULL. */
static inline site open_site(const char *setting)
{
    site opened = {.folder = scratch_folder()};
    opened.world = open_world((WILDS_PACK), "web.port=0",
                              text_of("web.token_file=%s/token", opened.folder), setting);
    ask(opened.world, "pause");
    wk_host_update(host_of(opened.world));
    opened.token = first_line_of(text_of("%s/token", opened.folder));
    const char *url = first_line_of(text_of("%s/token.url", opened.folder));
    opened.port = (int)strtol(strrchr(url, ':') + 1, NULL, 10);
    return opened;
}

/* Sends `request` as it is, and reads nothing. */
static inline client connect_to(const site *to, const char *request)
{
    client opened = {.socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0),
                     .text = calloc(1, 1)};
    struct sockaddr_in address = {
        AF_INET, htons((uint16_t)to->port), {htonl(INADDR_LOOPBACK)}, {0}};
    assert_int_equal(connect(opened.socket, (struct sockaddr *)&address, sizeof address), 0);
    for (size_t left = strlen(request); left > 0; wk_host_update(host_of(to->world))) {
        ssize_t sent = send(opened.socket, request, left, MSG_DONTWAIT | MSG_NOSIGNAL);
        assert_true(sent > 0);
        request += sent;
        left -= (size_t)sent;
    }
    return opened;
}

/* False when nothing had come. */
static inline bool read_some(client *reader)
{
    char bytes[READ_SIZE];
    ssize_t size = recv(reader->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    reader->ended |= size == 0;
    if (size <= 0) {
        return false;
    }
    char *text = realloc(reader->text, reader->length + (size_t)size + 1);
    assert_non_null(text);
    memcpy(text + reader->length, bytes, (size_t)size);
    reader->text = text;
    reader->length += (size_t)size;
    text[reader->length] = '\0';
    return true;
}

/* Until `wanted` has come or, if that is NULL, the connection has ended. */
static inline void read_until(const site *from, client *reader, const char *wanted)
{
    for (int updates = 0; wanted ? !strstr(reader->text, wanted) : !reader->ended; updates++) {
        if (updates == MOST_UPDATES || reader->ended) {
            fail_msg("%s did not come in:\n%.2000s", wanted ? wanted : "the end", reader->text);
        }
        wk_host_update(host_of(from->world));
        poll(&(struct pollfd){reader->socket, POLLIN, 0}, 1, 1);
        while (read_some(reader)) {
        }
    }
}

static inline void hang_up(client *reader)
{
    close(reader->socket);
    free(reader->text);
}

/* HTTP/1.0, so that a stream comes without chunk marks and a reply ends its connection. */
static inline const char *request_for(const site *to, const char *method_and_path, const char *body)
{
    return text_of("%s HTTP/1.0\r\nHost: localhost:%d\r\nAuthorization: Bearer %s\r\n"
                   "Content-Length: %zu\r\n\r\n%s",
                   method_and_path, to->port, to->token, strlen(body), body);
}

/* The whole response, headers included. */
static inline const char *exchange(const site *with, const char *request)
{
    client asker = connect_to(with, request);
    read_until(with, &asker, NULL);
    const char *response = text_of("%s", asker.text);
    hang_up(&asker);
    return response;
}

static inline const char *post(const site *to, const char *command)
{
    return exchange(to, request_for(to, "POST /api/command", command));
}

static inline const char *get(const site *from, const char *path)
{
    return exchange(from, request_for(from, text_of("GET %s", path), ""));
}

static inline client subscribe(const site *to, const char *path)
{
    return connect_to(to, request_for(to, text_of("GET %s", path), ""));
}

#endif
