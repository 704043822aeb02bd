#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "catalog/catalog.h"
#include "support/arena.h"
#include "support/fail.h"

/* A file system's clock may tick as seldom as this. */
enum { CLOCK_TICK_NANOSECONDS = 20 * 1000 * 1000 };

static const char *join(mt_arena *arena, const char *directory, const char *name, mt_error *error)
{
    size_t length = strlen(directory);
    char *path = mt_arena_allocate(arena, length + strlen(name) + 2, 1, error);
    if (path)
        stpcpy(stpcpy(stpcpy(path, directory), directory[length - 1] == '/' ? "" : "/"), name);
    return path;
}

static bool examine(struct entry *entry, const struct place *place, mt_error *error)
{
    struct elf_file file;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int descriptor = source_open(place, &entry->stamp, error);
    if (descriptor < 0) {
        if (error->code == MT_ERROR_SYSTEM && (errno == EMFILE || errno == ENFILE))
            error->code = MT_ERROR_MEMORY;
        return false;
    }
    entry->fresh = entry->stamp.changed > nanoseconds_of(now) - CLOCK_TICK_NANOSECONDS;
    bool sound = elf_read(&file, descriptor, entry->stamp.size, error);
    close(descriptor);
    entry->notes = file.notes;
    entry->fingerprint = file.fingerprint;
    /* Even a refused file's summary is of use: it explains why its types are missing. */
    if (!summary_read(&entry->summary, entry->notes, &entry->arena, sound ? error : NULL)) {
        entry->summary = (struct summary){0};
        return false;
    }
    return sound && summary_is_plugin(&entry->summary, error) &&
           (file.shared || fail(error, MT_ERROR_BAD_FILE, "a program, not a shared object"));
}

static void entry_free(struct entry *entry)
{
    free(entry->notes.bytes);
    mt_arena_free(&entry->arena);
}

struct entry *entry_read(struct source *source, const char *name, int directory, mt_error *error)
{
    struct entry *entry = arena_owner_new(struct entry, error);
    if (!entry) return NULL;
    entry->source = source;
    entry->holders = 1;
    entry->path = join(&entry->arena, source->directory, name, error);
    entry->shown_path =
        source->is_file ? source->shown : join(&entry->arena, source->shown, name, error);
    if (entry->path && entry->shown_path) {
        const struct place place = {entry->path, source->directory, directory};
        mt_error caught;
        entry->name = strrchr(entry->path, '/') + 1;
        if (examine(entry, &place, &caught)) return entry;
        if (caught.code == MT_ERROR_MEMORY)
            (void)fail_as(error, &caught);
        else if ((entry->reason = arena_string(&entry->arena, caught.message, error)))
            return entry;
    }
    entry_free(entry);
    return NULL;
}

void entry_release(struct catalog *catalog, struct entry *entry)
{
    if (entry == &catalog->own) return;
    catalog_lock(catalog);
    bool last = --entry->holders == 0;
    catalog_unlock(catalog);
    if (!last) return;
    if (entry->module)
        module_release(entry->module);
    else
        plugin_release(&entry->loaded, entry->summary.unloadable);
    entry_free(entry);
}
