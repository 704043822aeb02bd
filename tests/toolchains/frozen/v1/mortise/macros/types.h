/* The workings of declare.h. Not for direct use. */
#ifndef MORTISE_MACROS_TYPES_H
#define MORTISE_MACROS_TYPES_H

#include "aspects.h"
#include "record.h"

#define MT__C(type) MT__C_NOW(type)
#define MT__C_NOW(type) mt__c_##type

/* MT_STRUCT(point, (double, x)) is
 *
 *     typedef struct point { double x; } point;
 *
 * and a record of its size, its alignment and the offset of "(double, x)". */
#define MT__STRUCT(...) MT__STRUCT_NOW(__VA_ARGS__)
#define MT__STRUCT_NOW(name, ...)                                    \
    MT__CHECK_FIELDS(name, __VA_ARGS__)                              \
    typedef struct name {                                            \
        MT__EACH(MT__FIELD, ~, __VA_ARGS__)                          \
        MT__SECOND(MT__PASTE(MT__FILLER_, MT__COUNT(__VA_ARGS__)), ) \
    } name;                                                          \
    MT__DESCRIBE_STRUCT(name, 0, __VA_ARGS__)
#define MT__FILLER_0 ~, char mt__filler;
#define MT__FIELD(c, n, pair) MT__DECLARATION pair;
#define MT__DECLARATION(type, name) mt__c_##type name

