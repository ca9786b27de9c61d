#include "workspace.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <wildkin/server/guests.h>
#include <xxhash.h>

/* An input keeps one place through all its versions, since plugins remember where theirs are. */
typedef struct unpacked_input {
    const char *name;
    const char *folder;
    const char *copy; /* inside the folder, under the input's own last name */
    const journal_record *listing;
} unpacked_input;

wk_status open_workspace(workspace *self, wk_plugin *plugin)
{
    const char *temporary = getenv("TMPDIR");
    *self = (workspace){.plugin = plugin, .arena = wk_arena_create(plugin)};
    char *pattern = wk_format(plugin, self->arena, "%s/wildkin-replay-XXXXXX",
                              temporary && *temporary ? temporary : "/tmp");
    self->folder = mkdtemp(pattern);
    return self->folder ? WK_OK : wk_fail(plugin, "cannot make %s: %s", pattern, strerror(errno));
}

void close_workspace(workspace *self)
{
    wk_guest_close(self->plugin, self->world);
    if (self->folder) {
        remove_tree(self->folder);
    }
    wk_map_free(self->plugin, &self->blobs);
    wk_list_free(self->plugin, &self->described);
    wk_list_free(self->plugin, &self->inputs);
    wk_arena_destroy(self->plugin, self->arena);
}

const char *text_of(workspace *self, journal_record written)
{
    return memcpy(wk_alloc(self->plugin, self->arena, written.size + 1), written.text,
                  written.size);
}

wk_status keep_blob(workspace *self, journal_record blob)
{
    uint64_t key;
    if (!take_key(&blob, &key) || key != XXH3_64bits(blob.text, blob.size)) {
        return wk_fail(self->plugin, "a file that it keeps is damaged");
    }
    journal_record *kept = wk_alloc(self->plugin, self->arena, sizeof blob);
    *kept = blob;
    wk_map_set(self->plugin, &self->blobs, key, kept);
    return WK_OK;
}

void describe_world(workspace *self, journal_record fact)
{
    *(journal_record *)wk_list_push(self->plugin, &self->described, sizeof fact) = fact;
}

/* For "KEY NAME": gives the blob, or NULL with a reason. */
static const journal_record *find_blob(workspace *self, journal_record keyed, const char **name)
{
    uint64_t key;
    const journal_record *blob =
        take_key(&keyed, &key) ? wk_map_get(self->plugin, &self->blobs, key) : NULL;
    *name = text_of(self, keyed);
    if (!blob) {
        wk_fail(self->plugin, "it lacks the contents of \"%.200s\"", *name);
    }
    return blob;
}

static wk_status write_blob(workspace *self, const char *path, const journal_record *blob)
{
    return write_whole_file(path, blob->text, blob->size)
               ? WK_OK
               : wk_fail(self->plugin, "cannot write %s: %s", path, strerror(errno));
}

static wk_status write_listed_file(workspace *self, const unpacked_input *input,
                                   journal_record line)
{
    const char *path;
    const journal_record *blob = find_blob(self, line, &path);
    if (!blob) {
        return WK_FAILED;
    }
    if (strstr(wk_format(self->plugin, self->arena, "/%s/", path), "/../")) {
        return wk_fail(self->plugin, "its file \"%.200s\" lies outside its folder", path);
    }
    const char *slash = *path ? "/" : "";
    return write_blob(
        self, wk_format(self->plugin, self->arena, "%s%s%s", input->copy, slash, path), blob);
}

static unpacked_input *find_input(const workspace *self, const char *name)
{
    for (uint32_t i = 0; i < self->inputs.count; i++) {
        unpacked_input *input = &WK_ITEMS(unpacked_input, self->inputs)[i];
        if (strcmp(input->name, name) == 0) {
            return input;
        }
    }
    return NULL;
}

