/* Commands and their JSON replies. Every way in runs the same commands. */
#ifndef WILDKIN_COMMAND_H
#define WILDKIN_COMMAND_H

#include <wildkin/memory.h>
#include <wildkin/names.h>

/* What lets `wildkin run` keep its ticks on time. Since 1.1. */
enum {
    /* Its reply is its only effect, in the plugin's own memory too. So a copy of the server (see
     * wk_ask_copy) may give it: when the command is also slow, or is given a selector. */
    WK_COMMAND_PURE = 1 << 0,
    /* It may take longer than a tick. It does not begin while another command keeps time. */
    WK_COMMAND_SLOW = 1 << 1
};

/* `name` is one or two words. `config` describes the arguments, which the host parses and checks:
 * fields in order, the required ones first, then those marked `keyword` in any order. A vector
 * takes three words, an entity an id or label, a list all that remain, and a keyword bool none.
 * A field's `kind`, if set, is its placeholder in usage lines.
 * A command that fails must have changed nothing; what it wrote to `reply` is dropped. */
typedef struct wk_command {
    WK_DESCRIPTOR_MEMBERS;
    wk_status (*run)(wk_plugin *plugin, const void *arguments, wk_reply *reply);
    bool read_only;  /* it changes no simulated state */
    bool raw;        /* no parsing: `arguments` is the rest of the line, as a const char * */
    bool local;      /* refused from the network; in return a raw one's line may have 64 MB */
    uint64_t traits; /* WK_COMMAND_PURE and WK_COMMAND_SLOW. Since 1.1. */
} wk_command;

#define WK_ADD_COMMAND(plugin, ...) WK_ADD_ENTRY(plugin, "command", wk_command, __VA_ARGS__)

/* Adds keys to the reply of the command `name`: "get", "why" or "stats" (whose entity is zero).
 * For "fault", one short text under "role" or the like says what the entity at hand was. */
typedef struct wk_reporter {
    WK_DESCRIPTOR_MEMBERS;
    void (*write)(wk_plugin *plugin, wk_entity entity, wk_reply *reply);
} wk_reporter;

#define WK_ADD_REPORTER(plugin, topic, function)                                                   \
    WK_ADD_ENTRY(plugin, "reporter", wk_reporter, .name = (topic), .write = (function))

/* A word that stands for many entities where a command takes one, written @name or @name:A,B. The
 * host runs the command for each, so a command needs no code for it. `config` describes the
 * arguments, as a command's does. */
typedef struct wk_selector {
    WK_DESCRIPTOR_MEMBERS;
    /* Appends each matching wk_entity once, in any order, or fails as wk_fail does. Serial. It must
     * change no state. */
    wk_status (*select)(wk_plugin *plugin, const void *arguments, wk_list *selected);
} wk_selector;

#define WK_ADD_SELECTOR(plugin, ...) WK_ADD_ENTRY(plugin, "selector", wk_selector, __VA_ARGS__)

/* A JSON object being written. In the calls below `key` is copied, and is NULL inside a list. */
struct wk_reply {
    const wk_host_table *host; /* private */
};

/* Has every reporter of `topic` write its keys. [serial] */
static inline void wk_report(wk_plugin *plugin, const char *topic, wk_entity entity,
                             wk_reply *reply)
{
    plugin->host->report(plugin, topic, entity, reply);
}

/* Runs whole ticks at once. Refused inside a tick, and cut short with a failure when the program
 * is stopping. Pointers to rows do not survive it. [command] */
static inline wk_status wk_step(wk_plugin *plugin, uint32_t ticks)
{
    return plugin->host->step(plugin, ticks);
}

/* Begins an object, which takes the values put until wk_put_end. [serial] */
static inline void wk_put_object(wk_reply *reply, const char *key)
{
    reply->host->open(reply, key, false);
}

/* Likewise, a list. [serial] */
static inline void wk_put_list(wk_reply *reply, const char *key)
{
    reply->host->open(reply, key, true);
}

/* Ends the innermost object or list. [serial] */
static inline void wk_put_end(wk_reply *reply)
{
    reply->host->close(reply);
}

/* NULL is written as null. Bytes that are not UTF-8 are replaced. [serial] */
static inline void wk_put_string(wk_reply *reply, const char *key, const char *text)
{
    reply->host->put_string(reply, key, text);
}

/* `json` is copied as it is, and must be one valid value. [serial] */
static inline void wk_put_json(wk_reply *reply, const char *key, const char *json)
{
    reply->host->put_json(reply, key, json);
}

/* Writes the member at `value` as its field describes it; configuration-only types give null.
 * [serial] */
static inline void wk_put_field(wk_reply *reply, const char *key, const wk_field *field,
                                const void *value)
{
    reply->host->put_field(reply, key, field, value);
}

static inline void wk_detail_put(wk_reply *reply, const char *key, wk_type type, const void *value,
                                 uint32_t size)
{
    wk_field field;
    memset(&field, 0, sizeof field);
    field.type = type;
    field.size = size;
    wk_put_field(reply, key, &field, value);
}

/* Writes true or false. [serial] */
static inline void wk_put_bool(wk_reply *reply, const char *key, bool value)
{
    wk_put_json(reply, key, value ? "true" : "false");
}

/* A number that is not finite is written as null. [serial] */
static inline void wk_put_number(wk_reply *reply, const char *key, double value)
{
    wk_detail_put(reply, key, WK_TYPE_NUMBER, &value, sizeof value);
}

/* With no more digits than a float has. [serial] */
static inline void wk_put_float(wk_reply *reply, const char *key, float value)
{
    wk_detail_put(reply, key, WK_TYPE_NUMBER, &value, sizeof value);
}

/* Writes the spelling; zero is written as null. [serial] */
static inline void wk_put_name(wk_reply *reply, const char *key, uint32_t name_or_text)
{
    wk_detail_put(reply, key, WK_TYPE_NAME, &name_or_text, sizeof name_or_text);
}

/* Writes the entity's number as a string; zero is written as null. [serial] */
static inline void wk_put_entity(wk_reply *reply, const char *key, wk_entity entity)
{
    wk_detail_put(reply, key, WK_TYPE_ENTITY, &entity, sizeof entity);
}

/* Writes [x, y, z]. [serial] */
static inline void wk_put_vector(wk_reply *reply, const char *key, wk_vec3 value)
{
    wk_detail_put(reply, key, WK_TYPE_VECTOR, &value, sizeof value);
}

/* A JSON object of the caller's own, already open. Free it with wk_reply_destroy. [serial] */
static inline wk_reply *wk_reply_create(wk_plugin *plugin)
{
    return plugin->host->reply_create(plugin);
}

/* Closes whatever is open and gives the text, which lasts until the reply is destroyed. [serial] */
static inline const char *wk_reply_text(wk_reply *reply)
{
    return reply->host->reply_text(reply);
}

/* Only for a reply from wk_reply_create. [serial] */
static inline void wk_reply_destroy(wk_reply *reply)
{
    reply->host->reply_destroy(reply);
}

#endif
