/* Checking that every state that is tested is set somewhere, and the other way round. */
#include "compile/builder.h"

/* Whether `other` makes good what `use` asks for. A bare main state is set by setting any of its
 * sub-states, and its default sub-state needs no sensor of its own. */
static bool answers(const state_use *use, const state_use *other, bool as_setter,
                    wk_name default_sub)
{
    if (!(as_setter ? other->set : other->tested) || other->state.main != use->state.main) {
        return false;
    }
    if (!use->state.sub || other->state.sub == use->state.sub) {
        return true;
    }
    return use->state.sub == default_sub && (!as_setter || !other->state.sub);
}

static const char *nearest_name(builder *build, const wk_list *uses, const char *written,
                                bool among_setters)
{
    wk_suggestion suggestion = {.written = written};
    for (uint32_t i = 0; i < uses->count; i++) {
        const state_use *other = &WK_ITEMS(state_use, *uses)[i];
        if (among_setters ? other->set : other->tested) {
            wk_suggest(build->plugin, &suggestion, spell_use(build, other));
        }
    }
    return hint_of(build, &suggestion);
}

static bool is_answered(const wk_list *uses, const state_use *use, bool by_setter,
                        wk_name default_sub)
{
    for (uint32_t i = 0; i < uses->count; i++) {
        if (answers(use, &WK_ITEMS(state_use, *uses)[i], by_setter, default_sub)) {
            return true;
        }
    }
    return false;
}

void check_links(builder *build, const wk_list *uses, const char *default_sub)
{
    wk_name fallback = wk_intern(build->plugin, default_sub);
    for (uint32_t i = 0; i < uses->count && !build->is_partial; i++) {
        const state_use *use = &WK_ITEMS(state_use, *uses)[i];
        if (use->needs_setter && !is_answered(uses, use, true, fallback)) {
            const char *name = spell_use(build, use);
            const char *hint = nearest_name(build, uses, name, true);
            FAULT(build, use->needs_setter, "unlinked-state",
                  "the state \"%s\" is tested, but nothing sets it%s", name,
                  hint[0] ? hint : "; add a State action, or \"IgnoreMissingSetState\": true");
        }
        if (use->needs_tester && !is_answered(uses, use, false, fallback)) {
            const char *name = spell_use(build, use);
            const char *hint = nearest_name(build, uses, name, false);
            FAULT(build, use->needs_tester, "unlinked-state",
                  "the state \"%s\" is set, but no State sensor tests it%s", name, hint);
        }
    }
}

void check_state_known(builder *build, wk_state state, const wk_json *place, wk_level in_game)
{
    const wk_role *role = &build->program->role;
    if (build->is_partial || !place || place->type != WK_JSON_STRING ||
        wk_find_state(role, state)) {
        return;
    }
    wk_suggestion suggestion = {.written = place->string};
    for (uint32_t i = 0; i < role->state_count; i++) {
        wk_suggest(build->plugin, &suggestion,
                   state.sub ? role->states[i].spelling : role->states[i].main);
    }
    wk_game_problem(&build->reader, in_game, WK_WARNING, place, "unknown-state",
                    "the role has no state \"%s\"%s", place->string, hint_of(build, &suggestion));
}
