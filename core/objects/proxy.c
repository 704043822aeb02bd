/* A proxy is an object of an implementor whose functions are all closures. It is then bound,
 * queried and dropped as any other. */
#include "bind/hold.h"
#include "call/call.h"
#include "objects/objects.h"
#include "support/fail.h"
#include "types/types.h"

struct proxy {
    mt_object inner;
    mt_hook *hook;
    void *data;
};

static const mt__name no_name;

const mt_type proxy_type = {.kind = MT_KIND_STRUCT,
                            .traits = MT_TYPE_PARTIAL,
                            .name = "proxy",
                            .size = sizeof(struct proxy),
                            .align = _Alignof(struct proxy),
                            .mt__index = {&no_name, 0}};

static bool intercept(const mt_method *method, void *self, const mt_any *arguments, void *result,
                      mt_error *error)
{
    const struct proxy *proxy = self;
    mt_invocation call = {mt_object_borrow(proxy->inner), method,
                          mt_arguments_at(arguments, method->parameter_count),
                          mt_any_at(method->mt__result, result), error};
    return proxy->hook(&call, proxy->data);
}

bool mt_proceed(mt_invocation *call)
{
    if (!call->inner.table)
        return fail(call->error, MT_ERROR_ABSENT, "the mock has no answer for %s",
                    call->method->name);
    return mt_method_call(call->method, call->inner, call->arguments, call->result, call->error);
}

static void proxy_destroy(void *self) { mt_object_drop(((struct proxy *)self)->inner); }

/* `inner` is NULL for a mock. */
static bool supply_closures(struct supply *supply, const mt_type *interface,
                            const struct supply *inner, mt_arena *arena, mt_error *error)
{
    mt_function *slots = arena_new(arena, mt_function, 2 * interface->method_count, error);
    if (!slots) return false;
    mt_function *defaults = slots + interface->method_count;
    *supply = (struct supply){slots, defaults};
    for (size_t i = 0; i < interface->method_count; i++) {
        bool present = !inner || inner->slots[i];
        if (interface->methods[i].traits & MT_METHOD_BASE ||
            (!present && !(inner->defaults && inner->defaults[i])))
            continue;
        if (!((present ? slots : defaults)[i] =
                  closure_of(&interface->methods[i], intercept, error)))
            return false;
    }
    return true;
}

static struct implementor *proxy_implementor(struct module *module,
                                             const struct class_info *class_info,
                                             const struct supply *inner, mt_error *error)
{
    struct implementor *implementor = implementor_new(module, class_info, error);
    if (!implementor) return NULL;
    implementor->type = &proxy_type;
    implementor->destroy = proxy_destroy;
    for (size_t i = 0; i < class_info->public.implementation_count; i++)
        if (!supply_closures(&implementor->supplies[i],
                             class_info->public.implementations[i].interface,
                             inner ? &inner[i] : NULL, module_arena(module), error))
            return NULL;
    return implementor;
}

/* Binds now what mt_proceed will need: a method that is not fallible could not report a failure. */
static bool bind_all(struct implementor *wrapped, mt_error *error)
{
    const mt_class *type = &wrapped->class_info->public;
    for (size_t i = 0; i < type->implementation_count; i++)
        if (!binding_of(wrapped, type->implementations[i].interface, error)) return false;
    return true;
}

static bool proxy_new(const struct binding *binding, struct proxy proxy, mt_object *result,
                      mt_error *error)
{
    if (!proxy.hook) return fail(error, MT_ERROR_ARGUMENT, "a proxy needs a hook");
    struct proxy *self = binding ? object_allocate_zeroed(&proxy_type, error) : NULL;
    if (!self) return false;
    *self = proxy;
    module_retain(binding->implementor->module);
    *result = (mt_object){self, binding->tables[MT_HOLD_OWNED]};
    return true;
}

bool mt_object_proxy(mt_host *host, mt_object inner, mt_hook *hook, void *data, mt_object *result,
                     mt_error *error)
{
    if (!inner.table) return fail(error, MT_ERROR_ARGUMENT, "the object is empty: use mt_mock");
    if (!mt_object_bind(host, &inner, error)) return false;
    struct implementor *wrapped = binding_in(inner.table)->implementor;
    pthread_mutex_lock(&wrapped->module->runtime->lock);
    if (!wrapped->proxy && bind_all(wrapped, error))
        wrapped->proxy =
            proxy_implementor(wrapped->module, wrapped->class_info, wrapped->supplies, error);
    const struct binding *binding =
        wrapped->proxy ? binding_of(wrapped->proxy, inner.table->interface, error) : NULL;
    pthread_mutex_unlock(&wrapped->module->runtime->lock);
    return proxy_new(binding, (struct proxy){inner, hook, data}, result, error);
}

/* Adds the interface, and all that it requires, to a mock's class. */
static bool implement(mt_class *type, const mt_type *interface, mt_arena *arena, mt_error *error)
{
    const mt_implementation *known = class_implementation(type, interface);
    if (known && known->interface == interface) return true;
    bool *present = arena_new(arena, bool, interface->method_count, error);
    if (!present) return false;
    ((mt_implementation *)type->implementations)[type->implementation_count++] =
        (mt_implementation){interface, interface->name, present};
    for (size_t i = 0; i < interface->method_count; i++) {
        present[i] = true;
        if (interface->methods[i].traits & MT_METHOD_BASE &&
            !implement(type, interface->methods[i].result, arena, error))
            return false;
    }
    return true;
}

static struct implementor *mock_implementor(struct module *module, const mt_type *interface,
                                            mt_error *error)
{
    struct map_key key = key_pair(interface, 1);
    struct implementor *implementor = map_get(&module->implementors, key);
    if (implementor) return implementor;
    mt_arena *arena = &module->schema->pool->arena;
    struct class_info *class_info = arena_new(arena, struct class_info, 1, error);
    mt_implementation *room =
        arena_new(arena, mt_implementation, MANIFEST_MAX_INTERFACES + 1, error);
    if (!class_info || !room) return NULL;
    class_info->name = "mock";
    class_info->public = (mt_class){.type = &proxy_type, .implementations = room};
    return implement(&class_info->public, interface, arena, error) &&
                   (implementor = proxy_implementor(module, class_info, NULL, error)) &&
                   map_put(&module->implementors, key, implementor, error)
               ? implementor
               : NULL;
}

bool mt__mock(mt_host *host, const mt_view *view, mt_invoker *const *shortcuts, mt_hook *hook,
              void *data, mt_object *result, mt_error *error)
{
    const mt_type *interface = mt__interface_of(host, view, shortcuts, error);
    if (!interface) return false;
    catalog_lock(&host->catalog);
    struct module *module = module_of(runtime_of(host), view->module, error);
    struct implementor *implementor = module ? mock_implementor(module, interface, error) : NULL;
    const struct binding *binding = implementor ? binding_of(implementor, interface, error) : NULL;
    catalog_unlock(&host->catalog);
    return proxy_new(binding, (struct proxy){{0}, hook, data}, result, error);
}
