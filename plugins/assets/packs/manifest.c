/* Manifests, and the order of loading that they ask for. */
#include "packs/library.h"
#include "text.h"

static const char *manifest_text(const pack *owner, const char *key)
{
    const wk_json *value = json_member(owner->manifest.document.root, key);
    return value && value->type == WK_JSON_STRING && *value->string ? value->string : NULL;
}

static void read_target(loading *load, pack *owner)
{
    const wk_json *target = json_member(owner->manifest.document.root, "Target");
    owner->for_game = !(target && target->string && same_word(target->string, "Wildkin"));
    if (target && owner->for_game && !(target->string && same_word(target->string, "Hytale"))) {
        note_on_pack(
            load, owner, target, WK_WARNING, "unknown-choice",
            "\"Target\" must be Wildkin or Hytale, so this pack is taken to be for the game");
    }
}

void read_manifest(loading *load, pack *owner)
{
    stored_file stored = find_child(owner->store, owner->root, "manifest.json");
    if (!stored.path) {
        note_on_pack(load, owner, NULL, WK_INFO, "not-portable",
                     "only Wildkin loads a pack without a manifest.json beside Server/");
        return;
    }
    wk_arena *arena = load->library->arena;
    read_pack_file(load, owner, &stored, &owner->manifest);
    parse_document(load->plugin, arena, &owner->manifest.document);
    const char *group = manifest_text(owner, "Group");
    const char *name = manifest_text(owner, "Name");
    if (name) {
        owner->name = name;
        owner->manifest.document.source.pack = name;
        owner->itself.document.source.pack = name;
    }
    if (group && name) {
        owner->identifier = wk_format(load->plugin, arena, "%s:%s", group, name);
        owner->is_game = same_word(owner->identifier, "Hytale:Hytale");
    }
    read_target(load, owner);
}

static const wk_json *mention(const pack *by, const char *list, const pack *of)
{
    const wk_json *others = json_member(by->manifest.document.root, list);
    return of->identifier && by != of ? json_member(others, of->identifier) : NULL;
}

/* The manifest entry that puts `earlier` before `later`; NULL when none does. */
static const wk_json *reason_to_precede(const pack *earlier, const pack *later)
{
    if (earlier->is_game && later->in_set && !later->is_game) {
        return earlier->manifest.document.root;
    }
    const wk_json *reason = mention(later, "Dependencies", earlier);
    reason = reason ? reason : mention(later, "OptionalDependencies", earlier);
    return reason ? reason : mention(earlier, "LoadBefore", later);
}

typedef enum progress { WAITING, PLACING, PLACED } progress;

typedef struct ordering {
    loading *load;
    pack **given;
    progress *progress;
    uint32_t count;
    uint32_t placed;
} ordering;

static void place_pack(ordering *order, uint32_t index)
{
    pack *later = order->given[index];
    order->progress[index] = PLACING;
    for (uint32_t i = 0; i < order->count; i++) {
        const wk_json *reason = reason_to_precede(order->given[i], later);
        if (reason && order->progress[i] == WAITING) {
            place_pack(order, i);
        } else if (reason && order->progress[i] == PLACING) {
            note_on_pack(order->load, later, reason, WK_WARNING, "pack-order",
                         "the packs %s and %s must each load before the other; %s goes first",
                         later->name, order->given[i]->name, later->name);
        }
    }
    order->progress[index] = PLACED;
    WK_ITEMS(pack *, order->load->library->packs)[order->placed++] = later;
}

static bool is_loaded(const ordering *order, const char *identifier)
{
    for (uint32_t i = 0; i < order->count; i++) {
        if (order->given[i]->identifier && same_word(order->given[i]->identifier, identifier)) {
            return true;
        }
    }
    return false;
}

static void note_absent_needs(const ordering *order, const pack *needy)
{
    const wk_json *needs = json_member(needy->manifest.document.root, "Dependencies");
    if (!needs || needs->type != WK_JSON_OBJECT) {
        return;
    }
    for (const wk_json *need = needs->child; need; need = need->next) {
        /* The game's own modules are code, not packs. */
        if (!after_prefix(need->key, "Hytale:") && !is_loaded(order, need->key)) {
            wk_json place = key_of(need);
            order->load->library->has_game = false;
            note_on_pack(order->load, needy, &place, WK_WARNING, "missing-dependency",
                         "the pack \"%s\" is not loaded, so whatever it holds is missing",
                         need->key);
        }
    }
}

void order_packs(loading *load)
{
    const wk_list *packs = &load->library->packs;
    ordering order = {.load = load, .count = packs->count};
    order.given = wk_alloc(load->plugin, load->scratch, order.count * sizeof(pack *));
    order.progress = wk_alloc(load->plugin, load->scratch, order.count * sizeof(progress));
    memcpy(order.given, packs->items, order.count * sizeof(pack *));
    load->library->has_game = is_loaded(&order, "Hytale:Hytale");
    for (uint32_t i = 0; i < order.count; i++) {
        if (order.progress[i] == WAITING) {
            place_pack(&order, i);
        }
        note_absent_needs(&order, order.given[i]);
    }
}
