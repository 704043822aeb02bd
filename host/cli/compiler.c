#include "compiler.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "output.h"
#include "process.h"

static const char blanks[] = " \t\n";

static bool spawn(char *const *line, bool quietly, mt_error *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (quietly)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    const int cause = posix_spawnp(&child, line[0], &actions, NULL, line, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause)
        return mt_fail(error, MT_ERROR_SYSTEM, "cannot run %s: %s", line[0], strerror(cause));
    return child_finish(child) == 0 || mt_fail(error, MT_ERROR_ARGUMENT, "%s failed", line[0]);
}

bool compiler_run(const char *const *arguments, bool quietly, mt_error *error)
{
    const char *compiler = getenv("CC"), *flags = getenv("CPPFLAGS");
    char *start =
        formatted("%s %s", compiler && compiler[strspn(compiler, blanks)] ? compiler : "cc",
                  flags ? flags : "");
    size_t room = strlen(start) + 2, count = 0;
    for (const char *const *each = arguments; *each; each++) room++;
    const char **line = allocated(calloc(room, sizeof *line));

    char *rest = start;
    for (char *word; (word = strtok_r(rest, blanks, &rest));) line[count++] = word;
    line[count++] = "-I" INCLUDE_DIRECTORY;
    while (*arguments) line[count++] = *arguments++;
    const bool succeeded = spawn((char *const *)line, quietly, error);
    free(line);
    free(start);
    return succeeded;
}
