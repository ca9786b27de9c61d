/* Libraries that must be turned away before they are loaded into the server. */
#include <unistd.h>
#include <wildkin/plugin.h>

#ifdef NEWER_SDK
#undef WK_SDK_MINOR
#define WK_SDK_MINOR 99
#endif

wk_status start_flawed(wk_plugin *plugin);
wk_status not_written_yet(wk_plugin *plugin);

__attribute__((constructor)) static void construct(void)
{
#if defined(CRASHES) || defined(NEWER_SDK)
    __builtin_trap();
#elif defined(HANGS)
    pause();
#endif
}

wk_status start_flawed(wk_plugin *plugin)
{
#ifdef UNRESOLVED
    return not_written_yet(plugin);
#else
    return wk_fail(plugin, "this must not run");
#endif
}

#ifndef NO_ENTRY
WK_PLUGIN(.name = "flawed", .version = "1.0.0", .start = start_flawed);
#endif
