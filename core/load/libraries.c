#include "load/libraries.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "support/arena.h"
#include "support/fail.h"

struct library {
    const char *path;
    struct stamp stamp;
    uint64_t contents;
};

static bool hash_contents(const char *path, uint64_t *hash, mt_error *error)
{
    char block[16384];
    ssize_t got = -1;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    while (descriptor >= 0 && (got = read(descriptor, block, sizeof block)) > 0)
        *hash = hash_bytes(*hash, block, (size_t)got);
    if (got < 0) describe_errno(error, "read one of its libraries");
    if (descriptor >= 0) close(descriptor);
    return got == 0;
}

static bool claim(struct libraries *libraries, const char *name, struct library found,
                  bool earlier_counts, mt_error *error)
{
    struct library *known = map_get(&libraries->by_name, key_text(name));
    if (known && stamps_equal(&known->stamp, &found.stamp)) return true;
    if (!hash_contents(found.path, &found.contents, error)) return false;
    if (known && known->contents == found.contents) return true;
    if (known && earlier_counts)
        return fail(error, MT_ERROR_BAD_FILE,
                    "its library %s differs from the earlier %s, and a process has only one %s: "
                    "give them different sonames",
                    found.path, known->path, name);
    if (!known && (!(known = arena_new(&libraries->arena, struct library, 1, error)) ||
                   !(name = arena_string(&libraries->arena, name, error))))
        return false;
    if (!(found.path = arena_string(&libraries->arena, found.path, error))) return false;
    bool is_new = !known->path;
    *known = found;
    return !is_new || map_put(&libraries->by_name, key_text(name), known, error);
}

static bool find_in(const char *search_path, const char *name, char *path, struct stat *status)
{
    for (const char *at = search_path; *at; at += *at == ':') {
        int length = (int)strcspn(at, ":");
        (void)snprintf(path, PATH_MAX, "%.*s/%s", length, at, name);
        if (stat(path, status) == 0) return true;
        at += length;
    }
    return false;
}

bool libraries_claim(struct libraries *libraries, const struct place *plugin,
                     struct elf_links *links, library_test *counts, mt_error *error)
{
    if (!links->search_path) return true;
    const char *search_path =
        origin_expand(links->search_path, plugin->directory, &links->arena, error);
    bool claimed = search_path != NULL;
    for (size_t i = 0; claimed && search_path != links->search_path && i < links->needed_count;
         i++) {
        char path[PATH_MAX];
        struct stat status;
        if (!find_in(search_path, links->needed[i], path, &status)) continue;
        if (!S_ISREG(status.st_mode))
            return fail(error, MT_ERROR_BAD_FILE, "its library %s is not a regular file", path);
        bool earlier_counts = !counts || counts(links->needed[i]);
        pthread_mutex_lock(&libraries->lock);
        claimed = claim(libraries, links->needed[i], (struct library){path, stamp_of(&status), 0},
                        earlier_counts, error);
        pthread_mutex_unlock(&libraries->lock);
    }
    return claimed;
}

void libraries_free(struct libraries *libraries)
{
    map_free(&libraries->by_name);
    mt_arena_free(&libraries->arena);
    pthread_mutex_destroy(&libraries->lock);
}
