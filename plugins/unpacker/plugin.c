/* The unpacker's entry, and the manifest. */
#include "unpacker.h"

#include <errno.h>
#include <support/files.h>
#include <support/versions.h>
#include <wildkin/assets.h>
#include <wildkin/memory.h>

static wk_status refuse_at(wk_plugin *plugin, const wk_json *place, const char *key,
                           const char *reason)
{
    return wk_fail(plugin, MANIFEST ":%u:%u: %.200s%s", place->line, place->column, key, reason);
}

static const char *text_of(const wk_json *value)
{
    return value && value->type == WK_JSON_STRING ? value->string : "";
}

static wk_status check_ranges(wk_plugin *plugin, const wk_json *needs)
{
    if (needs && needs->type != WK_JSON_OBJECT && needs->type != WK_JSON_NULL) {
        return refuse_at(plugin, needs, needs->key,
                         " must be an object, such as { \"Acme:Wind\": \"^1.2\" }");
    }
    for (const wk_json *need = needs ? needs->child : NULL; need; need = need->next) {
        if (need->type != WK_JSON_STRING || !is_version_range(need->string)) {
            return refuse_at(plugin, need, need->key,
                             " needs a range of versions, such as \">=1.2 <2\" or \"*\"");
        }
    }
    return WK_OK;
}

static wk_status read_manifest(wk_plugin *plugin, wk_reader *reader, const wk_json *manifest,
                               wk_unpacking *job)
{
    if (manifest->type != WK_JSON_OBJECT) {
        return refuse_at(plugin, manifest, "", manifest->string);
    }
    const char *group = text_of(wk_json_member(reader, manifest, "Group"));
    const char *name = text_of(wk_json_member(reader, manifest, "Name"));
    const wk_json *version = wk_json_member(reader, manifest, "Version");
    if (!*name) {
        return refuse_at(plugin, manifest, "", "a mod needs a Name");
    }
    if (version && !is_version(text_of(version))) {
        return refuse_at(plugin, version, version->key, " must be text such as \"1.2.0\"");
    }
    job->identifier = wk_format(plugin, job->arena, "%s%s%s", group, *group ? ":" : "", name);
    job->version = wk_format(plugin, job->arena, "%s", version ? version->string : "0.0.0");
    if (check_ranges(plugin, wk_json_member(reader, manifest, "Dependencies")) != WK_OK) {
        return WK_FAILED;
    }
    return check_ranges(plugin, wk_json_member(reader, manifest, "OptionalDependencies"));
}

static wk_status unpack(wk_plugin *plugin, wk_unpacking *job)
{
    if ((job->folder && archive_folder(plugin, job) != WK_OK) ||
        extract_archive(plugin, job) != WK_OK) {
        return WK_FAILED;
    }
    mapped_file file;
    if (!map_file(wk_format(plugin, plugin->arena, "%s/" MANIFEST, job->target), &file)) {
        return wk_fail(plugin, MANIFEST " cannot be read: %s", strerror(errno));
    }
    wk_assets *assets = wk_assets_service(plugin);
    const wk_json *manifest =
        file.size <= MEGABYTE ? wk_parse_json(assets, plugin->arena, file.bytes, file.size) : NULL;
    unmap_file(&file);
    return manifest ? read_manifest(plugin, &(wk_reader){.assets = assets}, manifest, job)
                    : wk_fail(plugin, MANIFEST " is larger than 1 MB");
}

static wk_status start(wk_plugin *plugin)
{
    return WK_ADD_ENTRY(plugin, "unpacker", wk_unpacker, .name = "zip", .unpack = unpack,
                        .help = "Reads a mod that is a folder or a zip.");
}

WK_PLUGIN(.name = "unpacker", .version = WILDKIN_VERSION, .needs = "assets", .start = start);
