#include "load/load.h"

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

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

/* A file that has passed its checks. They have freed their memory by the time that it is opened:
 * dlopen walks all its records of earlier loads, and does so faster if they lie side by side. */
struct staged {
    struct copy copy; /* unless it is loaded in place */
    uint64_t extent;
    char name[PATH_MAX + 2 * 64 + 4];
};

/* dlopen gives the old code for a path that it has seen, so each file gets its own spelling of
 * the path: its inode number in binary, with "./" for 1 and "/" for 0. Slashes then pad it to
 * `least` characters. */
static void spell_uniquely(char *name, const char *path, uint64_t inode, size_t least)
{
    char *at = name;
    for (*at++ = '/'; inode; inode >>= 1) at = stpcpy(at, inode & 1 ? "./" : "/");
    for (size_t rest = strlen(path + 1); (size_t)(at - name) + rest < least;) *at++ = '/';
    stpcpy(at, path + 1);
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
         "it does not export its own " ENTRY_SYMBOL ": does a version script hide it?")

static bool find_module(const struct load_request *request, const struct staged *staged,
                        struct loaded *loaded, mt_error *error)
{
    struct link_map *map;
    mt_module *const *entry = dlsym(loaded->handle, ENTRY_SYMBOL);
    if (dlinfo(loaded->handle, RTLD_DI_LINKMAP, &map) != 0 || !entry ||
        (uintptr_t)entry - map->l_addr >= staged->extent ||
        (uintptr_t)*entry - map->l_addr >= staged->extent)
        return fail_hidden(error);
    loaded->module = *entry;
    if (!request->in_place && strcmp(map->l_name, staged->name) == 0)
        loaded->debug_name = map->l_name;
    return true;
}

/* Checks the very file that dlopen will map. */
static enum load_result check_file(const struct load_request *request, int descriptor,
                                   uint64_t size, mt_bytes head, struct staged *staged,
                                   mt_error *error)
{
    const struct place *place = &request->place;
    struct elf_file file;
    struct elf_links links = {0};
    bool sound = elf_read_rest(&file, descriptor, size, head, error);
    bool same = notes_equal(file.notes, request->checked);
    free(file.notes.bytes);
    if (sound && !same) return LOAD_CHANGED;
    sound = sound && elf_read_links(&file, &links, error) &&
            libraries_claim(request->libraries, place, &links, library_is_loaded, error) &&
            (request->in_place || elf_adapt_copy(&file, &links, place->directory, error));
    mt_arena_free(&links.arena);
    staged->extent = file.extent;
    return sound ? LOAD_DONE : LOAD_FAILED;
}

static enum load_result check_copy(const struct load_request *request, int source,
                                   const struct stamp *stamp, mt_bytes head, struct staged *staged,
                                   mt_error *error)
{
    struct stat status;
    struct statvfs mount;
    if (fstatvfs(source, &mount) == 0 && mount.f_flag & ST_NOEXEC)
        return mt_fail(error, MT_ERROR_BAD_FILE, "its file system is mounted noexec"), LOAD_FAILED;
    if (!copy_make(&staged->copy, source, stamp->size, head, request->debugger, error))
        return LOAD_FAILED;
    /* A write during the copy could have left it half old and half new. */
    struct stamp after = fstat(source, &status) == 0 ? stamp_of(&status) : (struct stamp){0};
    if (after.size != stamp->size || after.modified != stamp->modified) return LOAD_CHANGED;
    return check_file(request, staged->copy.descriptor, stamp->size, head, staged, error);
}

static enum load_result stage(const struct load_request *request, struct staged *staged,
                              mt_error *error)
{
    const char *path = request->place.path;
    struct stamp stamp;
    int source = source_open(&request->place, &stamp, error);
    if (source < 0) return LOAD_FAILED;

    /* One read takes in all of most plugins, and serves both the copy and every check. */
    enum { HEAD_SIZE = 64 * 1024 };
    size_t size = stamp.size < HEAD_SIZE ? (size_t)stamp.size : HEAD_SIZE;
    void *bytes = malloc(size + 1);
    const mt_bytes head = {bytes, size};
    enum load_result result = LOAD_FAILED;
    if ((bytes || fail_memory(error)) && read_exactly(source, 0, bytes, size, error))
        result = request->in_place ? check_file(request, source, stamp.size, head, staged, error)
                                   : check_copy(request, source, &stamp, head, staged, error);
    free(bytes);
    close(source);
    if (result == LOAD_DONE && request->in_place)
        spell_uniquely(staged->name, path, stamp.inode, 0);
    else if (result == LOAD_DONE)
        spell_uniquely(staged->name, staged->copy.path, staged->copy.inode, strlen(path) + 2);
    return result;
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

enum load_result plugin_load(const struct load_request *request, struct loaded *loaded,
                             mt_error *error)
{
    struct staged staged = {.copy.descriptor = -1};
    if (loaded->handle) return loaded->module || fail_hidden(error) ? LOAD_DONE : LOAD_FAILED;
    *loaded = (struct loaded){.debugger = request->debugger, .kept = -1};
    enum load_result result = stage(request, &staged, error);
    if (result == LOAD_DONE &&
        !(open_library(staged.name, loaded, error) && find_module(request, &staged, loaded, error)))
        result = LOAD_FAILED;
    if (result == LOAD_DONE && !request->in_place) {
        settle_name(request, &staged.copy, loaded);
        loaded->kept_file = copy_keep_file(&staged.copy);
    }
    copy_close(&staged.copy);
    return result;
}

void plugin_disown(struct loaded *loaded)
{
    if (loaded->debug_name && !debugger_is_attached(loaded->debugger))
        loaded->debug_name[strlen(loaded->debug_name) - 1] = '~';
}

void plugin_release(struct loaded *loaded, bool unload)
{
    if (unload && loaded->handle) {
        mirror_loader_lock(pthread_mutex_lock);
        dlclose(loaded->handle);
        mirror_loader_lock(pthread_mutex_unlock);
        if (loaded->kept >= 0) close(loaded->kept);
    }
    if (loaded->kept_file) unlink(loaded->kept_file);
    free(loaded->kept_file);
}
