/* The packs that come with mods, and the dependencies in their manifests. */
#include "packs/mods.h"
#include "text.h"

#include <support/files.h>
#include <support/versions.h>
#include <wildkin/server/mods.h>

static const wk_mod *mod_at(wk_plugin *plugin, uint32_t index)
{
    const wk_entry *entry = wk_entry_at(plugin, "mod", index);
    return entry ? entry->descriptor : NULL;
}

uint64_t key_of_mod_packs(wk_plugin *plugin)
{
    uint64_t key = 0;
    const wk_mod *mod;
    for (uint32_t i = 0; (mod = mod_at(plugin, i)); i++) {
        key = mod->archive ? hash_word(key, mod->archive) : key;
    }
    return key;
}

static bool is_listed(wk_plugin *plugin, const wk_list *locations, const char *path)
{
    bool listed = false;
    for (uint32_t i = 0; i < locations->count; i++) {
        listed |= same_file(wk_spelling(plugin, WK_ITEMS(wk_text, *locations)[i]), path);
    }
    return listed;
}

wk_status add_mod_packs(loading *load, const wk_list *packs, const wk_list *checked)
{
    wk_plugin *plugin = load->plugin;
    library *lib = load->library;
    lib->mods_key = key_of_mod_packs(plugin);
    const wk_mod *mod;
    for (uint32_t i = 0; (mod = mod_at(plugin, i)); i++) {
        if (!mod->archive) {
            continue;
        }
        bool is_checked = is_listed(plugin, checked, mod->path);
        bool named = is_checked || is_listed(plugin, packs, mod->path);
        const char *location = named ? mod->path : mod->archive;
        if (add_pack(load, location, is_checked) != WK_OK) {
            wk_blame_mod(plugin, mod, false);
            return WK_FAILED;
        }
        for (uint32_t index = 0; index < lib->packs.count; index++) {
            pack *added = WK_ITEMS(pack *, lib->packs)[index];
            if (same_file(added->location, location)) {
                added->mod = wk_format(plugin, lib->arena, "%s", mod->name);
            }
        }
    }
    return WK_OK;
}

/* Of the pack "Group:Name", or of the mod with a plugin of this name. NULL if neither is loaded. */
static const char *loaded_version(wk_plugin *plugin, const library *lib, const char *wanted)
{
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        const pack *other = WK_ITEMS(pack *, lib->packs)[i];
        if (other->identifier && same_word(other->identifier, wanted)) {
            const wk_json *version = json_member(other->manifest.document.root, "Version");
            return version && version->type == WK_JSON_STRING ? version->string : "0.0.0";
        }
    }
    const wk_entry *entry = wk_find_entry(plugin, "mod", wanted);
    return entry ? ((const wk_mod *)entry->descriptor)->version : NULL;
}

static wk_status require(wk_plugin *plugin, const library *lib, const pack *needy, const char *list,
                         bool optional)
{
    const wk_mod *mod = wk_find_entry(plugin, "mod", needy->mod)->descriptor;
    const wk_json *needs = json_member(needy->manifest.document.root, list);
    for (const wk_json *need = needs ? needs->child : NULL; need; need = need->next) {
        /* The game's own modules are code, not packs. */
        if (need->type != WK_JSON_STRING || !need->key || after_prefix(need->key, "Hytale:")) {
            continue;
        }
        const char *version = loaded_version(plugin, lib, need->key);
        if (version ? !version_in_range(version, need->string) : !optional) {
            wk_blame_mod(plugin, mod, true);
            return wk_fail(plugin, "mod %s %s %s %s %s, and %s%s is loaded", mod->name,
                           mod->version, optional ? "works only with" : "needs", need->key,
                           need->string, version ? "version " : "no such mod or pack",
                           version ? version : "");
        }
    }
    return WK_OK;
}

wk_status require_dependencies(wk_plugin *plugin, const library *lib)
{
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        const pack *each = WK_ITEMS(pack *, lib->packs)[i];
        if (each->mod && (require(plugin, lib, each, "Dependencies", false) != WK_OK ||
                          require(plugin, lib, each, "OptionalDependencies", true) != WK_OK)) {
            return WK_FAILED;
        }
    }
    return WK_OK;
}
