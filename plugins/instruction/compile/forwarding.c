/* _ForwardedModifiers: setting the parameters of a component that some template refers to. Such a
 * reference is a slot, which goes by the parameter that it computes its id from, or by that id. */
#include "compile/builder.h"

#include <wildkin/assets/reader.h>

static wk_json *copy_of(builder *build, const wk_json *value, const wk_json *named)
{
    wk_json *copy = NEW(build, wk_json);
    *copy = *value;
    copy->key = named->key;
    copy->next = NULL;
    return copy;
}

static wk_json *compute_slot(builder *build, const wk_json *slot)
{
    wk_json *computed = copy_of(build, slot, slot);
    const wk_json **tail = &computed->child;
    *tail = NULL;
    for (const wk_json *each = slot->child; each; each = each->next) {
        const wk_json *value = wk_compute(&build->reader, each);
        if (each == member_of(build, slot, "_ExportStates")) {
            FAULT(build, each, "bad-modify", "_ExportStates cannot be forwarded");
        } else if (value) {
            wk_json *kept = copy_of(build, value, each);
            *tail = kept;
            tail = &kept->next;
        }
    }
    return computed;
}

wk_json *compute_forwarded(builder *build, const wk_json *modify)
{
    const wk_json *written = member_of(build, modify, "_ForwardedModifiers");
    wk_json *slots = written ? copy_of(build, written, written) : NULL;
    if (!slots) {
        return NULL;
    }
    const wk_json **tail = &slots->child;
    *tail = NULL;
    bool sound = written->type == WK_JSON_OBJECT;
    for (const wk_json *slot = written->child; slot && sound; slot = slot->next) {
        sound = slot->type == WK_JSON_OBJECT;
        if (sound) {
            wk_json *computed = compute_slot(build, slot);
            *tail = computed;
            tail = &computed->next;
        }
    }
    if (!sound) {
        FAULT(build, written, "wrong-type",
              "_ForwardedModifiers is written { \"Slot\": { \"Parameter\": value } }");
    }
    return slots;
}

uint32_t find_forwarded(builder *build, const wk_json *reference, const wk_json **overrides)
{
    const wk_json *id = member_of(build, reference, "AcceptsForward")
                            ? member_of(build, reference, "Reference")
                            : NULL;
    const char *name = id && !id->string ? string_member(build, id, "Compute") : NULL;
    name = id && id->string ? id->string : name;
    if (!name || !flag_member(build, reference, "AcceptsForward", false)) {
        return 0;
    }
    uint32_t count = 0;
    for (const visit *each = build->visit; each; each = each->outer) {
        wk_json *slot = (wk_json *)member_of(build, each->forwarded, name);
        if (slot) {
            slot->number = 1; /* it is used */
        }
        if (slot && overrides) {
            overrides[count++] = slot;
        }
    }
    return count;
}

void check_forwarded_used(builder *build, const visit *finished)
{
    const wk_json *slot = finished->forwarded ? finished->forwarded->child : NULL;
    for (; slot && !build->lacks_parts; slot = slot->next) {
        if (slot->number == 0) {
            WARN(build, slot, "no-effect",
                 "no Reference with \"AcceptsForward\": true is computed from \"%s\", or names it",
                 slot->key);
        }
    }
}
