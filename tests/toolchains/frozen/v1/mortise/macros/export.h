/* The workings of MT_IMPL. Not for direct use.
 *
 * MT_IMPL(square, shape) checks each function's signature and gives it an adapter, so that no
 * function is called through a pointer of another type:
 *
 *     static double mt__square__shape_area(void *self) { return square_area(self); }
 *
 * The adapters fill a table, which an mt_export in the section mt_exports points to.
 * The context of each pass is (prefix, type, interface, id), id being mt__square__shape. */
#ifndef MORTISE_MACROS_EXPORT_H
#define MORTISE_MACROS_EXPORT_H

#include "class.h"
#include "methods.h"

#define MT__COERCE(type, interface) mt__##type##__##interface##__coerce

#define MT__IMPL(P, T, I, ...) MT__IMPL_NAMED(P, T, I, (__VA_ARGS__))
#define MT__IMPL_NAMED(P, T, I, listed) \
    MT__IMPL_NOW((P, T, I, mt__##T##__##I), P, T, I, mt__##T##__##I, listed, I##_METHODS)
#define MT__IMPL_NOW(c, P, T, I, id, listed, ...)                                                  \
    MT__ASSERT(MT__BITS(T), "");                                                                   \
    MT__ASSERT(sizeof(mt__declared_interface_##I /* write MT_IMPL(type, interface) */), "");       \
    typedef char mt__an_earlier_MT_IMPL_of_##T##_for_##I;                                          \
    MT__DECLARE_HOOKS(T)                                                                           \
    MT__INLINE mt_function id##__listed(size_t mt__slot, bool mt__constant);                       \
    MT__ITEMS(MT__ADAPTER, c, __VA_ARGS__)                                                         \
    MT__LISTED(c, I, id, MT__SPREAD listed)                                                        \
    static const struct mt__table_##I id##__table = {                                              \
        {sizeof(mt_table), (sizeof id##__table - sizeof(mt_table)) / sizeof(mt_function),          \
         sizeof(mt__c_##T), MT__ALIGNOF(mt__c_##T), mt__destructor_##T, #T, &mt__module,           \
         MT_HOLD_BORROWED, MT__NULL, MT__NULL, MT__NULL, MT__NULL, MT__NULL, MT__NULL, MT__NULL},  \
        MT__ITEMS(MT__ENTRY, c, __VA_ARGS__)};                                                     \
    MT__INLINE mt__c_##I id##__coerce(mt__c_##T *mt__self)                                         \
    {                                                                                              \
        mt_object mt__object = {(void *)mt__self, &id##__table.head};                              \
        return mt__wrap_##I(mt__object);                                                           \
    }                                                                                              \
    MT__ITEMS(MT__DEFAULT_ADAPTER, c, __VA_ARGS__)                                                 \
    static const mt_function id##__defaults[] = {MT__ITEMS(MT__DEFAULT, c, __VA_ARGS__) MT__NULL}; \
    static const mt_export id##__export = {                                                        \
        sizeof(mt_export), &id##__table.head,   #I,                                                \
        id##__defaults,    mt__constructor_##T, mt__migrator_##T};                                 \
    MT__IN_EXPORTS static const mt_export *id##__entry = &id##__export;                            \
    MT__RECORD(id##__record, MT__RECORD_IMPL, #T "\0" #P "\0" #listed, 1, 0)

/* Calls `pass` with the context spread and the method's name taken from the head of its list. */
#define MT__IN_CONTEXT(pass, c, presence, form, type, ...)                                 \
    MT__NAMED_NOW(pass, MT__SPREAD c, MT__FIRST_NOW(__VA_ARGS__, ~), presence, form, type, \
                  __VA_ARGS__)
#define MT__WITH_CONTEXT(macro, c, item) MT__WITH_CONTEXT_NOW(macro, MT__SPREAD c, item)
#define MT__WITH_CONTEXT_NOW(macro, ...) macro(__VA_ARGS__)

#define MT__CHECK_FUNCTION(P, I, id, name)                                                   \
    MT__ASSERT(MT__IS_FUNCTION(P##name, id##name##__plain) ||                                \
                   MT__IS_FUNCTION(P##name, id##name##__constant),                           \
               #P #name " does not have the signature that " #I "_METHODS gives it, with a " \
                        "pointer to the implementing type first");

#define MT__ADAPTER_base_of(c, base) MT__WITH_CONTEXT(MT__CHECK_BASE, c, base)
#define MT__CHECK_BASE(P, T, I, id, base) \
    MT__ASSERT(sizeof(mt__an_earlier_MT_IMPL_of_##T##_for_##base), "");
#define MT__ADAPTER_aside(c, text, concrete) \
    MT__PASTE(MT__CONCRETE_, MT__SECOND(MT__PAIR_PROBE concrete, 0))(c, concrete)
#define MT__CONCRETE_0(c, concrete)
#define MT__CONCRETE_1(c, concrete) MT__WITH_CONTEXT(MT__CONCRETE, c, MT__SPREAD concrete)
#define MT__CONCRETE(P, T, I, id, result, name, parameters)                               \
    MT__INLINE void id##name##__check(void)                                               \
    {                                                                                     \
        typedef mt__c_##T MT_SELF __attribute__((unused));                                \
        typedef result mt__expected parameters;                                           \
        MT__ASSERT(MT__IS_FUNCTION(P##name, mt__expected),                                \
                   #P #name " does not have the signature that " #I "_METHODS gives it"); \
        (void)P##name;                                                                    \
    }

#define MT__ADAPTER_method(c, ...) MT__IN_CONTEXT(MT__ADAPTER, c, __VA_ARGS__)
#define MT__ADAPTER(P, T, I, id, name, presence, form, type, ...)               \
    MT__ADAPTER_OF(P, T, I, id, name, presence, form, MT__RETURNS_##form(type), \
                   (MT__ARGUMENTS(form, __VA_ARGS__)), MT__PARAMETERS(form, type, __VA_ARGS__))
#define MT__ADAPTER_OF(P, T, I, id, name, presence, form, returns, arguments, ...)                 \
    typedef returns id##name##__plain(mt__c_##T *__VA_ARGS__);                                     \
    typedef returns id##name##__constant(mt__c_##T const *__VA_ARGS__);                            \
    MT__REQUIRE_##presence(P, I, id, name) MT__INLINE returns id##name(void *mt__self __VA_ARGS__) \
        MT__NOEXCEPT                                                                               \
    {                                                                                              \
        MT__RUN_##form(                                                                            \
            MT__TARGET_##presence(P, I, id, name, ((mt__c_##T *)mt__self MT__SPREAD arguments)))   \
    }
#define MT__REQUIRE_method MT__CHECK_FUNCTION
#define MT__REQUIRE_optional(P, I, id, name)
#define MT__REQUIRE_provided(P, I, id, name)
#define MT__RUN_value(...) return __VA_ARGS__;
#define MT__RUN_none(...) __VA_ARGS__;
#define MT__RUN_try_value(...) MT__GUARD(return __VA_ARGS__)
#define MT__RUN_try_none(...) MT__GUARD(return __VA_ARGS__)

/* The function of an optional method may not exist, so its adapter cannot name it. It asks
 * id__listed, which knows the listed ones and which the optimiser folds away. */
#define MT__TARGET_method(P, I, id, name, arguments) P##name arguments
#define MT__TARGET_provided MT__TARGET_optional
#define MT__TARGET_optional(P, I, id, name, arguments)                                \
    id##__listed(MT__SLOT_OF(I, name), true)                                          \
        ? ((id##name##__constant *)id##__listed(MT__SLOT_OF(I, name), true))arguments \
        : ((id##name##__plain *)id##__listed(MT__SLOT_OF(I, name), false))arguments
#define MT__SLOT_OF(I, name) \
    ((offsetof(struct mt__table_##I, m##name) - sizeof(mt_table)) / sizeof(mt_function))

/* id__set0 to id__set3 have a bit for each listed slot. */
#define MT__LISTED(c, I, id, ...)                                                 \
    MT__EACH(MT__LISTED_CHECK, c, __VA_ARGS__)                                    \
    enum {                                                                        \
        id##__set0 = (int32_t)(0U MT__EACH(MT__LISTED_BIT, (I, 0), __VA_ARGS__)), \
        id##__set1 = (int32_t)(0U MT__EACH(MT__LISTED_BIT, (I, 1), __VA_ARGS__)), \
        id##__set2 = (int32_t)(0U MT__EACH(MT__LISTED_BIT, (I, 2), __VA_ARGS__)), \
        id##__set3 = (int32_t)(0U MT__EACH(MT__LISTED_BIT, (I, 3), __VA_ARGS__))  \
    };                                                                            \
    MT__INLINE mt_function id##__listed(size_t mt__slot, bool mt__constant)       \
    {                                                                             \
        (void)mt__slot, (void)mt__constant;                                       \
        MT__EACH(MT__LISTED_CASE, c, __VA_ARGS__)                                 \
        return MT__NULL;                                                          \
    }
#define MT__LISTED_CHECK(c, n, name) MT__WITH_CONTEXT(MT__LISTED_CHECK_NOW, c, _##name)
#define MT__LISTED_CHECK_NOW(P, T, I, id, name)                            \
    MT__ASSERT(offsetof(struct mt__table_##I, m##name), "no such method"); \
    MT__CHECK_FUNCTION(P, I, id, name)
#define MT__LISTED_BIT(c, n, name) MT__WITH_CONTEXT(MT__LISTED_BIT_NOW, c, _##name)
#define MT__LISTED_BIT_NOW(I, set, name) \
    | (unsigned)(MT__SLOT_OF(I, name) / 32 == set) << MT__SLOT_OF(I, name) % 32
#define MT__LISTED_CASE(c, n, name) MT__WITH_CONTEXT(MT__LISTED_CASE_NOW, c, _##name)
#define MT__LISTED_CASE_NOW(P, T, I, id, name)                          \
    if (mt__slot == MT__SLOT_OF(I, name) &&                             \
        mt__constant == MT__IS_FUNCTION(P##name, id##name##__constant)) \
        return (mt_function)P##name;
#define MT__IS_LISTED(id, slot)                \
    (((slot) < 32   ? (unsigned)id##__set0     \
      : (slot) < 64 ? (unsigned)id##__set1     \
      : (slot) < 96 ? (unsigned)id##__set2     \
                    : (unsigned)id##__set3) >> \
         (slot) % 32 &                         \
     1)

#define MT__ENTRY_aside(c, ...)
#define MT__ENTRY_base_of(c, base) MT__WITH_CONTEXT(MT__ENTRY_BASE, c, base)
#define MT__ENTRY_BASE(P, T, I, id, base) &mt__##T##__##base##__table.head,
#define MT__ENTRY_method(c, presence, form, type, ...) \
    MT__WITH_CONTEXT(MT__ENTRY_FOR_##presence, c, MT__FIRST_NOW(__VA_ARGS__, ~))
#define MT__ENTRY_FOR_method(P, T, I, id, name) id##name,
#define MT__ENTRY_FOR_provided MT__ENTRY_FOR_optional
#define MT__ENTRY_FOR_optional(P, T, I, id, name) \
    MT__IS_LISTED(id, MT__SLOT_OF(I, name)) ? id##name : MT__NULL,

/* A host that knows the interface only from the manifest finds its defaults here. */
#define MT__DEFAULT_ADAPTER_aside(c, ...)
#define MT__DEFAULT_ADAPTER_base_of(c, base)
#define MT__DEFAULT_ADAPTER_method(c, presence, ...) \
    MT__DEFAULT_ADAPTER_FOR_##presence(c, presence, __VA_ARGS__)
#define MT__DEFAULT_ADAPTER_FOR_method(c, ...)
#define MT__DEFAULT_ADAPTER_FOR_optional(c, ...)
#define MT__DEFAULT_ADAPTER_FOR_provided(c, ...) MT__IN_CONTEXT(MT__DEFAULT_ADAPTER, c, __VA_ARGS__)
#define MT__DEFAULT_ADAPTER(P, T, I, id, name, presence, form, type, ...)                        \
    static MT__RETURNS_##form(type)                                                              \
        id##name##__default(void *mt__self MT__PARAMETERS(form, type, __VA_ARGS__)) MT__NOEXCEPT \
    {                                                                                            \
        MT__RUN_##form(I##name##_default(id##__coerce((mt__c_##T *)mt__self)                     \
                                             MT__ARGUMENTS(form, __VA_ARGS__)))                  \
    }

#define MT__DEFAULT_aside(c, ...)
#define MT__DEFAULT_base_of(c, base) MT__NULL,
#define MT__DEFAULT_method(c, presence, form, type, ...) MT__DEFAULT_FOR_##presence(c, __VA_ARGS__)
#define MT__DEFAULT_FOR_method(c, ...) MT__NULL,
#define MT__DEFAULT_FOR_optional(c, ...) MT__NULL,
#define MT__DEFAULT_FOR_provided(c, ...) \
    MT__WITH_CONTEXT(MT__DEFAULT, c, MT__FIRST_NOW(__VA_ARGS__, ~))
#define MT__DEFAULT(P, T, I, id, name) (mt_function) id##name##__default,

#endif
