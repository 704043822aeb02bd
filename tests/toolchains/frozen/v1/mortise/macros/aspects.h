/* What the macros know about a type T. Not for direct use.
 *
 *     mt__c_T              its C type, under a name that no field or parameter can hide
 *     mt__declared_type_T  a char array whose size is a set of MT__IS_ bits
 *
 * MT_IN(T) and its like are not macros. They are pasted as any other name is, which makes them
 * calls of the macros below.
 *
 * A comment inside a macro is for its user: the compiler quotes that line with an error. */
#ifndef MORTISE_MACROS_ASPECTS_H
#define MORTISE_MACROS_ASPECTS_H

#include "../data.h"
#include "each.h"

/* Not an enum, as C++20 frowns on mixing two of them. */
#define MT__IS_PARTIAL 2
#define MT__IS_SPELLED_OUT (4 | 8) /* what sizeof gives when the user wrote `T *` */
#define MT__IS_SELF 16
#define MT__IS_VOID 32
#define MT__IS_ARRAY 64
#define MT__IS_POINTER 128
#define MT__IS_NO_PAIR 256
#define MT__IS_INTERFACE 512

#define MT__ASPECTS(name, type, bits) \
    typedef type mt__c_##name;        \
    typedef char mt__declared_type_##name[1 | (bits)]
