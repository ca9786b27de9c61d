/* Who may ask. The Host check stops a web page that points its own name at this machine, and the
 * Origin check one that calls across sites. */
#include "web.h"

#include <strings.h>

/* The port is not compared, so that a tunnel or a proxy may change it. */
static bool names_host(const char *header, const char *name)
{
    bool bracketed = *header == '[';
    size_t length = strlen(name);
    if (strncasecmp(header + bracketed, name, length) != 0) {
        return false;
    }
    const char *rest = header + bracketed + length;
    if (bracketed && *rest++ != ']') {
        return false;
    }
    return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

bool host_is_known(const request *asked)
{
    const web *self = asked->server;
    const char *header = header_of(asked, MHD_HTTP_HEADER_HOST);
    if (!header) {
        return false;
    }
    const wk_list *hosts = &self->settings.hosts;
    for (uint32_t i = 0; i < hosts->count; i++) {
        if (names_host(header, wk_spelling(self->plugin, WK_ITEMS(wk_text, *hosts)[i]))) {
            return true;
        }
    }
    return names_host(header, "localhost") || names_host(header, "127.0.0.1") ||
           names_host(header, "::1") ||
           names_host(header, wk_spelling(self->plugin, self->settings.address));
}

/* NULL unless `text` begins so, in any letter case. */
static const char *after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text && strncasecmp(text, prefix, length) == 0 ? text + length : NULL;
}

bool origin_is_own(const request *asked)
{
    const char *origin = header_of(asked, MHD_HTTP_HEADER_ORIGIN);
    const char *site = after(origin, "http://");
    site = site ? site : after(origin, "https://");
    return !origin || (site && strcasecmp(site, header_of(asked, MHD_HTTP_HEADER_HOST)) == 0);
}

/* How long this takes does not tell how much of a guess was right. */
bool token_is_right(const request *asked)
{
    const char *token = asked->server->token;
    const char *shown = after(header_of(asked, MHD_HTTP_HEADER_AUTHORIZATION), "Bearer ");
    size_t length = strlen(token);
    if (!shown || strlen(shown) != length) {
        return false;
    }
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= (unsigned char)(shown[i] ^ token[i]);
    }
    return difference == 0;
}
