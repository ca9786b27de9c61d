/* Draws a report as SVG: a row for each result, with how its duels ended and how long they took. */
#include "duel.h"

#include <support/escape.h>

enum {
    WIDTH = 900,
    TOP = 96,
    ROW = 84,
    BOTTOM = 76,
    BAR_LEFT = 130,
    BAR_WIDTH = 300,
    BAR_HEIGHT = 26,
    TIMES_LEFT = 490,
    TIMES_WIDTH = 380,
    TIMES_HEIGHT = 64,
    BINS = 38
};

/* From Okabe and Ito's palette, which survives colour blindness; by verdict. */
static const char *const colours[VERDICTS] = {"#0072b2", "#e69f00", "#bbbbbb"};

static void add_text(buffer *svg, double x, double y, const char *attributes, const char *text)
{
    buffer_format(svg, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
    append_xml(svg, text);
    buffer_add(svg, "</text>\n");
}

static void add_box(buffer *svg, double x, double y, double width, double height, verdict colour)
{
    buffer_format(svg, "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>\n", x, y,
                  width, height, colours[colour]);
}

static void draw_outcomes(buffer *svg, const summary *total, double middle)
{
    static const verdict order[] = {WIN, DRAW, LOSS};
    double x = BAR_LEFT;
    for (size_t i = 0; i < WK_COUNT(order); i++) {
        double width = (double)BAR_WIDTH * total->counts[order[i]] / total->seeds;
        add_box(svg, x, middle - BAR_HEIGHT / 2.0, width, BAR_HEIGHT, order[i]);
        x += width;
    }
    double low = BAR_LEFT + BAR_WIDTH * total->interval.min;
    double high = BAR_LEFT + BAR_WIDTH * total->interval.max;
    buffer_format(svg, "<path class='interval' d='M%.1f %.1fv12m0-6H%.1fm0-6v12'/>\n", low,
                  middle - 6, high);
    buffer_format(svg, "<text x='%d' y='%.1f'>%.0f%% (%.0f to %.0f)</text>\n", BAR_LEFT,
                  middle - BAR_HEIGHT / 2.0 - 5, 100 * total->win_rate, 100 * total->interval.min,
                  100 * total->interval.max);
}

static void draw_times(buffer *svg, const summary *total, double base, double longest)
{
    uint32_t bins[BINS][DRAW] = {0};
    uint32_t fullest = 1;
    for (int end = WIN; end < DRAW; end++) {
        for (uint32_t i = 0; i < total->seconds[end].count; i++) {
            double share = WK_ITEMS(double, total->seconds[end])[i] / longest;
            uint32_t *bin = bins[(int)fmin(share * BINS, BINS - 1)];
            bin[end]++;
            fullest = bin[WIN] + bin[LOSS] > fullest ? bin[WIN] + bin[LOSS] : fullest;
        }
    }
    const double width = (double)TIMES_WIDTH / BINS;
    for (int i = 0; i < BINS; i++) {
        double y = base;
        for (verdict end = WIN; end < DRAW; end++) {
            double height = (double)TIMES_HEIGHT * bins[i][end] / fullest;
            y -= height;
            if (height > 0) {
                add_box(svg, TIMES_LEFT + i * width, y, width - 1, height, end);
            }
        }
    }
    buffer_format(svg, "<path class='axis' d='M%d %.1fh%d'/>\n", TIMES_LEFT, base, TIMES_WIDTH);
}

/* 1, 2 or 5 times a power of ten, for at most eight marks. */
static double step_for(double span)
{
    double power = pow(10, floor(log10(span / 8)));
    double step = span / power <= 16 ? 2 * power : 5 * power;
    return span / step <= 8 ? step : 10 * power;
}

static void draw_scale(buffer *svg, double left, double width, double span, double step, double y)
{
    for (int i = 0; i * step <= span * 1.001; i++) {
        double x = left + width * i * step / span;
        buffer_format(svg, "<path class='grid' d='M%.1f %dV%.1f'/>", x, TOP, y);
        buffer_format(svg, "<text x='%.1f' y='%.1f' text-anchor='middle'>%g</text>\n", x, y + 16,
                      i * step);
    }
}

static void draw_heading(buffer *svg, const report *all, const summary *first)
{
    buffer title = {0};
    describe_side(&title, all->who, OURS);
    buffer_add(&title, " against ");
    describe_side(&title, all->who, THEIRS);
    buffer_format(&title, ", %u duels%s", first->seeds, all->parameter ? " each" : "");
    add_text(svg, 20, 30, "class='title'", buffer_text(&title));
    buffer_free(&title);
    static const char *const meanings[VERDICTS] = {"wins", "loses", "draw"};
    for (verdict each = WIN; each < VERDICTS; each++) {
        add_box(svg, 20 + 80 * each, 44, 12, 12, each);
        add_text(svg, 38 + 80 * each, 55, "", meanings[each]);
    }
    add_text(svg, BAR_LEFT - 14, TOP - 10, "class='head' text-anchor='end'",
             all->parameter ? all->parameter : "");
    add_text(svg, BAR_LEFT, TOP - 10, "class='head'", "Outcome, with the 95% interval of wins");
    add_text(svg, TIMES_LEFT, TOP - 10, "class='head'", "Time to kill");
}

void draw_plot(buffer *svg, const report *all)
{
    const summary *rows = all->summaries.items;
    double longest = 1;
    bool stood_in = false;
    for (uint32_t i = 0; i < all->summaries.count; i++) {
        longest = fmax(longest, quantile_of(&rows[i].decided, 1));
        stood_in |= has_fallbacks(&rows[i]);
    }
    double step = step_for(longest);
    longest = ceil(longest / step) * step;
    double foot = TOP + ROW * (double)all->summaries.count;
    buffer_format(svg,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %.0f'>\n"
                  "<style>text{font:12px sans-serif;fill:#333333}.title{font-size:16px}"
                  ".head{font-weight:bold}path{fill:none}.grid{stroke:#e4e4e4}.axis{stroke:#888888}"
                  ".interval{stroke:#111111;stroke-width:1.6}</style>\n"
                  "<rect width='100%%' height='100%%' fill='white'/>\n",
                  WIDTH, foot + BOTTOM);
    draw_heading(svg, all, rows);
    draw_scale(svg, BAR_LEFT, BAR_WIDTH, 100, 25, foot);
    draw_scale(svg, TIMES_LEFT, TIMES_WIDTH, longest, step, foot);
    add_text(svg, BAR_LEFT + BAR_WIDTH / 2.0, foot + 36, "text-anchor='middle'", "% of duels");
    add_text(svg, TIMES_LEFT + TIMES_WIDTH / 2.0, foot + 36, "text-anchor='middle'", "seconds");
    for (uint32_t i = 0; i < all->summaries.count; i++) {
        double base = TOP + ROW * (i + 1.0) - 6;
        double middle = base - TIMES_HEIGHT / 2.0 + 6;
        add_text(svg, BAR_LEFT - 14, middle + 4, "text-anchor='end'",
                 rows[i].value ? rows[i].value : "");
        draw_outcomes(svg, &rows[i], middle);
        draw_times(svg, &rows[i], base, longest);
    }
    add_text(svg, 20, foot + 62, "class='head'",
             stood_in ? "Fallback attacks stood in for missing ones: this is not the real fight."
                      : "");
    buffer_add(svg, "</svg>\n");
}
