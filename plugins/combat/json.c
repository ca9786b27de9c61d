/* Leaves out of an interaction's JSON what only a client uses. */
#include "library.h"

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
