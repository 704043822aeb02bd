/* The part of a host that knows of loaded code. Unless it says otherwise, a function of this
 * folder that takes a runtime or a module is called with the runtime's lock held. */
#ifndef CORE_BIND_RUNTIME_H
#define CORE_BIND_RUNTIME_H

#include <stdatomic.h>

#include "load/load.h"
#include "manifest/schema.h"

typedef bool context_creator(const mt_context *context, const char *type, const mt_view *view,
                             mt_object *object, mt_error *error);

struct runtime {
    /* Never held while a plugin's code runs. */
    pthread_mutex_t lock;
    unsigned options;
    context_creator *create;
    struct schema_pool pool;
    struct map modules;    /* by mt_module */
    struct map views;      /* mt_view to interface */
    struct map fits;       /* (class, interface) to the implementation that fits it */
    struct map travellers; /* interface id to the versions of it that are passed around */
    struct module *last_module;
};

/* A loaded plugin, or another binary that declares or implements something. */
struct module {
    mt_arena own_arena; /* empty unless it is counted */
    struct runtime *runtime;
    const mt_module *exports;
    struct schema *schema;
    mt_context context;
    struct map implementors; /* by class */
    struct loaded loaded;
    const char *file_name; /* empty unless it is a plugin */
    atomic_bool outdated;

    /* Only an unloadable plugin counts its users; being on offer is one. */
    bool counted;
    mt_lease lease;
    atomic_size_t users;

    struct module *previous, *next;
};

/* Not with the lock held. Code stays mapped, except that of unloadable plugins. */
void runtime_free(struct runtime *runtime);

struct module *module_of_plugin(struct runtime *runtime, struct schema *schema,
                                const struct loaded *loaded, const struct place *place,
                                mt_error *error);

/* Notes that the plugin's file was replaced or removed. */
void module_outdate(struct module *module);

/* The module of any binary in the process. */
struct module *module_of(struct runtime *runtime, const mt_module *exports, mt_error *error);

/* A module that is not counted lasts as long as the host, so it lives in the pool. */
static inline mt_arena *module_arena(struct module *module)
{
    return module->counted ? &module->own_arena : &module->runtime->pool.arena;
}

static inline void module_retain(struct module *module)
{
    if (module->counted) atomic_fetch_add_explicit(&module->users, 1, memory_order_relaxed);
}

/* Not with the lock held: the last user unloads it. */
void module_release(struct module *module);

/* The interface that `view` names, which takes on `shortcuts` if they are not NULL. */
const mt_type *runtime_interface(struct runtime *runtime, const mt_view *view,
                                 mt_invoker *const *shortcuts, mt_error *error);

/* The class's implementation that fits `wanted`. If none does, `report` (which may be NULL) also
 * gets each difference. */
const mt_implementation *runtime_fit(struct runtime *runtime, const struct class_info *class_info,
                                     const mt_type *wanted, mt_reporter *report, void *data,
                                     mt_error *error);

#endif
