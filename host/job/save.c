/* Replaces a file in one move, so that it is always either the old one or the new one. */
#include "state.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static size_t directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* A link stays a link, and what it points to is replaced or, unlike with realpath, created. */
static bool follow_links(char path[static PATH_MAX])
{
    char target[PATH_MAX];
    for (int links = 0; links < MAX_LINKS; links++) {
        const ssize_t length = readlink(path, target, sizeof target);
        if (length < 0) return true;
        const size_t kept = target[0] == '/' ? 0 : directory_length(path);
        if (kept + (size_t)length >= PATH_MAX) return errno = ENAMETOOLONG, false;
        *(char *)mempcpy(path + kept, target, (size_t)length) = '\0';
    }
    return errno = ELOOP, false;
}

/* Closes the descriptor. Text and bytes are written as they are, and all else as a line of JSON. */
static bool write_value(int descriptor, mt_any value, bool durable)
{
    FILE *stream = fdopen(descriptor, "w");
    const mt_kind kind = mt_type_resolve(value.type)->kind;
    bool written = stream != NULL;
    if (written && (kind == MT_KIND_TEXT || kind == MT_KIND_BYTES)) {
        const mt_bytes span = job_span(value);
        written = span.size == 0 || fwrite(span.data, span.size, 1, stream) == 1;
    } else if (written) {
        written = mt_any_print(stream, value, MT_FORMAT_JSON) && fputc('\n', stream) != EOF;
    }
    written = written && fflush(stream) == 0 && (!durable || fsync(descriptor) == 0);
    const int cause = errno;
    const bool closed = (stream ? fclose(stream) : close(descriptor)) == 0;
    if (!written) errno = cause;
    return written && closed;
}

/* Only root may give a file away. If even its group cannot be kept, that group's rights must not
 * pass to another. */
static bool inherit(int descriptor, const struct stat *old)
{
    const bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    return fchmod(descriptor, old->st_mode & (same_group ? 0777 : 0707)) == 0;
}

/* mkstemp cannot serve, as a new file is to get the mode that the umask gives it. */
static bool replace(const char *path, const struct stat *old, mt_any value)
{
    char temporary[PATH_MAX + 32];
    unsigned long long random = 0;
    if (getrandom(&random, sizeof random, 0) < 0) return false;
    (void)snprintf(temporary, sizeof temporary, "%.*s.mortise-%016llx", (int)directory_length(path),
                   path, random);
    const int descriptor =
        open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    if (descriptor < 0) return false;
    const bool ready = !old || inherit(descriptor, old);
    if (!ready) close(descriptor);
    if (ready && write_value(descriptor, value, true) && rename(temporary, path) == 0) return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

/* /dev/stdout may lead to a log that is being appended to, which must not be replaced. */
static int standard_stream(const struct stat *file)
{
    struct stat stream;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino)
            return descriptor;
    return 0;
}

static bool save(const char *path, mt_any value)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const int standard = exists ? standard_stream(&old) : 0;
    if (standard || (exists && !S_ISREG(old.st_mode))) {
        const int descriptor = standard ? fcntl(standard, F_DUPFD_CLOEXEC, 0)
                                        : open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return descriptor >= 0 && write_value(descriptor, value, false);
    }
    char real[PATH_MAX];
    if (snprintf(real, sizeof real, "%s", path) >= PATH_MAX) return errno = ENAMETOOLONG, false;
    return (!exists || faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0) && follow_links(real) &&
           replace(real, exists ? &old : NULL, value);
}

bool job_save(const char *path, mt_any value, mt_error *error)
{
    if (save(path, value)) return true;
    const int cause = errno;
    return mt_fail(error, cause == ENOMEM ? MT_ERROR_MEMORY : MT_ERROR_SYSTEM, "cannot save %s: %s",
                   path, strerror(cause));
}
