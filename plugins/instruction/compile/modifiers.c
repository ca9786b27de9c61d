/* Reading the modifiers of instructions and actions. run/gates.c carries them out. */
#include "compile/builder.h"

#include <wildkin/assets/reader.h>

static const wk_field modifier_fields[] = {MODIFIER_FIELDS(modifier_overrides)};
const wk_layout modifier_layout = WK_LAYOUT(modifier_overrides, modifier_fields);

static const wk_field gate_fields[] = {
    WK_INT(gate_state, began, "began"),
    WK_INT(gate_state, last, "last"),
    WK_INT(gate_state, rest_until, "rest_until"),
    WK_BOOL(gate_state, passed_over, "passed_over"),
};

void read_modifier_overrides(builder *build, const wk_json *reference, modifier_overrides *into)
{
    for (uint32_t i = 0; i < WK_COUNT(modifier_fields); i++) {
        const wk_field *field = &modifier_fields[i];
        const wk_json *written = member_of(build, reference, field->name);
        bool is_open = written && !(into->written & 1U << i);
        if (is_open && flag_member(build, reference, "Enabled", true)) {
            wk_read_field(&build->reader, field, written, (char *)into + field->offset);
            into->written |= 1U << i;
        }
    }
}

void override_modifiers(modifiers *own, const modifier_overrides *overrides)
{
    for (uint32_t i = 0; i < WK_COUNT(modifier_fields); i++) {
        const wk_field *field = &modifier_fields[i];
        size_t offset = field->offset - offsetof(modifier_overrides, modifiers);
        if (overrides->written & 1U << i) {
            memcpy((char *)own + offset, (const char *)overrides + field->offset, field->size);
        }
    }
}

const gate *make_gate(builder *build, const modifiers *asked)
{
    static const wk_layout layout = WK_LAYOUT(gate_state, gate_fields);
    if (asked->cooldown <= 0 && asked->chance >= 1 && asked->max_duration <= 0) {
        return NULL;
    }
    gate *made = NEW(build, gate);
    *made = (gate){(uint32_t)ticks_at_least(asked->cooldown),
                   (uint32_t)ticks_at_least(asked->max_duration), asked->chance,
                   reserve_record(build, &layout)};
    return made;
}
