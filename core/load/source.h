/* Opening the file of a plugin. */
#ifndef CORE_LOAD_SOURCE_H
#define CORE_LOAD_SOURCE_H

#include <fcntl.h>
#include <sys/stat.h>

#include "manifest/elf_file.h"

/* Tells one state of a file from another. */
struct stamp {
    uint64_t device, inode, size;
    int64_t modified, changed; /* in nanoseconds */
};

int64_t nanoseconds_of(struct timespec time);
struct stamp stamp_of(const struct stat *status);
bool stamps_equal(const struct stamp *a, const struct stamp *b);

struct place {
    const char *path;         /* absolute */
    const char *directory;    /* the same without its last part */
    int directory_descriptor; /* if a scan has it open, and otherwise AT_FDCWD */
};

/* Fills in a place for `path`, which need not be absolute, with its texts in `arena`. */
bool place_of(const char *path, struct place *place, mt_arena *arena, mt_error *error);

/* `path` from the root, with no link resolved. */
const char *path_absolute(const char *path, mt_arena *arena, mt_error *error);

/* A descriptor for reading, or -1. `stamp` is filled as far as it is known.
 * Fails:   unless it is a regular file that no stranger could have put there. */
int source_open(const struct place *place, struct stamp *stamp, mt_error *error);

#endif
