/* The workings of interface.h. Not for direct use.
 *
 * An entry of a method list is one of
 *
 *     (method, presence, form, result, _name, (type, parameter)...)
 *     (base_of, interface)
 *     (aside, "text for the record", (concrete function) or nothing)
 *
 * and each pass over the list has a macro for each. The name carries its underscore from the
 * start, so that a method called `unix` is never expanded. */
#ifndef MORTISE_MACROS_METHODS_H
#define MORTISE_MACROS_METHODS_H

#include "types.h"

#define MT__METHOD(presence, result, ...)           \
    , /* does the line above end in a backslash? */ \
        (method, presence, MT__FORM(result), MT__PAIRS(__VA_ARGS__))

/* The four forms of a result: value, none, try_value and try_none. */
#define MT__FORM(result) MT__FORM_PICK(MT__FORM_##result, value, result, ~)
#define MT__FORM_PICK(...) MT__FORM_PICK_NOW(__VA_ARGS__)
#define MT__FORM_PICK_NOW(probe, form, type, ...) form, type
#define MT__FORM_void ~, none, void
#define MT__FORM_MT_FALLIBLE(type) ~, MT__SECOND(MT__TRY_##type, try_value), type
#define MT__TRY_void ~, try_none

#define MT__RETURNS_value(type) mt__c_##type
#define MT__RETURNS_none(type) void
#define MT__RETURNS_try_value(type) bool
#define MT__RETURNS_try_none(type) bool

#define MT__RETURN_value return
#define MT__RETURN_none
#define MT__RETURN_try_value return
#define MT__RETURN_try_none return

#define MT__MORE_value(type)
#define MT__MORE_none(type)
#define MT__MORE_try_value(type) , mt__c_##type *mt__result, mt_error *mt__error
#define MT__MORE_try_none(type) , mt_error *mt__error

#define MT__PASS_value
#define MT__PASS_none
#define MT__PASS_try_value , mt__result, mt__error
#define MT__PASS_try_none , mt__error

/* Everything after the receiver, declared and passed on. */
#define MT__PARAMETERS(form, type, ...) \
    MT__EACH(MT__PARAMETER, ~, __VA_ARGS__) MT__MORE_##form(type)
#define MT__PARAMETER(c, n, pair) , MT__DECLARATION pair
#define MT__ARGUMENTS(form, ...) MT__EACH(MT__ARGUMENT, ~, __VA_ARGS__) MT__PASS_##form
#define MT__ARGUMENT(c, n, pair) , MT__NAME_IN pair

/* Calls `pass` with the method's name taken from the head of its list. */
#define MT__NAMED(pass, c, presence, form, type, ...) \
    MT__NAMED_NOW(pass, c, MT__FIRST_NOW(__VA_ARGS__, ~), presence, form, type, __VA_ARGS__)
#define MT__NAMED_NOW(pass, ...) pass(__VA_ARGS__)

#define MT__DECLARE_INTERFACE(name)                  \
    struct mt__table_##name;                         \
    typedef union name {                             \
        mt_object object;                            \
        struct {                                     \
            void *self;                              \
            const struct mt__table_##name *table;    \
        } mt__typed;                                 \
    } name;                                          \
    MT__ASPECTS(name, name, MT__IS_INTERFACE);       \
    typedef char mt__declared_interface_##name[1];   \
    MT__HOT name mt__wrap_##name(mt_object mt__from) \
    {                                                \
        name mt__to = {mt__from};                    \
        return mt__to;                               \
    }                                                \
    __attribute__((unused)) static const mt_view mt__view_##name = {&mt__module, #name}

