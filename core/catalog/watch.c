/* Events only say when to look. What changed is the difference between two listings, so a lost or
 * merged event cannot hide anything. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "catalog/catalog.h"
#include "support/arena.h"
#include "support/fail.h"

enum {
    EVENTS = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_ATTRIB |
             IN_DELETE_SELF | IN_MOVE_SELF,
    MOST_LINKS = 40
};

struct watched_file {
    const char *shown, *path;
    struct stamp stamp;
    struct watched_file *next;
};

/* A directory with a watch on it, and a name in it that matters; NULL for every plugin. */
struct interest {
    const char *directory, *name;
    struct interest *next;
};

struct mt_watch {
    mt_arena arena;
    mt_host *host;
    int descriptor;
    mt_listing *listing;
    size_t generation;
    bool owed; /* an update failed part of the way */
    struct watched_file *files;
    mt_arena interest_arena;
    struct map interests; /* by watch descriptor */
};

static struct map_key watch_key(int number) { return key_pair(NULL, (uintptr_t)number); }

/* A directory that is not there, or not ours to read, needs no watch. */
static bool add_interest(mt_watch *watch, const char *directory, const char *name, mt_error *error)
{
    int number = inotify_add_watch(watch->descriptor, directory, EVENTS | IN_ONLYDIR);
    if (number < 0)
        return (errno != ENOSPC && errno != ENOMEM) ||
               fail(error, MT_ERROR_SYSTEM, "cannot watch %s: raise fs.inotify.max_user_watches",
                    directory);
    mt_arena *arena = &watch->interest_arena;
    struct interest *latest = map_get(&watch->interests, watch_key(number));
    if (latest && name && latest->name && strcmp(latest->name, name) == 0) return true;
    struct interest *interest = arena_new(arena, struct interest, 1, error);
    if (!interest || !(interest->directory = arena_string(arena, directory, error)) ||
        (name && !(interest->name = arena_string(arena, name, error))))
        return false;
    interest->next = latest;
    return map_put(&watch->interests, watch_key(number), interest, error);
}

static bool add_steps(mt_watch *watch, const char *path, int *links_left, mt_error *error);

/* Link by link and not by realpath: a target that is missing now may be there after a build. */
static bool add_link_target(mt_watch *watch, const char *path, int *links_left, mt_error *error)
{
    char target[PATH_MAX];
    int length = (int)readlink(path, target, sizeof target);
    if (length <= 0 || --*links_left < 0) return true;
    int kept = *target == '/' ? 0 : (int)(strrchr(path, '/') + 1 - path);
    path = arena_format(&watch->interest_arena, error, "%.*s%.*s", kept, path, length, target);
    return path && add_steps(watch, path, links_left, error);
}

/* Watches each step of an absolute path, as any of them may be replaced. */
static bool add_steps(mt_watch *watch, const char *path, int *links_left, mt_error *error)
{
    char *copy = arena_string(&watch->interest_arena, path, error);
    for (char *slash; copy && (slash = strrchr(copy, '/'));) {
        if (!add_link_target(watch, copy, links_left, error)) return false;
        *slash = '\0';
        if (!add_interest(watch, *copy ? copy : "/", slash + 1, error)) return false;
    }
    return copy != NULL;
}

static bool add_path(mt_watch *watch, const char *path, mt_error *error)
{
    return add_steps(watch, path, &(int){MOST_LINKS}, error);
}

static bool add_everything(mt_watch *watch, mt_error *error)
{
    struct catalog *catalog = catalog_of(watch->host);
    bool added = true;
    map_free(&watch->interests);
    mt_arena_free(&watch->interest_arena);
    pthread_mutex_lock(&catalog->scan_lock);
    for (const struct source *source = catalog->sources; added && source; source = source->next) {
        added = add_path(watch, source->path, error) &&
                (source->is_file || add_interest(watch, source->path, NULL, error));
        for (size_t i = 0; added && i < source->count; i++)
            added = add_link_target(watch, source->entries[i]->path, &(int){MOST_LINKS}, error);
    }
    pthread_mutex_unlock(&catalog->scan_lock);
    for (const struct watched_file *file = watch->files; added && file; file = file->next)
        added = add_path(watch, file->path, error);
    return added;
}

static bool is_whole(const char *path)
{
    struct elf_file file;
    struct stat status;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    file.notes.bytes = NULL;
    bool whole = fstat(descriptor, &status) == 0 &&
                 elf_read(&file, descriptor, (uint64_t)status.st_size, NULL);
    free(file.notes.bytes);
    close(descriptor);
    return whole;
}

/* A new regular file with one link is one that its writer has yet to close; unless it was written
 * under another name or none, and then linked. */
static bool is_being_written(const struct interest *interest, const struct inotify_event *event)
{
    char path[PATH_MAX];
    struct stat status;
    (void)snprintf(path, sizeof path, "%s/%s", interest->directory, event->name);
    return event->mask & IN_CREATE && lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_nlink == 1 && !is_whole(path);
}

