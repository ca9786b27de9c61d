/* Which instructions and element types have run since the plugin started. */
#include "compile/kinds.h"
#include "inspect/trace.h"

typedef struct counted_place {
    const wk_source *source;
    uint32_t line;
    uint32_t column;
    tally tally;
} counted_place;

tally *tally_of_type(engine *self, const wk_entry *type)
{
    if (!self->settings.coverage) {
        return NULL;
    }
    tally *found = wk_map_get(self->plugin, &self->tallies, (uintptr_t)type);
    if (!found) {
        found = wk_alloc(self->plugin, self->plugin->arena, sizeof *found);
        wk_map_set(self->plugin, &self->tallies, (uintptr_t)type, found);
    }
    return found;
}

/* By place and not by address, since a variant is built from a copy of its template's top. */
static uint64_t key_of(const wk_json *instruction)
{
    wk_random mixer = {(uintptr_t)instruction->source};
    return wk_random_bits(&mixer) + ((uint64_t)instruction->line << 32 | instruction->column);
}

/* Every use of a component's instruction, in any role, counts in one place. */
tally *tally_of_instruction(engine *self, const wk_json *instruction)
{
    if (!self->settings.coverage) {
        return NULL;
    }
    wk_plugin *plugin = self->plugin;
    counted_place *place = wk_map_get(plugin, &self->tallies, key_of(instruction));
    if (!place) {
        place = wk_alloc(plugin, plugin->arena, sizeof *place);
        *place = (counted_place){instruction->source, instruction->line, instruction->column, {0}};
        wk_map_set(plugin, &self->tallies, key_of(instruction), place);
        *(counted_place **)wk_list_push(plugin, &self->counted_places, sizeof place) = place;
    }
    return &place->tally;
}

static void put_instructions(const engine *self, wk_reply *reply)
{
    wk_put_list(reply, "instructions");
    for (uint32_t i = 0; i < self->counted_places.count; i++) {
        const counted_place *place = WK_ITEMS(counted_place *, self->counted_places)[i];
        wk_put_object(reply, NULL);
        wk_put_string(reply, "pack", place->source->pack);
        wk_put_string(reply, "file", place->source->path);
        wk_put_number(reply, "line", place->line);
        wk_put_number(reply, "column", place->column);
        wk_put_number(reply, "tried", (double)place->tally.tried);
        wk_put_number(reply, "matched", (double)place->tally.matched);
        wk_put_end(reply);
    }
    wk_put_end(reply);
}

static void put_types(engine *self, const char *kind, wk_reply *reply)
{
    const wk_entry *type = NULL;
    for (uint32_t i = 0; (type = wk_entry_at(self->plugin, kind, i)); i++) {
        const tally *counts = tally_of_type(self, type);
        wk_put_object(reply, NULL);
        wk_put_string(reply, "kind", kind);
        wk_put_string(reply, "name", type->name);
        wk_put_number(reply, "runs", (double)counts->tried);
        wk_put_number(reply, "matched", (double)counts->matched);
        wk_put_number(reply, "failed", (double)(counts->tried - counts->matched));
        wk_put_end(reply);
    }
}

typedef struct coverage_arguments {
    bool all;
} coverage_arguments;

static const wk_field coverage_fields[] = {
    WK_BOOL(coverage_arguments, all, "all", .keyword = true,
            .help = "List the instructions of roles that were never used, too."),
};

static wk_status run_coverage(wk_plugin *plugin, const void *arguments, wk_reply *reply)
{
    engine *self = plugin->instance;
    if (!self->settings.coverage) {
        return wk_fail(plugin, "coverage is off; start with instruction.coverage = true");
    }
    if (((const coverage_arguments *)arguments)->all) {
        const char *id = NULL;
        for (uint32_t i = 0; (id = role_id_at(&self->service, i)); i++) {
            find_role(&self->service, wk_intern(plugin, id), 0, NULL);
        }
    }
    put_instructions(self, reply);
    wk_put_list(reply, "elements");
    for (uint32_t i = 0; own_kind_at(i); i++) {
        put_types(self, own_kind_at(i)->name, reply);
    }
    wk_put_end(reply);
    return WK_OK;
}

void add_coverage(wk_plugin *plugin)
{
    WK_ADD_COMMAND(plugin, .name = "coverage", .run = run_coverage, .read_only = true,
                   .config = WK_LAYOUT(coverage_arguments, coverage_fields),
                   .help = "Counts how often each instruction and element type was tried.");
}
