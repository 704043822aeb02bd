/* Makes the directories of plugins, and measures whole commands and files. */
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"
#include "work.h"

enum { NAME_LENGTH = sizeof TINY_NAME - 1 };

static void rename_in(char *bytes, size_t size, const char *old_name, const char *new_name)
{
    for (char *at = bytes; (at = memmem(at, size - (size_t)(at - bytes), old_name, NAME_LENGTH));
         at += NAME_LENGTH)
        memcpy(at, new_name, NAME_LENGTH);
}

static void stamp_file(const bench_shelf *shelf, const char *original)
{
    static char bytes[1 << 20];
    FILE *file = fopen(original, "rb");
    REQUIRE(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    REQUIRE(feof(file) && fclose(file) == 0);

    char base[NAME_MAX + 1], previous[32] = TINY_NAME;
    (void)snprintf(base, sizeof base, "%s", basename(original));
    for (size_t i = 0; i < shelf->count; i++) {
        char name[sizeof previous], path[PATH_MAX];
        (void)snprintf(name, sizeof name, TINY_NAME_FORMAT, i);
        rename_in(bytes, size, previous, name);
        rename_in(base, strlen(base), previous, name);
        memcpy(previous, name, sizeof name);
        (void)snprintf(path, sizeof path, "%s/%s", shelf->directory, base);
        file = fopen(path, "wb");
        REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    }
}

/* stamp DIRECTORY COUNT FILE...: copies each file COUNT times, each under a name of its own. */
CASE(stamp)
{
    const bench_shelf shelf = bench_shelf_of(arguments);
    for (char **original = arguments + 2; *original; original++) stamp_file(&shelf, *original);
    return (double)shelf.count;
}

/* Reads a pipe to its end, and requires that what comes starts with `expected`. */
static void drain(int descriptor, const char *expected, size_t size)
{
    static char block[1 << 17];
    for (ssize_t got; (got = read(descriptor, block, sizeof block)) > 0;) {
        const size_t shared = (size_t)got < size ? (size_t)got : size;
        REQUIRE(memcmp(block, expected, shared) == 0);
        expected += shared;
        size -= shared;
    }
    REQUIRE(size == 0);
}

/* Milliseconds from start to exit, for a command whose output starts with `expected`. */
static double time_command(const char *expected, size_t size, char **command)
{
    int ends[2], status;
    pid_t child;
    posix_spawn_file_actions_t actions;
    REQUIRE(pipe(ends) == 0 && posix_spawn_file_actions_init(&actions) == 0 &&
            posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0);

    const double start = bench_milliseconds();
    REQUIRE(posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0);
    close(ends[1]);
    drain(ends[0], expected, size);
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    const double elapsed = bench_milliseconds() - start;
    posix_spawn_file_actions_destroy(&actions);
    return elapsed;
}

static size_t size_of(const char *path)
{
    struct stat status;
    REQUIRE(stat(path, &status) == 0);
    return (size_t)status.st_size;
}

/* command COMMAND... */
CASE(command) { return time_command("", 0, arguments); }

/* answer EXPECTED COMMAND... */
CASE(answer) { return time_command(arguments[0], strlen(arguments[0]), arguments + 1); }

/* output FILE COMMAND...: the same, with what is expected in a file. */
CASE(output)
{
    const size_t size = size_of(arguments[0]);
    const char *expected =
        mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, open(arguments[0], O_RDONLY), 0);
    REQUIRE(expected != MAP_FAILED);
    return time_command(expected, size, arguments + 1);
}

/* memory COMMAND...: its peak, in KiB */
CASE(memory)
{
    struct rusage usage;
    time_command("", 0, arguments);
    REQUIRE(getrusage(RUSAGE_CHILDREN, &usage) == 0);
    return (double)usage.ru_maxrss;
}

/* size FILE...: their sum, in KiB */
CASE(size)
{
    double sum = 0;
    for (char **path = arguments; *path; path++) sum += (double)size_of(*path);
    return sum / 1024;
}
