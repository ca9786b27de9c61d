/* The "Role" asset kind: finding role files, building each role once, and checking them. */
#include "compile/builder.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <wildkin/assets/reader.h>
#include <wildkin/server/observer.h>
#include <wildkin/server/operator.h>

#define MEMORY_PREFIX "role:"

/* A role, or why there is none. */
typedef struct built_role {
    const program *program;
    const char *problem;
} built_role;

typedef struct role_file {
    const char *id;
    const wk_json *file;
} role_file;

static bool is_spawnable(file_type type)
{
    return type != FILE_ABSTRACT && type != FILE_COMPONENT;
}

/* A compact role is known by its "id", whatever its file is called. */
static const char *id_of_file(const engine *self, const wk_json *file)
{
    const wk_json *id = find_member(self, file, "id");
    bool is_compact = type_of_file(self, file) == FILE_COMPACT && id->type == WK_JSON_STRING;
    return is_compact ? id->string : file->source->id;
}

static const wk_list *role_index(engine *self)
{
    const char *id = NULL;
    for (uint32_t i = 0;
         !self->has_index && (id = wk_asset_id_at(self->assets, self->role_kind, i)); i++) {
        const wk_json *file = wk_asset_file(self->assets, self->role_kind, id);
        if (file && is_spawnable(type_of_file(self, file)) && !class_of_file(self, file)) {
            *(role_file *)wk_list_push(self->plugin, &self->role_index, sizeof(role_file)) =
                (role_file){id_of_file(self, file), file};
        }
    }
    self->has_index = true;
    return &self->role_index;
}

const char *role_id_at(wk_instructions *service, uint32_t index)
{
    const wk_list *files = role_index((engine *)service);
    return index < files->count ? WK_ITEMS(role_file, *files)[index].id : NULL;
}

/* The file of the spawnable role whose id is `suggestion->written`; or NULL, and a suggestion. */
static const wk_json *find_spawnable(engine *self, wk_suggestion *suggestion)
{
    /* The index takes reading every role's file, and most roles are in a file of their name. */
    const wk_json *file = wk_asset_file(self->assets, self->role_kind, suggestion->written);
    if (file && is_spawnable(type_of_file(self, file)) &&
        strcasecmp(id_of_file(self, file), suggestion->written) == 0) {
        return file;
    }
    const wk_list *index = role_index(self);
    const role_file *files = index->items;
    for (uint32_t i = 0; i < index->count; i++) {
        if (strcasecmp(files[i].id, suggestion->written) == 0) {
            return files[i].file;
        }
    }
    for (uint32_t i = 0; i < index->count; i++) {
        wk_suggest(self->plugin, suggestion, files[i].id);
    }
    return NULL;
}

static const char *hint_for(const engine *self, wk_arena *arena, const wk_suggestion *suggestion)
{
    const char *best = suggestion->best;
    return best ? wk_format(self->plugin, arena, "; did you mean \"%s\"?", best) : "";
}

const wk_json *find_role_file(engine *self, const char *id, const char **problem)
{
    wk_arena *arena = self->plugin->arena;
    wk_suggestion suggestion = {.written = id};
    const wk_json *file = find_any_file(self, id);
    file = file ? file : find_spawnable(self, &suggestion);
    if (!file) {
        *problem = wk_format(self->plugin, arena, "no role named \"%s\"%s", id,
                             hint_for(self, arena, &suggestion));
    }
    return file;
}

void check_role(wk_instructions *service, wk_reader *reader, wk_name id, wk_level level,
                const wk_json *place)
{
    engine *self = (engine *)service;
    wk_suggestion suggestion = {.written = wk_spelling(self->plugin, id)};
    const wk_json *file = find_spawnable(self, &suggestion);
    if (file && place) {
        wk_json named = *place;
        named.string = file->source->id;
        wk_depend_on(reader, self->role_kind, &named, level);
    } else if (!file) {
        /* The game checks the roles that other assets name as it loads them. */
        wk_level in_game = !builder_of(reader) && self->assets->has_game ? WK_ERROR : level;
        wk_game_problem(reader, in_game, level, place, "missing-role",
                        "no spawnable role named \"%s\"%s", suggestion.written,
                        hint_for(self, reader->arena, &suggestion));
    }
}

