/* Ids for assets that are written inline, where state must tell one from another. An id is a hash
 * of the JSON, so the same text has the same id in every role and after every reload. */
#include "npcs.h"

#include <inttypes.h>
#include <support/fnv.h>
#include <wildkin/assets/reader.h>

static uint32_t mix_text(uint32_t hash, const char *text)
{
    return text ? fnv32(hash, text, strlen(text) + 1) : hash;
}

static uint32_t mix_json(wk_reader *reader, uint32_t hash, const wk_json *written)
{
    const wk_json *json = wk_compute(reader, written);
    if (!json) {
        return hash;
    }
    hash = mix_text(fnv32(hash, &json->number, sizeof json->number), json->string);
    for (const wk_json *child = json->child; child; child = child->next) {
        hash = mix_json(reader, mix_text(hash, child->key), child);
    }
    return mix_text(hash, "");
}

void name_inline_asset(wk_reader *reader, const wk_json *written, wk_asset_ref *asset)
{
    if (written && !asset->id && asset->data) {
        wk_plugin *plugin = wk_plugin_reading(reader);
        uint32_t hash = mix_json(reader, FNV32_BASIS, written);
        asset->id = wk_intern(plugin, wk_format(plugin, reader->arena, "Inline_%08" PRIx32, hash));
    }
}
