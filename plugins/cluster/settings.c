/* The [cluster] section, and the connection options that follow from it. */
#include "cluster.h"

#include <ctype.h>
#include <dlfcn.h>
#include <unistd.h>
#include <wildkin/server/settings.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_-"

enum { PING_INTERVAL_MS = 5000 };

static const wk_field fields[] = {
    WK_TEXT(cluster_settings, urls, "url", .list = true,
            .help =
                "A NATS server, as nats://HOST:PORT; repeat the key for more. Off without any."),
    WK_TEXT(cluster_settings, world, "world", .help = "This world's name, unique in the cluster."),
    WK_TEXT(cluster_settings, prefix, "prefix", .fallback_text = "wildkin",
            .help = "Begins every subject and names the stream, so clusters can share a broker."),
    WK_TEXT(cluster_settings, user, "user", .help = "The user to sign in as."),
    WK_TEXT(cluster_settings, password, "password", .secret = true,
            .help = "That user's password."),
    WK_TEXT(cluster_settings, token, "token", .secret = true,
            .help = "A token, in place of a user."),
    WK_TEXT(cluster_settings, credentials_file, "credentials_file", .path = true,
            .help = "A NATS .creds file, in place of a user."),
    WK_BOOL(cluster_settings, tls, "tls",
            .help = "Insist on TLS; tls:// and the files below do too."),
    WK_TEXT(cluster_settings, ca_file, "ca_file", .path = true,
            .help = "The authorities that may vouch for the broker; the system's by default."),
    WK_TEXT(cluster_settings, certificate_file, "certificate_file", .path = true,
            .help = "This server's certificate, for a broker that asks for one."),
    WK_TEXT(cluster_settings, key_file, "key_file", .path = true,
            .help = "That certificate's key."),
    WK_NAME(cluster_settings, events, "event", .list = true,
            .help = "A type of event to publish; repeat the key for more. All without any."),
    WK_NUMBER(cluster_settings, retry, "retry", .fallback = 10, WK_BETWEEN(0.1, 3600),
              .help = "Seconds until an unanswered transfer is posted again."),
    WK_NUMBER(cluster_settings, save_gap, "save_gap", .fallback = 0.25, WK_BETWEEN(0, 3600),
              .help = "The least seconds between the saves that transfers cause."),
    WK_INT(cluster_settings, replicas, "replicas", .fallback = 1, WK_BETWEEN(1, 5),
           .help = "Copies of the stream among the brokers, if this server comes to create it."),
};

bool copy_name(char name[NAME_SIZE], const char *written)
{
    size_t length = written ? strnlen(written, NAME_SIZE) : 0;
    length = length > LONGEST_NAME ? 0 : length;
    for (size_t i = 0; i < length; i++) {
        name[i] = (char)tolower((unsigned char)written[i]);
    }
    name[length] = '\0';
    return length > 0 && strspn(name, NAME_LETTERS) == length;
}

/* NULL when it is not set. */
static const char *setting(const cluster *self, wk_text value)
{
    return value ? wk_spelling(self->plugin, value) : NULL;
}

static const char *url_at(const cluster *self, uint32_t index)
{
    return wk_spelling(self->plugin, WK_ITEMS(wk_text, self->settings.urls)[index]);
}

static wk_status blame(const cluster *self, const char *key)
{
    return wk_blame_setting(self->plugin, "cluster", key, NULL);
}

wk_status read_cluster_settings(cluster *self)
{
    wk_plugin *plugin = self->plugin;
    cluster_settings *given = &self->settings;
    if (wk_read_settings(plugin, "cluster", &(wk_layout)WK_LAYOUT(cluster_settings, fields),
                         given) != WK_OK) {
        return WK_FAILED;
    }
    for (uint32_t i = 0; i < given->urls.count; i++) {
        if (strchr(url_at(self, i), '@')) {
            wk_fail(plugin, "cluster.url is shown and logged, so it may hold no secret: use "
                            "cluster.user and cluster.password, or cluster.token");
            return blame(self, "url");
        }
    }
    if (!copy_name(self->prefix, setting(self, given->prefix)) ||
        (given->world && !copy_name(self->world, setting(self, given->world)))) {
        wk_fail(plugin, "cluster.world and cluster.prefix are 1 to %d letters, digits, _ and -",
                LONGEST_NAME);
        return blame(self, *self->prefix ? "world" : "prefix");
    }
    return WK_OK;
}

