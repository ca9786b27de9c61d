/* Draws a run's tracks from above, as SVG: X to the right, and forward (-Z) up. */
#include "output.h"
#include "runner.h"

#include <stdlib.h>
#include <strings.h>

#define MAP_SIZE 640
#define MARGIN 56
#define LEGEND_WIDTH 170
#define LEGEND_SPACING 20
#define LEGEND_ROWS (MAP_SIZE / LEGEND_SPACING - 6)
#define SMALLEST_SPAN 8.0
#define TELEPORT_DISTANCE 4.0
#define UNLABELLED_COLOUR "#999999"

/* From Okabe and Ito's palette, which survives colour blindness. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#222222"};

/* The square of the world that is shown. */
typedef struct view {
    double left;
    double top;
    double span;
} view;

static track_point on_page(const view *shown, track_point point)
{
    return (track_point){(float)(MARGIN + (point.x - shown->left) / shown->span * MAP_SIZE),
                         (float)(MARGIN + (point.z - shown->top) / shown->span * MAP_SIZE)};
}

static view fit_view(const wk_list *tracks)
{
    wk_range x = {INFINITY, -INFINITY};
    wk_range z = x;
    for (uint32_t i = 0; i < tracks->count; i++) {
        const wk_list *points = &WK_ITEMS(track *, *tracks)[i]->points;
        for (uint32_t j = 0; j < points->count; j++) {
            track_point point = WK_ITEMS(track_point, *points)[j];
            x = (wk_range){fmin(x.min, point.x), fmax(x.max, point.x)};
            z = (wk_range){fmin(z.min, point.z), fmax(z.max, point.z)};
        }
    }
    if (x.min > x.max) {
        x = z = (wk_range){0, 0};
    }
    double span = 1.15 * fmax(SMALLEST_SPAN, fmax(x.max - x.min, z.max - z.min));
    return (view){(x.min + x.max - span) / 2, (z.min + z.max - span) / 2, span};
}

/* 1, 2 or 5 times a power of ten, for about ten lines. */
static double grid_step(double span)
{
    double power = pow(10, floor(log10(span / 5)));
    double lines = span / power;
    if (lines > 25) {
        return 5 * power;
    }
    return lines > 12 ? 2 * power : power;
}

static void draw_grid(FILE *out, const view *shown)
{
    double step = grid_step(shown->span);
    for (int i = 0; i * step <= shown->span; i++) {
        track_point crossing = {(float)((ceil(shown->left / step) + i) * step),
                                (float)((ceil(shown->top / step) + i) * step)};
        track_point at = on_page(shown, crossing);
        if (at.x <= MARGIN + MAP_SIZE) {
            fprintf(out, "<path class='grid' d='M%.1f %dv%d'/>", at.x, MARGIN, MAP_SIZE);
            fprintf(out, "<text x='%.1f' y='%d' text-anchor='middle'>%g</text>\n", at.x,
                    MARGIN + MAP_SIZE + 16, crossing.x);
        }
        if (at.z <= MARGIN + MAP_SIZE) {
            fprintf(out, "<path class='grid' d='M%d %.1fh%d'/>", MARGIN, at.z, MAP_SIZE);
            fprintf(out, "<text x='%d' y='%.1f' text-anchor='end'>%g</text>\n", MARGIN - 6,
                    at.z + 4, crossing.z);
        }
    }
    fprintf(out, "<text x='%d' y='%d'>x</text><text x='%d' y='%d'>z</text>\n",
            MARGIN + MAP_SIZE / 2, MARGIN + MAP_SIZE + 36, 8, MARGIN + MAP_SIZE / 2);
}

typedef enum mark_kind { MARK_START, MARK_END, MARK_HIT, MARK_DEATH } mark_kind;

static const struct {
    const char *meaning;
    const char *shape;
    const char *fill;
} marks[] = {
    {"start", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "white"},
    {"end", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "currentColor"},
    {"hurt", "m0-7l7 7-7 7-7-7z", "none"},
    {"died", "m-7-7l14 14m0-14l-14 14", "none"},
};

static void draw_mark(FILE *out, mark_kind kind, track_point at)
{
    fprintf(out, "<path class='%s' fill='%s' d='M%.1f %.1f%s'/>\n", marks[kind].meaning,
            marks[kind].fill, at.x, at.z, marks[kind].shape);
}

static void draw_marks(FILE *out, const view *shown, mark_kind kind, const wk_list *points)
{
    for (uint32_t i = 0; i < points->count; i++) {
        draw_mark(out, kind, on_page(shown, WK_ITEMS(track_point, *points)[i]));
    }
}

static const char *dashes_of(const track *path)
{
    return path->player ? " stroke-dasharray='6 4'" : "";
}

