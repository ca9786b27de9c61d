/* ISO 8601 durations, whose P real packs may leave out. A month is 30 days and a year 365. */
#include "reader/reader.h"
#include "text.h"

#include <math.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct duration_unit {
    char letter;
    double seconds;
} duration_unit;

static const duration_unit date_units[] = {
    {'y', 365.0 * DAY}, {'m', 30.0 * DAY}, {'w', 7.0 * DAY}, {'d', DAY}, {0, 0}};
static const duration_unit time_units[] = {{'h', HOUR}, {'m', MINUTE}, {'s', 1}, {0, 0}};

/* Adds the amounts that stand at the cursor in the order of `units`. False if there is none. */
static bool add_amounts(const char **cursor, const duration_unit *units, double *seconds)
{
    bool found = false;
    for (; units->letter; units++) {
        const char *end = *cursor;
        double amount = 0;
        if (scan_decimal(&end, &amount) && fold(*end) == units->letter) {
            *seconds += amount * units->seconds;
            *cursor = end + 1;
            found = true;
        }
    }
    return found;
}

bool parse_duration(const char *text, double *seconds)
{
    bool negative = *text == '-';
    const char *cursor = text + negative;
    cursor += fold(*cursor) == 'p';
    *seconds = 0;
    bool found = add_amounts(&cursor, date_units, seconds);
    if (fold(*cursor) == 't') {
        cursor++;
        found = add_amounts(&cursor, time_units, seconds);
    }
    *seconds *= negative ? -1 : 1;
    return found && !*cursor && isfinite(*seconds);
}
