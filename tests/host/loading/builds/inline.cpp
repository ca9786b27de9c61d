// g++ makes an inline variable of default visibility a unique symbol.
#include <wildkin/plugin.h>

inline int build = BUILD;

static wk_status start(wk_plugin *plugin)
{
    wk_log(plugin, WK_INFO, "the inline variable is %d", build);
    return WK_OK;
}

WK_PLUGIN(.name = "inline", .version = "1.0.0", .start = start);