#define MT__BITS(type) MT__BITS_OF(mt__declared_type_##type /* declare or describe it first */, , )
#define MT__BITS_OF(...) MT__BITS_OF_NOW(__VA_ARGS__)
#define MT__BITS_OF_NOW(array, rest, ...) \
    (sizeof(array) | (sizeof #rest > 1) * (size_t)MT__IS_SPELLED_OUT)

/* The comma parts a keyword from whatever was written after it, as in `unsigned long`. */
#define MT__KEYWORD(type) typedef type mt__c_##type
MT__KEYWORD(void);
MT__KEYWORD(char);
MT__KEYWORD(short);
MT__KEYWORD(int);
MT__KEYWORD(unsigned);
MT__KEYWORD(long);
MT__KEYWORD(float);
MT__KEYWORD(double);
#define mt__declared_type_void char[1 | MT__IS_VOID],
#define mt__declared_type_char char,
#define mt__declared_type_short char,
#define mt__declared_type_int char,
#define mt__declared_type_unsigned char,
#define mt__declared_type_long char,
#define mt__declared_type_float char,
#define mt__declared_type_double char,
#define mt__declared_type_signed char[MT__IS_SPELLED_OUT],
#define mt__declared_type_const char,
#define mt__declared_type_struct char,
#define mt__declared_type_enum char,

#define MT__BUILTIN(type)      \
    typedef type mt__c_##type; \
    typedef char mt__declared_type_##type[1]
MT__BUILTIN(bool);
MT__BUILTIN(size_t);
MT__BUILTIN(int8_t);
MT__BUILTIN(int16_t);
MT__BUILTIN(int32_t);
MT__BUILTIN(int64_t);
MT__BUILTIN(uint8_t);
MT__BUILTIN(uint16_t);
MT__BUILTIN(uint32_t);
MT__BUILTIN(uint64_t);
MT__BUILTIN(mt_str);
MT__BUILTIN(mt_path);
MT__BUILTIN(mt_pointer);
MT__BUILTIN(mt_bytes);
MT__BUILTIN(mt_buffer);
MT__BUILTIN(mt_owned_str);
MT__BUILTIN(mt_owned_bytes);
MT__ASPECTS(MT_SELF, int, MT__IS_SELF);
MT__ASPECTS(mt__no_pair, int, MT__IS_NO_PAIR);
#define mt__c__Bool mt__c_bool
#define mt__declared_type__Bool mt__declared_type_bool
#define mt__c_const const
#define mt__c_struct struct

#define mt__c_MT_IN(type) mt__c_##type const *
#define mt__c_MT_OUT(type) mt__c_##type *
#define mt__c_MT_INOUT(type) mt__c_##type *
#define mt__c_MT_OWNED(interface) mt__c_##interface
#define MT__POINTER_BITS(...) \
    char[1 | MT__IS_POINTER | \
         (MT__BITS_OF_NOW(__VA_ARGS__, , ) & (MT__IS_SPELLED_OUT | MT__IS_SELF | MT__IS_VOID))]
#define mt__declared_type_MT_IN(type) MT__POINTER_BITS(mt__declared_type_##type)
#define mt__declared_type_MT_OUT(type) MT__POINTER_BITS(mt__declared_type_##type)
#define mt__declared_type_MT_INOUT(type) MT__POINTER_BITS(mt__declared_type_##type)
#define mt__declared_type_MT_OWNED(interface) char[sizeof(mt__declared_interface_##interface)]

/* `yes` for an item of the form (a, b) and `no` for any other. Only the first leaves
 * MT__PAIR_FOUND right before the list that holds `yes`. */
#define MT__IF_PAIR(item, yes, no) MT__FOURTH(MT__PAIR_SHAPE item(~, ~, ~, yes), no, no, no, ~)
#define MT__PAIR_SHAPE(...) MT__THIRD_NOW(__VA_ARGS__, MT__PAIR_FOUND, ~, ~)
#define MT__PAIR_FOUND(...) __VA_ARGS__
#define MT__THIRD_NOW(first, second, third, ...) third
#define MT__FOURTH(...) MT__FOURTH_NOW(__VA_ARGS__)
#define MT__FOURTH_NOW(first, second, third, fourth, ...) fourth

#define MT__PAIR_PROBE(...) ~, 1

/* Replaces an item that is no pair, so that the first error is the assertion below. */
#define MT__PAIR(c, n, item) , MT__IF_PAIR(item, MT__PAIR_KEEP, MT__PAIR_REPLACE)(n, item)
#define MT__PAIR_KEEP(n, item) item
#define MT__PAIR_REPLACE(n, item) (mt__no_pair, mt__unnamed_##n)
#define MT__PAIRS(...) MT__FIRST_NOW(__VA_ARGS__, ~) MT__EACH(MT__PAIR, ~, __VA_ARGS__)

#define MT__PAIR_BITS(c, n, pair) | MT__BITS_IN pair
#define MT__BITS_IN(type, name) \
    MT__BITS_OF(mt__declared_type_##type /* declare or describe it first */, , )
#define MT__PAIR_CHAR(c, n, pair) char MT__NAME_IN pair;
#define MT__NAME_IN(type, name) name

#define MT__ONE_NAME                                                                           \
    ": a type is one name, with a comma after it and no *, [], const or struct. Use uint64_t " \
    "and its like, mt_str, mt_bytes, MT_IN(type), MT_OUT(type), or a name from MT_ARRAY or "   \
    "MT_SLICE"

/* Quicker than MT__COUNT, once MT__CHECK_PAIRS has passed. */
#define MT__PAIR_COUNT(bits) (sizeof(struct bits##_names) - 1)

/* Checks what fields and parameters have in common, and leaves their bits in `bits`. */
#define MT__CHECK_PAIRS(bits, where, first_bits, ...)                                              \
    enum { bits = first_bits MT__EACH(MT__PAIR_BITS, ~, __VA_ARGS__) };                            \
    MT__ASSERT(!(bits & MT__IS_NO_PAIR),                                                           \
               where ": write each field or parameter as (type, name), with commas between them, " \
                     "and nothing for (void). A variadic method has no one signature to "          \
                     "dispatch: declare it with MT_CONCRETE");                                     \
    MT__ASSERT(!(bits & MT__IS_SPELLED_OUT), where MT__ONE_NAME);                                  \
    struct bits##_names {                                                                          \
        char mt__first;                                                                            \
        MT__EACH(MT__PAIR_CHAR, ~, __VA_ARGS__)                                                    \
    };                                                                                             \
    MT__ASSERT(MT__PAIR_COUNT(bits) == MT__COUNT(__VA_ARGS__), where MT__ONE_NAME);                \
    MT__ASSERT(!(bits & MT__IS_VOID),                                                              \
               where ": void is only a result. List no parameters, or use mt_pointer");

#endif
