/* Who descends from which encounter, for CleanupOnRemove. */
#include "encounters.h"

#include <support/lists.h>

typedef struct lineage {
    wk_entity encounter;
} lineage;

static const wk_field lineage_fields[] = {
    WK_ENTITY(lineage, encounter, "encounter", .help = "It spawned this NPC, or an ancestor."),
};

static void note_descent(wk_plugin *plugin, wk_entity entity, wk_entity source)
{
    const encounters *self = plugin->instance;
    wk_entity owner = wk_creature_of(self->npcs, entity)->owner;
    wk_entity parent = owner ? owner : source;
    const lineage *known = wk_get(self->lineages, parent);
    wk_entity root = wk_get(self->running, parent) ? parent : known ? known->encounter : 0;
    if (root) {
        ((lineage *)wk_attach(plugin, self->lineages, entity))->encounter = root;
    }
}

/* The removals are queued, since removing here would move the rows of the one being removed. */
static void note_removal(wk_plugin *plugin, wk_entity entity)
{
    const encounters *self = plugin->instance;
    if (wk_get(self->running, entity) && cleans_up(self, entity)) {
        wk_emit(plugin, self->cleanup_event, entity, NULL, 0);
    }
}

static void clean_up(wk_plugin *plugin, const wk_event *event)
{
    const encounters *self = plugin->instance;
    wk_list doomed = {0};
    for (uint32_t row = 0; row < self->lineages->count; row++) {
        if (((const lineage *)wk_row(self->lineages, row))->encounter == event->entity) {
            append_entity(plugin, &doomed, self->lineages->entities[row]);
        }
    }
    sort_entities(&doomed);
    for (uint32_t i = 0; i < doomed.count; i++) {
        wk_remove_creature(self->npcs, WK_ITEMS(wk_entity, doomed)[i]);
    }
    wk_list_free(plugin, &doomed);
}

void add_lineage(wk_plugin *plugin)
{
    encounters *self = plugin->instance;
    self->lineages =
        WK_ADD_COMPONENT(plugin, .name = "lineage", .state = WK_LAYOUT(lineage, lineage_fields),
                         .help = "The encounter from which an NPC descends.");
    self->cleanup_event =
        WK_ADD_EVENT(plugin, .name = "encounter_cleanup", .internal = true, .apply = clean_up,
                     .help = "What an encounter spawned goes with it.");
    WK_ADD_NPC_HOOKS(plugin, .name = "encounter", .spawned = note_descent, .removing = note_removal,
                     .help = "Keeps track of what encounters spawn.");
}
