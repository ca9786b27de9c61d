/* Warnings of the settings that nothing reads. */
#include "sections.h"

#include "core.h"
#include "loading/absent.h"

#include <strings.h>
#include <support/words.h>

enum { MOST_SLIPS_IN_A_VARIABLE = 2 };

static void describe_key(const wk_list *sections, const setting *written, buffer *message)
{
    wk_suggestion nearest_section = {.written = written->section};
    wk_suggestion nearest_key = {.written = written->key};
    bool section_known = false;
    for (uint32_t i = 0; i < sections->count; i++) {
        const section *known = &WK_ITEMS(section, *sections)[i];
        bool same = strcasecmp(known->name, written->section) == 0;
        section_known |= same;
        suggest(&nearest_section, known->name);
        for (uint32_t field = 0; same && field < known->layout->count; field++) {
            suggest(&nearest_key, known->layout->fields[field].name);
        }
    }
    if (section_known) {
        buffer_format(message, "[%s] has no key \"%s\"", written->section, written->key);
    } else {
        buffer_format(message, "no loaded plugin reads the section [%s]", written->section);
    }
    add_suggestion(message, section_known ? &nearest_key : &nearest_section);
}

/* Builds and scripts have variables with our prefix too, so only one that begins with a section, or
 * is all but a setting, can be a mistake. */
static void describe_variable(const wk_list *sections, const setting *written, buffer *message)
{
    wk_arena *scratch = arena_create();
    wk_suggestion nearest = {.written = written->key};
    bool has_section = false;
    for (uint32_t i = 0; i < sections->count; i++) {
        const section *known = &WK_ITEMS(section, *sections)[i];
        const char *start = variable_name(scratch, known->name, "");
        has_section |= strncasecmp(written->key, start, strlen(start)) == 0;
        for (uint32_t field = 0; field < known->layout->count; field++) {
            suggest(&nearest,
                    variable_name(scratch, known->name, known->layout->fields[field].name));
        }
    }
    if (has_section || (nearest.best && nearest.distance <= MOST_SLIPS_IN_A_VARIABLE)) {
        buffer_add(message, "there is no such setting");
        if (nearest.best) {
            buffer_format(message, "; did you mean " VARIABLE_PREFIX "%s?", nearest.best);
        }
    }
    arena_destroy(scratch);
}

static void warn_of_list(wk_host *host, setting_list *all, const wk_list *sections)
{
    buffer message = {0};
    bool own = all == &host->written;
    for (uint32_t i = 0; i < all->items.count; i++) {
        setting *written = &WK_ITEMS(setting, all->items)[i];
        const section *reader;
        if (written->reported || find_setting_field(sections, written, &reader) ||
            (own && absent_owns_section(host, written->section, written->place))) {
            continue;
        }
        buffer_truncate(&message, 0);
        if (own) {
            (*written->section ? describe_key : describe_variable)(sections, written, &message);
        } else {
            buffer_format(&message, "%s.%s is left out, as it is not a setting of this mod",
                          written->section, written->key);
        }
        if (message.length > 0) {
            host_log(host, WK_WARNING, "%s: %s", written->place, message.bytes);
            written->reported = true;
        }
    }
    buffer_free(&message);
}

static void warn_of_defaults(wk_host *host, setting_list *defaults, const wk_list *sections)
{
    wk_list own = {0};
    for (uint32_t i = 0; i < sections->count; i++) {
        if (WK_ITEMS(section, *sections)[i].defaults == defaults) {
            *(section *)list_push(&own, sizeof(section)) = WK_ITEMS(section, *sections)[i];
        }
    }
    warn_of_list(host, defaults, &own);
    list_free(&own);
}

void settings_log_warnings(wk_host *host, setting_list *read)
{
    for (uint32_t i = 0; i < read->warnings.count; i++) {
        host_log(host, WK_WARNING, "%s", (const char *)pointer_at(&read->warnings, i));
    }
    read->warnings.count = 0;
}

void host_warn_of_unknown_settings(wk_host *host)
{
    settings_log_warnings(host, &host->written);
    wk_list sections = {0};
    host_list_sections(host, &sections);
    /* A child has its parent's settings, and among them those of the program. */
    for (const wk_host *outer = host->parent; outer; outer = outer->parent) {
        for (uint32_t i = 0; i < outer->sections.count; i++) {
            *(section *)list_push(&sections, sizeof(section)) =
                WK_ITEMS(section, outer->sections)[i];
        }
    }
    warn_of_list(host, &host->written, &sections);
    for (uint32_t i = 0; i < sections.count; i++) {
        if (WK_ITEMS(section, sections)[i].defaults) {
            warn_of_defaults(host, WK_ITEMS(section, sections)[i].defaults, &sections);
        }
    }
    list_free(&sections);
}
