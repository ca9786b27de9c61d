/* The plugin's instance: handles and caches, none of them simulated state. */
#ifndef INSTRUCTION_ENGINE_H
#define INSTRUCTION_ENGINE_H

#include "program.h"

#include <wildkin/assets/reader.h>
#include <wildkin/instruction/outline.h>

typedef struct options {
    wk_list stand_ins; /* of wk_text patterns */
    bool coverage;
} options;

typedef struct engine {
    wk_instructions service;
    wk_outlines outlines;
    wk_plugin *plugin;
    wk_assets *assets;
    options settings;
    wk_name effect_event;
    wk_name state_event;
    wk_name role_event;
    wk_component *mocks;

    const wk_entry *role_kind;
    const wk_entry *instruction_keys;
    wk_map roles;    /* by id and variation */
    wk_map mentions; /* see compile/unset_slots.c */
    bool has_mentions;
    wk_list programs;     /* of const program *, as built */
    wk_list arenas;       /* of wk_arena *, one for each */
    wk_map memory_tables; /* see compile/memory.c */
    bool has_new_files;   /* which have yet to be checked */
    bool has_index;
    wk_list role_index; /* of role_file: made when first needed, since it reads every file */

    wk_component *traced;
    wk_map traces;                  /* by entity */
    struct wk_trace *silent_traces; /* one for each worker, while coverage is on */
    wk_map tallies;                 /* by the place of an instruction or the entry of a type */
    wk_list counted_places;
} engine;

static inline engine *engine_of(const wk_npc *npc)
{
    return (engine *)npc->instructions;
}

/* wk_json_member, for where no role is being read. */
static inline const wk_json *find_member(const engine *self, const wk_json *object, const char *key)
{
    wk_reader reader;
    wk_reader_begin(self->assets, &reader, self->plugin->arena);
    return wk_json_member(&reader, object, key);
}

static inline wk_random *random_of(const wk_npc *npc)
{
    return wk_random_of(engine_of(npc)->plugin, npc->id);
}

static inline uint32_t draw_ticks(const wk_npc *npc, wk_range seconds)
{
    bool varies = seconds.min < seconds.max;
    return (uint32_t)ticks_at_least(varies ? wk_random_in(random_of(npc), seconds) : seconds.min);
}

/* roles.c */
void add_roles(wk_plugin *plugin);
void free_roles(engine *self);
const wk_role *find_role(wk_instructions *service, wk_name id, uint32_t variation,
                         const char **problem);
const char *role_id_at(wk_instructions *service, uint32_t index);
void check_role(wk_instructions *service, wk_reader *reader, wk_name id, wk_level level,
                const wk_json *place);
/* The file of a role or template. Without one, gives NULL and says why in the plugin's arena. */
const wk_json *find_role_file(engine *self, const char *id, const char **problem);
bool role_of_memory(wk_instructions *service, const char *component, wk_name *id,
                    uint32_t *variation);
void drop_memory(wk_instructions *service, wk_name id, uint32_t variation, wk_entity entity);
/* "file:line:column: message" for a file that did not parse; otherwise NULL. */
const char *parse_failure(const engine *self, wk_arena *arena, const wk_json *file);
/* The stream from which one variation of a role draws its random numbers. */
wk_random seed_of(const engine *self, const wk_json *file, uint32_t variation);
wk_verdict check_role_file(wk_instructions *service, const wk_json *file, const char **id);
void check_all_roles(engine *self);
/* NULL unless the entity has the memory of a role that is built. Not for a tick's hot path. */
const program *program_running(const engine *self, wk_entity entity);

#endif
