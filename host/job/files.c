/* Finding and reading the files that a job names. */
#include "state.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_ROOM = 1 << 16, HUGE_PAGE = 1 << 21 };

/* Anonymous memory grows without a copy, and huge pages spare most of the faults of filling it.
 * A mapping of the file itself would kill the host with SIGBUS if the file were cut meanwhile. */
static bool reserve(loaded_file *file, size_t size)
{
    void *memory =
        file->data ? mremap(file->data, file->mapped, size, MREMAP_MAYMOVE)
                   : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return false;
    if (size >= HUGE_PAGE) madvise(memory, size, MADV_HUGEPAGE);
    file->data = memory;
    file->mapped = size;
    return true;
}

/* False leaves the file to be read: it is small, partly read already, or cannot be mapped. */
static bool map_all(int descriptor, loaded_file *file)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size < HUGE_PAGE ||
        (uintmax_t)status.st_size > PTRDIFF_MAX || lseek(descriptor, 0, SEEK_CUR) != 0)
        return false;
    const size_t size = (size_t)status.st_size;
    void *memory = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    if (memory == MAP_FAILED) return false;
    lseek(descriptor, 0, SEEK_END);
    *file = (loaded_file){.data = memory, .size = size, .mapped = size};
    return true;
}

/* A file's size is only a first guess: it may be a pipe, lie in /proc, or grow. */
static bool read_all(int descriptor, size_t limit, loaded_file *file)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) return false;
    if ((uintmax_t)status.st_size > limit) return errno = EFBIG, false;
    if (!reserve(file, (size_t)status.st_size + FIRST_ROOM)) return false;
    for (;;) {
        if (file->size + 1 == file->mapped && !reserve(file, file->mapped * 2)) return false;
        const ssize_t got =
            read(descriptor, file->data + file->size, file->mapped - file->size - 1);
        if (got == 0 || (got < 0 && errno != EINTR)) return got == 0;
        if (got > 0) file->size += (size_t)got;
        if (file->size > limit) return errno = EFBIG, false;
    }
}

bool job_load(const char *path, size_t limit, bool may_map, loaded_file *file, mt_error *error)
{
    *file = (loaded_file){0};
    const int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY) : STDIN_FILENO;
    const bool whole = descriptor >= 0 && ((may_map && map_all(descriptor, file)) ||
                                           read_all(descriptor, limit, file));
    const int cause = errno;
    if (path && descriptor >= 0) close(descriptor);
    if (whole) return true;
    job_unload(file);
    if (cause == EFBIG)
        return mt_fail(error, MT_ERROR_LIMIT, "%s is past the limit of %zu bytes",
                       path ? path : "standard input", limit);
    return mt_fail(error, cause == ENOMEM ? MT_ERROR_MEMORY : MT_ERROR_SYSTEM, "cannot read %s: %s",
                   path ? path : "standard input", strerror(cause));
}

void job_unload(loaded_file *file)
{
    if (file->data) munmap(file->data, file->mapped);
    file->data = NULL;
}

const char *job_resolve_path(mt_job *job, const char *name)
{
    const char *slash = job->path ? strrchr(job->path, '/') : NULL;
    if (!slash || name[0] == '/' || !name[0]) return name;
    const size_t directory = (size_t)(slash + 1 - job->path);
    const size_t size = strlen(name) + 1;
    char *path = job_allocate(job, &job->scratch, directory + size, 1);
    if (path) memcpy(mempcpy(path, job->path, directory), name, size);
    return path;
}

/* A file's `value` is set once a step saves it. */
bool job_note_file(mt_job *job, const char *path, bool saved)
{
    const size_t length = strlen(path);
    mt_map_entry *slot = mt_map_find(&job->named_files, path, length);
    if (!slot) {
        text_list *file = JOB_NEW(job, &job->memory, text_list);
        const char *copy = file ? mt_arena_text(&job->memory, path, length, NULL) : NULL;
        slot = copy ? mt_map_insert(&job->named_files, copy, length, NULL) : NULL;
        if (!slot) return job_out_of_memory(job);
        *file = (text_list){copy, NULL, job->files_named};
        slot->value = job->files_named = file;
    }
    if (saved) ((text_list *)slot->value)->value = "saved";
    return true;
}

bool job_list_files(mt_job *job)
{
    size_t count = 0;
    for (const text_list *file = job->files_named; file; file = file->next) count++;
    mt_map_free(&job->named_files);
    const char **files = (const char **)job_allocate(job, &job->memory, (count + 1) * sizeof *files,
                                                     _Alignof(const char *));
    if (!files) return false;
    files += count;
    for (const text_list *file = job->files_named; file; file = file->next)
        if (!file->value) *--files = file->text;
    job->files = files;
    return true;
}
