/* What the macros know about a type T. Not for direct use.
 *
 *     mt__c_T              its C type, under a name that no field or parameter can hide
 *     mt__declared_type_T  a char array whose size is a set of MT__IS_ bits
 *
 * MT_IN(T) and its like are not macros. They are pasted as any other name is, which makes them
 * calls of the macros below. */
#ifndef MORTISE_MACROS_ASPECTS_H
#define MORTISE_MACROS_ASPECTS_H

#include "../data.h"
#include "each.h"

enum {
    MT__IS_PARTIAL = 2,
    MT__IS_SPELLED_OUT = 4 | 8, /* what sizeof gives when the user wrote `T *` */
    MT__IS_SELF = 16,
    MT__IS_VOID = 32,
    MT__IS_ARRAY = 64,
    MT__IS_POINTER = 128,
    MT__IS_NO_PAIR = 256,
    MT__IS_INTERFACE = 512
};

#define MT__ASPECTS(name, type, bits) \
    typedef type mt__c_##name;        \
    typedef char mt__declared_type_##name[1 | (bits)]
#define MT__BITS(type) sizeof(mt__declared_type_##type)

#define MT__BUILTIN(type)      \
    typedef type mt__c_##type; \
    typedef char mt__declared_type_##type[1]
MT__BUILTIN(bool);
MT__BUILTIN(char);
MT__BUILTIN(short);
MT__BUILTIN(int);
MT__BUILTIN(unsigned);
MT__BUILTIN(long);
MT__BUILTIN(size_t);
MT__BUILTIN(int8_t);
MT__BUILTIN(int16_t);
MT__BUILTIN(int32_t);
MT__BUILTIN(int64_t);
MT__BUILTIN(uint8_t);
MT__BUILTIN(uint16_t);
MT__BUILTIN(uint32_t);
MT__BUILTIN(uint64_t);
MT__BUILTIN(float);
MT__BUILTIN(double);
MT__BUILTIN(mt_str);
MT__BUILTIN(mt_path);
MT__BUILTIN(mt_pointer);
MT__BUILTIN(mt_bytes);
MT__BUILTIN(mt_buffer);
MT__BUILTIN(mt_owned_str);
MT__BUILTIN(mt_owned_bytes);
MT__ASPECTS(void, void, MT__IS_VOID);
MT__ASPECTS(MT_SELF, int, MT__IS_SELF);
MT__ASPECTS(mt__no_pair, int, MT__IS_NO_PAIR);
#define mt__c__Bool mt__c_bool
#define mt__declared_type__Bool mt__declared_type_bool
#define mt__c_const const
#define mt__declared_type_const const
#define mt__c_struct struct
#define mt__declared_type_struct struct

#define mt__c_MT_IN(type) mt__c_##type const *
#define mt__c_MT_OUT(type) mt__c_##type *
#define mt__c_MT_INOUT(type) mt__c_##type *
#define mt__c_MT_OWNED(interface) mt__c_##interface
#define MT__POINTER_BITS(target) \
    char[1 | MT__IS_POINTER | (sizeof(target) & (MT__IS_SPELLED_OUT | MT__IS_SELF | MT__IS_VOID))]
#define mt__declared_type_MT_IN(type) MT__POINTER_BITS(mt__declared_type_##type)
#define mt__declared_type_MT_OUT(type) MT__POINTER_BITS(mt__declared_type_##type)
#define mt__declared_type_MT_INOUT(type) MT__POINTER_BITS(mt__declared_type_##type)
#define mt__declared_type_MT_OWNED(interface) char[sizeof(mt__declared_interface_##interface)]

/* Replaces an item that is not in parentheses, so that the first error is the assertion below. */
#define MT__PAIR(c, n, item) , MT__PASTE(MT__PAIR_, MT__SECOND(MT__PAIR_PROBE item, 0))(n, item)
#define MT__PAIR_PROBE(...) ~, 1
#define MT__PAIR_0(n, item) (mt__no_pair, mt__unnamed_##n)
#define MT__PAIR_1(n, item) item
#define MT__PAIRS(...) MT__FIRST(__VA_ARGS__) MT__EACH(MT__PAIR, ~, __VA_ARGS__)

/* This name is what the compiler shows to someone who wrote (int x). */
#define MT__write_type_comma_name(type, name) | sizeof(mt__declared_type_##type)
#define MT__PAIR_BITS(c, n, pair) MT__write_type_comma_name pair
#define MT__PAIR_CHAR(c, n, pair) char MT__SECOND pair;

/* Checks what fields and parameters have in common, and leaves their bits in `bits`. */
#define MT__CHECK_PAIRS(bits, where, first_bits, ...)                                          \
    enum { bits = first_bits MT__EACH(MT__PAIR_BITS, ~, __VA_ARGS__) };                        \
    struct bits##_names {                                                                      \
        char mt__first;                                                                        \
        MT__EACH(MT__PAIR_CHAR, ~, __VA_ARGS__)                                                \
    };                                                                                         \
    MT__ASSERT(!(bits & MT__IS_NO_PAIR),                                                       \
               where ": write each field or parameter as (type, name). A variadic method has " \
                     "no one signature to dispatch: declare it with MT_CONCRETE");             \
    MT__ASSERT(!(bits & MT__IS_SPELLED_OUT) &&                                                 \
                   sizeof(struct bits##_names) == 1 + MT__COUNT(__VA_ARGS__),                  \
               where ": write no *, [] or const. Use mt_str, mt_bytes, MT_IN(type), "          \
                     "MT_OUT(type), or a name from MT_ARRAY or MT_SLICE");                     \
    MT__ASSERT(!(bits & MT__IS_VOID),                                                          \
               where ": void is only a result. List no parameters, or use mt_pointer");

#endif
