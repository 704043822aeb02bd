#include "library.h"

#include <dlfcn.h>
#include <fenv.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* With no slash in it, dlopen would search the system's libraries. */
static bool take_path(const char *path, char file[PATH_MAX], mt_error *error)
{
    return (realpath(path, file) && is_file(file)) ||
           mt_fail(error, MT_ERROR_NOT_FOUND, "%s: no such file", path);
}

/* A name cannot leave the search path: a job that may not name files may still give one. */
static bool search(const char *name, char file[PATH_MAX], mt_error *error)
{
    if (strchr(name, '/'))
        return mt_fail(error, MT_ERROR_ARGUMENT, "`library` takes a name; give %s as `path`", name);
    const char *list = secure_getenv("LADSPA_PATH");
    if (!list || !list[0]) list = "/usr/local/lib/ladspa:/usr/lib/ladspa:/usr/lib64/ladspa";
    const char *dot = strrchr(name, '.');
    const char *suffix = dot && strcmp(dot, ".so") == 0 ? "" : ".so";
    for (const char *at = list; *(at += strspn(at, ":"));) {
        const int length = (int)strcspn(at, ":");
        if (snprintf(file, PATH_MAX, "%.*s/%s%s", length, at, name, suffix) < PATH_MAX &&
            is_file(file))
            return true;
        at += length;
    }
    return mt_fail(error, MT_ERROR_NOT_FOUND, "no LADSPA library %s%s in %s", name, suffix, list);
}

static const LADSPA_Descriptor *choose(LADSPA_Descriptor_Function describe, const char *file,
                                       const char *label, mt_error *error)
{
    const LADSPA_Descriptor *plugin;
    if (!label && !describe(1) && (plugin = describe(0))) return plugin;
    for (unsigned long i = 0; label && (plugin = describe(i)); i++)
        if (strcmp(plugin->Label, label) == 0) return plugin;
    mt_fail(error, label ? MT_ERROR_NOT_FOUND : MT_ERROR_AMBIGUOUS,
            "%s: `label` must name one of its plugins:", file);
    for (unsigned long i = 0; error && (plugin = describe(i)); i++)
        mt_fail(error, error->code, "%s %s", error->message, plugin->Label);
    return NULL;
}

static const LADSPA_Descriptor *load(const char *file, const char *label, mt_error *error)
{
    /* LADSPA promises the maths library to its plugins, and some do not link it themselves. */
    void *maths = dlopen("libm.so.6", RTLD_NOW | RTLD_GLOBAL);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    const LADSPA_Descriptor *plugin = NULL;
    if (library) {
        union {
            void *address;
            LADSPA_Descriptor_Function describe;
        } entry = {dlsym(library, "ladspa_descriptor")};
        if (entry.address)
            plugin = choose(entry.describe, file, label, error);
        else
            mt_fail(error, MT_ERROR_BAD_FILE, "%s is not a LADSPA library", file);
        dlclose(library);
    } else {
        mt_fail(error, MT_ERROR_BAD_FILE, "%s", dlerror());
    }
    if (maths) dlclose(maths);
    return plugin;
}

const LADSPA_Descriptor *library_find(const char *path, const char *name, const char *label,
                                      mt_error *error)
{
    char file[PATH_MAX];
    if (!path == !name) {
        mt_fail(error, MT_ERROR_ARGUMENT, "ladspa takes one of the options `library` and `path`");
        return NULL;
    }
    if (!(path ? take_path(path, file, error) : search(name, file, error))) return NULL;

    /* As they load, libraries translate the names of their controls, and those built with
     * -ffast-math turn off denormal numbers for the thread. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), callers = uselocale(plain);
    fenv_t environment;
    fegetenv(&environment);
    const LADSPA_Descriptor *plugin = load(file, label, error);
    fesetenv(&environment);
    uselocale(callers);
    if (plain) freelocale(plain);
    return plugin;
}
