/* Scans an area for the best block of a set. All who ask share the surveys of which columns of a
 * chunk hold a set's blocks. Those are a cache, so the budget charges for a search's whole area
 * whatever they save. */
#include "searches.h"

enum { MOST_SURVEYS = 8192 };

typedef struct survey {
    wk_asset_ref set;
    int32_t chunk_x;
    int32_t chunk_z;
    uint64_t stamp;
    uint32_t rows[WK_CHUNK_SIZE]; /* a bit for each column that holds one of the set */
} survey;

static uint64_t survey_key(const wk_asset_ref *set, const wk_chunk *chunk)
{
    return scramble((uintptr_t)set->data + set->id) + cell_key((wk_cell){chunk->x, 0, chunk->z});
}

static bool is_survey_of(const survey *made, const wk_asset_ref *set, const wk_chunk *chunk)
{
    return made && made->set.id == set->id && made->set.data == set->data &&
           made->chunk_x == chunk->x && made->chunk_z == chunk->z && made->stamp == chunk->stamp;
}

static bool column_holds(wk_world *world, const wk_asset_ref *set, const wk_layer *layer)
{
    for (; !wk_block_in_set(world, set, layer->block); layer++) {
        if (layer->depth == WK_BOTTOMLESS) {
            return false;
        }
    }
    return true;
}

static void survey_chunk(sensing_plugin *self, request *asked, const wk_chunk *chunk)
{
    search_queue *queue = self->queue;
    const wk_asset_ref *set = &asked->search.set;
    survey *made = wk_map_get(self->plugin, &queue->surveys, survey_key(set, chunk));
    if (is_survey_of(made, set, chunk)) {
        return;
    }
    made = made ? made : wk_alloc(self->plugin, queue->survey_memory, sizeof *made);
    wk_map_set(self->plugin, &queue->surveys, survey_key(set, chunk), made);
    *made = (survey){.set = *set, .chunk_x = chunk->x, .chunk_z = chunk->z, .stamp = chunk->stamp};
    bool everywhere = wk_block_in_set(self->world, set, WK_EMPTY_BLOCK);
    for (int32_t i = 0; i < WK_CHUNK_SIZE * WK_CHUNK_SIZE; i++) {
        const wk_layer *layers = &chunk->layers[chunk->columns[i].first_layer];
        uint32_t holds = everywhere || column_holds(self->world, set, layers);
        made->rows[i / WK_CHUNK_SIZE] |= holds << i % WK_CHUNK_SIZE;
    }
}

bool is_within_search(const block_search *search, wk_vec3 feet, wk_vec3 position)
{
    wk_vec3 offset = wk_sub(position, feet);
    return wk_length(wk_flatten(offset)) <= search->range && fabs(offset.y) <= search->height + 0.5;
}

static void search_column(sensing_plugin *self, request *asked, const wk_chunk *chunk, wk_cell cell)
{
    const block_search *search = &asked->search;
    const wk_column *column = wk_column_in(chunk, cell.x, cell.z);
    if (!column_holds(self->world, &search->set, &chunk->layers[column->first_layer]) &&
        !wk_block_in_set(self->world, &search->set, WK_EMPTY_BLOCK)) {
        return;
    }
    int32_t highest = wk_floor(asked->feet.y + search->height);
    for (cell.y = wk_floor(asked->feet.y - search->height); cell.y <= highest; cell.y++) {
        wk_vec3 centre = wk_cell_centre(cell);
        wk_vec3 offset = wk_sub(centre, asked->feet);
        double score = search->random ? (double)scramble(asked->draw + cell_key(cell))
                                      : wk_dot(offset, offset);
        if ((!asked->found || score < asked->score) &&
            wk_block_in_set(self->world, &search->set, wk_block_in(chunk, column, cell.y)) &&
            is_within_search(search, asked->feet, centre) &&
            !is_reserved_by_another(self, asked->npc, cell)) {
            asked->found = true;
            asked->cell = cell;
            asked->score = score;
        }
    }
}

static void search_chunk(sensing_plugin *self, request *asked, const wk_chunk *chunk)
{
    const wk_asset_ref *set = &asked->search.set;
    const survey *made = wk_map_get(self->plugin, &self->queue->surveys, survey_key(set, chunk));
    bool surveyed = is_survey_of(made, set, chunk);
    for (int32_t row = 0; row < WK_CHUNK_SIZE; row++) {
        wk_cell cell = {0, 0, chunk->z * WK_CHUNK_SIZE + row};
        if (fabs(cell.z + 0.5 - asked->feet.z) > asked->search.range) {
            continue;
        }
        for (uint32_t bits = surveyed ? made->rows[row] : UINT32_MAX; bits; bits &= bits - 1) {
            cell.x = chunk->x * WK_CHUNK_SIZE + __builtin_ctz(bits);
            if (fabs(cell.x + 0.5 - asked->feet.x) <= asked->search.range) {
                search_column(self, asked, chunk, cell);
            }
        }
    }
}

static void each_chunk(sensing_plugin *self, request *asked,
                       void (*visit)(sensing_plugin *, request *, const wk_chunk *))
{
    const int32_t last = WK_CHUNK_SIZE - 1;
    wk_vec3 reach = wk_vec(asked->search.range, 0, asked->search.range);
    wk_cell low = wk_cell_of(wk_sub(asked->feet, reach));
    wk_cell high = wk_cell_of(wk_add(asked->feet, reach));
    for (int32_t z = low.z; z <= high.z; z = (z | last) + 1) {
        for (int32_t x = low.x; x <= high.x; x = (x | last) + 1) {
            visit(self, asked, wk_chunk_at(self->world, x, z));
        }
    }
}

void scan_area(sensing_plugin *self, request *asked)
{
    each_chunk(self, asked, search_chunk);
}

void survey_area(sensing_plugin *self, request *asked)
{
    each_chunk(self, asked, survey_chunk);
}

void trim_surveys(wk_plugin *plugin, search_queue *queue)
{
    if (queue->surveys.count > MOST_SURVEYS) {
        wk_map_free(plugin, &queue->surveys);
        wk_arena_destroy(plugin, queue->survey_memory);
        queue->survey_memory = wk_arena_create(plugin);
    }
}
