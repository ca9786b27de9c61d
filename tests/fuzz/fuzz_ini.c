/* The input is an ini. The host reads it and is never started, so nothing that it names is opened.
 */
#include "fuzz.h"

#include "core.h"

void set_up(void)
{
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    put_file("input.ini", bytes, size);
    buffer problem = {0};
    wk_host *host = host_create(&(wk_host_options){.config_file = "input.ini"}, NULL, &problem);
    require(host || strstr(buffer_text(&problem), "input.ini"), "the refusal names no file");
    wk_host_close(host);
    buffer_free(&problem);
    return 0;
}
