#include "bind/runtime.h"

#include <stdlib.h>
#include <string.h>

#include "support/arena.h"
#include "support/fail.h"
#include "types/types.h"

static void module_free(struct module *module)
{
    plugin_release(&module->loaded, module->counted);
    map_free(&module->implementors);
    mt_arena_free(&module->own_arena);
}

void module_release(struct module *module)
{
    if (!module->counted || atomic_fetch_sub_explicit(&module->users, 1, memory_order_acq_rel) > 1)
        return;
    struct runtime *runtime = module->runtime;
    pthread_mutex_lock(&runtime->lock);
    map_put(&runtime->modules, key_pair(module->exports, 0), NULL, NULL);
    if (module->previous) module->previous->next = module->next;
    *(module->next ? &module->next->previous : &runtime->last_module) = module->previous;
    pthread_mutex_unlock(&runtime->lock);
    module_free(module);
}

static void change_lease(mt_lease *lease, int by)
{
    struct module *module = (void *)((char *)lease - offsetof(struct module, lease));
    if (by > 0)
        module_retain(module);
    else
        module_release(module);
}

static struct module *module_new(struct runtime *runtime, struct schema *schema,
                                 const mt_module *exports, const struct place *place, bool counted,
                                 mt_error *error)
{
    struct module *module = counted ? arena_owner_new(struct module, error)
                                    : arena_new(&runtime->pool.arena, struct module, 1, error);
    if (!module) return NULL;
    module->runtime = runtime;
    module->counted = counted;
    const char *directory =
        place ? arena_string(module_arena(module), place->directory, error) : NULL;
    module->file_name =
        place ? arena_string(module_arena(module), strrchr(place->path, '/') + 1, error) : "";
    if ((place && !directory) || !module->file_name ||
        !map_put(&runtime->modules, key_pair(exports, 0), module, error)) {
        module_free(module);
        return NULL;
    }
    module->exports = exports;
    module->schema = schema;
    module->context = (mt_context){sizeof(mt_context), directory, runtime->create};
    module->previous = runtime->last_module;
    if (module->previous) module->previous->next = module;
    return runtime->last_module = module;
}

struct module *module_of_plugin(struct runtime *runtime, struct schema *schema,
                                const struct loaded *loaded, const struct place *place,
                                mt_error *error)
{
    /* In place, other hosts may be using the same code. */
    bool counted = schema->summary.unloadable && !(runtime->options & MT_LOAD_IN_PLACE);
    struct module *module = module_new(runtime, schema, loaded->module, place, counted, error);
    if (!module) return NULL;
    module->loaded = *loaded;
    if (counted) {
        module->users = 1;
        module->lease.change = change_lease;
        loaded->module->lease = &module->lease;
    }
    return module;
}

void module_outdate(struct module *module)
{
    module->outdated = true;
    plugin_disown(&module->loaded);
}

struct module *module_of(struct runtime *runtime, const mt_module *exports, mt_error *error)
{
    struct module *module = map_get(&runtime->modules, key_pair(exports, 0));
    if (module) return module;
    struct notes notes = {0};
    struct schema *schema =
        elf_read_loaded(exports, &notes, error) ? schema_of(&runtime->pool, notes, error) : NULL;
    free(notes.bytes);
    return schema ? module_new(runtime, schema, exports, NULL, false, error) : NULL;
}

static void take_shortcuts(const struct runtime *runtime, const mt_type *interface,
                           mt_invoker *const *shortcuts)
{
    for (size_t i = 0; i < interface->method_count; i++) {
        const mt_method *method = &interface->methods[i];
        /* Only its shortcut knows the default of a method that an older plugin never heard of. */
        if (shortcuts[i] &&
            (!(runtime->options & MT_NO_SHORTCUTS) || method->traits & MT_METHOD_PROVIDED))
            method_set_invoker(method, shortcuts[i], true);
    }
}

const mt_type *runtime_interface(struct runtime *runtime, const mt_view *view,
                                 mt_invoker *const *shortcuts, mt_error *error)
{
    struct map_key key = key_pair(view, (uintptr_t)shortcuts);
    const mt_type *interface = map_get(&runtime->views, key);
    if (interface) return interface;
    struct module *module = module_of(runtime, view->module, error);
    if (!module || !(interface = schema_type(module->schema, word_of(view->name), error)))
        return NULL;
    /* No address in an unloadable plugin is kept: another plugin may come to lie there. */
    if (view->module->lease) return interface;
    if (shortcuts) take_shortcuts(runtime, interface, shortcuts);
    return map_put(&runtime->views, key, interface, error) ? interface : NULL;
}

void runtime_free(struct runtime *runtime)
{
    for (struct module *module = runtime->last_module, *previous; module; module = previous) {
        previous = module->previous;
        module_free(module);
    }
    map_free(&runtime->modules);
    map_free(&runtime->views);
    map_free(&runtime->fits);
    map_free(&runtime->travellers);
    schema_pool_free(&runtime->pool);
    pthread_mutex_destroy(&runtime->lock);
}
