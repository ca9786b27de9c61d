#include "fuzz.h"

#include "core.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch[PATH_MAX];

void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "fuzz: %s\n", what);
        abort();
    }
}

char *text_from(const uint8_t *bytes, size_t size)
{
    char *text = calloc(size + 1, 1);
    require(text, "out of memory");
    return memcpy(text, bytes, size);
}

char *as_windows_saves(const uint8_t *bytes, size_t size)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (size == 0 || bytes[0] > SCHAR_MAX || memchr(bytes, '\r', size) || memchr(bytes, 0, size)) {
        return NULL;
    }
    char *text = calloc(sizeof mark + 2 * size, 1);
    require(text, "out of memory");
    char *out = stpcpy(text, mark);
    for (size_t i = 0; i < size; i++) {
        out = stpcpy(out, bytes[i] == '\n' ? "\r\n" : (char[]){(char)bytes[i], '\0'});
    }
    return text;
}

bool same_text(const char *first, const char *second)
{
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static void remove_scratch(void)
{
    remove_tree(scratch);
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    const char *folder = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/wildkin_fuzz_XXXXXX", folder ? folder : "/tmp");
    require(mkdtemp(scratch) && chdir(scratch) == 0, "no scratch folder");
    setenv("TMPDIR", scratch, true);
    atexit(remove_scratch);
    set_up();
    return 0;
}

/* A path that cannot be made is passed over: inputs choose some of them. */
void put_file(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char *folder = strndup(path, (size_t)(slash - path));
        mkdir(folder, S_IRWXU);
        free(folder);
    }
    unlink(path); /* ext4 writes a truncated file out as soon as it is closed */
    FILE *file = fopen(path, "wb");
    if (file) {
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
}

wk_host *open_host_with(const char *const *settings)
{
    wk_host_options options = {.size = sizeof options, .settings = settings};
    while (settings[options.setting_count]) {
        options.setting_count++;
    }
    char error[1024];
    wk_host *host = wk_host_open(&options, error, sizeof error);
    require(host, error);
    return host;
}

wk_plugin *plugin_named(const wk_host *host, const char *name)
{
    const wk_list *plugins = &host->generation->plugins;
    for (uint32_t i = 0; i < plugins->count; i++) {
        wk_plugin *plugin = WK_ITEMS(wk_plugin *, *plugins)[i];
        if (strcmp(plugin->name, name) == 0) {
            return plugin;
        }
    }
    abort();
}

bool run(wk_host *host, const char *format, ...)
{
    char *line;
    va_list arguments;
    va_start(arguments, format);
    require(vasprintf(&line, format, arguments) >= 0, "out of memory");
    va_end(arguments);
    const char *text = wk_host_command(host, line);
    cJSON *reply = cJSON_Parse(text);
    require(reply || !text, text);
    bool succeeded = cJSON_IsTrue(cJSON_GetObjectItem(reply, "ok"));
    cJSON_Delete(reply);
    free(line);
    return succeeded;
}