static unpacked_input *add_input(workspace *self, const char *name)
{
    const char *last = basename(name);
    unpacked_input *input = wk_list_push(self->plugin, &self->inputs, sizeof *input);
    input->name = name;
    input->folder = wk_format(self->plugin, self->arena, "%s/%u", self->folder, self->inputs.count);
    input->copy = wk_format(self->plugin, self->arena, "%s/%s", input->folder,
                            *last && *last != '.' ? last : "input");
    return input;
}

static wk_status unpack_input(workspace *self, journal_record fact)
{
    const char *name;
    const journal_record *listing = find_blob(self, fact, &name);
    if (!listing) {
        return WK_FAILED;
    }
    unpacked_input *input = find_input(self, name);
    input = input ? input : add_input(self, name);
    if (input->listing == listing) {
        return WK_OK;
    }
    input->listing = listing;
    remove_tree(input->folder);
    wk_status status = WK_OK;
    for (size_t at = 0; status == WK_OK && at < listing->size;) {
        journal_record line = {.text = listing->text + at};
        line.size = strnlen(line.text, listing->size - at);
        status = write_listed_file(self, input, line);
        at += line.size + 1;
    }
    return status;
}

/* How a server is run has no bearing on its world, and the journal has its own list of plugins. */
static bool affects_the_world(const char *setting)
{
    static const char *const others[] = {
        "log.",          "server.threads=",  "server.script=", "plugins.folder=",
        "plugins.load=", "plugins.disable=", "plugins.watch="};
    for (size_t i = 0; i < WK_COUNT(others); i++) {
        if (strncasecmp(setting, others[i], strlen(others[i])) == 0) {
            return false;
        }
    }
    return true;
}

static void add_text(workspace *self, wk_list *texts, const char *text)
{
    *(const char **)wk_list_push(self->plugin, texts, sizeof text) = text;
}

static void add_setting(workspace *self, const char *setting, wk_list *settings)
{
    const char *equals = strchr(setting, '=');
    if (!equals || !affects_the_world(setting)) {
        return;
    }
    const unpacked_input *input = find_input(self, equals + 1);
    if (!input) {
        add_text(self, settings, setting);
    } else if (input->listing->size > 0) {
        add_text(self, settings,
                 wk_format(self->plugin, self->arena, "%.*s=%s", (int)(equals - setting), setting,
                           input->copy));
    }
}

/* What the facts about a world come to. */
typedef struct description {
    wk_list settings; /* const char * */
    wk_list shipped;  /* const char *: names */
    wk_list mods;     /* const char *: paths */
    wk_list parts;    /* wk_part */
} description;

/* A build that the user has given with --plugin stands in for the journal's. */
static const char *own_build_of(wk_plugin *plugin, const char *name)
{
    wk_code code;
    for (uint32_t i = 0; wk_code_at(plugin, i, &code); i++) {
        if (!code.shipped && strcmp(code.name, name) == 0) {
            return code.path;
        }
    }
    return NULL;
}

static wk_status unpack_mod(workspace *self, journal_record fact, description *world)
{
    const char *name;
    const journal_record *blob = find_blob(self, fact, &name);
    if (!blob) {
        return WK_FAILED;
    }
    /* To disable a shipped plugin of this name would disable the mod too. */
    add_text(self, &world->shipped, name);
    const char *own = own_build_of(self->plugin, name);
    const char *path =
        wk_format(self->plugin, self->arena, "%s/mod-%u.so", self->folder, ++self->mod_count);
    add_text(self, &world->mods, own ? own : path);
    return own ? WK_OK : write_blob(self, path, blob);
}

static wk_status add_part(workspace *self, journal_record fact, description *world)
{
    const char *name;
    const journal_record *blob = find_blob(self, fact, &name);
    if (blob) {
        *(wk_part *)wk_list_push(self->plugin, &world->parts, sizeof(wk_part)) =
            (wk_part){name, blob->text, blob->size};
    }
    return blob ? WK_OK : WK_FAILED;
}

