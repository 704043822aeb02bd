/* Calls by name.
 *
 *     double area;
 *     mt_call(tile.object, "scale", MT_ARGS(1.5), MT_NO_RESULT, &error);
 *     mt_call(tile.object, "area", MT_NO_ARGS, MT_AT(&area), &error);
 *
 * Arguments convert as in mt_any_assign. For MT_IN(T), MT_OUT(T) or MT_INOUT(T), pass an mt_any of
 * T: the method gets its address. The result is of the method's own type. */
#ifndef MORTISE_CALL_H
#define MORTISE_CALL_H

#include "any.h"

MT__BEGIN

typedef struct mt_arguments {
    const mt_any *items;
    size_t count;
} mt_arguments;

/* Each argument is what MT_ANY takes. */
#define MT_ARGS(...)                                                                  \
    mt_arguments_at(MT__TEMPORARY(mt_any, MT__EACH(MT__ANY_ITEM, ~, ~, __VA_ARGS__)), \
                    MT__COUNT(~, __VA_ARGS__))
#define MT_NO_ARGS mt_arguments_at(MT__NULL, 0)

/* For a void method, or to discard a result; an owned one is released. */
#define MT_NO_RESULT mt_any_at(MT__NULL, MT__NULL)

MT__HOT mt_arguments mt_arguments_at(const mt_any *items, size_t count)
{
    mt_arguments arguments = {items, count};
    return arguments;
}

/* Finds a method of the object's interface, or else of its type, as mt_class_method does. It can
 * then be called on every object that implements that interface. */
MT__EXPORTED const mt_method *mt_method_find(mt_object object, const char *name, mt_error *error);

/* Whether the method can be called by name, and why not: libffi cannot pass a packed or
 * over-aligned struct by value. */
MT__EXPORTED bool mt_method_prepare(const mt_method *method, mt_error *error);

MT__EXPORTED bool mt__call_converting(const mt_method *method, mt_object object,
                                      const mt_any *arguments, size_t count, const mt_any *result,
                                      mt_error *error);

/* Whether the call needs nothing but the method's invoker. */
MT__HOT bool mt__is_direct(const mt_method *method, mt_arguments arguments, mt_any result)
{
    if (!MT__LIKELY(__atomic_load_n(&method->mt__direct_count, __ATOMIC_ACQUIRE) ==
                        arguments.count &&
                    result.type == method->mt__result))
        return false;
    _Pragma("GCC unroll 32") for (size_t i = 0; i < arguments.count;
                                  i++) if (!MT__LIKELY(arguments.items[i].type ==
                                                       method->parameters[i].type)) return false;
    return true;
}

MT__HOT bool mt__invoke(const mt_method *method, mt_object object, mt_arguments arguments,
                        mt_any result, mt_error *error)
{
    return __atomic_load_n(&method->mt__invoke, __ATOMIC_RELAXED)(
        method, object.self, object.table, arguments.items, result.data, error);
}

/* Checks the arguments and calls. It takes no lock and allocates nothing, once the method has
 * been called on an object of that type.
 * Fails:   with nothing called, on a wrong count, type or range; or as the method fails. */
MT__HOT bool mt_method_call(const mt_method *method, mt_object object, mt_arguments arguments,
                            mt_any result, mt_error *error)
{
    if (MT__LIKELY(method && object.table && object.table->interface == method->interface &&
                   mt__is_direct(method, arguments, result)))
        return mt__invoke(method, object, arguments, result, error);
    const mt_any place = result;
    return mt__call_converting(method, object, arguments.items, arguments.count, &place, error);
}

/* A name's first and last eight bytes, which the compiler works out for a literal. */
MT__HOT mt__name mt__name_of(const char *text, size_t length)
{
    mt__name name = {0, 0, length, MT__NULL};
    if (length >= 8) {
        __builtin_memcpy(&name.head, text, 8);
        __builtin_memcpy(&name.tail, text + length - 8, 8);
    } else if (length >= 4) {
        uint32_t head, tail;
        __builtin_memcpy(&head, text, 4);
        __builtin_memcpy(&tail, text + length - 4, 4);
        name.head = (uint64_t)tail << 32 | head;
    } else if (length > 0) {
        name.head = (uint64_t)(unsigned char)text[0] << 16 |
                    (uint64_t)(unsigned char)text[length / 2] << 8 |
                    (unsigned char)text[length - 1];
    }
    return name;
}

MT__HOT size_t mt__name_slot(const mt__names *names, mt__name name)
{
    const uint64_t both = name.head + (name.tail << 13 | name.tail >> 51);
    return (size_t)((both ^ both >> 29) * 0x9E3779B97F4A7C15U >> 48) & names->mask;
}

/* Items have their name `name_offset` bytes in; only one of over sixteen bytes needs it. */
MT__HOT const void *mt__names_find(const mt__names *names, size_t name_offset, const char *text,
                                   size_t length)
{
    const mt__name name = mt__name_of(text, length);
    for (size_t at = mt__name_slot(names, name);; at = (at + 1) & names->mask) {
        const mt__name *slot = &names->slots[at];
        if (MT__LIKELY(slot->head == name.head && slot->length == length &&
                       slot->tail == name.tail)) {
            if (MT__LIKELY(length <= 16)) return slot->item;
            const char *whole;
            __builtin_memcpy(&whole, (const char *)slot->item + name_offset, sizeof whole);
            if (__builtin_memcmp(whole + 8, text + 8, length - 16) == 0) return slot->item;
        }
        if (!slot->item) return MT__NULL;
    }
}

/* A call of strlen would cost more than the rest of a very short name's lookup. */
MT__HOT size_t mt__length(const char *text)
{
    if (__builtin_constant_p(__builtin_strlen(text))) return __builtin_strlen(text);
    return !text[0] ? 0 : !text[1] ? 1 : !text[2] ? 2 : !text[3] ? 3 : __builtin_strlen(text);
}

/* mt_method_find and mt_method_call in one. */
MT__HOT bool mt_call(mt_object object, const char *name, mt_arguments arguments, mt_any result,
                     mt_error *error)
{
    const size_t length = mt__length(name);
    const mt_method *method = MT__NULL;
    if (MT__LIKELY(object.table && object.table->interface))
        method = (const mt_method *)mt__names_find(&object.table->interface->mt__index,
                                                   offsetof(mt_method, name), name, length);
    if (MT__LIKELY(method && mt__is_direct(method, arguments, result)))
        return mt__invoke(method, object, arguments, result, error);
    const mt_any place = result;
    if (!method || method->traits & MT_METHOD_BASE) method = mt_method_find(object, name, error);
    return method &&
           mt__call_converting(method, object, arguments.items, arguments.count, &place, error);
}

MT__END

#endif
