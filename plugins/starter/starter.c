/* `wildkin new mod` and `wildkin new pack`. */
#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <wildkin/memory.h>
#include <wildkin/server/tool.h>

#include "template.h"

enum { LONGEST_NAME = 40 };

typedef struct new_arguments {
    wk_text folder;
} new_arguments;

static const wk_field new_fields[] = {
    WK_TEXT(new_arguments, folder, "dir", .required = true, .not_empty = true,
            .help = "A new or empty folder; its name becomes the project's."),
};

typedef struct project {
    char *folder;       /* absolute */
    const char *name;   /* lucky_star */
    const char *title;  /* LuckyStar */
    const char *prefix; /* where Wildkin is installed */
} project;

static bool holds_files(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    bool found = false;
    for (struct dirent *item = readdir(folder); item && !found; item = readdir(folder)) {
        found = item->d_name[0] != '.';
    }
    closedir(folder);
    return found;
}

/* Also for a path that does not exist yet. It has no slash at its end. */
static char *absolute_path(wk_plugin *plugin, const char *path)
{
    char known[PATH_MAX];
    if (realpath(path, known)) {
        return wk_format(plugin, plugin->arena, "%s", known);
    }
    bool relative = path[0] != '/' && getcwd(known, sizeof known);
    char *whole = relative ? wk_format(plugin, plugin->arena, "%s/%s", known, path)
                           : wk_format(plugin, plugin->arena, "%s", path);
    for (size_t length = strlen(whole); length > 1 && whole[length - 1] == '/'; length--) {
        whole[length - 1] = '\0';
    }
    return whole;
}

static wk_status name_project(wk_plugin *plugin, project *made)
{
    const char *written = basename(made->folder);
    size_t length = strlen(written);
    char *name = wk_alloc(plugin, plugin->arena, length + 1);
    char *title = wk_alloc(plugin, plugin->arena, length + 1);
    made->name = name;
    made->title = title;
    bool usable = isalpha((unsigned char)written[0]) && length <= LONGEST_NAME;
    for (size_t i = 0; usable && i < length; i++) {
        unsigned char letter = (unsigned char)written[i];
        if (isalnum(letter)) {
            name[i] = (char)tolower(letter);
            *title++ = (char)(i == 0 || name[i - 1] == '_' ? toupper(letter) : letter);
        } else {
            name[i] = '_';
            usable = strchr("_-. ", letter) != NULL;
        }
    }
    return usable ? WK_OK
                  : wk_fail(plugin,
                            "cannot name a project \"%s\": begin with a letter, and use at most %d "
                            "letters, digits, dashes and underscores",
                            written, LONGEST_NAME);
}

static wk_status plan_project(wk_plugin *plugin, const wk_tool_call *call, project *made)
{
    const char *folder = wk_spelling(plugin, ((const new_arguments *)call->arguments)->folder);
    made->folder = absolute_path(plugin, folder);
    made->prefix =
        absolute_path(plugin, wk_format(plugin, plugin->arena, "%s/../..", wk_data_folder(plugin)));
    if (holds_files(made->folder)) {
        return wk_fail(plugin, "%s already holds files: name a new or empty folder", folder);
    }
    return name_project(plugin, made);
}

static wk_status write_files(wk_plugin *plugin, const project *made, const char *template_name,
                             const char *target, const char *sensor)
{
    const blank blanks[] = {{"@name@", made->name},
                            {"@Name@", made->title},
                            {"@prefix@", made->prefix},
                            {"@sensor@", sensor},
                            {NULL, NULL}};
    return copy_template(plugin, template_name, target, blanks);
}

/* A path as it must be typed into a shell. */
static const char *for_shell(wk_plugin *plugin, const char *path)
{
    const char *word = "";
    for (; *path; path++) {
        bool plain = !isascii(*path) || isalnum(*path) || strchr("/._-+", *path);
        word = wk_format(plugin, plugin->arena, "%s%s%c", word, plain ? "" : "\\", *path);
    }
    return word;
}

