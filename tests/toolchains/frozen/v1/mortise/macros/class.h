/* The workings of MT_CLASS and the hooks. Not for direct use. */
#ifndef MORTISE_MACROS_CLASS_H
#define MORTISE_MACROS_CLASS_H

#include "types.h"

#define MT__CLASS_FIELD(role, type, ...) \
    (field, (type, MT__FIRST(__VA_ARGS__)), role MT__EACH(MT__ATTRIBUTE, ~, __VA_ARGS__))
#define MT__ATTRIBUTE(c, n, text) text

#define MT__CLASS(name, ...) \
    MT__CLASS_NOW(name, (~MT__ITEMS(MT__CLASS_PAIR, ~, __VA_ARGS__)), __VA_ARGS__)
#define MT__CLASS_NOW(name, pairs, ...)                                              \
    MT__CHECK_FIELDS(name, MT__SPREAD pairs)                                         \
    typedef struct name {                                                            \
        MT__ITEMS(MT__CLASS_MEMBER, ~, __VA_ARGS__)                                  \
        const mt_context *mt__context;                                               \
    } name;                                                                          \
    MT__CHECK_TRIVIAL(name)                                                          \
    MT__ASPECTS(name, name, MT__IS_PARTIAL);                                         \
    MT__RECORD(mt__record_##name, MT__RECORD_STRUCT,                                 \
               #name MT__ITEMS(MT__CLASS_TEXT, ~, __VA_ARGS__), 4 + MT__COUNT pairs, \
               (uint32_t)sizeof(name), (uint32_t)MT__ALIGNOF(name),                  \
               MT__STRUCT_PARTIAL | MT__STRUCT_CLASS,                                \
               (uint32_t)offsetof(name, mt__context) MT__EACH(MT__OFFSET, name, MT__SPREAD pairs))

#define MT__CLASS_PAIR_field(c, pair, text) , pair
#define MT__CLASS_PAIR_aside(c, ...)
#define MT__CLASS_MEMBER_field(c, pair, text) MT__DECLARATION pair;
#define MT__CLASS_MEMBER_aside(c, text, members) MT__CLASS_PRIVATE(members)
#define MT__CLASS_TEXT_field(c, pair, text) "\0" #pair text
#define MT__CLASS_TEXT_aside(c, text, members) text

/* A blank has no members to spread. */
#define MT__CLASS_PRIVATE(members) \
    MT__PASTE(MT__CLASS_PRIVATE_, MT__SECOND(MT__PAIR_PROBE members, 0))(members)
#define MT__CLASS_PRIVATE_0(members)
#define MT__CLASS_PRIVATE_1(members) MT__SPREAD members

#ifdef __cplusplus
#define MT__CHECK_TRIVIAL(name)                                                      \
    static_assert(__is_trivial(name), #name " starts zeroed and no C++ constructor " \
                                            "runs: keep class objects behind a pointer");
#else
#define MT__CHECK_TRIVIAL(name)
#endif

/* MT_IMPL refers to a type's hooks weakly, so they may be in any file of the plugin, or absent. */
#define MT__HOOK(type, hook, function, result, expected, parameters, ...)                      \
    typedef result mt__##hook##_of_##type expected;                                            \
    MT__ASSERT(MT__IS_FUNCTION(function, mt__##hook##_of_##type),                              \
               #function " does not have the signature of a " #hook ": see mortise/plugin.h"); \
    MT__LINKED MT__HIDDEN __attribute__((weak))                                                \
    result mt__##hook##_##type parameters MT__NOEXCEPT;                                        \
    result mt__##hook##_##type parameters MT__NOEXCEPT{__VA_ARGS__} MT__RECORD(                \
        mt__has_##hook##_##type, MT__RECORD_PROPERTY, #type "\0" #hook, 1, 0)

#define MT__DECLARE_HOOKS(type)                                                                    \
    MT__LINKED MT__HIDDEN __attribute__((weak)) bool mt__constructor_##type(void *, mt_error *)    \
        MT__NOEXCEPT;                                                                              \
    MT__LINKED MT__HIDDEN __attribute__((weak)) void mt__destructor_##type(void *) MT__NOEXCEPT;   \
    MT__LINKED MT__HIDDEN                                                                          \
        __attribute__((weak)) bool mt__migrator_##type(void *, const mt_predecessor *, mt_error *) \
            MT__NOEXCEPT;

#endif
