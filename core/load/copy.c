#include "load/copy.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "support/fail.h"

enum { MAX_PLUGIN_SIZE = 2000 << 20, ROOM_FOR_EDITS = 1 << 17 };

/* Attaching stops a process for longer than this, so an answer of that age is still right. */
enum { DEBUGGER_NANOSECONDS = 10 * 1000 * 1000, MOST_KEPT_DESCRIPTORS = 512 };

static void read_start(const char *path, char *text, size_t size)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = descriptor < 0 ? 0 : read(descriptor, text, size - 1);
    text[got < 0 ? 0 : got] = '\0';
    if (descriptor >= 0) close(descriptor);
}

static long number_after(const char *text, const char *label)
{
    const char *line = strstr(text, label);
    return line ? strtol(line + strlen(label), NULL, 10) : 0;
}

static bool is_debugger(long tracer)
{
    char text[64];
    char path[40];
    if (!tracer) return false;
    (void)snprintf(path, sizeof path, "/proc/%ld/comm", tracer);
    read_start(path, text, sizeof text);
    return strstr(text, "gdb") || strstr(text, "lldb");
}

bool debugger_is_attached(struct debugger *debugger)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (nanoseconds_of(now) >= debugger->valid_until) {
        char status[512];
        read_start("/proc/self/status", status, sizeof status);
        debugger->attached = is_debugger(number_after(status, "\nTracerPid:"));
        debugger->proc_is_ours = number_after(status, "\nPid:") == getpid();
        debugger->valid_until = nanoseconds_of(now) + DEBUGGER_NANOSECONDS;
    }
    return debugger->attached;
}

static bool create_in_memory(struct copy *copy, struct debugger *debugger)
{
    /* A debugger opens this path too, so it cannot say `self`; getpid() may be the number from
     * another namespace than the one that /proc shows; and the main thread may have ended. */
    char process[48];
    bool debugged = debugger_is_attached(debugger);
    pid_t thread = gettid();
    ssize_t length = debugger->proc_is_ours && thread == getpid()
                         ? sprintf(process, "%d", thread)
                         : readlink("/proc/thread-self", process, sizeof process - 1);
    if (length <= 0 || (copy->descriptor = memfd_create("mortise", MFD_CLOEXEC)) < 0) return false;
    process[length] = '\0';
    if (debugged) length = (ssize_t)strcspn(process, "/"); /* for longer than this thread lasts */
    (void)snprintf(copy->path, sizeof copy->path, "/proc/%.*s/fd/%d", (int)length, process,
                   copy->descriptor);
    return true;
}

/* Whether code can run from the directory, and nobody else could swap a file of ours there. */
static bool is_suitable(const char *directory)
{
    struct stat status;
    struct statvfs mount;
    return directory && *directory == '/' && stat(directory, &status) == 0 &&
           (status.st_uid == 0 || status.st_uid == geteuid()) &&
           (!(status.st_mode & (S_IWGRP | S_IWOTH)) || status.st_mode & S_ISVTX) &&
           statvfs(directory, &mount) == 0 && !(mount.f_flag & ST_NOEXEC);
}

static bool create_on_disk(struct copy *copy)
{
    const char *const directories[] = {secure_getenv("TMPDIR"), "/tmp", "/dev/shm", "/var/tmp"};
    for (size_t i = 0; i < sizeof directories / sizeof *directories && !copy->on_disk; i++) {
        if (!is_suitable(directories[i])) continue;
        (void)snprintf(copy->path, sizeof copy->path, "%s/mortise-XXXXXX", directories[i]);
        copy->on_disk = (copy->descriptor = mkostemp(copy->path, O_CLOEXEC)) >= 0;
    }
    return copy->on_disk;
}

/* Valgrind reads symbols only from a file that has a name, and source lines as late as it can. */
static bool is_under_valgrind(void)
{
    const char *preloaded = secure_getenv("LD_PRELOAD");
    return preloaded && strstr(preloaded, "/vgpreload_");
}

static bool fill(struct copy *copy, int source, uint64_t size, mt_bytes head, mt_error *error)
{
    struct stat status;
    if (fstat(copy->descriptor, &status) != 0) return fail_system(error, "make a private copy");
    copy->inode = status.st_ino;
    if (write(copy->descriptor, head.data, head.size) != (ssize_t)head.size)
        return fail_system(error, "make a private copy");
    for (off_t done = (off_t)head.size; (uint64_t)done < size;) {
        ssize_t sent = sendfile(copy->descriptor, source, &done, (size_t)(size - (uint64_t)done));
        if (sent < 0) return fail_system(error, "make a private copy");
        if (sent == 0) return fail(error, MT_ERROR_BAD_FILE, "truncated while it was read");
    }
    return true;
}

bool copy_make(struct copy *copy, int source, uint64_t size, mt_bytes head,
               struct debugger *debugger, mt_error *error)
{
    struct rlimit limit;
    if (size > MAX_PLUGIN_SIZE)
        return fail(error, MT_ERROR_LIMIT, "it is larger than the limit of %d MiB",
                    MAX_PLUGIN_SIZE >> 20);
    /* Writing past this limit would end the process with SIGXFSZ. */
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < size + ROOM_FOR_EDITS)
        return fail(error, MT_ERROR_LIMIT, "a private copy would pass the limit of `ulimit -f`");
    if (!(is_under_valgrind() && create_on_disk(copy)) && !create_in_memory(copy, debugger) &&
        !create_on_disk(copy))
        return fail_system(error, "make a private copy");
    return fill(copy, source, size, head, error);
}

int copy_keep(struct copy *copy)
{
    int descriptor = copy->descriptor;
    if (descriptor >= MOST_KEPT_DESCRIPTORS) return -1;
    copy->descriptor = -1;
    return descriptor;
}

char *copy_keep_file(struct copy *copy)
{
    char *path = copy->on_disk && is_under_valgrind() ? strdup(copy->path) : NULL;
    if (path) copy->on_disk = false;
    return path;
}

void copy_close(struct copy *copy)
{
    if (copy->on_disk) unlink(copy->path);
    if (copy->descriptor >= 0) close(copy->descriptor);
}