/* Variations depend on nothing but the role, so a saved NPC finds its own again in any world. */
wk_random seed_of(const engine *self, const wk_json *file, uint32_t variation)
{
    wk_random random = {variation};
    for (const char *id = id_of_file(self, file); *id; id++) {
        random.state = wk_random_bits(&random) + (uint64_t)tolower((unsigned char)*id);
    }
    return random;
}

const char *parse_failure(const engine *self, wk_arena *arena, const wk_json *file)
{
    if (file->type != WK_JSON_NULL || !file->string) {
        return NULL;
    }
    return wk_format(self->plugin, arena, "%s:%u:%u: %s", file->source->path, file->line,
                     file->column, file->string);
}

static void read_file(wk_plugin *plugin, uint32_t index, void *argument)
{
    (void)index;
    builder *build = argument;
    const wk_json *file = build->program->role.file;
    file_type type = type_of_file(plugin->instance, file);
    build->reader.has_placeholders = !is_spawnable(type);
    if (type == FILE_COMPONENT) {
        read_fragment(build, file);
    } else {
        read_role(build, file);
    }
    if (build->keeps && build->reader.errors == 0) {
        build->memory = finish_memory(build);
        keep_lists(build);
    }
}

/* Gives whether the file is sound. The builder's arena is the caller's to keep or destroy. */
static bool build_file(builder *build, engine *self, const wk_json *file, uint32_t variation,
                       bool shares, bool keeps)
{
    begin_builder(build, self, wk_arena_create(self->plugin), file, variation);
    build->shares = shares;
    build->keeps = keeps;
    build->reader.first_error = parse_failure(self, build->reader.arena, file);
    if (build->reader.first_error) {
        return false;
    }
    build->scratch = wk_arena_create(self->plugin);
    wk_put_scopes_in(&build->reader, build->scratch);
    bool survived = wk_guard(self->plugin, read_file, 0, build);
    wk_arena_destroy(self->plugin, build->scratch);
    if (!survived) {
        build->reader.first_error = "a plugin faulted while it was being built";
        return false;
    }
    return build->reader.errors == 0;
}

/* The first variation's program serves them all if it can. */
static bool build_variation(builder *build, engine *self, const wk_json *file, uint32_t variation,
                            bool keeps)
{
    bool sound = build_file(build, self, file, variation, variation == 0, keeps);
    if (build->has_drawn && (build->cannot_share || build->reader.drew_random)) {
        wk_arena_destroy(self->plugin, build->reader.arena);
        sound = build_file(build, self, file, variation, false, keeps);
    }
    return sound;
}

static const char *describe_failure(builder *build, const char *id)
{
    wk_plugin *plugin = build->plugin;
    const char *types = "";
    for (uint32_t i = 0; i < build->missing_types.count; i++) {
        types = wk_format(plugin, build->reader.arena, "%s%s%s", types,
                          i == 0 ? "no loaded plugin has the " : ", ",
                          WK_ITEMS(const char *, build->missing_types)[i]);
    }
    return wk_format(plugin, plugin->arena, "the role %s cannot be built: %s%s%s", id, types,
                     types[0] ? "; first at " : "", build->reader.first_error);
}

/* Saves and parcels know a role's memory by this name. */
static const char *memory_name(wk_plugin *plugin, wk_arena *arena, const char *id,
                               uint32_t variation)
{
    return variation ? wk_format(plugin, arena, MEMORY_PREFIX "%s#%u", id, variation)
                     : wk_format(plugin, arena, MEMORY_PREFIX "%s", id);
}

