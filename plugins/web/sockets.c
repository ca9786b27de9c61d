/* Listening and connecting, and an address as clients write it. */
#include "web.h"

#include <arpa/inet.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

typedef union endpoint {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
} endpoint;

/* Gives its size, or zero for what is no address. */
static socklen_t parse_endpoint(const char *address, int port, endpoint *place)
{
    memset(place, 0, sizeof *place);
    address = strcasecmp(address, "localhost") == 0 ? "127.0.0.1" : address;
    if (inet_pton(AF_INET, address, &place->four.sin_addr) == 1) {
        place->four.sin_family = AF_INET;
        place->four.sin_port = htons((uint16_t)port);
        return sizeof place->four;
    }
    place->six.sin6_family = AF_INET6;
    place->six.sin6_port = htons((uint16_t)port);
    return inet_pton(AF_INET6, address, &place->six.sin6_addr) == 1 ? sizeof place->six : 0;
}

bool is_loopback(const char *address)
{
    endpoint place;
    if (parse_endpoint(address, 0, &place) == sizeof place.four) {
        return ntohl(place.four.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    }
    return IN6_IS_ADDR_LOOPBACK(&place.six.sin6_addr);
}

static int open_socket(const endpoint *place, socklen_t size, int flags)
{
    if (size == 0) {
        errno = EADDRNOTAVAIL;
        return -1;
    }
    return socket(place->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
}

static int abandon(int descriptor)
{
    int reason = errno;
    close(descriptor);
    errno = reason;
    return -1;
}

int listen_on(const char *address, int *port)
{
    endpoint place;
    socklen_t size = parse_endpoint(address, *port, &place);
    int listener = open_socket(&place, size, SOCK_NONBLOCK);
    if (listener < 0) {
        return -1;
    }
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, &place.any, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, &place.any, &size) != 0) {
        return abandon(listener);
    }
    *port = ntohs(size == sizeof place.four ? place.four.sin_port : place.six.sin6_port);
    return listener;
}

const char *url_of(web *self, int port)
{
    const char *address = wk_spelling(self->plugin, self->settings.address);
    if (strcmp(address, "0.0.0.0") == 0) {
        address = "127.0.0.1";
    } else if (strcmp(address, "::") == 0) {
        address = "::1";
    }
    return wk_format(self->plugin, self->plugin->arena,
                     strchr(address, ':') ? "http://[%s]:%d" : "http://%s:%d", address, port);
}

int connect_to(const char *url, double timeout_seconds)
{
    char address[INET6_ADDRSTRLEN];
    char digits[sizeof "65535"];
    endpoint place;
    bool read = sscanf(url, "http://[%45[^]]]:%5[0-9]", address, digits) == 2 ||
                sscanf(url, "http://%45[^:]:%5[0-9]", address, digits) == 2;
    socklen_t size = read ? parse_endpoint(address, (int)strtol(digits, NULL, 10), &place) : 0;
    int server = open_socket(&place, size, 0);
    if (server < 0) {
        return -1;
    }
    struct timeval timeout = {(time_t)timeout_seconds, (long)(fmod(timeout_seconds, 1) * 1e6)};
    setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(server, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    return connect(server, &place.any, size) == 0 ? server : abandon(server);
}
