/* The input is an ini. The host reads it and is never started, so nothing that it names is opened.
 * Saved as on Windows, it must give the same settings or the same refusal. */
#include "fuzz.h"

#include "core.h"

#include <stdlib.h>

void set_up(void)
{
}

static void describe_reading(const void *bytes, size_t size, buffer *outcome)
{
    put_file("input.ini", bytes, size);
    wk_host *host =
        host_create(&(wk_host_options){.config_file = "input.ini"}, NULL, NULL, outcome);
    require(host || strstr(buffer_text(outcome), "input.ini"), "the refusal names no file");
    for (uint32_t i = 0; host && i < host->written.items.count; i++) {
        const setting *read = &WK_ITEMS(setting, host->written.items)[i];
        buffer_format(outcome, "%s [%s] %s=%s\n", read->place, read->section, read->key,
                      read->value);
    }
    wk_host_close(host);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    buffer first = {0};
    buffer second = {0};
    char *resaved = as_windows_saves(bytes, size);
    describe_reading(bytes, size, &first);
    if (resaved) {
        describe_reading(resaved, strlen(resaved), &second);
        require(same_text(first.bytes, second.bytes), "it reads otherwise once saved on Windows");
    }
    free(resaved);
    buffer_free(&second);
    buffer_free(&first);
    return 0;
}