/* The library's own threads outlive every connection, so its code and ours must stay loaded. */
static void pin_code(void)
{
    Dl_info place;
    if (dladdr(fields, &place)) {
        void *handle = dlopen(place.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
        if (handle) {
            dlclose(handle);
        }
    }
}

static wk_status check(const cluster *self, const char *keys, natsStatus status)
{
    char text[TROUBLE_SIZE];
    return status == NATS_OK
               ? WK_OK
               : wk_fail(self->plugin, "%s: %s", keys, describe_failure(status, text));
}

static wk_status set_servers(cluster *self)
{
    uint32_t count = self->settings.urls.count;
    const char **urls =
        (const char **)wk_alloc(self->plugin, self->plugin->arena, count * sizeof *urls);
    for (uint32_t i = 0; i < count; i++) {
        urls[i] = url_at(self, i);
        self->settings.tls |= strncmp(urls[i], "tls://", strlen("tls://")) == 0;
    }
    natsStatus status = natsOptions_SetServers(self->options, urls, (int)count);
    return check(self, "cluster.url", status) == WK_OK ? WK_OK : blame(self, "url");
}

static wk_status set_credentials(const cluster *self)
{
    const cluster_settings *given = &self->settings;
    const char *file = setting(self, given->credentials_file);
    if (file && access(file, R_OK) != 0) {
        wk_fail(self->plugin, "cluster.credentials_file: cannot read %s", file);
        return blame(self, "credentials_file");
    }
    if ((file != NULL) + (given->token != 0) + (given->user != 0) > 1 ||
        (given->password && !given->user)) {
        wk_fail(self->plugin, "[cluster] takes a user with a password, or a token, or a "
                              "credentials_file");
        return blame(self, file ? "credentials_file" : given->token ? "token" : "password");
    }
    natsStatus status = NATS_OK;
    if (file) {
        status = natsOptions_SetUserCredentialsFromFiles(self->options, file, NULL);
    } else if (given->token) {
        status = natsOptions_SetToken(self->options, setting(self, given->token));
    } else if (given->user) {
        status = natsOptions_SetUserInfo(self->options, setting(self, given->user),
                                         setting(self, given->password));
    }
    return check(self, "the credentials in [cluster]", status);
}

static wk_status set_tls(const cluster *self)
{
    const cluster_settings *given = &self->settings;
    bool identifies = given->certificate_file || given->key_file;
    if (!given->tls && !given->ca_file && !identifies) {
        return WK_OK;
    }
    natsOptions *options = self->options;
    check(self, "cluster.tls", natsOptions_SetSecure(options, true));
    if (given->ca_file && check(self, "cluster.ca_file",
                                natsOptions_LoadCATrustedCertificates(
                                    options, setting(self, given->ca_file))) != WK_OK) {
        return blame(self, "ca_file");
    }
    if (identifies &&
        check(self, "cluster.certificate_file and cluster.key_file",
              natsOptions_LoadCertificatesChain(options, setting(self, given->certificate_file),
                                                setting(self, given->key_file))) != WK_OK) {
        return blame(self, given->certificate_file ? "certificate_file" : "key_file");
    }
    return WK_OK;
}

/* A lost connection is closed and made afresh, so that there is one way to set it up. */
wk_status prepare_connections(cluster *self)
{
    pin_code();
    if (check(self, "NATS", natsOptions_Create(&self->options)) != WK_OK) {
        return WK_FAILED;
    }
    natsOptions_SetName(self->options, self->world);
    natsOptions_SetAllowReconnect(self->options, false);
    natsOptions_SetTimeout(self->options, BROKER_TIMEOUT_MS);
    natsOptions_SetWriteDeadline(self->options, BROKER_TIMEOUT_MS);
    natsOptions_SetPingInterval(self->options, PING_INTERVAL_MS);
    watch_for_denials(self);
    bool set =
        set_servers(self) == WK_OK && set_credentials(self) == WK_OK && set_tls(self) == WK_OK;
    return set ? WK_OK : WK_FAILED;
}
