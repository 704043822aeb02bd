#include "load/load.h"

#include <dlfcn.h>
#include <fenv.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "load/copy.h"
#include "support/arena.h"
#include "support/fail.h"

bool symbol_is_taken(const char *name) { return dlsym(RTLD_DEFAULT, name) != NULL; }

bool library_is_sanitizer(const char *name)
{
    static const char *const prefixes[] = {"libasan.",   "libtsan.",         "liblsan.",
                                           "libhwasan.", "libclang_rt.asan", "libclang_rt.tsan"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) return true;
    return false;
}

static bool library_is_loaded(const char *name)
{
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (handle) dlclose(handle);
    return handle != NULL;
}

static bool check_sanitizers(const struct elf_links *links, mt_error *error)
{
    for (size_t i = 0; i < links->needed_count; i++)
        if (library_is_sanitizer(links->needed[i]) && !library_is_loaded(links->needed[i]))
            return fail(error, MT_ERROR_BAD_FILE,
                        "it was built with a sanitizer (%s) and this program was not: build both "
                        "with the same -fsanitize",
                        links->needed[i]);
    return true;
}

/* dlopen gives the old code for a path that it has seen, so each file gets its own spelling of
 * the path: its inode number in binary, with "./" for 1 and "/" for 0. Slashes then pad it to
 * `least` characters. */
static char *spell_uniquely(const char *path, uint64_t inode, size_t least, mt_arena *arena,
                            mt_error *error)
{
    char *name = mt_arena_allocate(arena, 2 * 64 + least + strlen(path) + 2, 1, error);
    if (!name) return NULL;
    char *at = name;
    for (*at++ = '/'; inode; inode >>= 1) at = stpcpy(at, inode & 1 ? "./" : "/");
    while ((size_t)(at - name) + strlen(path + 1) < least) *at++ = '/';
    stpcpy(at, path + 1);
    return name;
}

static bool open_library(const char *name, struct loaded *loaded, mt_error *error)
{
    /* A plugin built with -ffast-math turns on flush-to-zero as it loads. */
    fenv_t floating_point;
    (void)fegetenv(&floating_point);
    loaded->handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    (void)fesetenv(&floating_point);
    if (loaded->handle) return true;
    const char *reason = dlerror();
    if (!reason) return fail_memory(error);
    if (strncmp(reason, name, strlen(name)) == 0 && reason[strlen(name)] == ':')
        reason += strlen(name) + 2;
    return fail(error, MT_ERROR_BAD_FILE, "cannot load it: %s", reason);
}

static bool find_module(const struct load_request *request, const struct elf_file *file,
                        const char *name, struct loaded *loaded, mt_error *error)
{
    struct link_map *map;
    mt_module *const *entry = dlsym(loaded->handle, "mt_plugin");
    if (dlinfo(loaded->handle, RTLD_DI_LINKMAP, &map) != 0 || !entry ||
        (uintptr_t)entry - map->l_addr >= file->extent ||
        (uintptr_t)*entry - map->l_addr >= file->extent)
        return fail(error, MT_ERROR_BAD_FILE,
                    "it does not export its own mt_plugin: does a version script hide it?");
    loaded->module = *entry;

    /* The copy's name is about to lapse, so debuggers, dladdr and sanitizers get the original's.
     * Its doubled slash keeps dlopen from taking the copy for the original. */
    if (!request->in_place && strcmp(map->l_name, name) == 0) {
        loaded->debug_name = map->l_name;
        stpcpy(stpcpy(stpcpy(map->l_name, request->place.directory), "/"),
               strrchr(request->place.path, '/'));
    }
    return true;
}

static bool open_checked(const struct load_request *request, const struct elf_file *file,
                         const char *path, uint64_t inode, struct loaded *loaded, mt_error *error)
{
    const struct place *place = &request->place;
    struct elf_links links = {0};
    const char *name = NULL;
    bool opened =
        elf_read_links(file, &links, error) && check_sanitizers(&links, error) &&
        libraries_claim(request->libraries, place, &links, library_is_loaded, error) &&
        (request->in_place || elf_adapt_copy(file, &links, place->directory, error)) &&
        (name = spell_uniquely(path, inode, strlen(place->path) + 2, &links.arena, error)) &&
        open_library(name, loaded, error) && find_module(request, file, name, loaded, error);
    mt_arena_free(&links.arena);
    return opened;
}

static enum load_result load_file(const struct load_request *request, int descriptor, uint64_t size,
                                  const char *path, uint64_t inode, struct loaded *loaded,
                                  mt_error *error)
{
    struct elf_file file;
    bool sound = elf_read(&file, descriptor, size, error);
    bool same = notes_equal(file.notes, request->checked);
    free(file.notes.bytes);
    if (!sound) return LOAD_FAILED;
    if (!same) return LOAD_CHANGED;
    return open_checked(request, &file, path, inode, loaded, error) ? LOAD_DONE : LOAD_FAILED;
}

static enum load_result load_copy(const struct load_request *request, int source,
                                  const struct stamp *stamp, struct loaded *loaded, mt_error *error)
{
    struct copy copy;
    struct stat status;
    struct statvfs mount;
    enum load_result result = LOAD_FAILED;
    if (fstatvfs(source, &mount) == 0 && mount.f_flag & ST_NOEXEC) {
        mt_fail(error, MT_ERROR_BAD_FILE, "its file system is mounted noexec");
        return LOAD_FAILED;
    }
    if (copy_make(&copy, source, stamp->size, error)) {
        /* A write during the copy could have left it half old and half new. */
        struct stamp after = fstat(source, &status) == 0 ? stamp_of(&status) : (struct stamp){0};
        result = after.size == stamp->size && after.modified == stamp->modified
                     ? load_file(request, copy.descriptor, stamp->size, copy.path, copy.inode,
                                 loaded, error)
                     : LOAD_CHANGED;
    }
    copy_close(&copy);
    return result;
}

enum load_result plugin_load(const struct load_request *request, struct loaded *loaded,
                             mt_error *error)
{
    struct stamp stamp;
    *loaded = (struct loaded){0};
    int source = source_open(&request->place, &stamp, error);
    if (source < 0) return LOAD_FAILED;
    enum load_result result = request->in_place
                                  ? load_file(request, source, stamp.size, request->place.path,
                                              stamp.inode, loaded, error)
                                  : load_copy(request, source, &stamp, loaded, error);
    close(source);
    return result;
}

void plugin_disown(struct loaded *loaded)
{
    if (loaded->debug_name) loaded->debug_name[strlen(loaded->debug_name) - 1] = '~';
}

void plugin_unload(struct loaded *loaded) { dlclose(loaded->handle); }
