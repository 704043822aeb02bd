#include "load/libraries.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/arena.h"
#include "support/fail.h"

struct library {
    const char *path;
    struct stamp stamp;
    uint64_t contents;
};

/* One plugin's libraries, as they are gone through. */
struct survey {
    struct libraries *libraries;
    library_test *is_loaded;
    struct map seen; /* by name */
    mt_arena *arena;
};

enum { MOST_LIBRARIES = 256 };

bool library_is_sanitizer(const char *name)
{
    static const char *const prefixes[] = {"libasan.",   "libtsan.",         "liblsan.",
                                           "libhwasan.", "libclang_rt.asan", "libclang_rt.tsan"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) return true;
    return false;
}

static bool counts_as_loaded(const struct survey *survey, const char *name, bool *loaded,
                             mt_error *error)
{
    *loaded = true;
    return !survey->is_loaded || survey->is_loaded(name, loaded, error);
}

static bool hash_contents(int descriptor, uint64_t *hash, mt_error *error)
{
    char block[16384];
    ssize_t got;
    while ((got = read(descriptor, block, sizeof block)) > 0)
        *hash = hash_bytes(*hash, block, (size_t)got);
    return got == 0 || fail_system(error, "read it");
}

static bool claim(struct libraries *libraries, const char *name, struct library found,
                  int descriptor, bool earlier_counts, mt_error *error)
{
    struct library *known = map_get(&libraries->by_name, key_text(name));
    if (known && stamps_equal(&known->stamp, &found.stamp)) return true;
    if (!hash_contents(descriptor, &found.contents, error)) return false;
    if (known && known->contents == found.contents) return true;
    if (known && earlier_counts)
        return fail(error, MT_ERROR_BAD_FILE,
                    "it differs from the earlier %s, and a process has only one %s: "
                    "give them different sonames",
                    known->path, name);
    if (!known && (!(known = arena_new(&libraries->arena, struct library, 1, error)) ||
                   !(name = arena_string(&libraries->arena, name, error))))
        return false;
    if (!(found.path = arena_string(&libraries->arena, found.path, error))) return false;
    bool is_new = !known->path;
    *known = found;
    return !is_new || map_put(&libraries->by_name, key_text(name), known, error);
}

/* Whether the name leads to a file, as a path or in one of the directories. */
static bool find_in(const char *search_path, const char *name, char *path)
{
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && access(path, F_OK) == 0;
    for (const char *at = search_path; *at; at += *at == ':') {
        int length = (int)strcspn(at, ":");
        if (length && snprintf(path, PATH_MAX, "%.*s/%s", length, at, name) < PATH_MAX &&
            access(path, F_OK) == 0)
            return true;
        at += length;
    }
    return false;
}

static bool survey_needs(struct survey *survey, const char *directory,
                         const struct elf_links *links, const char *inherited, mt_error *error);

/* dlopen maps these from their own files, so one that is half copied would be fatal. */
static bool survey_library(struct survey *survey, const char *name, const char *path,
                           const char *inherited, mt_error *error)
{
    struct place place;
    struct library found = {.path = path};
    struct elf_file file;
    struct elf_links links = {0};
    if (survey->seen.used >= MOST_LIBRARIES)
        return fail(error, MT_ERROR_LIMIT, "there are more than the limit of %d", MOST_LIBRARIES);
    if (!(name = arena_string(survey->arena, name, error)) ||
        !map_put(&survey->seen, key_text(name), survey, error) ||
        !place_of(path, &place, survey->arena, error))
        return false;
    int descriptor = source_open(&place, &found.stamp, error);
    if (descriptor < 0) return false;
    bool earlier_counts;
    bool sound = elf_read(&file, descriptor, found.stamp.size, error) &&
                 elf_read_links(&file, &links, error) &&
                 counts_as_loaded(survey, name, &earlier_counts, error);
    free(file.notes.bytes);
    if (sound) {
        pthread_mutex_lock(&survey->libraries->lock);
        sound = claim(survey->libraries, name, found, descriptor, earlier_counts, error);
        pthread_mutex_unlock(&survey->libraries->lock);
    }
    close(descriptor);
    sound = sound && survey_needs(survey, place.directory, &links, inherited, error);
    mt_arena_free(&links.arena);
    return sound;
}

/* `inherited` is where the file's user looks, for a file that has no search path of its own. */
static bool survey_needs(struct survey *survey, const char *directory,
                         const struct elf_links *links, const char *inherited, mt_error *error)
{
    const char *search_path = inherited;
    if (links->search_path) {
        if (!(search_path = origin_expand(links->search_path, directory, survey->arena, error)))
            return false;
        if (search_path == links->search_path) search_path = "";
    }
    for (size_t i = 0; i < links->needed_count; i++) {
        char path[PATH_MAX];
        const char *name = origin_expand(links->needed[i], directory, survey->arena, error);
        bool usable = true;
        if (!name ||
            (library_is_sanitizer(name) && !counts_as_loaded(survey, name, &usable, error)))
            return false;
        if (!usable)
            return fail(error, MT_ERROR_BAD_FILE,
                        "it was built with a sanitizer (%s) and this program was not: build both "
                        "with the same -fsanitize",
                        name);
        if (!map_get(&survey->seen, key_text(name)) && find_in(search_path, name, path) &&
            !survey_library(survey, name, path, search_path, error))
            return fail_within(error, "its library %s: ", path);
    }
    return true;
}

bool libraries_claim(struct libraries *libraries, const struct place *plugin,
                     struct elf_links *links, library_test *is_loaded, mt_error *error)
{
    struct survey survey = {libraries, is_loaded, .arena = &links->arena};
    bool claimed = survey_needs(&survey, plugin->directory, links, "", error);
    map_free(&survey.seen);
    return claimed;
}

void libraries_free(struct libraries *libraries)
{
    map_free(&libraries->by_name);
    mt_arena_free(&libraries->arena);
    pthread_mutex_destroy(&libraries->lock);
}
