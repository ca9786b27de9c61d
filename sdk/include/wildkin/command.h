/* Commands and their JSON replies. Every way in runs the same commands. All of this is serial. */
#ifndef WILDKIN_COMMAND_H
#define WILDKIN_COMMAND_H

#include <wildkin/plugin.h>

/* `name` is one or two words. `config` describes the arguments, which the host parses and checks:
 * fields in order, the required ones first, then those marked `keyword` in any order. A vector
 * takes three words, an entity an id or label, a list all that remain, and a keyword bool none.
 * A field's `kind`, if set, is its placeholder in usage lines.
 * A command that fails must have changed nothing; what it wrote to `reply` is dropped. */
typedef struct wk_command {
    WK_DESCRIPTOR_MEMBERS;
    wk_status (*run)(wk_plugin *plugin, const void *arguments, wk_reply *reply);
    bool read_only; /* it changes no simulated state */
    bool raw;       /* no parsing: `arguments` is the rest of the line, as a const char * */
    bool local;     /* refused from the network; in return a raw one's line may have 64 MB */
} wk_command;

#define WK_ADD_COMMAND(plugin, ...) WK_REGISTER(plugin, "command", wk_command, __VA_ARGS__)

/* Adds keys to the reply of the command `name`: "get", "why" or "stats" (whose entity is zero).
 * For "fault", one short text under "role" or the like says what the entity at hand was. */
typedef struct wk_reporter {
    WK_DESCRIPTOR_MEMBERS;
    void (*write)(wk_plugin *plugin, wk_entity entity, wk_reply *reply);
} wk_reporter;

#define WK_ADD_REPORTER(plugin, topic, function)                                                   \
    WK_REGISTER(plugin, "reporter", wk_reporter, .name = (topic), .write = (function))

/* A JSON object being written. In the calls below, `key` is NULL inside a list. */
struct wk_reply {
    const wk_host_table *host;
};

/* Has every reporter of `topic` write its keys. */
static inline void wk_report(wk_plugin *plugin, const char *topic, wk_entity entity,
                             wk_reply *reply)
{
    plugin->host->report(plugin, topic, entity, reply);
}

/* Runs whole ticks from inside a command, and so not from inside a tick. */
static inline wk_status wk_step(wk_plugin *plugin, uint32_t ticks)
{
    return plugin->host->step(plugin, ticks);
}

static inline void wk_open_object(wk_reply *reply, const char *key)
{
    reply->host->open(reply, key, false);
}

static inline void wk_open_list(wk_reply *reply, const char *key)
{
    reply->host->open(reply, key, true);
}

static inline void wk_close(wk_reply *reply)
{
    reply->host->close(reply);
}

/* NULL is written as null. Bytes that are not UTF-8 are replaced. */
static inline void wk_put_string(wk_reply *reply, const char *key, const char *text)
{
    reply->host->put_string(reply, key, text);
}

/* `json` is copied as it is, and must be one valid value. */
static inline void wk_put_json(wk_reply *reply, const char *key, const char *json)
{
    reply->host->put_json(reply, key, json);
}

/* Writes the member at `value` as its field describes it; configuration-only types give null. */
static inline void wk_put_field(wk_reply *reply, const char *key, const wk_field *field,
                                const void *value)
{
    reply->host->put_field(reply, key, field, value);
}

static inline void wk_put_typed(wk_reply *reply, const char *key, wk_type type, const void *value,
                                uint32_t size)
{
    wk_field field;
    memset(&field, 0, sizeof field);
    field.type = type;
    field.size = size;
    wk_put_field(reply, key, &field, value);
}

static inline void wk_put_bool(wk_reply *reply, const char *key, bool value)
{
    wk_put_json(reply, key, value ? "true" : "false");
}

/* A number that is not finite is written as null. */
static inline void wk_put_number(wk_reply *reply, const char *key, double value)
{
    wk_put_typed(reply, key, WK_TYPE_NUMBER, &value, sizeof value);
}

/* Zero is written as null, here and for entities. */
static inline void wk_put_name(wk_reply *reply, const char *key, uint32_t name_or_text)
{
    wk_put_typed(reply, key, WK_TYPE_NAME, &name_or_text, sizeof name_or_text);
}

static inline void wk_put_entity(wk_reply *reply, const char *key, wk_entity entity)
{
    wk_put_typed(reply, key, WK_TYPE_ENTITY, &entity, sizeof entity);
}

static inline void wk_put_vector(wk_reply *reply, const char *key, wk_vec3 value)
{
    wk_put_typed(reply, key, WK_TYPE_VECTOR, &value, sizeof value);
}

#endif
