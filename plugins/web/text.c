#include "web.h"

#include <stdio.h>

/* Gives the place of `size` new characters. */
static char *extend(wk_plugin *plugin, wk_list *text, size_t size)
{
    uint32_t length = text->count;
    wk_list_resize(plugin, text, 1, length + (uint32_t)size + 1);
    text->count--;
    return WK_ITEMS(char, *text) + length;
}

void append_bytes(wk_plugin *plugin, wk_list *text, const char *bytes, size_t size)
{
    memcpy(extend(plugin, text, size), bytes, size);
}

void append_text(wk_plugin *plugin, wk_list *text, const char *more)
{
    append_bytes(plugin, text, more, strlen(more));
}

void append_format(wk_plugin *plugin, wk_list *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(extend(plugin, text, size), size + 1, format, arguments);
    va_end(arguments);
}
