/* Bringing the catalog up to date with the disk. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "catalog/catalog.h"
#include "support/arena.h"
#include "support/fail.h"

struct scan {
    struct source *source;
    DIR *directory;
    mt_arena arena;
    const char **names;
    size_t count, capacity;
};

static int name_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Hidden files are what rsync and editors write before they rename. */
bool is_plugin_name(const char *name)
{
    size_t length = strlen(name);
    return name[0] != '.' && length > 3 && strcmp(name + length - 3, ".so") == 0;
}

static bool add_name(struct scan *scan, const char *name, mt_error *error)
{
    if (scan->count == scan->capacity) {
        scan->capacity = 2 * scan->capacity + 16;
        const char **larger = realloc(scan->names, scan->capacity * sizeof *larger);
        if (!larger) return fail_memory(error);
        scan->names = larger;
    }
    return (scan->names[scan->count++] = arena_string(&scan->arena, name, error)) != NULL;
}

static bool list_names(struct scan *scan, mt_error *error)
{
    const struct source *source = scan->source;
    struct stat status;
    if (source->is_file)
        return lstat(source->path, &status) == 0
                   ? add_name(scan, strrchr(source->path, '/') + 1, error)
                   : fail_system(error, "read it");
    if (!(scan->directory = opendir(source->path))) return fail_system(error, "read the directory");
    for (const struct dirent *item; (errno = 0, item = readdir(scan->directory));)
        if (is_plugin_name(item->d_name) && !add_name(scan, item->d_name, error)) return false;
    if (errno) return fail_system(error, "read the directory");
    if (scan->count > 1) qsort(scan->names, scan->count, sizeof *scan->names, name_order);
    return true;
}

static bool entries_agree(const struct entry *a, const struct entry *b)
{
    return stamps_equal(&a->stamp, &b->stamp) && a->fingerprint == b->fingerprint &&
           notes_equal(a->notes, b->notes) &&
           strcmp(a->reason ? a->reason : "", b->reason ? b->reason : "") == 0;
}

/* The entry for a name: `old`, which may be NULL, if the file is as it was. */
static struct entry *refresh(struct catalog *catalog, const struct scan *scan, const char *name,
                             struct entry *old, mt_error *error)
{
    int directory = scan->directory ? dirfd(scan->directory) : AT_FDCWD;
    struct stat status;
    if (old && !old->reason && !old->fresh &&
        fstatat(directory, scan->directory ? name : old->path, &status, 0) == 0) {
        struct stamp stamp = stamp_of(&status);
        if (stamps_equal(&stamp, &old->stamp)) return old;
    }
    struct entry *entry = entry_read(scan->source, name, directory, error);
    if (entry && old && entries_agree(entry, old)) {
        old->fresh = entry->fresh;
        entry_release(catalog, entry);
        return old;
    }
    if (entry) entry->revision = ++catalog->last_revision;
    return entry;
}

/* Puts `entries` in the source's place, and retires those that were there and are not kept. */
static void replace_entries(struct catalog *catalog, struct source *source, struct entry **entries,
                            size_t count)
{
    struct entry **old = source->entries;
    size_t old_count = source->count;
    bool changed = count != old_count;
    catalog_lock(catalog);
    for (size_t i = 0; i < old_count; i++) old[i]->retired = true;
    for (size_t i = 0; i < count; i++) entries[i]->retired = false;
    for (size_t i = 0; i < old_count; i++) {
        if (!old[i]->retired) continue;
        if (old[i]->module) module_outdate(old[i]->module);
        old[i]->next_retired = catalog->retired;
        catalog->retired = old[i];
        changed = true;
    }
    source->entries = entries;
    source->count = count;
    if (changed) {
        catalog->indexed = false;
        catalog->generation++;
    }
    catalog_unlock(catalog);
    free(old);
}

/* Releasing an entry may unload its plugin, whose finalizers may use the host. */
static void scan_unlock(struct catalog *catalog)
{
    struct entry *entry = catalog->retired;
    catalog->retired = NULL;
    pthread_mutex_unlock(&catalog->scan_lock);
    for (struct entry *next; entry; entry = next) {
        next = entry->next_retired;
        entry_release(catalog, entry);
    }
}

static bool read_entries(struct catalog *catalog, const struct scan *scan, mt_error *error)
{
    struct source *source = scan->source;
    uint64_t last_old_revision = catalog->last_revision;
    struct entry **entries = calloc(scan->count + 1, sizeof(struct entry *));
    size_t done = 0;
    if (!entries) return fail_memory(error);
    for (size_t old = 0; done < scan->count; done++) {
        const char *name = scan->names[done];
        int order = 1;
        while (old < source->count && (order = strcmp(source->entries[old]->name, name)) < 0) old++;
        entries[done] = refresh(catalog, scan, name, order ? NULL : source->entries[old], error);
        if (!entries[done]) break;
    }
    if (done == scan->count) {
        replace_entries(catalog, source, entries, done);
        return true;
    }
    while (done-- > 0)
        if (entries[done]->revision > last_old_revision) entry_release(catalog, entries[done]);
    free(entries);
    return false;
}

