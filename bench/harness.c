#include "harness.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "work.h"

enum { MOST_CASES = 64, SLICES = 9 };

/* Short enough that most slices run without being preempted. */
static const double slice_milliseconds = 0.4;

static struct {
    const char *name;
    bench_case *run;
} cases[MOST_CASES];
static size_t case_count;

void bench_register(const char *name, bench_case *run)
{
    REQUIRE(case_count < MOST_CASES);
    cases[case_count].name = name;
    cases[case_count++].run = run;
}

void bench_fail(const char *file, int line, const char *reason)
{
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, reason);
    _exit(1);
}

double bench_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_slice(bench_loop *loop, int64_t count)
{
    const double start = bench_milliseconds();
    const int64_t sum = loop(count);
    const double elapsed = bench_milliseconds() - start;
    REQUIRE_OR(sum == count * (count + 1) / 2, "a step gave a wrong result");
    return elapsed;
}

typedef struct rival {
    bench_loop *loop;
    atomic_bool started, finished;
} rival;

static void *compete(void *data)
{
    rival *self = data;
    atomic_store(&self->started, true);
    while (!atomic_load(&self->finished)) time_slice(self->loop, 10000);
    return NULL;
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median_step(bench_loop *loop)
{
    /* Finding the count also warms the caches. One slow slice may be chance, or one-off work. */
    int64_t count = 1;
    for (int long_enough = 0; long_enough < 2;) {
        long_enough = time_slice(loop, count) < slice_milliseconds ? 0 : long_enough + 1;
        if (!long_enough) count += count / 2 + 1;
    }

    /* BENCH_SECONDS keeps the loop running for a profiler. */
    const char *seconds = getenv("BENCH_SECONDS");
    for (double left = seconds ? strtod(seconds, NULL) * 1e3 : 0; left > 0;)
        left -= time_slice(loop, count);

    double slices[SLICES];
    for (size_t i = 0; i < SLICES; i++) slices[i] = time_slice(loop, count);
    qsort(slices, SLICES, sizeof *slices, compare_doubles);
    return slices[SLICES / 2] * 1e6 / (double)count;
}

/* Binds the calling thread to the first or the last of `allowed`. A sample is too short for the
 * scheduler to part two threads that start on one processor. */
static void pin(const cpu_set_t *allowed, bool last)
{
    int chosen = -1;
    for (int i = 0; i < CPU_SETSIZE; i++)
        if (CPU_ISSET(i, allowed) && (last || chosen < 0)) chosen = i;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(chosen, &only);
    REQUIRE(sched_setaffinity(0, sizeof only, &only) == 0);
}

double bench_repeat(bench_loop *loop, bool two_threads)
{
    if (!two_threads) return median_step(loop);

    _Alignas(64) static rival other;
    cpu_set_t allowed;
    pthread_t thread;
    other.loop = loop;
    REQUIRE(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
    pin(&allowed, true);
    REQUIRE(pthread_create(&thread, NULL, compete, &other) == 0);
    pin(&allowed, false);
    while (!atomic_load(&other.started)) sched_yield();
    const double nanoseconds = median_step(loop);
    atomic_store(&other.finished, true);
    pthread_join(thread, NULL);
    return nanoseconds;
}

bench_shelf bench_shelf_of(char **arguments)
{
    REQUIRE(arguments[0] && arguments[1]);
    bench_shelf shelf = {arguments[0], strtoul(arguments[1], NULL, 10), ""};
    (void)snprintf(shelf.wanted, sizeof shelf.wanted, TINY_NAME_FORMAT, shelf.count - 1);
    return shelf;
}

size_t bench_each_library(const char *directory, void (*visit)(const char *path, void *data),
                          void *data)
{
    size_t count = 0;
    DIR *entries = opendir(directory);
    REQUIRE(entries);
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (!strstr(entry->d_name, ".so")) continue;
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/%s", directory, entry->d_name);
        visit(path, data);
        count++;
    }
    closedir(entries);
    return count;
}

void bench_publish(const char *path)
{
    REQUIRE(mkdir(RELOADED_DIRECTORY, 0777) == 0 || errno == EEXIST);
    REQUIRE(unlink(RELOADED_FILE) == 0 || errno == ENOENT);
    REQUIRE(link(path, RELOADED_FILE) == 0);
}

static char page_text[256];
static FILE *page;

FILE *bench_page(void)
{
    if (!page) page = fmemopen(page_text, sizeof page_text, "w");
    REQUIRE(page && fseek(page, 0, SEEK_SET) == 0);
    page_text[0] = '\0';
    return page;
}

bool bench_page_has_sample(void) { return fflush(page) == 0 && strstr(page_text, SAMPLE_DIGITS); }

int main(int count, char **arguments)
{
    for (size_t i = 0; count > 1 && i < case_count; i++)
        if (strcmp(cases[i].name, arguments[1]) == 0)
            return printf("%.6f\n", cases[i].run(arguments + 2)) < 0;
    (void)fprintf(stderr, "usage: %s CASE [ARGUMENT...], where CASE is one of\n", arguments[0]);
    for (size_t i = 0; i < case_count; i++) (void)fprintf(stderr, "  %s\n", cases[i].name);
    return 2;
}
