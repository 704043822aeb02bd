/* The private copy that is loaded in place of a plugin's file. Nothing that happens to the file
 * can then reach the code, and each version has a name of its own. */
#ifndef CORE_LOAD_COPY_H
#define CORE_LOAD_COPY_H

#include <limits.h>

#include "load/source.h"

struct copy {
    int descriptor;
    bool on_disk;
    uint64_t inode;
    char path[PATH_MAX];
};

/* The copy is in memory and has no name that could outlive the process. Only where /proc or
 * memfd_create is missing is it a temporary file, which copy_close removes. */
bool copy_make(struct copy *copy, int source, uint64_t size, mt_error *error);
void copy_close(struct copy *copy);

#endif
