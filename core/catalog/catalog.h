/* What a host has found on disk. */
#ifndef CORE_CATALOG_CATALOG_H
#define CORE_CATALOG_CATALOG_H

#include "bind/binding.h"

/* One state of one file. A change to the file makes a new entry. */
struct entry {
    mt_arena arena;
    struct source *source; /* NULL for the host's own binary */
    const char *name, *shown_path, *path;
    struct stamp stamp;
    bool fresh; /* it could change again without its stamp changing */
    uint64_t fingerprint, revision;
    const char *reason; /* NULL if it is a sound plugin */
    struct notes notes;
    struct summary summary;

    /* Under the runtime's lock. */
    size_t holders;        /* its source, and each thread that is using it */
    bool retired, repeats; /* `repeats`: an earlier entry is the same file */
    struct schema *schema;
    struct module *module;
    struct loaded loaded; /* kept after a failure too, so that its code is mapped only once */
    bool loading;
    struct entry *next_retired; /* under the scan lock */
};

/* A directory, or a single file. Its entries change only with both locks held. */
struct source {
    mt_arena arena;
    const char *shown, *path, *directory;
    bool is_file;
    struct entry **entries; /* by name */
    size_t count;
    struct source *next;
};

/* One file's offer of a type name, and the later ones. */
struct claim {
    struct entry *entry;
    struct claim *next, *last;
};

/* A binary whose interfaces plugins must fit. */
struct contract {
    struct schema *schema;
    struct contract *earlier;
};

struct catalog {
    struct runtime runtime;
    const mt_module *own_exports;
    struct libraries loaded_libraries, checked_libraries;
    struct debugger debugger;

    /* Taken before the runtime's lock, which a scan needs only for a moment. */
    pthread_mutex_t scan_lock;
    uint64_t last_revision;
    struct source *sources;
    struct entry *retired; /* to be released once the lock is */

    /* Under the runtime's lock. */
    pthread_cond_t load_ended;
    pthread_t loader; /* the one thread that is loading, while `load_depth` is not 0 */
    size_t load_depth;
    struct entry own;
    struct contract *contracts;
    bool indexed;
    struct map claims;
    mt_arena index_arena;

    atomic_size_t generation; /* grows when a name may have changed its meaning */
};

/* An mt_host starts with its catalog, and that with its runtime. */
static inline struct catalog *catalog_of(mt_host *host) { return (struct catalog *)host; }
static inline struct runtime *runtime_of(mt_host *host) { return (struct runtime *)host; }

static inline void catalog_lock(struct catalog *catalog)
{
    pthread_mutex_lock(&catalog->runtime.lock);
}

static inline void catalog_unlock(struct catalog *catalog)
{
    pthread_mutex_unlock(&catalog->runtime.lock);
}

/* entry.c; none is called with the runtime's lock held. */

/* A bad file gives an entry with a reason. Fails only when the process runs out of something. */
struct entry *entry_read(struct source *source, const char *name, int directory, mt_error *error);
void entry_release(struct catalog *catalog, struct entry *entry);

/* scan.c */

bool is_plugin_name(const char *name);

/* Scans it again; one that is gone is no failure. */
bool source_scan(struct catalog *catalog, struct source *source, mt_error *error);
void sources_free(struct catalog *catalog);

/* index.c; each is called with the runtime's lock held. */

bool catalog_index(struct catalog *catalog, mt_error *error);
const struct claim *catalog_claims(const struct catalog *catalog, const char *type);

/* The entry that offers `name`, and in `*type` the name less its qualifier. */
struct entry *catalog_find(struct catalog *catalog, const char *name, const char **type,
                           mt_error *error);

/* select.c */

/* A class that fits. Its entry stays valid until entry_release. */
struct selection {
    struct entry *entry;
    const struct class_info *class_info;
    size_t generation;
};

/* With a NULL interface, the class must fit each contract. */
bool catalog_select(struct catalog *catalog, const char *name, const mt_type *interface,
                    struct selection *selection, mt_error *error);

/* Called with the runtime's lock held. */
bool catalog_check_contracts(struct catalog *catalog, const struct class_info *class_info,
                             mt_reporter *report, void *data, mt_error *error);

/* Loads the selection's plugin if need be, binds its class, and retains its module. After
 * LOAD_CHANGED the catalog has been brought up to date, and the caller selects again. */
enum load_result catalog_bind(struct catalog *catalog, const struct selection *selection,
                              const mt_type *interface, const struct binding **binding,
                              mt_error *error);

/* Whether each class of a scanned file fits the contracts. */
bool catalog_check_file(struct catalog *catalog, const char *path, mt_error *error);

/* How often to select again before giving up on a file that keeps changing. */
enum { MOST_ATTEMPTS = 8 };

#endif
