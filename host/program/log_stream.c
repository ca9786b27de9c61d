/* Standard error: the log, as text or JSON and with repeats folded, and the line of progress. */
#include "cli.h"

#include "hooks.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum { LINES_REMEMBERED = 64, COPIES_SHOWN = 3 };

#define FOLDING_SECONDS 10.0
#define PROGRESS_DELAY_SECONDS 1.0
#define PROGRESS_PERIOD_SECONDS 0.1

/* A line that has been written lately. One that is being folded keeps its words. */
typedef struct recent_line {
    uint64_t key;
    double since;
    uint64_t copies;
    wk_level level;
    char *source;
    char *message;
} recent_line;

/* There is one standard error, however many worlds the program opens. */
static struct {
    pthread_mutex_t lock;
    const wk_host *host; /* whose console must make way; NULL for none */
    bool as_json;
    bool with_time;
    recent_line recent[LINES_REMEMBERED];
    double progress_due; /* zero while no long work is going on */
    bool progress_shown;
} stream = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void erase_progress(void)
{
    if (stream.progress_shown) {
        hooks_around_log(stream.host, true);
        fputs("\r\033[K", stderr);
        hooks_around_log(stream.host, false);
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
    hooks_around_log(stream.host, true);
    fprintf(stderr, "%s\n", line.bytes);
    hooks_around_log(stream.host, false);
    buffer_free(&line);
}

static void unfold(recent_line *line)
{
    if (line->message) {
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
static recent_line *remember(uint64_t key)
{
    recent_line *least = &stream.recent[0];
    for (recent_line *line = stream.recent; line < stream.recent + LINES_REMEMBERED; line++) {
        if (line->copies > 0 && line->key == key) {
            return line;
        }
        if (line->copies < least->copies ||
            (line->copies == least->copies && line->since < least->since)) {
            least = line;
        }
    }
    unfold(least);
    *least = (recent_line){.key = key, .since = monotonic_seconds()};
    return least;
}

void log_to_terminal(void *context, wk_level level, const char *source, const char *message)
{
    const wk_host *host = *(const wk_host **)context;
    uint64_t key = XXH3_64bits_withSeed(source, strlen(source), level);
    key = XXH3_64bits_withSeed(message, strlen(message), key);
    pthread_mutex_lock(&stream.lock);
    stream.host = host;
    stream.as_json = host && host->logging.format == LOG_AS_JSON;
    stream.with_time = host && host->clock.serving;
    unfold_older_than(FOLDING_SECONDS);
    recent_line *line = remember(key);
    if (++line->copies <= COPIES_SHOWN) {
        write_line(level, source, message, 0);
    } else if (!line->message) {
        line->level = level;
        line->source = copy_string(source);
        line->message = copy_string(message);
    }
    pthread_mutex_unlock(&stream.lock);
}

void log_catch_up(const wk_host *host, bool all)
{
    pthread_mutex_lock(&stream.lock);
    stream.host = host;
    unfold_older_than(all ? 0 : FOLDING_SECONDS);
    erase_progress();
    pthread_mutex_unlock(&stream.lock);
}

static void show_progress(const char *what, uint64_t done, uint64_t total)
{
    double now = monotonic_seconds();
    pthread_mutex_lock(&stream.lock);
    if (done >= total) {
        erase_progress();
        stream.progress_due = 0;
    } else if (stream.progress_due == 0) {
        stream.progress_due = now + PROGRESS_DELAY_SECONDS;
    } else if (now >= stream.progress_due) {
        fprintf(stderr, "\r%s: %llu of %llu (%.0f%%)\033[K", what, (unsigned long long)done,
                (unsigned long long)total, floor(100 * (double)done / (double)total));
        stream.progress_shown = true;
        stream.progress_due = now + PROGRESS_PERIOD_SECONDS;
    }
    pthread_mutex_unlock(&stream.lock);
}

void offer_progress(wk_host *host)
{
    const char *terminal = getenv("TERM");
    if (isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0)) {
        host->show_progress = show_progress;
    }
}
