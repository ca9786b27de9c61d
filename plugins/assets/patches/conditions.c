/* The `When` of a Patchwork patch. */
#include "patches/patches.h"
#include "text.h"

#include <stdlib.h>

const wk_json *other_asset(patching *job, const wk_json *path)
{
    if (!path || !path->string) {
        fail_patch(job, MALFORMED, path, "an asset's path must be text, from Server/ on");
        return NULL;
    }
    bool is_read = false;
    pack_file *file = file_at_path(job->plugin, job->arena, job->library, path->string, &is_read);
    if (!is_read) {
        fail_patch(job, UNKNOWN, path, "Wildkin does not read the folder of %s", path->string);
    }
    if (file) {
        parse_document(job->plugin, job->library->arena, &file->document);
    }
    return file ? file->document.root : NULL;
}

static const pack *pack_named(const library *lib, const char *identifier)
{
    for (uint32_t i = 0; i < lib->packs.count; i++) {
        const pack *each = WK_ITEMS(pack *, lib->packs)[i];
        if (each->identifier && strcmp(each->identifier, identifier) == 0) {
            return each;
        }
    }
    return NULL;
}

/* Numbers with dots between; one that is missing counts as zero. */
static int compare_versions(const char *a, const char *b)
{
    while (is_digit(*a) || is_digit(*b)) {
        char *ends[2];
        long long first = strtoll(a, &ends[0], 10);
        long long second = strtoll(b, &ends[1], 10);
        if (first != second) {
            return first < second ? -1 : 1;
        }
        a = ends[0] + (*ends[0] == '.');
        b = ends[1] + (*ends[1] == '.');
    }
    return 0;
}

static bool version_fits(const char *version, const wk_json *bounds)
{
    static const struct {
        const char *key;
        int least;
        int most;
    } tests[] = {
        {"Equals", 0, 0}, {"AtLeast", 0, 1}, {"AtMost", -1, 0}, {"Above", 1, 1}, {"Below", -1, -1}};
    bool fits = true;
    for (size_t i = 0; i < WK_COUNT(tests); i++) {
        const char *bound = text_member(bounds, tests[i].key);
        int order = compare_versions(version, bound);
        fits &= !*bound || (order >= tests[i].least && order <= tests[i].most);
    }
    return fits;
}

static const wk_json *value_asked_for(patching *job, const wk_json *test)
{
    const wk_json *source = exact_member(test, "Source");
    const wk_json *path = exact_member(test, "Path");
    const char *type = text_member(source, "Type");
    const wk_json *asset =
        same_word(type, "Asset") ? exact_member(source, "Path") : exact_member(test, "Asset");
    if (!path) {
        fail_patch(job, MALFORMED, test, "%s needs \"Path\"", test->key);
        return NULL;
    }
    if (same_word(type, "ModData")) {
        fail_patch(job, UNKNOWN, source, "Wildkin has no Java mod's data");
    }
    return follow_pointer(job, path, asset ? other_asset(job, asset) : job->target->document.root)
        .node;
}

static bool combine(patching *job, const wk_json *list, bool needs_all)
{
    if (list->type != WK_JSON_ARRAY || !list->child) {
        return fail_patch(job, MALFORMED, list, "%s needs a list of conditions", list->key);
    }
    const wk_json *each = list->child;
    while (each && condition_holds(job, each) == needs_all) {
        each = each->next;
    }
    return needs_all == !each;
}

static bool test_holds(patching *job, const wk_json *test)
{
    const char *name = test->key;
    const char *text = test->string ? test->string : text_member(test, "Mod");
    if (same_word(name, "All") || same_word(name, "Any")) {
        return combine(job, test, same_word(name, "All"));
    }
    if (same_word(name, "Not")) {
        return !condition_holds(job, test);
    }
    if (same_word(name, "ModInstalled") || same_word(name, "ModVersion")) {
        const pack *mod = pack_named(job->library, text);
        return mod && version_fits(text_member(mod->manifest.document.root, "Version"), test);
    }
    if (same_word(name, "ServerVersion") || same_word(name, "GameVersion")) {
        return version_fits(GAME_VERSION, test);
    }
    if (same_word(name, "AssetExists") || same_word(name, "AssetMissing")) {
        const wk_json *path = exact_member(test, "Asset");
        return !other_asset(job, path ? path : test) == same_word(name, "AssetMissing");
    }
    if (same_word(name, "TargetExists")) {
        return test->number != 0;
    }
    if (same_word(name, "TargetProvidedBy")) {
        return pack_named(job->library, text) == job->target->pack;
    }
    if (same_word(name, "JsonPathExists")) {
        return value_asked_for(job, test) != NULL;
    }
    if (same_word(name, "JsonPathEquals")) {
        const wk_json *wanted = exact_member(test, "Value");
        return are_equal(job, value_asked_for(job, test),
                         wanted ? wanted : exact_member(test, "Equals"));
    }
    return fail_patch(job, MALFORMED, test, "there is no condition named \"%s\"", name);
}

bool condition_holds(patching *job, const wk_json *condition)
{
    const wk_json *test = NULL;
    uint32_t count = 0;
    for (const wk_json *each = condition->child; each; each = each->next) {
        bool counts = each->key && each->key[0] != '$';
        test = counts ? each : test;
        count += counts;
    }
    if (count != 1) {
        return fail_patch(job, MALFORMED, condition, "a condition is an object with one key");
    }
    return spend(job, STEPS_OF_A_COPY) && test_holds(job, test);
}
