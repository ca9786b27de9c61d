/* Checks and conversions that several elements' attributes need. */
#include "mover.h"

#include <ctype.h>

/* A default that breaks the rule is not the author's mistake, so that only warns. */
void require_order(wk_reader *reader, const char *lesser_name, double lesser,
                   const char *greater_name, double greater)
{
    if (lesser <= greater) {
        return;
    }
    const wk_json *first = wk_written(reader, lesser_name);
    const wk_json *second = wk_written(reader, greater_name);
    const char *by_default = " by default";
    wk_problem(reader, first && second ? WK_ERROR : WK_WARNING, first ? first : second,
               "out-of-order", "%s (%g%s) must be at most %s (%g%s)", lesser_name, lesser,
               first ? "" : by_default, greater_name, greater, second ? "" : by_default);
}

void require_controller(wk_reader *reader, const movement_keys *keys, wk_name name,
                        const char *attribute)
{
    wk_plugin *plugin = wk_plugin_reading(reader);
    if (find_controller(keys, name) >= 0) {
        return;
    }
    const char *known = "";
    for (uint32_t i = 0; i < keys->controller_list.count; i++) {
        known = wk_format(plugin, reader->arena, "%s%s%s", known, i ? ", " : "",
                          wk_spelling(plugin, keys->controllers[i].can.name));
    }
    wk_problem(reader, WK_ERROR, wk_written(reader, attribute), "unknown-controller",
               "MotionControllerList has no controller called \"%s\"; it has %s",
               wk_spelling(plugin, name), known);
}

const movement_keys *keys_in_reading(wk_reader *reader)
{
    const movement *self = wk_plugin_reading(reader)->instance;
    const movement_keys *keys = wk_keys_in_reading(reader, self->keys);
    return keys && keys->controllers ? keys : NULL;
}

wk_list split_names(wk_plugin *plugin, wk_arena *arena, const char *text)
{
    size_t most = 1;
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        most++;
    }
    wk_name *names = wk_alloc(plugin, arena, most * sizeof *names);
    uint32_t count = 0;
    while (*text) {
        text += strspn(text, ", \t");
        size_t span = strcspn(text, ",");
        size_t length = span;
        while (length > 0 && isspace((unsigned char)text[length - 1])) {
            length--;
        }
        if (length > 0) {
            names[count++] = wk_intern(plugin, wk_format(plugin, arena, "%.*s", (int)length, text));
        }
        text += span;
    }
    return (wk_list){names, count, count};
}
