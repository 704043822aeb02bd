#include "load/source.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/arena.h"
#include "support/fail.h"

int64_t nanoseconds_of(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

struct stamp stamp_of(const struct stat *status)
{
    return (struct stamp){status->st_dev, status->st_ino, (uint64_t)status->st_size,
                          nanoseconds_of(status->st_mtim), nanoseconds_of(status->st_ctim)};
}

bool stamps_equal(const struct stamp *a, const struct stamp *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

const char *path_absolute(const char *path, mt_arena *arena, mt_error *error)
{
    char here[PATH_MAX];
    if (*path == '/') return arena_string(arena, path, error);
    if (getcwd(here, sizeof here))
        return strcmp(path, ".") == 0 ? arena_string(arena, here, error)
                                      : arena_format(arena, error, "%s/%s", here, path);
    describe_errno(error, "find the working directory");
    return NULL;
}

bool place_of(const char *path, struct place *place, mt_arena *arena, mt_error *error)
{
    *place = (struct place){path_absolute(path, arena, error), NULL, AT_FDCWD};
    if (!place->path) return false;
    size_t length = (size_t)(strrchr(place->path, '/') - place->path);
    return (place->directory = mt_arena_text(arena, place->path, length ? length : 1, error)) !=
           NULL;
}

static bool is_stranger(uid_t owner) { return owner != 0 && owner != geteuid(); }

static bool check_owner(const char *directory, uid_t owner, mt_error *error)
{
    struct stat status;
    if (!is_stranger(owner)) return true;
    if (stat(directory, &status) != 0) return fail_system(error, "read its directory");
    return !(status.st_mode & S_IWOTH) || owner == status.st_uid ||
           fail(error, MT_ERROR_BAD_FILE,
                "it belongs to another user (uid %lu), in a directory that anyone can write to",
                (unsigned long)owner);
}

/* Both a link and the place that it leads to are someone's choice. */
static bool check_link(const struct place *place, uid_t target_owner, mt_error *error)
{
    struct stat link;
    char target[PATH_MAX];
    if (lstat(place->path, &link) != 0) return fail_system(error, "read it");
    if (!check_owner(place->directory, link.st_uid, error)) return false;
    if (!is_stranger(target_owner)) return true;
    if (!realpath(place->path, target)) return fail_system(error, "follow the link");
    strrchr(target, '/')[1] = '\0';
    return check_owner(target, target_owner, error);
}

static bool check_file(const struct place *place, int descriptor, bool is_link, struct stamp *stamp,
                       mt_error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) return fail_system(error, "read it");
    *stamp = stamp_of(&status);
    if (!S_ISREG(status.st_mode))
        return fail(error, MT_ERROR_BAD_FILE, "not a regular file but a %s",
                    S_ISDIR(status.st_mode)    ? "directory"
                    : S_ISFIFO(status.st_mode) ? "FIFO"
                                               : "device");
    return is_link ? check_link(place, status.st_uid, error)
                   : check_owner(place->directory, status.st_uid, error);
}

int source_open(const struct place *place, struct stamp *stamp, mt_error *error)
{
    /* Without O_NONBLOCK, opening a FIFO waits for a writer. */
    const int flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    const int directory = place->directory_descriptor;
    const char *name = directory == AT_FDCWD ? place->path : strrchr(place->path, '/') + 1;
    int descriptor = openat(directory, name, flags | O_NOFOLLOW);
    const bool is_link = descriptor < 0 && errno == ELOOP;
    if (is_link) descriptor = openat(directory, name, flags);
    *stamp = (struct stamp){0};
    if (descriptor < 0) {
        describe_errno(error, "open it");
    } else if (!check_file(place, descriptor, is_link, stamp, error)) {
        close(descriptor);
        descriptor = -1;
    }
    return descriptor;
}
