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

/* Whether a library that was claimed earlier still counts. */
typedef bool library_test(const char *name);

/* Records the plugin's private libraries.
 * Fails:   if one has the name of a different one that counts; with a NULL test, all do. */
bool libraries_claim(struct libraries *libraries, const struct place *plugin,
                     struct elf_links *links, library_test *counts, mt_error *error);

void libraries_free(struct libraries *libraries);

#endif
