/* The compact role form: a second spelling of a Generic role. It is rewritten into the first, with
 * every value keeping its place in the file, so that problems point at what was written. */
#include "compile/builder.h"

#include <strings.h>

/* Where a compact key goes. In a path, "[]" is the only item of a list. */
typedef struct spelling {
    const char *group;
    const char *key;
    const char *path[8];
    const char *parent; /* of the interaction that the path runs through */
} spelling;

static const spelling spellings[] = {
    {NULL, "id", {"NameTranslationKey"}, NULL},
    {NULL, "roleName", {"DisplayNames", "[]"}, NULL},
    {NULL, "health", {"MaxHealth"}, NULL},
    {"movement", "speed", {"MotionControllerList", "[]", "MaxWalkSpeed"}, NULL},
    {"movement", "inertia", {"Inertia"}, NULL},
    {"combat",
     "damage",
     {"InteractionVars", "Melee_Damage", "Interactions", "[]", "DamageCalculator", "BaseDamage",
      "Physical"},
     "DamageEntityParent"},
    {"combat",
     "attackRange",
     {"InteractionVars", "Default_Swing", "Interactions", "[]", "Selector", "EndDistance"},
     "Default_Swing"},
    {"inventory", "slots", {"InventorySize"}, NULL},
    {"inventory", "hotbar", {"HotbarItems"}, NULL},
};

/* The parent's child of that key, made like `model` if it has none. The nodes that this file makes
 * are its own, so it may change them. */
static wk_json *child_of(builder *build, wk_json *parent, const char *key, const wk_json *model)
{
    bool is_item = strcmp(key, "[]") == 0;
    parent->type = is_item ? WK_JSON_ARRAY : WK_JSON_OBJECT;
    const wk_json **link = &parent->child;
    while (*link && !is_item && strcasecmp((*link)->key, key) != 0) {
        link = &((wk_json *)*link)->next;
    }
    if (!*link) {
        wk_json *made = NEW(build, wk_json);
        *made = (wk_json){.line = model->line,
                          .column = model->column,
                          .source = model->source,
                          .key = is_item ? NULL : key};
        *link = made;
    }
    return (wk_json *)*link;
}

static void put_at(builder *build, wk_json *role, const char *const *path, const wk_json *value)
{
    wk_json *at = role;
    for (; *path; path++) {
        at = child_of(build, at, *path, value);
    }
    wk_json placed = *value;
    placed.key = at->key;
    placed.next = at->next;
    *at = placed;
}

static void put_word(builder *build, wk_json *role, const char *const *path, const char *word)
{
    wk_json value = *role;
    value.type = WK_JSON_STRING;
    value.string = word;
    value.child = NULL;
    put_at(build, role, path, &value);
}

static void put_spelt(builder *build, wk_json *role, const spelling *known, const wk_json *value)
{
    put_at(build, role, known->path, value);
    if (known->parent) {
        const char *path[] = {known->path[0], known->path[1], "Interactions", "[]", "Parent", NULL};
        put_word(build, role, path, known->parent);
    }
}

static bool same_word(const char *a, const char *b)
{
    return a && b ? strcasecmp(a, b) == 0 : a == b;
}

static const spelling *find_spelling(const char *group, const char *key)
{
    for (size_t i = 0; i < WK_COUNT(spellings); i++) {
        if (same_word(spellings[i].group, group) && (!key || same_word(spellings[i].key, key))) {
            return &spellings[i];
        }
    }
    return NULL;
}

static void expand_group(builder *build, wk_json *role, const wk_json *group)
{
    if (group->type != WK_JSON_OBJECT) {
        FAULT(build, group, "wrong-type", "%s must be an object", group->key);
        return;
    }
    if (same_word(group->key, "combat")) {
        const char *path[] = {"InteractionVars", "Default_Attack", NULL};
        put_word(build, role, path, "Default_Melee_Attack");
    }
    for (const wk_json *value = group->child; value; value = value->next) {
        const spelling *known = find_spelling(group->key, value->key);
        if (known) {
            put_spelt(build, role, known, value);
            continue;
        }
        wk_suggestion suggestion = {.written = value->key};
        for (size_t i = 0; i < WK_COUNT(spellings); i++) {
            wk_suggest(build->plugin, &suggestion, spellings[i].key);
        }
        WARN(build, value, "unknown-attribute", "%s has no attribute \"%s\"%s", group->key,
             value->key, hint_of(build, &suggestion));
    }
}

const wk_json *expand_compact(builder *build, const wk_json *file)
{
    wk_json *role = NEW(build, wk_json);
    *role = *file;
    role->child = NULL;
    wk_problem(&build->reader, WK_INFO, file, "not-portable",
               "only Wildkin reads the compact form of a role");
    put_word(build, role, (const char *[]){"MotionControllerList", "[]", "Type", NULL}, "Walk");
    for (const wk_json *value = file->child; value; value = value->next) {
        const spelling *known = find_spelling(NULL, value->key);
        if (known) {
            put_spelt(build, role, known, value);
        } else if (find_spelling(value->key, NULL)) {
            expand_group(build, role, value);
        }
    }
    /* Any other key means what it does in a Generic role. These come last, and win, since nothing
     * may be added under a value that belongs to the file. */
    for (const wk_json *value = file->child; value; value = value->next) {
        if (!find_spelling(NULL, value->key) && !find_spelling(value->key, NULL)) {
            put_at(build, role, (const char *[]){value->key, NULL}, value);
        }
    }
    return role;
}
