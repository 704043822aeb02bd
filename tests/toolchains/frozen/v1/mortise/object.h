/* What hosts and plugins alike do with a fat pointer. None of it needs the library. */
#ifndef MORTISE_OBJECT_H
#define MORTISE_OBJECT_H

#include "abi.h"

/* Ends the caller's hold on an object; see MT_HOLD_BORROWED and the others. A zeroed fat pointer
 * is left alone.
 * Threads: any, once no call through this hold is in progress. */
#define mt_drop(fat) mt_object_drop((fat).object)

/* Whether the object's type implements an optional method itself. */
#define mt_has(fat, method) \
    mt__has((fat).object.table, offsetof(__typeof__(*(fat).mt__typed.table), m_##method))

/* The same object, as a pointer whose mt_drop does nothing. It lasts until the owner is dropped. */
#define mt_borrow(interface, fat) mt__wrap_##interface(mt_object_borrow((fat).object))

/* Another reference to a counted object (see mt_share), to be dropped in its turn. For any other
 * object it is mt_borrow.
 * Threads: any. */
#define mt_retain(interface, fat) mt__wrap_##interface(mt_object_retain((fat).object))

/* Asks an object for another interface, and puts a borrowed pointer in `*result`.
 * Fails:   if its type does not implement that interface as the caller declares it. A value from
 *          mt_coerce answers only its own binary until the host gives it to mt_bind.
 * Threads: any. */
#define mt_query(fat, interface, result, error)                              \
    mt__query((fat).object, &mt__view_##interface, MT__SHORTCUTS(interface), \
              MT__OBJECT_IN(interface, result), error)

/* Gives an mt_object the interface that it is known to have, such as a job's or a hook's. */
#define mt_object_query(object, interface, result, error)              \
    mt__query(object, &mt__view_##interface, MT__SHORTCUTS(interface), \
              MT__OBJECT_IN(interface, result), error)

MT__HOT void mt_object_drop(mt_object object)
{
    if (object.table && object.table->release) object.table->release(object.self, object.table);
}

MT__INLINE mt_object mt_object_borrow(mt_object object)
{
    if (object.table && object.table->borrowed) object.table = object.table->borrowed;
    return object;
}

MT__INLINE mt_object mt_object_retain(mt_object object)
{
    if (!object.table || object.table->hold != MT_HOLD_COUNTED) return mt_object_borrow(object);
    object.table->services->retain(object.self, object.table);
    return object;
}

/* Only hosts call by name, so mortise.h redefines this and plugins carry no shortcuts. */
#define MT__SHORTCUTS(interface) MT__NULL

/* The mt_object in `*pointer`; a pointer to another interface does not compile. */
#define MT__OBJECT_IN(interface, pointer) (&(1 ? (pointer) : (mt__c_##interface *)0)->object)
#define MT__OBJECT_LIKE(fat, pointer) \
    ((void)sizeof((1 ? (pointer) : (__typeof__(fat) *)0)->object), &(pointer)->object)

/* A table from an older module is shorter, and then the slot must not be read. */
MT__HOT bool mt__has(const mt_table *table, size_t offset)
{
    mt_function function = MT__NULL;
    if (table && (offset - sizeof *table) / sizeof function < table->method_count)
        __builtin_memcpy(&function, (const char *)table + offset, sizeof function);
    return function != MT__NULL;
}

MT__HOT size_t mt__answer_slot(const mt_view *view)
{
    return (uintptr_t)view / sizeof *view % MT_ANSWER_SLOTS;
}

MT__INLINE const mt_table *mt__find_export(const mt_table *table, const mt_view *view,
                                           mt_error *error)
{
    const mt_module *module = view->module;
    if (table->module != module) {
        mt_fail(error, MT_ERROR_NOT_FOUND,
                "%s was coerced in another binary: give it to mt_bind before asking it for %s",
                table->type_name, view->name);
        return MT__NULL;
    }
    for (const mt_export *const *at = module->exports_begin; at != module->exports_end; at++)
        if (*at && __builtin_strcmp((*at)->interface_name, view->name) == 0 &&
            __builtin_strcmp((*at)->table->type_name, table->type_name) == 0)
            return (*at)->table;
    mt_fail(error, MT_ERROR_NOT_FOUND, "%s does not implement %s", table->type_name, view->name);
    return MT__NULL;
}

__attribute__((cold)) MT__INLINE const mt_table *
mt__ask(const mt_table *table, const mt_view *view, mt_invoker *const *shortcuts, mt_error *error)
{
    if (table && table->services) return table->services->query(table, view, shortcuts, error);
    if (table) return mt__find_export(table, view, error);
    mt_fail(error, MT_ERROR_ARGUMENT, "an empty object was asked for %s", view->name);
    return MT__NULL;
}

MT__HOT bool mt__query(mt_object object, const mt_view *view, mt_invoker *const *shortcuts,
                       mt_object *result, mt_error *error)
{
    if (MT__LIKELY(object.table && object.table->answers)) {
        const mt_answer *answer =
            __atomic_load_n(&object.table->answers[mt__answer_slot(view)], __ATOMIC_ACQUIRE);
        if (MT__LIKELY(answer->view == view)) {
            result->self = object.self;
            result->table = answer->table;
            return true;
        }
    }
    result->table = mt__ask(object.table, view, shortcuts, error);
    result->self = result->table ? object.self : MT__NULL;
    return result->table != MT__NULL;
}

#endif
