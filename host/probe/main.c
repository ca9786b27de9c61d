/* wildkin-probe FILE loads and unloads a plugin, and gives its verdict: see probe.h. */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>
#include <wildkin/plugin.h>

#include "loading/elf_check.h"
#include "loading/probe.h"

/* The loader's words begin with the private copy's path, which means nothing to the reader. */
static const char *loader_problem(const char *path)
{
    const char *problem = dlerror();
    size_t length = strlen(path);
    bool named = strncmp(problem, path, length) == 0 && problem[length] == ':';
    return named ? problem + length + strlen(": ") : problem;
}

static void try_plugin(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        dprintf(VERDICT_DESCRIPTOR, "cannot be loaded: %s", loader_problem(path));
        return;
    }
    const wk_plugin_info *(*entry)(void) = dlsym(library, PLUGIN_ENTRY_SYMBOL);
    const char *flaw =
        entry ? find_flaw_in_info(entry()) : "has no entry symbol " PLUGIN_ENTRY_SYMBOL;
    dlclose(library);
    dprintf(VERDICT_DESCRIPTOR, "%s", flaw ? flaw : VERDICT_PASSED);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("wildkin-probe is run by the Wildkin host, to try a plugin before loading it\n",
              stderr);
        return 2;
    }
    /* A crash here is an answer and needs no core file; a hang must not outlive the host. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    try_plugin(arguments[1]);
    _exit(0);
}
