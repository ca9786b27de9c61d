#include <support/json_hash.h>

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <support/fnv.h>

/* FNV-1a. A name takes the low 32 bits, and a key all 64. */
typedef struct hasher {
    uint64_t value;
    uint64_t prime;
    bool for_key;
} hasher;

static const hasher name_hasher = {FNV32_BASIS, FNV32_PRIME, false};
static const hasher key_hasher = {FNV64_BASIS, FNV64_PRIME, true};

static void mix_bytes(hasher *hash, const void *bytes, size_t size, bool lower)
{
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = ((const unsigned char *)bytes)[i];
        byte = lower ? (unsigned char)tolower(byte) : byte;
        hash->value = fnv_with_prime(hash->prime, hash->value, &byte, 1);
    }
}

static void mix_text(hasher *hash, const char *text)
{
    if (text || hash->for_key) {
        mix_bytes(hash, text ? text : "", text ? strlen(text) + 1 : 1, hash->for_key);
    }
}

static void mix_json(wk_reader *reader, hasher *hash, const wk_json *written)
{
    const wk_json *json = wk_compute(reader, written);
    if (!json) {
        return;
    }
    mix_bytes(hash, &json->type, hash->for_key ? sizeof json->type : 0, false);
    mix_bytes(hash, &json->number, sizeof json->number, false);
    mix_text(hash, json->string);
    for (const wk_json *child = json->child; child; child = child->next) {
        mix_text(hash, child->key);
        mix_json(reader, hash, child);
    }
    mix_text(hash, hash->for_key ? "end" : "");
}

void name_inline_asset(wk_reader *reader, const wk_json *written, wk_asset_ref *asset)
{
    if (written && !asset->id && asset->data) {
        wk_plugin *plugin = wk_plugin_reading(reader);
        hasher hash = name_hasher;
        mix_json(reader, &hash, written);
        asset->id = wk_intern(
            plugin, wk_format(plugin, reader->arena, "Inline_%08" PRIx32, (uint32_t)hash.value));
    }
}

int64_t key_of_json(wk_reader *reader, const wk_json *json)
{
    hasher hash = key_hasher;
    mix_json(reader, &hash, json);
    return (int64_t)(hash.value | 1U);
}

int64_t key_of_text(const char *text)
{
    hasher hash = key_hasher;
    mix_text(&hash, text);
    return (int64_t)(hash.value | 1U);
}