#define MT__CHECK_FIELDS(name, ...)                           \
    MT__CHECK_PAIRS(mt__fields_##name, #name, 0, __VA_ARGS__) \
    MT__ASSERT(!(mt__fields_##name & MT__IS_SELF), #name ": a field cannot be MT_SELF");

#define MT__DESCRIBE_STRUCT(name, partial, ...)                                                 \
    MT__ASPECTS(name, name, (partial) ? MT__IS_PARTIAL : mt__fields_##name &MT__IS_PARTIAL);    \
    MT__RECORD(mt__record_##name, MT__RECORD_STRUCT, #name MT__EACH(MT__LINE, ~, __VA_ARGS__),  \
               4 + MT__COUNT(__VA_ARGS__), (uint32_t)sizeof(name), (uint32_t)MT__ALIGNOF(name), \
               (partial) ? MT__STRUCT_PARTIAL : 0, 0 MT__EACH(MT__OFFSET, name, __VA_ARGS__))
#define MT__LINE(c, n, item) "\0" #item
#define MT__OFFSET(name, n, pair) , (uint32_t)offsetof(name, MT__SECOND pair)

/* Only fields that fill a struct prove that none is hidden. 12 is the class of a struct: a union
 * hides its other members in the same bytes. */
#define MT__DESCRIBE(...) MT__DESCRIBE_NOW(__VA_ARGS__)
#define MT__DESCRIBE_NOW(name, ...)                                                  \
    typedef name mt__c_##name; /* it needs a typedef of that name */                 \
    MT__CHECK_FIELDS(name, __VA_ARGS__)                                              \
    MT__EACH(MT__CHECK_MEMBER, name, __VA_ARGS__)                                    \
    enum {                                                                           \
        mt__partial_##name = sizeof(name) != 0 MT__EACH(MT__SIZE, ~, __VA_ARGS__) || \
                             __builtin_classify_type(*(name *)1) != 12               \
    };                                                                               \
    MT__DESCRIBE_STRUCT(name, mt__partial_##name, __VA_ARGS__)
#define MT__SIZE(c, n, pair) +sizeof(MT__C(MT__FIRST pair))
#define MT__CHECK_MEMBER(name, n, pair)                                                          \
    MT__ASSERT(MT__ALIKE(__typeof__(((name *)0)->MT__SECOND pair), MT__C(MT__FIRST pair)),       \
               #name "." MT__QUOTE(MT__SECOND pair) " is not of the described type, " MT__QUOTE( \
                   MT__FIRST pair));

#define MT__CHECK_MEMBERS(name, ...)                        \
    MT__ASSERT(1 MT__EACH(MT__AND_PAIR, ~, ~, __VA_ARGS__), \
               #name ": write each member as (NAME, number), with commas between them")
#define MT__AND_PAIR(c, n, item) &MT__IF_PAIR(item, 1, 0)

#define MT__FLAGS(name, ...)                                                                      \
    MT__CHECK_MEMBERS(name, __VA_ARGS__);                                                         \
    MT__ASSERT(1 MT__EACH(MT__AND_NARROW, ~, ~, __VA_ARGS__), #name ": flags have only 32 bits"); \
    typedef uint32_t name;                                                                        \
    enum { MT__EACH(MT__FLAG, ~, ~, __VA_ARGS__) };                                               \
    MT__DESCRIBE_ENUM(name, MT__ENUM_FLAGS, ~MT__EACH(MT__MEMBER_NAME, ~, ~, __VA_ARGS__))
#define MT__AND_NARROW(c, n, pair) &((uint64_t)(MT__SECOND pair) + 0x80000000U < 0x180000000U)

#define MT__ENUM(name, form, ...)                                                     \
    MT__CHECK_MEMBERS(name, __VA_ARGS__);                                             \
    typedef enum name MT__ENUM_BASE { MT__EACH(MT__MEMBER, ~, ~, __VA_ARGS__) } name; \
    MT__DESCRIBE_ENUM(name, form, ~MT__EACH(MT__MEMBER_NAME, ~, ~, __VA_ARGS__))
#define MT__NUMBERED(member, number) member = (number),
#define MT__MEMBER(c, n, pair) MT__NUMBERED pair
#define MT__FLAG(c, n, pair) MT__FIRST pair = (int32_t)(MT__SECOND pair),
#define MT__MEMBER_NAME(c, n, pair) , MT__FIRST pair
#define MT__MEMBER_NUMBER(c, n, member) , (uint32_t)(member)
#define MT__DESCRIBE_ENUM(...) MT__DESCRIBE_ENUM_NOW(__VA_ARGS__)
#define MT__DESCRIBE_ENUM_NOW(name, form, ...)                                               \
    MT__ASSERT(sizeof(name) == 4, #name " must be a 32-bit enum: is -fshort-enums set?");    \
    MT__ASPECTS(name, name, 0);                                                              \
    MT__RECORD(mt__record_##name, MT__RECORD_ENUM, #name MT__EACH(MT__LINE, ~, __VA_ARGS__), \
               1 + MT__COUNT(__VA_ARGS__), form MT__EACH(MT__MEMBER_NUMBER, ~, __VA_ARGS__))

#define MT__CHECK_ELEMENT(name, type)                                       \
    MT__ASSERT(!(MT__BITS(type) & MT__IS_SPELLED_OUT), #name MT__ONE_NAME); \
    MT__ASSERT(!(MT__BITS(type) & (MT__IS_VOID | MT__IS_SELF)),             \
               #name ": " #type " is not a declared type that has values")

#define MT__DESCRIBE_ALIAS(name, type)                                              \
    MT__CHECK_ELEMENT(name, type);                                                  \
    MT__ASSERT(MT__ALIKE(name, mt__c_##type), #name " is not a typedef of " #type); \
    MT__ASPECTS(name, name, MT__BITS(type) & (MT__IS_PARTIAL | MT__IS_ARRAY));      \
    MT__RECORD(mt__record_##name, MT__RECORD_ALIAS, #name "\0" #type, 1, 0)

/* 5 is the class of a pointer. */
#define MT__DESCRIBE_HANDLE(name)                                                     \
    enum { mt__class_##name = __builtin_classify_type((name)0) };                     \
    MT__ASSERT(mt__class_##name == 5, #name " is not a pointer, so it is no handle"); \
    MT__ASPECTS(name, name, 0);                                                       \
    MT__RECORD(mt__record_##name, MT__RECORD_HANDLE, #name, 1, 0)

#define MT__ARRAY(name, type, length)                                          \
    MT__CHECK_ELEMENT(name, type);                                             \
    typedef mt__c_##type name[length];                                         \
    MT__ASPECTS(name, name, MT__IS_ARRAY | (MT__BITS(type) & MT__IS_PARTIAL)); \
    MT__RECORD(mt__record_##name, MT__RECORD_ARRAY, #name "\0" #type, 1, length)

#define MT__SLICE(name, type, qualifier, form, more) \
    MT__CHECK_ELEMENT(name, type);                   \
    typedef struct name {                            \
        mt__c_##type qualifier *data;                \
        size_t size;                                 \
        more                                         \
    } name;                                          \
    MT__ASPECTS(name, name, 0);                      \
    MT__RECORD(mt__record_##name, MT__RECORD_SLICE, #name "\0" #type, 1, form)

#endif