static bool matters(const mt_watch *watch, const struct inotify_event *event)
{
    const struct interest *interest = map_get(&watch->interests, watch_key(event->wd));
    if (event->mask & IN_Q_OVERFLOW) return true;
    if (!interest && !(event->mask & IN_IGNORED)) inotify_rm_watch(watch->descriptor, event->wd);
    for (; interest; interest = interest->next)
        if (!event->len || (interest->name ? strcmp(interest->name, event->name) == 0
                                           : is_plugin_name(event->name)))
            return !event->len || !is_being_written(interest, event);
    return false;
}

static bool drain(const mt_watch *watch)
{
    _Alignas(struct inotify_event) char events[4096];
    bool anything = false;
    for (ssize_t size; (size = read(watch->descriptor, events, sizeof events)) > 0;)
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            anything = anything || matters(watch, event);
            at += sizeof *event + event->len;
        }
    return anything;
}

static struct stamp stamp_at(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? stamp_of(&status) : (struct stamp){0};
}

static bool report_file(const mt_watch *watch, const mt_file *file, bool is_new,
                        mt_observer *observe, void *data, mt_error *error)
{
    mt_error refusal;
    mt_change change = {is_new ? MT_ADDED : MT_REPLACED, file->path, file->reason};
    if (!change.reason && !catalog_check_file(catalog_of(watch->host), file->path, &refusal)) {
        if (refusal.code == MT_ERROR_MEMORY) return fail_as(error, &refusal);
        change.reason = refusal.message;
    }
    if (change.reason) change.kind = MT_REFUSED;
    observe(data, &change);
    return true;
}

static bool report_plugins(const mt_watch *watch, const mt_listing *now, mt_observer *observe,
                           void *data, mt_error *error)
{
    const mt_listing *then = watch->listing;
    struct map unseen = {0};
    bool going = true;
    for (size_t i = 0; going && i < then->file_count; i++)
        going = map_put(&unseen, key_text(then->files[i].path), &then->files[i], error);
    for (size_t i = 0; going && i < now->file_count; i++) {
        const mt_file *file = &now->files[i];
        const mt_file *old = map_get(&unseen, key_text(file->path));
        if (old) map_put(&unseen, key_text(old->path), NULL, NULL);
        if (!old || old->revision != file->revision)
            going = report_file(watch, file, !old, observe, data, error);
    }
    for (size_t i = 0; going && i < then->file_count; i++)
        if (map_get(&unseen, key_text(then->files[i].path)))
            observe(data, &(mt_change){MT_REMOVED, then->files[i].path, NULL});
    map_free(&unseen);
    return going;
}

bool mt_watch_update(mt_watch *watch, mt_observer *observe, void *data, mt_error *error)
{
    struct catalog *catalog = catalog_of(watch->host);
    watch->owed |= drain(watch) || watch->generation != catalog->generation;
    if (!watch->owed) return true;

    /* Watching comes before scanning, so that nothing falls between them; and again after it if
     * the scan may have found new links. */
    size_t before = catalog->generation;
    if (!add_everything(watch, error) || !mt_host_rescan(watch->host, error)) return false;
    watch->generation = catalog->generation;
    if (watch->generation != before && !add_everything(watch, error)) return false;
    mt_listing *now = mt_host_list(watch->host, error);
    if (!now || (observe && !report_plugins(watch, now, observe, data, error))) {
        mt_listing_free(now);
        return false;
    }
    mt_listing_free(watch->listing);
    watch->listing = now;
    watch->owed = false;
    for (struct watched_file *file = watch->files; file; file = file->next) {
        struct stamp old = file->stamp;
        file->stamp = stamp_at(file->path);
        if (observe && !stamps_equal(&old, &file->stamp))
            observe(data, &(mt_change){MT_TOUCHED, file->shown, NULL});
    }
    return true;
}

mt_watch *mt_watch_new(mt_host *host, mt_error *error)
{
    mt_watch *watch = arena_owner_new(mt_watch, error);
    if (!watch) return NULL;
    watch->host = host;
    watch->owed = true;
    watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if ((watch->descriptor >= 0 || fail_system(error, "start watching")) &&
        mt_watch_update(watch, NULL, NULL, error))
        return watch;
    mt_watch_free(watch);
    return NULL;
}

bool mt_watch_file(mt_watch *watch, const char *path, mt_error *error)
{
    for (const struct watched_file *file = watch->files; file; file = file->next)
        if (strcmp(file->shown, path) == 0) return true;
    struct watched_file *file = arena_new(&watch->arena, struct watched_file, 1, error);
    if (!file || !(file->shown = arena_string(&watch->arena, path, error)) ||
        !(file->path = path_absolute(path, &watch->arena, error)) ||
        !add_path(watch, file->path, error))
        return false;
    file->stamp = stamp_at(file->path);
    file->next = watch->files;
    watch->files = file;
    return true;
}

int mt_watch_descriptor(const mt_watch *watch) { return watch->descriptor; }

void mt_watch_free(mt_watch *watch)
{
    if (!watch) return;
    if (watch->descriptor >= 0) close(watch->descriptor);
    mt_listing_free(watch->listing);
    map_free(&watch->interests);
    mt_arena_free(&watch->interest_arena);
    mt_arena_free(&watch->arena);
}