bool role_of_memory(wk_instructions *service, const char *component, wk_name *id,
                    uint32_t *variation)
{
    if (strncasecmp(component, MEMORY_PREFIX, strlen(MEMORY_PREFIX)) != 0) {
        return false;
    }
    wk_plugin *plugin = ((engine *)service)->plugin;
    const char *name = component + strlen(MEMORY_PREFIX);
    const char *mark = strrchr(name, '#');
    int length = (int)(mark ? (size_t)(mark - name) : strlen(name));
    wk_arena *arena = wk_arena_create(plugin);
    *id = wk_intern(plugin, wk_format(plugin, arena, "%.*s", length, name));
    *variation = mark ? (uint32_t)strtoul(mark + 1, NULL, 10) % WK_ROLE_VARIATIONS : 0;
    wk_arena_destroy(plugin, arena);
    return true;
}

void drop_memory(wk_instructions *service, wk_name id, uint32_t variation, wk_entity entity)
{
    wk_plugin *plugin = ((engine *)service)->plugin;
    wk_arena *arena = wk_arena_create(plugin);
    wk_detach_named(plugin, memory_name(plugin, arena, wk_spelling(plugin, id), variation), entity);
    wk_arena_destroy(plugin, arena);
}

/* While each variation has a program of its own, so has its memory. */
static const char *const *names_of_other_variations(builder *build, const char *id)
{
    const char **names = allocate(build, WK_ROLE_VARIATIONS * sizeof *names);
    for (uint32_t i = 1; i < WK_ROLE_VARIATIONS; i++) {
        names[i - 1] = memory_name(build->plugin, build->reader.arena, id, i);
    }
    return names;
}

static built_role keep_program(builder *build, const char *id, uint32_t variation)
{
    engine *self = build->engine;
    wk_plugin *plugin = self->plugin;
    wk_role *role = &build->program->role;
    const char *name = memory_name(plugin, build->reader.arena, id, variation);
    *(wk_arena **)wk_list_push(plugin, &self->arenas, sizeof(wk_arena *)) = build->reader.arena;
    role->id = wk_intern(plugin, id);
    role->spelling = id;
    role->memory = WK_ADD_COMPONENT(plugin, .name = name, .help = "The memory of a role's NPCs.",
                                    .state = build->memory, .hidden = true, .exclusive = true,
                                    .aliases = variation == 0 && role->serves_all_variations
                                                   ? names_of_other_variations(build, id)
                                                   : NULL);
    if (!role->memory) {
        return (built_role){.problem = wk_format(plugin, plugin->arena,
                                                 "the role %s cannot be built: the state table of "
                                                 "one of its elements is wrong",
                                                 id)};
    }
    wk_log(plugin, WK_DEBUG, "built %s: %u elements, %u bytes for each NPC", name, build->elements,
           build->memory_size);
    *(const program **)wk_list_push(plugin, &self->programs, sizeof(program *)) = build->program;
    return (built_role){.program = build->program};
}

static built_role build_role(engine *self, const wk_json *file, uint32_t variation)
{
    const char *id = id_of_file(self, file);
    file_type type = type_of_file(self, file);
    built_role result = {0};
    builder build;
    if (!is_spawnable(type)) {
        result.problem =
            wk_format(self->plugin, self->plugin->arena, "%s cannot be spawned: it is %s", id,
                      type == FILE_ABSTRACT ? "an Abstract role; spawn a Variant of it"
                                            : "a component, not a role");
    } else if (build_variation(&build, self, file, variation, true)) {
        result = keep_program(&build, id, variation);
    } else {
        result.problem = describe_failure(&build, id);
        wk_arena_destroy(self->plugin, build.reader.arena);
    }
    return result;
}

static built_role build_by_id(engine *self, wk_name id, uint32_t variation)
{
    built_role result = {0};
    const wk_json *file = find_role_file(self, wk_spelling(self->plugin, id), &result.problem);
    if (!file) {
        return result;
    }
    const char *own_id = id_of_file(self, file);
    if (wk_intern(self->plugin, own_id) == id) {
        return build_role(self, file, variation);
    }
    result.problem =
        wk_format(self->plugin, self->plugin->arena, "the role in %s is spawned by its id, \"%s\"",
                  file->source->path, own_id);
    return result;
}

