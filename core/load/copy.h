/* The private copy that is loaded in place of a plugin's file. Nothing that happens to the file
 * can then reach the code, and each version has a name of its own. */
#ifndef CORE_LOAD_COPY_H
#define CORE_LOAD_COPY_H

#include <limits.h>
#include <stdatomic.h>

#include "load/source.h"

/* What a host last saw of a debugger. It starts zeroed. */
struct debugger {
    _Atomic int64_t valid_until; /* in nanoseconds */
    atomic_bool attached;
    atomic_bool proc_is_ours; /* /proc numbers this process as getpid() does */
};

/* While gdb or lldb is attached, a copy must stay readable under the name that it was loaded by:
 * they reopen it, and take a new name for an unloading that leaves their breakpoints behind. */
bool debugger_is_attached(struct debugger *debugger);

/* It starts zeroed, with a descriptor of -1. */
struct copy {
    int descriptor;
    bool on_disk;
    uint64_t inode;
    char path[PATH_MAX];
};

/* The copy is in memory and has no name that could outlive the process. Only where /proc or
 * memfd_create is missing, and under Valgrind, is it a temporary file, which copy_close removes.
 * `head` is the start of the source, already read. */
bool copy_make(struct copy *copy, int source, uint64_t size, mt_bytes head,
               struct debugger *debugger, mt_error *error);

/* Takes the descriptor out of the copy, for a debugger; -1 once descriptors are scarce. */
int copy_keep(struct copy *copy);

/* Takes the file out of the copy, for Valgrind, and otherwise gives NULL. The caller removes the
 * file and frees the path. */
char *copy_keep_file(struct copy *copy);

void copy_close(struct copy *copy);

#endif