/* A list that was never defined is left as a name in front of the first comma. */
#define MT__DEFINE_INTERFACE(name, id, major, ...)                                               \
    MT__ASSERT(sizeof(MT__QUOTE(MT__FIRST(__VA_ARGS__))) == 1,                                   \
               "define " #name "_METHODS as a list of MT_METHOD before MT_INTERFACE");           \
    MT__ASSERT(MT__IS_WHOLE(major), #name ": the major version is a whole number, such as 1");   \
    MT__ITEMS(MT__CHECK, name, __VA_ARGS__)                                                      \
    struct mt__table_##name {                                                                    \
        mt_table head;                                                                           \
        MT__ITEMS(MT__SLOT, name, __VA_ARGS__)                                                   \
    };                                                                                           \
    MT__ITEMS(MT__CALLER, name, __VA_ARGS__)                                                     \
    MT__HOT mt_invoker *const *mt__shortcuts_##name(void)                                        \
    {                                                                                            \
        static mt_invoker *const mt__list[] = {MT__ITEMS(MT__LIST, name, __VA_ARGS__) MT__NULL}; \
        return mt__list;                                                                         \
    }                                                                                            \
    MT__RECORD(mt__record_##name, MT__RECORD_INTERFACE,                                          \
               #name "\0" id MT__ITEMS(MT__TEXT, name, __VA_ARGS__), 1, major)

/* An empty entry, which a stray comma makes, leaves MT__SPREAD where its kind would be. */
#define MT__CHECK_MT__SPREAD(I, ...) \
    MT__ASSERT(0, #I "_METHODS: write no commas between its entries");
#define MT__CHECK_aside(I, ...)
#define MT__CHECK_base_of(I, base) \
    MT__ASSERT(sizeof(struct mt__table_##base /* its MT_INTERFACE must come first */), "");
#define MT__CHECK_method(I, ...) MT__NAMED(MT__CHECK_METHOD, I, __VA_ARGS__)
#define MT__CHECK_METHOD(I, name, presence, form, type, ...)                                       \
    MT__IGNORE(name##a_comma_follows_the_name_and_nothing_follows_MT_METHOD)                       \
    MT__CHECK_PAIRS(mt__bits_##I##name, #I #name, (MT__BITS(type) & ~(size_t)MT__IS_VOID),         \
                    __VA_ARGS__)                                                                   \
    MT__ASSERT(!(mt__bits_##I##name & MT__IS_SELF),                                                \
               #I #name " cannot be dispatched: a caller does not know the size of MT_SELF. "      \
                        "Declare it with MT_CONCRETE");                                            \
    MT__ASSERT(!(mt__bits_##I##name & (MT__IS_PARTIAL | MT__IS_ARRAY)),                            \
               #I #name ": an array or a partly described struct passes only by pointer. "         \
                        "Use MT_IN, MT_OUT or MT_INOUT");                                          \
    MT__ASSERT(MT__PAIR_COUNT(mt__bits_##I##name) <= 32, #I #name " has more than 32 parameters"); \
    MT__CHECK_RECEIVER_##presence(#I #name)
#define MT__CHECK_RECEIVER_method(where)
#define MT__CHECK_RECEIVER_optional(where)
#define MT__CHECK_RECEIVER_provided(where)
#define MT__CHECK_RECEIVER_receiverless(where)                                         \
    MT__ASSERT(0, where " cannot be dispatched: with no receiver there is no vtable. " \
                        "Declare it with MT_CONCRETE");

#define MT__SLOT_aside(I, ...)
#define MT__SLOT_base_of(I, base) const mt_table *base_##base;
#define MT__SLOT_method(I, presence, form, type, ...)                        \
    MT__RETURNS_##form(type) (*MT__PASTE(m, MT__FIRST_NOW(__VA_ARGS__, ~)))( \
        void *MT__PARAMETERS(form, type, __VA_ARGS__));

#define MT__TEXT_aside(I, text, concrete) text
#define MT__TEXT_base_of(I, base) "\0requires " #base
#define MT__TEXT_method(I, presence, form, ...) "\0" #presence MT__FALLIBLE_##form #__VA_ARGS__
#define MT__FALLIBLE_value " "
#define MT__FALLIBLE_none " "
#define MT__FALLIBLE_try_value " MT_FALLIBLE "
#define MT__FALLIBLE_try_none " MT_FALLIBLE "

#define MT__LIST_aside(I, ...)
#define MT__LIST_base_of(I, base) MT__NULL,
#define MT__LIST_method(I, presence, form, type, ...) \
    MT__PASTE(mt__shortcut_##I, MT__FIRST_NOW(__VA_ARGS__, ~)),

#define MT__TABLE(I, fat) ((const struct mt__table_##I *)(const void *)(fat).object.table)
#define MT__LACKS(I, name, table) (!mt__has(table, offsetof(struct mt__table_##I, m##name)))

/* MT_METHOD(void, scale, (double, factor)) of shape is
 *
 *     static inline void shape_scale(shape o, double factor) { o.table->m_scale(o.self, factor); }
 *
 * and a shortcut that makes the same call from an array of mt_any, in place of libffi. */
#define MT__CALLER_aside(I, ...)
#define MT__CALLER_base_of(I, base)                                                     \
    MT__INLINE mt__c_##base I##_as_##base(mt__c_##I mt__fat)                            \
    {                                                                                   \
        mt_object mt__base = {mt__fat.object.self, MT__TABLE(I, mt__fat)->base_##base}; \
        return mt__wrap_##base(mt__base);                                               \
    }
#define MT__CALLER_method(I, ...) MT__NAMED(MT__CALLER, I, __VA_ARGS__)
#define MT__CALLER(I, name, presence, form, type, ...)                                         \
    MT__FUNCTION(I, name, presence, form, type,                                                \
                 (mt__c_##I mt__fat MT__PARAMETERS(form, type, __VA_ARGS__)),                  \
                 MT__ARGUMENTS(form, __VA_ARGS__))                                             \
    MT__INLINE bool mt__shortcut_##I##name(const mt_method *mt__method, void *mt__self,        \
                                           const mt_table *mt__table, const mt_any *mt__given, \
                                           void *mt__result, mt_error *mt__error)              \
    {                                                                                          \
        const mt_any *mt__end = mt__given + MT__PAIR_COUNT(mt__bits_##I##name);                \
        mt__c_##I mt__fat = {{mt__self, mt__table}};                                           \
        mt__chunk mt__room[1 + MT__COUNT(__VA_ARGS__)][MT__CHUNKS];                            \
        (void)mt__method, (void)mt__end, (void)mt__room, (void)mt__result, (void)mt__error;    \
        MT__REFUSE_##presence(I, name)                                                         \
            MT__FINISH_##form(type, I##name, mt__fat MT__EACH(MT__UNPACK, ~, __VA_ARGS__))     \
    }
#define MT__FUNCTION(I, name, presence, form, type, parameters, ...)                        \
    MT__PROTOTYPE_##presence(MT__RETURNS_##form(type) I##name##_default parameters)         \
        MT__INLINE MT__RETURNS_##form(type) I##name parameters                              \
    {                                                                                       \
        MT__CLEAR_##form MT__INSTEAD_##presence(I, name, form, type, (mt__fat __VA_ARGS__)) \
            MT__RETURN_##form MT__TABLE(I, mt__fat)                                         \
                ->m##name(mt__fat.object.self __VA_ARGS__);                                 \
    }

#define MT__PROTOTYPE_method(prototype)
#define MT__PROTOTYPE_optional(prototype)
#define MT__PROTOTYPE_provided(prototype) MT__INLINE prototype;

#define MT__CLEAR_value
#define MT__CLEAR_none
#define MT__CLEAR_try_value __builtin_memset(mt__result, 0, sizeof *mt__result);
#define MT__CLEAR_try_none

#define MT__INSTEAD_method(I, name, form, type, arguments)
#define MT__INSTEAD_optional(I, name, form, type, arguments) \
    if (MT__LACKS(I, name, mt__fat.object.table)) {          \
        MT__ABSENT_##form(type, mt__fat.object.table, #name) \
    } else
#define MT__INSTEAD_provided(I, name, form, type, arguments) \
    if (MT__LACKS(I, name, mt__fat.object.table))            \
        MT__RETURN_##form I##name##_default arguments;       \
    else

#define MT__ABSENT_value(type, table, name)          \
    mt__c_##type mt__zero;                           \
    __builtin_memset(&mt__zero, 0, sizeof mt__zero); \
    return mt__zero;
#define MT__ABSENT_none(type, table, name)
#define MT__ABSENT_try_value MT__ABSENT_try_none
#define MT__ABSENT_try_none(type, table, name) return mt__absent(table, &name[1], mt__error);

#define MT__REFUSE_method(I, name)
#define MT__REFUSE_optional(I, name) \
    if (MT__LACKS(I, name, mt__table)) return mt__absent(mt__table, &#name[1], mt__error);
#define MT__REFUSE_provided(I, name)

/* The mt_any of a pointer parameter holds what it points to. */
#define MT__UNPACK(c, n, pair) , MT__UNPACK_AS(mt__end[-n].data, mt__room[n], MT__FIRST pair)
#define MT__UNPACK_AS(data, room, type) MT__UNPACK_NOW(data, room, type)
#define MT__UNPACK_NOW(data, room, type)             \
    MT__SECOND(MT__POINTS_##type, *(mt__c_##type *)) \
    mt__gather(room, data, MT__GATHERED(mt__c_##type))
#define MT__POINTS_MT_IN(type) ~, (mt__c_##type const *)
#define MT__POINTS_MT_OUT(type) ~, (mt__c_##type *)
#define MT__POINTS_MT_INOUT(type) ~, (mt__c_##type *)

#define MT__FINISH_value(type, function, ...)                                                     \
    mt__c_##type mt__value = function(__VA_ARGS__);                                               \
    __builtin_memcpy(mt__result, mt__gather(mt__room[0], &mt__value, MT__GATHERED(mt__c_##type)), \
                     sizeof mt__value);                                                           \
    return true;
#define MT__FINISH_none(type, function, ...) \
    function(__VA_ARGS__);                   \
    return true;
#define MT__FINISH_try_value(type, function, ...) \
    return function(__VA_ARGS__, (mt__c_##type *)mt__result, mt__error);
#define MT__FINISH_try_none(type, function, ...) return function(__VA_ARGS__, mt__error);

typedef double mt__chunk __attribute__((vector_size(16), may_alias));
enum { MT__CHUNKS = 4 };
#define MT__GATHERED(type) (MT__ALIGNOF(type) == 8 ? sizeof(type) : 0)

/* Compilers copy a struct sixteen bytes at a time, and such a load stalls for some 30 cycles if
 * its halves were just stored apart. So a small struct is first read in halves, into `room`. */
MT__HOT void *mt__gather(mt__chunk *room, void *data, size_t size)
{
#ifdef __x86_64__
    if (size <= sizeof *room || size > MT__CHUNKS * sizeof *room) return data;
    _Pragma("GCC unroll 4") for (size_t at = 0; at < size; at += sizeof *room)
    {
        double low, high = 0;
        __builtin_memcpy(&low, (char *)data + at, 8);
        __asm__("" : "+x"(low));
        if (at + 8 < size) __builtin_memcpy(&high, (char *)data + at + 8, 8);
        const mt__chunk whole = {low, high};
        room[at / sizeof *room] = whole;
    }
    return room;
#else
    return (void)room, (void)size, data;
#endif
}

MT__INLINE bool mt__absent(const mt_table *table, const char *method, mt_error *error)
{
    mt_fail(error, MT_ERROR_ABSENT, "%s does not implement the optional method %s",
            table ? table->type_name : "an empty object", method);
    return false;
}

#endif
