/* Makes the directories of plugins, and measures whole commands and files. */
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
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

/* Milliseconds from start to exit, for a command whose output starts with `expected`. */
static double time_command(const char *expected, char **command)
{
    int ends[2], status;
    pid_t child;
    posix_spawn_file_actions_t actions;
    REQUIRE(pipe(ends) == 0 && posix_spawn_file_actions_init(&actions) == 0 &&
            posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0);

    const double start = bench_milliseconds();
    REQUIRE(posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0);
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    const double elapsed = bench_milliseconds() - start;

    char output[256] = "";
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    REQUIRE(read(ends[0], output, sizeof output - 1) >= 0);
    REQUIRE(strncmp(output, expected, strlen(expected)) == 0);
    return elapsed;
}

/* command COMMAND... */
CASE(command) { return time_command("", arguments); }

/* answer EXPECTED COMMAND... */
CASE(answer) { return time_command(arguments[0], arguments + 1); }

/* size FILE, in KiB */
CASE(size)
{
    struct stat status;
    REQUIRE(stat(arguments[0], &status) == 0);
    return (double)status.st_size / 1024;
}
