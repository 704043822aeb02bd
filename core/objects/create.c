/* Making one object. */
#include <string.h>

#include "bind/hold.h"
#include "objects/objects.h"
#include "support/fail.h"
#include "types/types.h"

static void *object_fill(mt_host *host, const struct class_info *class_info, struct origin origin,
                         mt_error *error)
{
    const mt_type *type = class_info->public.type;
    void *self = object_allocate_zeroed(type, error);
    if (!self ||
        options_apply(host, class_info, self, origin, &trailer_of(self, type->size)->arena, error))
        return self;
    object_free(self, type->size);
    return NULL;
}

bool object_prepare(mt_host *host, const char *name, const mt_type *interface, struct origin origin,
                    struct unborn *unborn, mt_error *error)
{
    enum load_result result = LOAD_CHANGED;
    for (int attempt = 0; result == LOAD_CHANGED && attempt < MOST_ATTEMPTS; attempt++) {
        struct selection selection;
        if (!catalog_select(&host->catalog, name, interface, &selection, error)) return false;
        unborn->generation = selection.generation;
        unborn->self = object_fill(host, selection.class_info, origin, error);
        result = unborn->self
                     ? catalog_bind(&host->catalog, &selection, interface, &unborn->binding, error)
                     : LOAD_FAILED;
        if (result != LOAD_DONE) object_free(unborn->self, selection.class_info->public.type->size);
        entry_release(&host->catalog, selection.entry);
    }
    return result == LOAD_DONE;
}

/* A hook always gets an error to fill, and its caller always gets a message. */
static void clear(mt_error *error)
{
    error->code = MT_ERROR_FAILED;
    strcpy(error->message, "it failed and gave no reason");
}

bool object_construct(const struct implementor *implementor, void *self, mt_error *error)
{
    const struct class_info *class_info = implementor->class_info;
    const mt_context *context = &implementor->module->context;
    mt_error caught;
    if (class_info->has_context)
        memcpy((char *)self + class_info->context_offset, &context, sizeof(void *));
    if (!implementor->construct) return true;
    clear(&caught);
    if (implementor->construct(self, &caught)) return true;
    mt_fail(error, caught.code, "%s: %s", class_info->name, caught.message);
    module_release(implementor->module);
    return false;
}

static bool bring_to_life(const struct unborn *unborn, mt_object *result, mt_error *error)
{
    const mt_table *table = unborn->binding->tables[MT_HOLD_OWNED];
    size_t size = table->size;
    if (!object_construct(unborn->binding->implementor, unborn->self, error)) {
        object_free(unborn->self, size);
        return false;
    }
    *result = (mt_object){unborn->self, table};
    return true;
}

static bool create(mt_host *host, const char *type, const mt_type *interface, struct origin origin,
                   mt_object *result, mt_error *error)
{
    struct unborn unborn;
    return object_prepare(host, type, interface, origin, &unborn, error) &&
           bring_to_life(&unborn, result, error);
}

bool mt__create(mt_host *host, const mt_view *view, mt_invoker *const *shortcuts, const char *type,
                const mt_options *options, mt_object *result, mt_error *error)
{
    const mt_type *interface = mt__interface_of(host, view, shortcuts, error);
    if (interface && create(host, type, interface, (struct origin){options, NULL}, result, error))
        return true;
    *result = (mt_object){0};
    return false;
}

bool mt_object_create(mt_host *host, const char *type, const mt_options *options, mt_object *result,
                      mt_error *error)
{
    if (create(host, type, NULL, (struct origin){options, NULL}, result, error)) return true;
    *result = (mt_object){0};
    return false;
}

bool object_create_within(const mt_context *context, const char *type, const mt_view *view,
                          mt_object *object, mt_error *error)
{
    struct module *module = (void *)((char *)context - offsetof(struct module, context));
    mt_host *host = host_of(module);
    struct unborn unborn = {0};
    *object = (mt_object){0};
    catalog_lock(&host->catalog);
    const mt_type *interface = runtime_interface(module->runtime, view, NULL, error);
    const struct class_info *class_info =
        interface ? schema_class(module->schema, type, error) : NULL;
    struct implementor *implementor = class_info ? implementor_of(module, class_info, error) : NULL;
    if (implementor) unborn.binding = binding_of(implementor, interface, error);
    catalog_unlock(&host->catalog);
    if (!unborn.binding ||
        !(unborn.self = object_fill(host, class_info, (struct origin){0}, error)))
        return false;
    module_retain(module);
    return bring_to_life(&unborn, object, error);
}

static bool migrate(mt_object new, mt_object old, mt_error *error)
{
    const struct implementor *implementor = binding_in(new.table)->implementor;
    const struct class_info *now = implementor->class_info;
    const struct class_info *then = binding_in(old.table)->implementor->class_info;
    if (!implementor->migrate) return true;
    const mt_predecessor predecessor = {
        .struct_size = sizeof predecessor,
        .self = old.self,
        .size = old.table->size,
        .version = then->public.version ? then->public.version : "",
        .same_layout = now->public.type->hash == then->public.type->hash &&
                       (!now->layout || records_agree(now->layout, then->layout))};
    mt_error caught;
    clear(&caught);
    return implementor->migrate(new.self, &predecessor, &caught) ||
           fail(error, caught.code, "%s: cannot migrate: %s", now->name, caught.message);
}

bool mt_object_succeed(mt_object old, mt_object *result, mt_error *error)
{
    if (!mt_class_of(old) || old.table->type == &proxy_type)
        return fail(error, MT_ERROR_ARGUMENT,
                    "an empty object, a coerced value or a proxy has no successor");
    const struct implementor *implementor = binding_in(old.table)->implementor;
    mt_host *host = host_of(implementor->module);

    /* The same file if it still offers the type; otherwise whichever does. */
    char qualified[1024];
    const char *type;
    (void)snprintf(qualified, sizeof qualified, "%s/%s", implementor->module->file_name,
                   implementor->class_info->name);
    catalog_lock(&host->catalog);
    bool same_file = catalog_find(&host->catalog, qualified, &type, NULL);
    catalog_unlock(&host->catalog);

    /* An object in its plugin's own view is one that was created by name. */
    const mt_type *interface = old.table->interface;
    const mt_implementation *own = class_implementation(mt_class_of(old), interface);
    if (!own || (own->interface == interface && implementor->module->loaded.handle))
        interface = NULL;

    mt_any value = mt_object_value(old);
    mt_object new;
    if (!create(host, same_file ? qualified : implementor->class_info->name, interface,
                (struct origin){NULL, &value}, &new, error))
        return false;
    if (!migrate(new, old, error)) {
        mt_object_drop(new);
        return false;
    }
    *result = new;
    return true;
}
