#include "load/copy.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "support/fail.h"

enum { MAX_PLUGIN_SIZE = 2000 << 20, ROOM_FOR_EDITS = 1 << 17 };

static bool create_in_memory(struct copy *copy)
{
    /* A debugger opens this path too, so it cannot say `self`; and getpid() may be the number
     * from another namespace than the one that /proc shows. */
    char process[24];
    ssize_t length = readlink("/proc/self", process, sizeof process);
    if (length <= 0 || (copy->descriptor = memfd_create("mortise", MFD_CLOEXEC)) < 0) return false;
    (void)snprintf(copy->path, sizeof copy->path, "/proc/%.*s/fd/%d", (int)length, process,
                   copy->descriptor);
    return true;
}

/* Whether nobody else could swap a file of ours in the directory. */
static bool is_safe(const char *directory)
{
    struct stat status;
    return directory && *directory == '/' && stat(directory, &status) == 0 &&
           (status.st_uid == 0 || status.st_uid == geteuid()) &&
           (!(status.st_mode & (S_IWGRP | S_IWOTH)) || status.st_mode & S_ISVTX);
}

static bool create_on_disk(struct copy *copy)
{
    const char *const directories[] = {secure_getenv("TMPDIR"), "/tmp"};
    for (size_t i = 0; i < sizeof directories / sizeof *directories && !copy->on_disk; i++) {
        if (!is_safe(directories[i])) continue;
        (void)snprintf(copy->path, sizeof copy->path, "%s/mortise-XXXXXX", directories[i]);
        copy->on_disk = (copy->descriptor = mkostemp(copy->path, O_CLOEXEC)) >= 0;
    }
    return copy->on_disk;
}

static bool fill(struct copy *copy, int source, uint64_t size, mt_error *error)
{
    struct stat status;
    if (fstat(copy->descriptor, &status) != 0) return fail_system(error, "make a private copy");
    copy->inode = status.st_ino;
    for (off_t done = 0; (uint64_t)done < size;) {
        ssize_t sent = sendfile(copy->descriptor, source, &done, (size_t)(size - (uint64_t)done));
        if (sent < 0) return fail_system(error, "make a private copy");
        if (sent == 0) return fail(error, MT_ERROR_BAD_FILE, "truncated while it was read");
    }
    return true;
}

bool copy_make(struct copy *copy, int source, uint64_t size, mt_error *error)
{
    struct rlimit limit;
    copy->descriptor = -1;
    copy->on_disk = false;
    if (size > MAX_PLUGIN_SIZE)
        return fail(error, MT_ERROR_LIMIT, "it is larger than the limit of %d MiB",
                    MAX_PLUGIN_SIZE >> 20);
    /* Writing past this limit would end the process with SIGXFSZ. */
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < size + ROOM_FOR_EDITS)
        return fail(error, MT_ERROR_LIMIT, "a private copy would pass the limit of `ulimit -f`");
    if (!create_in_memory(copy) && !create_on_disk(copy))
        return fail_system(error, "make a private copy");
    return fill(copy, source, size, error);
}

void copy_close(struct copy *copy)
{
    if (copy->on_disk) unlink(copy->path);
    if (copy->descriptor >= 0) close(copy->descriptor);
}
