/* Making many objects: a copy of a prototype, with no lock. */
#include <string.h>

#include "bind/hold.h"
#include "objects/objects.h"
#include "support/fail.h"

/* The options as applied to one version of the type. Objects share the prototype's text, so it
 * lasts as long as the factory. */
struct recipe {
    atomic_size_t generation; /* of the catalog, when it was last right */
    size_t allocation, size, align;
    const void *image; /* the prototype, with an empty trailer */
    bool is_plain;     /* copying the image is all there is to do */
    const mt_table *owned;
    const struct binding *binding; /* NULL for an unloadable plugin, which may be gone */
    const struct class_info *class_info;
    mt_arena texts;
    struct recipe *next;
};

struct mt_factory {
    mt_arena arena;
    struct recipe *_Atomic ready;
    const mt_view *view;
    mt_host *host;
    const mt_type *interface;
    const char *type;
    mt_options options;
    struct recipe *recipes; /* under the runtime's lock */
    mt_factory *next;
};

/* Called with the lock held. Takes over the prototype's text if the recipe is new. */
static struct recipe *recipe_for(mt_factory *factory, const struct unborn *prototype,
                                 mt_error *error)
{
    const struct implementor *implementor = prototype->binding->implementor;
    const struct binding *lasting = implementor->module->counted ? NULL : prototype->binding;
    const mt_type *type = implementor->type;
    struct recipe *recipe = factory->recipes;
    while (recipe && (recipe->binding != lasting || recipe->class_info != implementor->class_info))
        recipe = recipe->next;
    if (recipe) return recipe;

    size_t allocation = object_allocation(type->size);
    void *image = mt_arena_allocate(&factory->arena, allocation, 16, error);
    if (!image || !(recipe = arena_new(&factory->arena, struct recipe, 1, error))) return NULL;
    mt_arena *texts = &trailer_of(prototype->self, type->size)->arena;
    *recipe = (struct recipe){.allocation = allocation,
                              .size = type->size,
                              .align = type->align,
                              .image = memcpy(image, prototype->self, type->size),
                              .is_plain = lasting && !implementor->construct &&
                                          !implementor->class_info->has_context,
                              .owned = prototype->binding->tables[MT_HOLD_OWNED],
                              .binding = lasting,
                              .class_info = implementor->class_info,
                              .texts = *texts,
                              .next = factory->recipes};
    *texts = (mt_arena){0};
    return factory->recipes = recipe;
}

static inline const struct recipe *ready_recipe(const mt_factory *factory)
{
    const struct recipe *recipe = atomic_load_explicit(&factory->ready, memory_order_acquire);
    return recipe && atomic_load_explicit(&recipe->generation, memory_order_relaxed) ==
                         atomic_load_explicit(&factory->host->catalog.generation,
                                              memory_order_relaxed)
               ? recipe
               : NULL;
}

/* The recipe for the version now on offer, and its binding, whose module is retained. */
static const struct recipe *current_recipe(mt_factory *factory, const struct binding **binding,
                                           mt_error *error)
{
    const struct recipe *ready = ready_recipe(factory);
    if (ready) {
        *binding = ready->binding;
        return ready;
    }
    struct unborn prototype;
    if (!object_prepare(factory->host, factory->type, factory->interface,
                        (struct origin){&factory->options, NULL}, &prototype, error))
        return NULL;
    catalog_lock(&factory->host->catalog);
    struct recipe *recipe = recipe_for(factory, &prototype, error);
    if (recipe && recipe->binding) {
        recipe->generation = prototype.generation;
        factory->ready = recipe;
    }
    catalog_unlock(&factory->host->catalog);
    *binding = prototype.binding;
    object_free(prototype.self, prototype.binding->implementor->type->size);
    if (!recipe) module_release(prototype.binding->implementor->module);
    return recipe;
}

