/* The input is a zipped pack. Every role in it is read, or the packs stay as they were. */
#include "fuzz.h"

#include <stdlib.h>

static wk_host *host;

void set_up(void)
{
    put_file("input.zip/Server/Models/First.json", "{}", 2);
    /* libFuzzer goes on counting in the plugins that are left out, so their code must stay. */
    host = open_host("plugins.disable=world", "plugins.keep_loaded=true", "assets.pack=input.zip",
                     "instruction.coverage=true");
    remove_tree("input.zip");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    put_file("input.zip", bytes, size);
    char *before = strdup(wk_host_command(host, "pack ids"));
    if (run(host, "pack reload")) {
        run(host, "coverage all");
    } else {
        require(same_text(before, wk_host_command(host, "pack ids")), "a refused pack is in use");
    }
    free(before);
    return 0;
}
