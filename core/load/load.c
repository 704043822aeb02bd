#include "load/load.h"

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "support/arena.h"
#include "support/fail.h"

#if defined(__has_feature) && !defined(__SANITIZE_THREAD__)
#if __has_feature(thread_sanitizer)
#define __SANITIZE_THREAD__ 1
#endif
#endif

/* TSan sees neither the dynamic loader's lock nor its munmap, so it would report a race between an
 * unloaded plugin and the next one at its address. A build for TSan mirrors that lock. */
static void mirror_loader_lock(int (*change)(pthread_mutex_t *))
{
#ifdef __SANITIZE_THREAD__
    static pthread_mutex_t mirror = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    change(&mirror);
#else
    (void)change;
#endif
}

bool symbol_is_taken(const char *name) { return dlsym(RTLD_DEFAULT, name) != NULL; }

static bool library_is_loaded(const char *name, bool *loaded, mt_error *error)
{
    errno = 0;
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if ((*loaded = handle != NULL)) dlclose(handle);
    return handle || errno != ENOMEM || fail_memory(error);
}

/* dlopen gives the old code for a path that it has seen, so each file gets its own spelling of
 * the path: its inode number in binary, with "./" for 1 and "/" for 0. Slashes then pad it to
 * `least` characters. */
static char *spell_uniquely(const char *path, uint64_t inode, size_t least, mt_arena *arena,
                            mt_error *error)
{
    char *name =
        mt_arena_allocate(arena, 2 * sizeof inode * CHAR_BIT + least + strlen(path) + 2, 1, error);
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
    mirror_loader_lock(pthread_mutex_lock);
    loaded->handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    mirror_loader_lock(pthread_mutex_unlock);
    (void)fesetenv(&floating_point);
    if (loaded->handle) return true;
    const char *reason = dlerror();
    if (!reason) return fail_memory(error);
    if (strncmp(reason, name, strlen(name)) == 0 && reason[strlen(name)] == ':')
        reason += strlen(name) + 2;
    return fail(error, MT_ERROR_BAD_FILE, "cannot load it: %s", reason);
}

#define fail_hidden(error)         \
    fail(error, MT_ERROR_BAD_FILE, \
         "it does not export its own mt_plugin: does a version script hide it?")

static bool find_module(const struct load_request *request, const struct elf_file *file,
                        const char *name, struct loaded *loaded, mt_error *error)
{
    struct link_map *map;
    mt_module *const *entry = dlsym(loaded->handle, "mt_plugin");
    if (dlinfo(loaded->handle, RTLD_DI_LINKMAP, &map) != 0 || !entry ||
        (uintptr_t)entry - map->l_addr >= file->extent ||
        (uintptr_t)*entry - map->l_addr >= file->extent)
        return fail_hidden(error);
    loaded->module = *entry;
    loaded->debug_name = strcmp(map->l_name, name) == 0 && !request->in_place ? map->l_name : NULL;
    return true;
}

static bool open_checked(const struct load_request *request, const struct elf_file *file,
                         const char *path, uint64_t inode, struct loaded *loaded, mt_error *error)
{
    const struct place *place = &request->place;
    struct elf_links links = {0};
    const char *name = NULL;
    bool opened =
        elf_read_links(file, &links, error) &&
        libraries_claim(request->libraries, place, &links, library_is_loaded, error) &&
        (request->in_place || elf_adapt_copy(file, &links, place->directory, error)) &&
        (name = spell_uniquely(path, inode, strlen(place->path) + 2, &links.arena, error)) &&
        open_library(name, loaded, error) && find_module(request, file, name, loaded, error);
    mt_arena_free(&links.arena);
    return opened;
}

static enum load_result load_file(const struct load_request *request, int descriptor, uint64_t size,
                                  mt_bytes head, const char *path, uint64_t inode,
                                  struct loaded *loaded, mt_error *error)
{
    struct elf_file file;
    bool sound = elf_read_rest(&file, descriptor, size, head, error);
    bool same = notes_equal(file.notes, request->checked);
    free(file.notes.bytes);
    if (!sound) return LOAD_FAILED;
    if (!same) return LOAD_CHANGED;
    return open_checked(request, &file, path, inode, loaded, error) ? LOAD_DONE : LOAD_FAILED;
}

/* The copy's name is about to lapse, so dladdr, sanitizers and a debugger that comes later get the
 * original's. Its doubled slash keeps dlopen from taking the copy for the original. */
static void settle_name(const struct load_request *request, struct copy *copy,
                        struct loaded *loaded)
{
    if (debugger_is_attached(request->debugger)) {
        loaded->debug_name = NULL;
        loaded->kept = copy_keep(copy);
    } else if (loaded->debug_name) {
        stpcpy(stpcpy(stpcpy(loaded->debug_name, request->place.directory), "/"),
               strrchr(request->place.path, '/'));
    }
}

static enum load_result load_copy(const struct load_request *request, int source,
                                  const struct stamp *stamp, mt_bytes head, struct loaded *loaded,
                                  mt_error *error)
{
    struct copy copy;
    struct stat status;
    struct statvfs mount;
    enum load_result result = LOAD_FAILED;
    if (fstatvfs(source, &mount) == 0 && mount.f_flag & ST_NOEXEC) {
        mt_fail(error, MT_ERROR_BAD_FILE, "its file system is mounted noexec");
        return LOAD_FAILED;
    }
    if (copy_make(&copy, source, stamp->size, head, request->debugger, error)) {
        /* A write during the copy could have left it half old and half new. */
        struct stamp after = fstat(source, &status) == 0 ? stamp_of(&status) : (struct stamp){0};
        result = after.size == stamp->size && after.modified == stamp->modified
                     ? load_file(request, copy.descriptor, stamp->size, head, copy.path, copy.inode,
                                 loaded, error)
                     : LOAD_CHANGED;
    }
    if (result == LOAD_DONE) settle_name(request, &copy, loaded);
    copy_close(&copy);
    return result;
}

enum load_result plugin_load(const struct load_request *request, struct loaded *loaded,
                             mt_error *error)
{
    struct stamp stamp;
    if (loaded->handle) return loaded->module || fail_hidden(error) ? LOAD_DONE : LOAD_FAILED;
    *loaded = (struct loaded){.debugger = request->debugger, .kept = -1};
    int source = source_open(&request->place, &stamp, error);
    if (source < 0) return LOAD_FAILED;

    /* One read takes in all of most plugins, and serves both the copy and every check. */
    enum { HEAD_SIZE = 64 * 1024 };
    size_t size = stamp.size < HEAD_SIZE ? (size_t)stamp.size : HEAD_SIZE;
    void *bytes = malloc(size + 1);
    const mt_bytes head = {bytes, size};
    enum load_result result = LOAD_FAILED;
    if ((bytes || fail_memory(error)) && read_exactly(source, 0, bytes, size, error))
        result = request->in_place ? load_file(request, source, stamp.size, head,
                                               request->place.path, stamp.inode, loaded, error)
                                   : load_copy(request, source, &stamp, head, loaded, error);
    free(bytes);
    close(source);
    return result;
}

void plugin_disown(struct loaded *loaded)
{
    if (loaded->debug_name && !debugger_is_attached(loaded->debugger))
        loaded->debug_name[strlen(loaded->debug_name) - 1] = '~';
}

void plugin_unload(struct loaded *loaded)
{
    mirror_loader_lock(pthread_mutex_lock);
    dlclose(loaded->handle);
    mirror_loader_lock(pthread_mutex_unlock);
    if (loaded->kept >= 0) close(loaded->kept);
}
