/* The private libraries that plugins find through $ORIGIN. The loader keeps one library for each
 * name, so a second plugin would silently get the first one's. */
#ifndef CORE_LOAD_LIBRARIES_H
#define CORE_LOAD_LIBRARIES_H

#include <pthread.h>

#include "load/source.h"
#include "support/map.h"

struct libraries {
    pthread_mutex_t lock;
    mt_arena arena;
    struct map by_name;
};

/* Finds out whether a library of that name is in the process. */
typedef bool library_test(const char *name, bool *loaded, mt_error *error);

/* Whether the library is a sanitizer's run time, which must be in a process from its start. */
bool library_is_sanitizer(const char *name);

/* Checks and records the plugin's private libraries, and theirs. `is_loaded` is NULL when the
 * plugin is only being checked: every earlier library then counts, and no sanitizer is missed.
 * Fails:   if one is not whole, is a stranger's, has the name of a different one that is loaded,
 *          or needs a sanitizer that is not. */
bool libraries_claim(struct libraries *libraries, const struct place *plugin,
                     struct elf_links *links, library_test *is_loaded, mt_error *error);

void libraries_free(struct libraries *libraries);

#endif
