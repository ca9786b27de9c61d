/* Standard error: the log, as text or JSON and with repeats folded, and the line of progress. */
#include "cli.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <support/clock.h>
#include <support/escape.h>
#include <time.h>
#include <unistd.h>

enum { LINES_REMEMBERED = 64, COPIES_SHOWN = 3 };

#define FOLDING_SECONDS 10.0
#define PROGRESS_DELAY_SECONDS 1.0
#define PROGRESS_PERIOD_SECONDS 0.1

typedef enum log_format { LOG_AS_TEXT, LOG_AS_JSON } log_format;

typedef struct log_settings {
    log_format format;
} log_settings;

static const wk_field log_fields[] = {
    WK_CHOICE(log_settings, format, "format", .choices = "text|json", .fallback_text = "text",
              .help = "Lines for people, or one JSON object a line."),
};

/* A line that has been written lately. */
typedef struct recent_line {
    double since;
    uint64_t copies;
    wk_level level;
    char *source;
    char *message;
} recent_line;

/* There is one standard error, however many worlds the program opens. */
static struct {
    pthread_mutex_t lock;
    const wk_host *host;   /* whose console must make way; NULL for none */
    log_settings settings; /* the host writes it, so only the log's callback may read it */
    bool as_json;
    bool with_time;
    recent_line recent[LINES_REMEMBERED];
    double progress_due; /* zero while no long work is going on */
    bool progress_shown;
} stream = {.lock = PTHREAD_MUTEX_INITIALIZER};

wk_status read_log_settings(wk_host *host)
{
    return wk_host_read_settings(host, "log", &(wk_layout)WK_LAYOUT(log_settings, log_fields),
                                 &stream.settings);
}

void log_attach(const wk_host *host, bool with_time)
{
    pthread_mutex_lock(&stream.lock);
    stream.host = host;
    stream.with_time = with_time;
    pthread_mutex_unlock(&stream.lock);
}

static void erase_progress(void)
{
    if (stream.progress_shown) {
        wk_host_around_log(stream.host, true);
        fputs("\r\033[K", stderr);
        wk_host_around_log(stream.host, false);
    }
    stream.progress_shown = false;
}

static void format_as_text(buffer *line, wk_level level, const char *source, const char *message,
                           uint64_t repeats)
{
    static const char *const plain[] = {"debug: ", "", "warning: ", "error: "};
    static const char *const coloured[] = {"\033[2mdebug:\033[0m ", "", "\033[33mwarning:\033[0m ",
                                           "\033[31merror:\033[0m "};
    if (stream.with_time) {
        char stamp[16];
        struct tm local;
        strftime(stamp, sizeof stamp, "%H:%M:%S ", localtime_r(&(time_t){time(NULL)}, &local));
        buffer_add(line, stamp);
    }
    buffer_format(line, "[%s] %s", source, (wants_colour(stderr) ? coloured : plain)[level & 3]);
    append_plain(line, message);
    if (repeats > 0) {
        buffer_format(line, " (repeated %llu more time%s)", (unsigned long long)repeats,
                      repeats == 1 ? "" : "s");
    }
}

static void format_as_json(buffer *line, wk_level level, const char *source, const char *message,
                           uint64_t repeats)
{
    static const char *const levels[] = {"debug", "info", "warning", "error"};
    char stamp[32];
    struct tm universal;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &universal));
    buffer_format(line, "{\"time\":\"%s.%03ldZ\",\"level\":\"%s\",\"source\":", stamp,
                  now.tv_nsec / 1000000, levels[level & 3]);
    append_json_string(line, source);
    buffer_add(line, ",\"message\":");
    append_json_string(line, message);
    if (repeats > 0) {
        buffer_format(line, ",\"repeats\":%llu", (unsigned long long)repeats);
    }
    buffer_add(line, "}");
}

static void write_line(wk_level level, const char *source, const char *message, uint64_t repeats)
{
    buffer line = {0};
    (stream.as_json ? format_as_json : format_as_text)(&line, level, source, message, repeats);
    erase_progress();
    wk_host_around_log(stream.host, true);
    fprintf(stderr, "%s\n", line.bytes);
    wk_host_around_log(stream.host, false);
    buffer_free(&line);
}

static void unfold(recent_line *line)
{
    if (line->copies > COPIES_SHOWN) {
        write_line(line->level, line->source, line->message, line->copies - COPIES_SHOWN);
    }
    free(line->source);
    free(line->message);
    *line = (recent_line){0};
}

static void unfold_older_than(double seconds)
{
    double now = monotonic_seconds();
    for (size_t i = 0; i < LINES_REMEMBERED; i++) {
        if (now - stream.recent[i].since >= seconds) {
            unfold(&stream.recent[i]);
        }
    }
}

/* A new line takes the place of the one that has come least often, and of those the oldest. */
static recent_line *remember(wk_level level, const char *source, const char *message)
{
    recent_line *least = &stream.recent[0];
    for (recent_line *line = stream.recent; line < stream.recent + LINES_REMEMBERED; line++) {
        if (line->copies > 0 && line->level == level && strcmp(line->message, message) == 0 &&
            strcmp(line->source, source) == 0) {
            return line;
        }
        if (line->copies < least->copies ||
            (line->copies == least->copies && line->since < least->since)) {
            least = line;
        }
    }
    unfold(least);
    *least = (recent_line){.since = monotonic_seconds(),
                           .level = level,
                           .source = copy_string(source),
                           .message = copy_string(message)};
    return least;
}

void log_to_terminal(void *context, wk_level level, const char *source, const char *message)
{
    (void)context;
    pthread_mutex_lock(&stream.lock);
    stream.as_json = stream.settings.format == LOG_AS_JSON;
    unfold_older_than(FOLDING_SECONDS);
    if (++remember(level, source, message)->copies <= COPIES_SHOWN) {
        write_line(level, source, message, 0);
    }
    pthread_mutex_unlock(&stream.lock);
}

void log_catch_up(bool all)
{
    pthread_mutex_lock(&stream.lock);
    unfold_older_than(all ? 0 : FOLDING_SECONDS);
    erase_progress();
    pthread_mutex_unlock(&stream.lock);
}

static bool terminal_can_erase(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void show_progress(const char *what, uint64_t done, uint64_t total)
{
    double now = monotonic_seconds();
    pthread_mutex_lock(&stream.lock);
    if (done >= total) {
        erase_progress();
        stream.progress_due = 0;
    } else if (stream.progress_due == 0) {
        stream.progress_due = now + PROGRESS_DELAY_SECONDS;
    } else if (now >= stream.progress_due && !terminal_can_erase()) {
        stream.progress_due = INFINITY;
    } else if (now >= stream.progress_due) {
        fprintf(stderr, "\r%s: %llu of %llu (%.0f%%)\033[K", what, (unsigned long long)done,
                (unsigned long long)total, floor(100 * (double)done / (double)total));
        stream.progress_shown = true;
        stream.progress_due = now + PROGRESS_PERIOD_SECONDS;
    }
    pthread_mutex_unlock(&stream.lock);
}