static bool check_view(const mt_factory *factory, const mt_view *view, mt_error *error)
{
    if (!factory) return fail(error, MT_ERROR_ARGUMENT, "the factory is NULL");
    return view == factory->view ||
           (view->module == factory->view->module &&
            strcmp(view->name, factory->view->name) == 0) ||
           fail(error, MT_ERROR_ARGUMENT, "the factory was made for %s, not for this binary's %s",
                factory->interface->name, view->name);
}

static bool check_storage(const struct recipe *recipe, const void *storage, size_t size,
                          mt_error *error)
{
    const char *name = recipe->class_info->name;
    if (!storage || size < recipe->size)
        return fail(error, MT_ERROR_ARGUMENT, "%s needs %zu bytes, and the storage has %zu", name,
                    recipe->size, storage ? size : 0);
    return (uintptr_t)storage % recipe->align == 0 ||
           fail(error, MT_ERROR_ARGUMENT, "%s needs storage with an alignment of %zu bytes", name,
                recipe->align);
}

static bool make(mt_factory *factory, const mt_view *view, size_t hold, void *storage, size_t size,
                 mt_object *result, mt_error *error)
{
    const struct binding *binding;
    *result = (mt_object){0};
    const struct recipe *recipe =
        check_view(factory, view, error) ? current_recipe(factory, &binding, error) : NULL;
    if (!recipe) return false;
    bool placed = hold == MT_HOLD_PLACED;
    void *self = placed ? storage : object_allocate(recipe->allocation, recipe->align);
    if (placed ? !check_storage(recipe, self, size, error) : !self && !fail_memory(error)) {
        module_release(binding->implementor->module);
        return false;
    }
    memcpy(self, recipe->image, placed ? recipe->size : recipe->allocation);
    if (!object_construct(binding->implementor, self, error)) {
        if (!placed) free(self);
        return false;
    }
    *result = (mt_object){self, binding->tables[hold]};
    return true;
}

bool mt__make(mt_factory *factory, const mt_view *view, mt_object *result, mt_error *error)
{
    const struct recipe *recipe = factory && factory->view == view ? ready_recipe(factory) : NULL;
    if (MT__LIKELY(recipe && recipe->is_plain)) {
        void *self = object_allocate(recipe->allocation, recipe->align);
        if (self) {
            *result = (mt_object){memcpy(self, recipe->image, recipe->allocation), recipe->owned};
            return true;
        }
    }
    return make(factory, view, MT_HOLD_OWNED, NULL, 0, result, error);
}

bool mt__make_in(mt_factory *factory, const mt_view *view, void *storage, size_t size,
                 mt_object *result, mt_error *error)
{
    return make(factory, view, MT_HOLD_PLACED, storage, size, result, error);
}

static void factory_free(mt_factory *factory)
{
    for (struct recipe *recipe = factory->recipes; recipe; recipe = recipe->next)
        mt_arena_free(&recipe->texts);
    mt_arena_free(&factory->arena);
}

mt_factory *mt__factory_new(mt_host *host, const mt_view *view, mt_invoker *const *shortcuts,
                            const char *type, const mt_options *options, mt_error *error)
{
    const struct binding *binding;
    mt_factory *factory = arena_owner_new(mt_factory, error);
    if (!factory) return NULL;
    factory->host = host;
    factory->view = view;
    if (!(factory->interface = mt__interface_of(host, view, shortcuts, error)) ||
        (type && !(factory->type = arena_string(&factory->arena, type, error))) ||
        !options_copy(&factory->options, options, &factory->arena, error) ||
        !current_recipe(factory, &binding, error)) {
        factory_free(factory);
        return NULL;
    }
    module_release(binding->implementor->module);
    catalog_lock(&host->catalog);
    factory->next = host->factories;
    host->factories = factory;
    catalog_unlock(&host->catalog);
    return factory;
}

void factories_free(mt_host *host)
{
    for (mt_factory *factory = host->factories, *next; factory; factory = next) {
        next = factory->next;
        factory_free(factory);
    }
}
