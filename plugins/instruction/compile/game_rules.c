/* The structure of a role, where the game is stricter than Wildkin. Only `check` hears of it. */
#include "compile/builder.h"

#include <strings.h>

void judge_case(builder *build, const wk_json *object, const char *key, const char *proper)
{
    const char *written = string_member(build, object, key);
    if (written && strcmp(written, proper) != 0 && strcasecmp(written, proper) == 0) {
        REFUSE(build, member_of(build, object, key), "wrong-case",
               "the game minds letter case, so it does not know \"%s\"; write \"%s\"", written,
               proper);
    }
}

void judge_reference(builder *build, const wk_json *value)
{
    const wk_json *id = member_of(build, value, "Reference");
    if (!build->engine->assets->checking || id->type != WK_JSON_OBJECT) {
        return;
    }
    if (has_type(build, value, "Variant")) {
        REFUSE(build, id, "wrong-type",
               "only Wildkin computes a Variant's Reference; write the id");
    } else if (!member_of(build, value, "Interfaces")) {
        REFUSE(build, id, "missing-attribute",
               "a computed Reference needs \"Interfaces\" beside it, with the Interface of each "
               "component that it may name");
    }
}

static bool holds_filters(const wk_entry *type)
{
    return strcmp(type->name, "And") == 0 || strcmp(type->name, "Or") == 0 ||
           strcmp(type->name, "Not") == 0;
}

static void judge_filter_list(builder *build, const element *holder, wk_list filters)
{
    /* What is known is about a sensor's own list. */
    bool of_sensor = strcmp(holder->base.entry->registry, "Sensor") == 0;
    for (uint32_t i = 1; i < filters.count; i++) {
        const wk_entry *type = ELEMENTS(filters)[i]->base.entry;
        uint32_t earlier = 0;
        while (ELEMENTS(filters)[earlier]->base.entry != type) {
            earlier++;
        }
        if (earlier < i && !holds_filters(type) && strcmp(type->registry, WK_STAND_INS) != 0 &&
            !((const wk_element_type *)type->descriptor)->extension) {
            wk_game_problem(&build->reader, of_sensor ? WK_ERROR : WK_WARNING, WK_INFO,
                            ELEMENTS(filters)[i]->base.json, "duplicate-item",
                            "the game takes one %s filter in a list, and this is the second",
                            type->name);
        }
    }
}

void judge_filters(builder *build, const element *holder)
{
    const wk_element_type *type = holder->type;
    if (!build->engine->assets->checking || type->extension || strcmp(type->name, "Or") == 0 ||
        !member_of(build, holder->base.json, "Filters")) {
        return;
    }
    for (uint32_t i = 0; i < type->config.count; i++) {
        wk_field field = wk_field_at(&type->config, i);
        if (field.type == WK_TYPE_ELEMENT && field.list &&
            strcmp(field.kind, "IEntityFilter") == 0) {
            const void *member = (const char *)holder->base.config + field.offset;
            judge_filter_list(build, holder, *(const wk_list *)member);
        }
    }
}

void judge_instruction(builder *build, const wk_json *object)
{
    static const char *const keys[] = {"Actions", "BodyMotion", "HeadMotion"};
    for (size_t i = 0; build->engine->assets->checking && i < WK_COUNT(keys); i++) {
        const wk_json *beside = member_of(build, object, keys[i]);
        if (beside) {
            REFUSE(build, beside, "conflict",
                   "an instruction may not have both Instructions and %s, even if one is empty or "
                   "disabled",
                   keys[i]);
        }
    }
}