static built_role look_up(engine *self, wk_name id, uint32_t variation)
{
    uint64_t key = (uint64_t)id * WK_ROLE_VARIATIONS + variation;
    built_role *known = wk_map_get(self->plugin, &self->roles, key);
    if (!known) {
        known = wk_alloc(self->plugin, self->plugin->arena, sizeof *known);
        known->problem = "a role cannot be built while it is being built";
        wk_map_set(self->plugin, &self->roles, key, known);
        *known = build_by_id(self, id, variation);
    }
    return *known;
}

const wk_role *find_role(wk_instructions *service, wk_name id, uint32_t variation,
                         const char **problem)
{
    engine *self = (engine *)service;
    built_role found = look_up(self, id, 0);
    if (found.program && !found.program->role.serves_all_variations) {
        found = look_up(self, id, variation % WK_ROLE_VARIATIONS);
    }
    if (problem) {
        *problem = found.problem;
    }
    return found.program ? &found.program->role : NULL;
}

const program *program_running(const engine *self, wk_entity entity)
{
    for (uint32_t i = 0; i < self->programs.count; i++) {
        const program *code = WK_ITEMS(const program *, self->programs)[i];
        if (wk_get(code->role.memory, entity)) {
            return code;
        }
    }
    return NULL;
}

/* Any variation may draw a value that is out of range, so each is tried. The first build does that
 * itself if it can serve them all. */
static wk_verdict check_file(wk_plugin *plugin, const wk_json *file, const char **id)
{
    engine *self = plugin->instance;
    bool sound = true;
    bool varies = true;
    *id = id_of_file(self, file);
    for (uint32_t variation = 0; sound && varies && variation < WK_ROLE_VARIATIONS; variation++) {
        builder build;
        sound = build_variation(&build, self, file, variation, false);
        varies = variation > 0 || build.reader.drew_random;
        wk_arena_destroy(plugin, build.reader.arena);
    }
    if (!is_spawnable(type_of_file(self, file))) {
        return WK_VERDICT_UNLISTED;
    }
    return sound ? WK_VERDICT_OK : WK_VERDICT_BROKEN;
}

wk_verdict check_role_file(wk_instructions *service, const wk_json *file, const char **id)
{
    return check_file(((engine *)service)->plugin, file, id);
}

void check_all_roles(engine *self)
{
    for (uint32_t i = 0; i < role_index(self)->count; i++) {
        role_file each = WK_ITEMS(role_file, self->role_index)[i];
        check_file(self->plugin, each.file, &each.id);
        wk_keep_time(self->plugin);
    }
}

/* Not in `ready`, where the world would wait for it. */
static void check_new_files(wk_plugin *plugin, const char *line, const char *refusal)
{
    (void)line;
    (void)refusal;
    engine *self = plugin->instance;
    if (self->has_new_files) {
        self->has_new_files = false;
        check_all_roles(self);
    }
}

void add_roles(wk_plugin *plugin)
{
    engine *self = plugin->instance;
    self->role_kind = wk_add_entry(
        plugin, "asset kind",
        WK_DESCRIBE(wk_asset_kind, .name = "Role", .folder = "NPC/Roles", .check = check_file,
                    .help = "A kind of NPC, a template for some, or a component of them."));
    WK_ADD_OBSERVER(plugin, .name = "roles", .after_command = check_new_files);
}

void free_roles(engine *self)
{
    for (uint32_t i = 0; i < self->arenas.count; i++) {
        wk_arena_destroy(self->plugin, WK_ITEMS(wk_arena *, self->arenas)[i]);
    }
    wk_list_free(self->plugin, &self->arenas);
    wk_list_free(self->plugin, &self->programs);
    wk_list_free(self->plugin, &self->role_index);
    wk_map_free(self->plugin, &self->roles);
    wk_map_free(self->plugin, &self->memory_tables);
    wk_map_free(self->plugin, &self->mentions);
}
