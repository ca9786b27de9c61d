/* What the process holds, and whether that grows. */
#include "soak.h"

#include <dirent.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define KILOBYTE 1024.0

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SLACK_OF_MEMORY(slack) INFINITY
#else
#define SLACK_OF_MEMORY(slack) (slack)
#endif

typedef struct gauge_type {
    const char *heading;
    double slack; /* by which it may rise, as herds and the land in view come and go */
} gauge_type;

static const gauge_type gauges[GAUGES] = {
    [NPCS] = {"NPCs", 60},
    [ENTITIES] = {"entities", 80},
    [HEAP] = {"heap KB", SLACK_OF_MEMORY(256)},
    [RESIDENT] = {"resident KB", SLACK_OF_MEMORY(1024)},
    [MAPPINGS] = {"mappings", SLACK_OF_MEMORY(4)},
    [DESCRIPTORS] = {"descriptors", 3},
    [NAMES] = {"names", 4},
    [SAVE_SIZE] = {"save KB", 96},
    [FILES] = {"files", 0},
};

static double resident_kilobytes(void)
{
    char line[256] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / KILOBYTE;
}

static double count_lines(const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    int lines = 0;
    for (int letter; (letter = fgetc(file)) != EOF;) {
        lines += letter == '\n';
    }
    fclose(file);
    return lines;
}

/* Those in the folders under it too. */
static double count_files(const char *folder)
{
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    double count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        if (entry->d_name[0] != '.') {
            count += entry->d_type == DT_DIR ? count_files(path) : 1;
        }
    }
    closedir(listing);
    return count;
}

/* In a new file, since SQLite keeps the pages that an old one no longer needs. */
static double save_kilobytes(server *self)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/measured.db", self->folder);
    order(self, "save %s", path);
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    unlink(path);
    return (double)info.st_size / KILOBYTE;
}

reading take_reading(server *self, int readings_before)
{
    reading taken;
    double *values = taken.values;
    values[SAVE_SIZE] = save_kilobytes(self); /* first, as it waits for an autosave to end */
    values[NPCS] = number_at(order(self, "stats"), "npcs");
    values[ENTITIES] = number_at(self->reply, "entities");
    values[NAMES] = number_at(order(self, "census %d", readings_before), "names");
    struct mallinfo2 heap = mallinfo2();
    values[HEAP] = (double)(heap.uordblks + heap.hblkhd) / KILOBYTE;
    values[RESIDENT] = resident_kilobytes();
    values[MAPPINGS] = count_lines("/proc/self/maps");
    values[DESCRIPTORS] = count_files("/proc/self/fd");
    values[FILES] = count_files(self->folder);
    return taken;
}

void print_heading(void)
{
    printf("%5s", "hour");
    for (gauge each = 0; each < GAUGES; each++) {
        printf("  %5s", gauges[each].heading);
    }
    printf("\n");
}

void print_reading(double hour, const reading *taken)
{
    printf("%5.3g", hour);
    for (gauge each = 0; each < GAUGES; each++) {
        int width = (int)fmax(5, (double)strlen(gauges[each].heading));
        printf("  %*.0f", width, taken->values[each]);
    }
    printf("\n");
    fflush(stdout);
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median_of(const reading *readings, int count, gauge which)
{
    double *values = calloc((size_t)count, sizeof *values);
    for (int i = 0; i < count; i++) {
        values[i] = readings[i].values[which];
    }
    qsort(values, (size_t)count, sizeof *values, ascending);
    double middle = values[count / 2];
    free(values);
    return middle;
}

/* A leak rises from each third of the readings to the next. A cache that fills, or a buffer that
 * doubles, rises once. */
bool stays_flat(const reading *readings, int count)
{
    int third = count / 3;
    const reading *last_third = readings + count - third;
    bool flat = true;
    for (gauge each = 0; each < GAUGES; each++) {
        double early = median_of(readings, third, each);
        double middle = median_of(readings + third, count - 2 * third, each);
        double late = median_of(last_third, third, each);
        if (middle > early + gauges[each].slack && late > middle + gauges[each].slack) {
            printf("It grows: %s, from %.0f to %.0f to %.0f.\n", gauges[each].heading, early,
                   middle, late);
            flat = false;
        }
    }
    return flat;
}
