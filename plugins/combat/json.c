/* Two passes over the JSON of interactions: hashing it, and leaving out what is not for us. */
#include "library.h"

#include <support/fnv.h>
#include <wildkin/assets/reader.h>

/* Real files are full of these. They steer cameras, particles, key presses and the breaking of
 * blocks by players, so they are neither read nor warned about. */
static const char client_keys[] =
    "AllowSkipChainOnClick|BlockedEffects|Camera|CameraEffect|CancelOnItemChange|"
    "CancelOnOtherClick|Class|ClearAnimationOnFinish|ClearSoundEventOnFinish|ClickBypass|"
    "ClickQueuingTimeout|DisplayProgress|FirstPersonParticles|Forks|HitBlock|"
    "ItemPlayerAnimationsId|LocalSoundEventId|MouseSensitivityAdjustmentDuration|"
    "MouseSensitivityAdjustmentTarget|Particles|PlayerSoundEventId|RaycastHeightOffset|RaycastMode|"
    "RequireNewClick|Rules|Settings|StartDelay|Trails|VelocityConfig|VelocityType|ViewDistance|"
    "WaitForAnimationToFinish|WorldParticles";

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return fnv64(fnv64_folded(hash, text ? text : ""), "", 1);
}

static uint64_t mix_json(wk_reader *reader, uint64_t hash, const wk_json *written)
{
    const wk_json *json = wk_compute(reader, written);
    if (!json) {
        return hash;
    }
    hash = fnv64(hash, &json->type, sizeof json->type);
    hash = fnv64(hash, &json->number, sizeof json->number);
    hash = mix_text(hash, json->string);
    for (const wk_json *child = json->child; child; child = child->next) {
        hash = mix_json(reader, mix_text(hash, child->key), child);
    }
    return mix_text(hash, "end");
}

int64_t key_of_json(wk_reader *reader, const wk_json *json)
{
    return (int64_t)(mix_json(reader, FNV64_BASIS, json) | 1U);
}

int64_t key_of_text(const char *text)
{
    return (int64_t)(mix_text(FNV64_BASIS, text) | 1U);
}

const wk_json *server_part(wk_reader *reader, const wk_json *json, bool keep_tags)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    wk_json *copy = wk_alloc(plugin, reader->arena, sizeof *copy);
    *copy = *json;
    copy->next = NULL;
    copy->child = NULL;
    const wk_json **link = &copy->child;
    for (const wk_json *child = json->child; child; child = child->next) {
        bool dropped =
            child->key && (wk_find_choice(plugin, client_keys, child->key) >= 0 ||
                           (!keep_tags && wk_find_choice(plugin, "Tags", child->key) == 0));
        if (!dropped) {
            wk_json *kept = (wk_json *)server_part(reader, child, true);
            *link = kept;
            link = &kept->next;
        }
    }
    return copy;
}