static void draw_track(FILE *out, const view *shown, const track *path)
{
    const track_point *points = path->points.items;
    fprintf(out, "<path class='track' fill='none'%s d='", dashes_of(path));
    for (uint32_t i = 0; i < path->points.count; i++) {
        bool jumped = i == 0 || hypotf(points[i].x - points[i - 1].x,
                                       points[i].z - points[i - 1].z) > TELEPORT_DISTANCE;
        track_point at = on_page(shown, points[i]);
        fprintf(out, "%c%.1f %.1f", jumped ? 'M' : 'L', at.x, at.z);
    }
    fputs("'/>\n", out);
    if (path->points.count > 0) {
        draw_mark(out, MARK_START, on_page(shown, points[0]));
        draw_mark(out, MARK_END, on_page(shown, points[path->points.count - 1]));
    }
    draw_marks(out, shown, MARK_HIT, &path->hits);
    draw_marks(out, shown, MARK_DEATH, &path->deaths);
}

static track_point legend_row(uint32_t row)
{
    return (track_point){MARGIN + MAP_SIZE + 32, (float)(MARGIN + 8 + row * LEGEND_SPACING)};
}

static void draw_caption(FILE *out, track_point at, const char *text)
{
    fprintf(out, "<text x='%.1f' y='%.1f'>", at.x + 18, at.z + 4);
    write_xml(out, text);
    fputs("</text>\n", out);
}

static void draw_tracks(FILE *out, wk_plugin *world, const view *shown, const wk_list *tracks)
{
    uint32_t labelled = 0;
    for (uint32_t i = 0; i < tracks->count; i++) {
        const track *path = WK_ITEMS(track *, *tracks)[i];
        fprintf(out, "<g color='%s'>\n",
                path->label ? colours[labelled % WK_COUNT(colours)] : UNLABELLED_COLOUR);
        draw_track(out, shown, path);
        if (path->label && labelled < LEGEND_ROWS) {
            track_point at = legend_row(labelled);
            fprintf(out, "<path%s d='M%.1f %.1fh22'/>", dashes_of(path), at.x - 11, at.z);
            draw_caption(out, at, wk_spelling(world, path->label));
        }
        labelled += path->label != 0;
        fputs("</g>\n", out);
    }
    uint32_t first_row = (labelled < LEGEND_ROWS ? labelled : LEGEND_ROWS) + 1;
    for (uint32_t i = 0; i < WK_COUNT(marks); i++) {
        draw_mark(out, (mark_kind)i, legend_row(first_row + i));
        draw_caption(out, legend_row(first_row + i), marks[i].meaning);
    }
}

static int by_age(const void *first, const void *second)
{
    wk_entity a = (*(track *const *)first)->entity;
    wk_entity b = (*(track *const *)second)->entity;
    return (a > b) - (a < b);
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* NAME.svg, or NAME-2.svg for the second scenario of that name. */
static const char *plot_path(const test_session *session, const char *path)
{
    wk_plugin *plugin = session->plugin;
    const char *name = file_name(path);
    uint32_t namesakes = 0;
    for (uint32_t i = 0; i < session->outcomes.count; i++) {
        namesakes += strcasecmp(file_name(WK_ITEMS(outcome, session->outcomes)[i].path), name) == 0;
    }
    const char *dot = strrchr(name, '.');
    const char *number = namesakes ? wk_format(plugin, plugin->arena, "-%u", namesakes + 1) : "";
    return wk_format(plugin, plugin->arena, "%s/%.*s%s.svg", session->plot_folder,
                     (int)(dot ? (size_t)(dot - name) : strlen(name)), name, number);
}

wk_status write_plot(test_session *session, wk_plugin *world, const char *path, uint64_t seed)
{
    const char *target = plot_path(session, path);
    FILE *out = open_output(session->plugin, target);
    if (!out) {
        return WK_FAILED;
    }
    record_positions(world);
    wk_list *tracks = &((scenario *)world->instance)->history->tracks;
    if (tracks->count > 0) {
        qsort(tracks->items, tracks->count, sizeof(track *), by_age);
    }
    view shown = fit_view(tracks);
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' color='#555555'>\n"
            "<style>text{font:12px sans-serif;fill:#333333}.title{font-size:15px}"
            "path{stroke:currentColor;stroke-width:1.8;stroke-linejoin:round}"
            ".grid{stroke:#e4e4e4;stroke-width:1}</style>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n<text class='title' x='%d' y='32'>",
            MARGIN + MAP_SIZE + LEGEND_WIDTH, 2 * MARGIN + MAP_SIZE, MARGIN);
    write_xml(out, file_name(path));
    fprintf(out, ", seed %llu, %.1f s</text>\n", (unsigned long long)seed,
            (double)world->clock->tick * WK_TICK_SECONDS);
    draw_grid(out, &shown);
    draw_tracks(out, world, &shown, tracks);
    fputs("</svg>\n", out);
    return close_output(session->plugin, out, target);
}
