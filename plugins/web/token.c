/* The secret that clients must show, and the files by which they find it and the server. */
#include "web.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <support/files.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RANDOM_BYTES = 24, SHORTEST_TOKEN = 16 };

/* What may stand unescaped in both a header and a URL's fragment. */
#define TOKEN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"

const char *find_token_file(web *self)
{
    wk_plugin *plugin = self->plugin;
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    int port = self->settings.port;
    if (self->settings.token_file) {
        self->token_file = wk_spelling(plugin, self->settings.token_file);
    } else if (state && *state) {
        self->token_file = wk_format(plugin, plugin->arena, "%s/wildkin/token-%d", state, port);
    } else if (home && *home) {
        self->token_file =
            wk_format(plugin, plugin->arena, "%s/.local/state/wildkin/token-%d", home, port);
    }
    return self->token_file ? NULL : "there is no home folder, and web.token_file is not set";
}

/* The text of a short file, without the white space at its end. False with errno set. */
static bool read_line(const char *path, char line[LONGEST_TOKEN + 1])
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    ssize_t length = read(descriptor, line, LONGEST_TOKEN);
    close(descriptor);
    while (length > 0 && isspace((unsigned char)line[length - 1])) {
        length--;
    }
    line[length < 0 ? 0 : length] = '\0';
    return length >= 0;
}

const char *read_token(const char *path, char token[LONGEST_TOKEN + 1])
{
    if (!read_line(path, token)) {
        return strerror(errno);
    }
    size_t length = strspn(token, TOKEN_CHARACTERS);
    bool plausible = length >= SHORTEST_TOKEN && length < LONGEST_TOKEN && !token[length];
    return plausible ? NULL
                     : "it holds something else than a token of 16 to 255 letters and digits";
}

/* Through a new file, so that nobody reads half of it or keeps the old one open. */
static const char *write_privately(wk_plugin *plugin, const char *path, const char *line)
{
    char *draft = wk_format(plugin, plugin->arena, "%s.XXXXXX", path);
    make_parent_folders(draft, 0700);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0) {
        return strerror(errno);
    }
    bool written = dprintf(descriptor, "%s\n", line) > 0 && rename(draft, path) == 0;
    const char *trouble = written ? NULL : strerror(errno);
    close(descriptor);
    if (!written) {
        unlink(draft);
    }
    return trouble;
}

static bool draw_token(char token[LONGEST_TOKEN + 1])
{
    unsigned char bytes[RANDOM_BYTES];
    token[0] = '\0';
    if (getentropy(bytes, sizeof bytes) != 0) {
        return false;
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        snprintf(token + 2 * i, sizeof "ff", "%02x", bytes[i]);
    }
    return true;
}

/* A file that holds anything but a token is somebody's data, and is left alone. */
static const char *keep_token(web *self)
{
    struct stat info;
    char kept[LONGEST_TOKEN + 1];
    bool exists = stat(self->token_file, &info) == 0;
    if (exists && !S_ISREG(info.st_mode)) {
        return "it is not a plain file";
    }
    if (exists && info.st_size > 0) {
        const char *trouble = read_token(self->token_file, kept);
        if (trouble) {
            return trouble;
        }
        if (info.st_uid == geteuid() && (info.st_mode & (S_IRWXG | S_IRWXO)) == 0) {
            memcpy(self->token, kept, sizeof kept);
            return NULL;
        }
        wk_log(self->plugin, WK_WARNING, "others could read %s, so it gets a new token",
               self->token_file);
    }
    return write_privately(self->plugin, self->token_file, self->token);
}

const char *establish_token(web *self)
{
    if (!draw_token(self->token)) {
        return "the system gives no random numbers";
    }
    const char *trouble = find_token_file(self);
    return trouble ? trouble : keep_token(self);
}

static const char *url_file(web *self)
{
    return wk_format(self->plugin, self->plugin->arena, "%s.url", self->token_file);
}

const char *publish_url(web *self)
{
    return write_privately(self->plugin, url_file(self), self->url);
}

const char *published_url(web *self)
{
    char *url = wk_alloc(self->plugin, self->plugin->arena, LONGEST_TOKEN + 1);
    return read_line(url_file(self), url) ? url : NULL;
}

void withdraw_url(web *self)
{
    const char *published = self->token_file ? published_url(self) : NULL;
    if (published && strcmp(published, self->url) == 0) {
        unlink(url_file(self));
    }
}