static wk_status take_fact(workspace *self, journal_record fact, description *world)
{
    switch (fact.kind) {
    case RECORD_INPUT:
        return unpack_input(self, fact);
    case RECORD_MOD:
        return unpack_mod(self, fact, world);
    case RECORD_PART:
        return add_part(self, fact, world);
    case RECORD_SHIPPED:
        add_text(self, &world->shipped, text_of(self, fact));
        return WK_OK;
    default:
        return WK_OK;
    }
}

/* The settings come last, as they may name the inputs. */
static wk_status take_facts(workspace *self, description *world)
{
    const journal_record *facts = self->described.items;
    wk_status status = WK_OK;
    for (uint32_t i = 0; status == WK_OK && i < self->described.count; i++) {
        status = take_fact(self, facts[i], world);
    }
    for (uint32_t i = 0; status == WK_OK && i < self->described.count; i++) {
        if (facts[i].kind == RECORD_SETTING) {
            add_setting(self, text_of(self, facts[i]), &world->settings);
        }
    }
    self->described.count = 0;
    return status;
}

static bool has_text(const wk_list *texts, const char *text)
{
    for (uint32_t i = 0; i < texts->count; i++) {
        if (strcmp(WK_ITEMS(const char *, *texts)[i], text) == 0) {
            return true;
        }
    }
    return false;
}

static wk_status open_world(workspace *self, description *world)
{
    wk_plugin *plugin = self->plugin;
    wk_code code;
    for (uint32_t i = 0; wk_code_at(plugin, i, &code); i++) {
        bool is_this = strcmp(code.name, plugin->name) == 0;
        if (code.shipped && !is_this && !has_text(&world->shipped, code.name)) {
            add_text(self, &world->settings,
                     wk_format(plugin, self->arena, "plugins.disable=%s", code.name));
        }
    }
    add_text(self, &world->settings, "plugins.folder=");
    add_text(self, &world->settings, "plugins.load=");
    for (uint32_t i = 0; i < world->mods.count; i++) {
        const char *path = WK_ITEMS(const char *, world->mods)[i];
        add_text(self, &world->settings, wk_format(plugin, self->arena, "plugins.load=%s", path));
    }
    self->world = wk_guest_open(plugin, world->settings.items, world->settings.count);
    return self->world ? WK_OK : WK_FAILED;
}

static wk_status run_with_word(workspace *self, const char *command, const char *word)
{
    char *quoted = wk_alloc(self->plugin, self->arena, 2 * strlen(word) + 1);
    for (char *out = quoted; *word; word++) {
        if (strchr("\"\\", *word)) {
            *out++ = '\\';
        }
        *out++ = *word;
    }
    return wk_guest_run(self->plugin, self->world,
                        wk_format(self->plugin, self->arena, "%s \"%s\"", command, quoted));
}

static wk_status make_change(workspace *self, journal_record change, description *world)
{
    if (change.kind == RECORD_BEGIN && open_world(self, world) != WK_OK) {
        return WK_FAILED;
    }
    wk_guest_configure(self->plugin, self->world, world->settings.items, world->settings.count);
    switch (change.kind) {
    case RECORD_LOAD:
        return world->mods.count == 1
                   ? run_with_word(self, "plugin load", WK_ITEMS(const char *, world->mods)[0])
                   : wk_fail(self->plugin, "it loads a mod that it does not hold");
    case RECORD_UNLOAD:
        return run_with_word(self, "plugin unload", text_of(self, change));
    case RECORD_REFRESH:
        return wk_guest_run(self->plugin, self->world, "config reload");
    default:
        return wk_guest_restore(self->plugin, self->world, world->parts.items, world->parts.count);
    }
}

wk_status change_world(workspace *self, journal_record change)
{
    description world = {0};
    wk_status status = take_facts(self, &world);
    if (status == WK_OK) {
        status = make_change(self, change, &world);
    }
    wk_list_free(self->plugin, &world.settings);
    wk_list_free(self->plugin, &world.shipped);
    wk_list_free(self->plugin, &world.mods);
    wk_list_free(self->plugin, &world.parts);
    return status;
}
