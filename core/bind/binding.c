#include "bind/binding.h"

#include <string.h>

#include "bind/hold.h"
#include "support/fail.h"
#include "types/types.h"

/* A query that has been made: its table is NULL if the answer was no. */
struct answer {
    mt_answer public;
    struct answer *next;
};

static const struct binding *binding_find(const struct implementor *implementor,
                                          const mt_type *interface)
{
    const struct binding *binding =
        atomic_load_explicit(&implementor->bindings, memory_order_acquire);
    while (binding && binding->interface != interface) binding = binding->next;
    return binding;
}

static const mt_table *rebind(const mt_table *table, const mt_type *interface, mt_error *error)
{
    struct implementor *implementor = binding_in(table)->implementor;
    const struct binding *binding = binding_find(implementor, interface);
    if (!binding) {
        pthread_mutex_lock(&implementor->module->runtime->lock);
        binding = binding_of(implementor, interface, error);
        pthread_mutex_unlock(&implementor->module->runtime->lock);
    }
    return binding ? binding->tables[table->hold] : NULL;
}

/* Failing to remember only makes the next query slower. */
static void remember(struct implementor *implementor, const mt_view *view, const mt_table *table)
{
    for (const struct answer *at = implementor->all_answers; at; at = at->next)
        if (at->public.view == view) return;
    struct answer *answer = arena_new(module_arena(implementor->module), struct answer, 1, NULL);
    if (!answer) return;
    *answer = (struct answer){{view, table}, implementor->all_answers};
    atomic_store_explicit(&implementor->all_answers, answer, memory_order_release);
    const mt_answer **slot = &implementor->answers[mt__answer_slot(view)];
    if (table && !(*slot)->view) __atomic_store_n(slot, &answer->public, __ATOMIC_RELEASE);
}

static const mt_table *query_anew(struct implementor *implementor, const mt_view *view,
                                  mt_invoker *const *shortcuts, mt_error *error)
{
    struct runtime *runtime = implementor->module->runtime;
    mt_error caught;
    pthread_mutex_lock(&runtime->lock);
    const mt_type *interface = runtime_interface(runtime, view, shortcuts, &caught);
    const struct binding *binding = interface ? binding_of(implementor, interface, &caught) : NULL;
    const mt_table *table = binding ? binding->tables[MT_HOLD_BORROWED] : NULL;
    if (!view->module->lease && (table || caught.code == MT_ERROR_MISMATCH))
        remember(implementor, view, table);
    pthread_mutex_unlock(&runtime->lock);
    if (!table) (void)fail_as(error, &caught);
    return table;
}

static const mt_table *query(const mt_table *table, const mt_view *view,
                             mt_invoker *const *shortcuts, mt_error *error)
{
    struct implementor *implementor = binding_in(table)->implementor;
    const struct answer *answer =
        atomic_load_explicit(&implementor->all_answers, memory_order_acquire);
    while (answer && answer->public.view != view) answer = answer->next;
    if (answer && (answer->public.table || !error)) return answer->public.table;
    return query_anew(implementor, view, shortcuts, error);
}

static const mt_services services = {sizeof(mt_services), query, rebind, hold_retain};

/* Fills a table's slots in the caller's order. */
static bool fill_slots(struct binding *binding, const mt_implementation *implementation,
                       mt_function *slots, mt_error *error)
{
    struct implementor *implementor = binding->implementor;
    const mt_type *wanted = binding->interface;
    const struct supply *supply =
        &implementor->supplies[implementation - implementor->class_info->public.implementations];
    mt_function *defaults = NULL;
    for (size_t i = 0; i < wanted->method_count; i++) {
        const mt_method *ours = &wanted->methods[i];
        const mt_method *theirs = type_own_method(implementation->interface, ours->name);
        if (ours->traits & MT_METHOD_BASE) {
            const struct binding *base = binding_of(implementor, ours->result, error);
            if (!base) return false;
            memcpy(&slots[i], &base->tables[MT_HOLD_BORROWED], sizeof slots[i]);
            continue;
        }
        slots[i] = theirs ? supply->slots[method_slot(theirs)] : NULL;
        if (!theirs || !(ours->traits & MT_METHOD_PROVIDED) || !supply->defaults) continue;
        if (!defaults && !(defaults = arena_new(module_arena(implementor->module), mt_function,
                                                wanted->method_count, error)))
            return false;
        defaults[i] = supply->defaults[method_slot(theirs)];
    }
    binding->defaults = defaults;
    return true;
}

static const struct binding *binding_new(struct implementor *implementor, const mt_type *interface,
                                         const mt_implementation *implementation, mt_error *error)
{
    mt_arena *arena = module_arena(implementor->module);
    size_t size = sizeof(mt_table) + interface->method_count * sizeof(mt_function);
    struct binding *binding = arena_new(arena, struct binding, 1, error);
    char *tables = mt_arena_allocate(arena, HOLD_COUNT * size, _Alignof(mt_table), error);
    if (!binding || !tables) return NULL;
    binding->implementor = implementor;
    binding->interface = interface;

    mt_table *borrowed = (void *)tables;
    *borrowed = (mt_table){.header_size = sizeof(mt_table),
                           .method_count = (uint32_t)interface->method_count,
                           .size = implementor->type->size,
                           .align = implementor->type->align,
                           .destroy = implementor->destroy,
                           .type_name = implementor->class_info->name,
                           .borrowed = borrowed,
                           .services = &services,
                           .type = implementor->type,
                           .interface = interface,
                           .answers = implementor->answers,
                           .binding = binding};
    if (implementation && !fill_slots(binding, implementation, (void *)(borrowed + 1), error))
        return NULL;
    for (size_t hold = 0; hold < HOLD_COUNT; hold++) {
        mt_table *table = memmove(tables + hold * size, borrowed, size);
        table->hold = hold;
        table->release = hold_releaser(implementor, hold);
        binding->tables[hold] = table;
    }
    binding->next = implementor->bindings;
    atomic_store_explicit(&implementor->bindings, binding, memory_order_release);
    return binding;
}

const struct binding *binding_of(struct implementor *implementor, const mt_type *interface,
                                 mt_error *error)
{
    const mt_class *type = &implementor->class_info->public;
    if (!interface)
        interface =
            type->implementation_count == 1 ? type->implementations->interface : &any_interface;
    const struct binding *binding = binding_find(implementor, interface);
    if (binding) return binding;
    const mt_implementation *implementation = NULL;
    if (interface != &any_interface &&
        !(implementation = runtime_fit(implementor->module->runtime, implementor->class_info,
                                       interface, NULL, NULL, error)))
        return NULL;
    return binding_new(implementor, interface, implementation, error);
}

const mt_class *mt_class_of(mt_object object)
{
    if (!object.table || !object.table->binding) return NULL;
    return &binding_in(object.table)->implementor->class_info->public;
}

bool mt_object_is_outdated(mt_object object)
{
    return mt_class_of(object) && binding_in(object.table)->implementor->module->outdated;
}
