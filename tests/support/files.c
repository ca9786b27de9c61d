/* Scratch files, other programs, and material from outside the project. */
#include "harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char **kept;
static size_t kept_count;
static const char *scratch_root;

/* Holds a string until the program ends, where the leak checker can still reach it. */
static char *keep(char *text)
{
    assert_non_null(text);
    kept = reallocarray(kept, kept_count + 1, sizeof *kept);
    kept[kept_count++] = text;
    return text;
}

static char *keep_formatted(const char *format, va_list arguments)
{
    char *text;
    assert_true(vasprintf(&text, format, arguments) >= 0);
    return keep(text);
}

const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = keep_formatted(format, arguments);
    va_end(arguments);
    return text;
}

const char *quoted(const char *text)
{
    char *copy = keep(strdup(text));
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return copy;
}

static int remove_one(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch_root, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *make_folder_in(const char *parent)
{
    char *folder = mkdtemp((char *)text_of("%s/wildkin_test_XXXXXX", parent));
    assert_non_null(folder);
    return folder;
}

const char *scratch_folder(void)
{
    if (!scratch_root) {
        const char *temporary = getenv("TMPDIR");
        scratch_root = make_folder_in(temporary ? temporary : "/tmp");
        atexit(remove_scratch);
    }
    return make_folder_in(scratch_root);
}

const char *write_bytes(const char *folder, const char *name, const void *bytes, size_t size)
{
    char *path = (char *)text_of("%s/%s", folder, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *write_file(const char *folder, const char *name, const char *text)
{
    return write_bytes(folder, name, text, strlen(text));
}

const char *read_file(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        fail_msg("there is no file %s", path);
    }
    char *text = keep(calloc((size_t)info.st_size + 1, 1));
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, (size_t)info.st_size, file)] = '\0';
    fclose(file);
    return text;
}

run_result run_shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = keep_formatted(format, arguments);
    va_end(arguments);
    const char *folder = scratch_folder();
    int status = system(text_of("(%s\n) </dev/null >%s/out 2>%s/err", line, folder, folder));
    run_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                         read_file(text_of("%s/out", folder)),
                         read_file(text_of("%s/err", folder))};
    /* A finding would otherwise pass for the exit status 1 that many tests expect. */
    assert_lacks(result.err, "Sanitizer");
    assert_lacks(result.err, "runtime error:");
    skip_if_plugin_is_missed(text_of("%s%s", result.out, result.err));
    return result;
}

static const char *present_or_skip(const char *path, const char *what)
{
    skip_without(path && access(path, R_OK) == 0, what);
    return path;
}

const char *shared_path(const char *name)
{
    const char *path = text_of(SOURCE_DIR "/../shared/%s", name);
    return present_or_skip(path, path);
}

const char *base_pack(void)
{
    return present_or_skip(getenv("WILDKIN_BASE_PACK"), "the base pack, in WILDKIN_BASE_PACK");
}