static void print_mod_steps(wk_plugin *plugin, const project *made)
{
    const char *name = made->name;
    printf("Made the mod \"%s\". Build it, test it, and run a world with it:\n\n"
           "  cd %s\n"
           "  cmake --workflow --preset debug\n"
           "  wildkin run\n\n",
           name, for_shell(plugin, made->folder));
    printf("Edit %s.c and build again: the running world takes up the new code.\n"
           "For another server to do the same, add this to its wildkin.ini:\n\n"
           "  [plugins]\n"
           "  folder = %s/build\n\n",
           name, made->folder);
    printf("The preset release makes build-release/package/%s.zip, to ship.\nThe preset sanitize "
           "looks for memory errors.\n\n",
           name);
    printf("To build without CMake:\n\n"
           "  export PKG_CONFIG_PATH=%s/lib/pkgconfig\n"
           "  mkdir -p build\n"
           "  cc -shared -fPIC -fvisibility=hidden $(pkg-config --cflags wildkin) %s.c -lm -o "
           "build/%s.so\n",
           for_shell(plugin, made->prefix), name, name);
}

static wk_status check_name_is_free(wk_plugin *plugin, const project *made)
{
    const char *shipped =
        wk_format(plugin, plugin->arena, "%s/lib/wildkin/plugins/%s.so", made->prefix, made->name);
    if (access(shipped, F_OK) == 0) {
        return wk_fail(plugin, "Wildkin has a plugin named \"%s\": choose another name",
                       made->name);
    }
    return WK_OK;
}

static bool wants_json(const wk_tool_call *call)
{
    return strcmp(call->format, "json") == 0;
}

static wk_exit print_as_json(wk_plugin *plugin, const char *name, const char *folder)
{
    wk_reply *reply = wk_reply_create(plugin);
    wk_put_string(reply, "name", name);
    wk_put_string(reply, "folder", folder);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
    return WK_EXIT_OK;
}

static wk_exit new_mod(wk_plugin *plugin, const wk_tool_call *call)
{
    project made = {0};
    if (plan_project(plugin, call, &made) != WK_OK || check_name_is_free(plugin, &made) != WK_OK) {
        return WK_EXIT_USAGE;
    }
    const char *sensor = wk_format(plugin, plugin->arena, "%sSees", made.title);
    const char *pack = wk_format(plugin, plugin->arena, "%s/pack", made.folder);
    if (write_files(plugin, &made, "mod", made.folder, sensor) != WK_OK ||
        write_files(plugin, &made, "pack", pack, sensor) != WK_OK) {
        return WK_EXIT_FINDINGS;
    }
    if (wants_json(call)) {
        return print_as_json(plugin, made.name, made.folder);
    }
    print_mod_steps(plugin, &made);
    return WK_EXIT_OK;
}

static wk_exit new_pack(wk_plugin *plugin, const wk_tool_call *call)
{
    project made = {0};
    if (plan_project(plugin, call, &made) != WK_OK) {
        return WK_EXIT_USAGE;
    }
    if (write_files(plugin, &made, "pack", made.folder, "Player") != WK_OK ||
        write_files(plugin, &made, "repository", made.folder, "") != WK_OK) {
        return WK_EXIT_FINDINGS;
    }
    if (wants_json(call)) {
        return print_as_json(plugin, made.title, made.folder);
    }
    printf("Made the pack \"%s\", with the role %s_Greeter. Check it, test it, and run it:\n\n"
           "  cd %s\n"
           "  wildkin check .\n"
           "  wildkin test .\n"
           "  wildkin run --pack .\n\n"
           "At the prompt, `spawn %s_Greeter 0 0 0` adds one to the showcase.\n",
           made.title, made.title, for_shell(plugin, made.folder), made.title);
    return WK_EXIT_OK;
}

static wk_status start(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "new mod", .help = "Makes a working mod, with a role and a test.",
                .config = WK_LAYOUT(new_arguments, new_fields), .run = new_mod);
    WK_ADD_TOOL(plugin, .name = "new pack",
                .help = "Makes a working pack, with a role, a test and a CI workflow.",
                .config = WK_LAYOUT(new_arguments, new_fields), .run = new_pack);
    return WK_OK;
}

WK_PLUGIN(.name = "starter", .version = WILDKIN_VERSION, .start = start);
