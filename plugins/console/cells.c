/* Values as short text that is safe to show. */
#include "console.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

void write_plain(FILE *out, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) {
            fprintf(out, "\\u%04x", *++at);
        } else if (*at < ' ' || *at == 0x7F) {
            fprintf(out, "\\x%02x", *at);
        } else {
            fputc(*at, out);
        }
    }
}

/* Two decimals are as many as a person reads, unless the number is small. */
static void write_number(FILE *out, double number)
{
    if (fabs(number) < 1) {
        fprintf(out, "%.3g", number);
    } else {
        fprintf(out, "%.15g", round(number * 100) / 100);
    }
}

bool is_blank(const cJSON *value)
{
    bool is_container = cJSON_IsArray(value) || cJSON_IsObject(value);
    return !value || cJSON_IsNull(value) || (is_container && !value->child);
}

static void write_members(FILE *out, const cJSON *container)
{
    const char *separator = "";
    for (const cJSON *member = container->child; member; member = member->next) {
        if (member->string && is_blank(member)) {
            continue;
        }
        fputs(separator, out);
        if (member->string) {
            write_plain(out, member->string);
            fputc('=', out);
        }
        fputs(member->child ? "(" : "", out);
        write_inline(out, member);
        fputs(member->child ? ")" : "", out);
        separator = cJSON_IsString(member) && strchr(member->valuestring, ' ') ? ", " : " ";
    }
}

void write_inline(FILE *out, const cJSON *value)
{
    if (is_blank(value)) {
        fputc('-', out);
    } else if (cJSON_IsString(value)) {
        write_plain(out, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        write_number(out, value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        fputs(cJSON_IsTrue(value) ? "true" : "false", out);
    } else {
        write_members(out, value);
    }
}

/* Gives the width of the character at `*text`, and moves past it. */
static int step_over(const char **text)
{
    wchar_t character;
    size_t used = mbrtowc(&character, *text, MB_CUR_MAX, &(mbstate_t){0});
    bool is_sound = used <= MB_CUR_MAX;
    *text += is_sound ? used : 1;
    return is_sound ? abs(wcwidth(character)) : 1;
}

int width_of(const char *text)
{
    int width = 0;
    while (*text) {
        width += step_over(&text);
    }
    return width;
}

size_t fitting_length(const char *text, int width)
{
    const char *at = text;
    size_t to_break = 0;
    for (int used = 0; *at;) {
        size_t length = (size_t)(at - text);
        to_break = length > 0 && (*at == ' ' || at[-1] == '/') ? length : to_break;
        used += step_over(&at);
        if (used > width && length > 0) {
            return to_break > 0 ? to_break : length;
        }
    }
    return (size_t)(at - text);
}

int terminal_width(void)
{
    enum { USUAL_WIDTH = 80 };
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
}