/* Called with the scan lock held. What is gone offers nothing; other failures change nothing. */
static bool scan_now(struct catalog *catalog, struct source *source, bool *gone, mt_error *error)
{
    struct scan scan = {.source = source};
    bool listed = list_names(&scan, error);
    *gone = !listed && (errno == ENOENT || errno == ENOTDIR || errno == EACCES || errno == ELOOP);
    bool scanned = listed && read_entries(catalog, &scan, error);
    if (*gone) replace_entries(catalog, source, NULL, 0);
    if (scan.directory) closedir(scan.directory);
    free(scan.names);
    mt_arena_free(&scan.arena);
    return scanned || fail_within(error, "%s: ", source->shown);
}

bool source_scan(struct catalog *catalog, struct source *source, mt_error *error)
{
    bool gone;
    pthread_mutex_lock(&catalog->scan_lock);
    bool scanned = scan_now(catalog, source, &gone, error);
    scan_unlock(catalog);
    return scanned || gone;
}

static struct source *source_new(const char *path, bool is_file, mt_error *error)
{
    if (!path || !*path) return mt_fail(error, MT_ERROR_ARGUMENT, "the path is empty"), NULL;
    struct source *source = arena_owner_new(struct source, error);
    if (!source) return NULL;
    size_t length = strlen(path);
    struct place place;
    while (length > 1 && path[length - 1] == '/') length--;
    if (!(source->shown = mt_arena_text(&source->arena, path, length, error)) ||
        !place_of(source->shown, &place, &source->arena, error)) {
        mt_arena_free(&source->arena);
        return NULL;
    }
    source->path = place.path;
    source->directory = is_file ? place.directory : place.path;
    source->is_file = is_file;
    return source;
}

static bool scan_path(struct catalog *catalog, const char *path, bool is_file, bool *gone,
                      mt_error *error)
{
    struct source *source = source_new(path, is_file, error);
    *gone = false;
    if (!source) return false;
    pthread_mutex_lock(&catalog->scan_lock);
    struct source **link = &catalog->sources;
    while (*link && (strcmp((*link)->path, source->path) != 0 || (*link)->is_file != is_file))
        link = &(*link)->next;
    bool scanned = scan_now(catalog, *link ? *link : source, gone, error);
    if (scanned && !*link) {
        catalog_lock(catalog);
        *link = source;
        catalog->indexed = false;
        catalog->generation++;
        catalog_unlock(catalog);
    } else {
        mt_arena_free(&source->arena);
    }
    scan_unlock(catalog);
    return scanned;
}

bool mt_host_scan(mt_host *host, const char *directory, mt_error *error)
{
    bool gone;
    return scan_path(catalog_of(host), directory, false, &gone, error);
}

bool mt_host_scan_file(mt_host *host, const char *path, mt_error *error)
{
    bool gone;
    return scan_path(catalog_of(host), path, true, &gone, error);
}

const char *mt_plugin_directory(void) { return PLUGIN_DIRECTORY; }

bool mt_host_scan_default(mt_host *host, mt_error *error)
{
    const char *variable = secure_getenv("MORTISE_PLUGIN_PATH");
    char *list = strdup(variable ? variable : "");
    char *rest = NULL;
    bool gone = false;
    bool scanned = list || fail_memory(error);
    for (char *next = list, *directory; scanned && (directory = strtok_r(next, ":", &rest));
         next = NULL)
        scanned = scan_path(catalog_of(host), directory, false, &gone, error) || gone;
    free(list);
    return scanned && (scan_path(catalog_of(host), PLUGIN_DIRECTORY, false, &gone, error) || gone);
}

static struct source *source_after(struct catalog *catalog, const struct source *source)
{
    catalog_lock(catalog);
    struct source *next = source ? source->next : catalog->sources;
    catalog_unlock(catalog);
    return next;
}

bool mt_host_rescan(mt_host *host, mt_error *error)
{
    struct catalog *catalog = catalog_of(host);
    for (struct source *source = NULL; (source = source_after(catalog, source));)
        if (!source_scan(catalog, source, error)) return false;
    return true;
}

void sources_free(struct catalog *catalog)
{
    for (struct source *source = catalog->sources, *next; source; source = next) {
        next = source->next;
        for (size_t i = 0; i < source->count; i++) entry_release(catalog, source->entries[i]);
        free(source->entries);
        mt_arena_free(&source->arena);
    }
}
