/* The workings of MT_ANY, MT_ARGS and MT_WITH. Not for direct use. */
#ifndef MORTISE_MACROS_LITERAL_H
#define MORTISE_MACROS_LITERAL_H

#include "../type.h"

/* An mt_any from its two parts. */
MT__HOT mt_any mt_any_at(const mt_type *type, void *data)
{
    mt_any value = {type, data};
    return value;
}

// clang-format off
#define MT__BUILTIN_LIST(X)                                                                      \
    X(bool, MT__BOOL) X(char, MT__CHAR) X(signed char, MT__INT8) X(short, MT__INT16)             \
    X(int, MT__INT32) X(long, MT__LONG) X(long long, MT__INT64) X(unsigned char, MT__UINT8)      \
    X(unsigned short, MT__UINT16) X(unsigned, MT__UINT32) X(unsigned long, MT__ULONG)            \
    X(unsigned long long, MT__UINT64) X(float, MT__FLOAT) X(double, MT__DOUBLE)                  \
    X(const char *, MT__STR) X(char *, MT__STR) X(void *, MT__POINTER) X(mt_bytes, MT__BYTES)    \
    X(mt_buffer, MT__BUFFER) X(mt_owned_str, MT__OWNED_STR) X(mt_owned_bytes, MT__OWNED_BYTES)
// clang-format on

#ifdef __cplusplus
#include <initializer_list>
extern "C++" {
#define MT__BUILTIN_CASE(type, index) \
    constexpr int mt__builtin_index(type const *) { return index; }
MT__BUILTIN_LIST(MT__BUILTIN_CASE)
template <class T> inline mt_any mt__any(const T &value)
{
    return {&mt__builtins[mt__builtin_index(&value)], const_cast<T *>(&value)};
}
inline mt_any mt__any(mt_any value) { return value; }
template <class T> inline T mt__decayed(T value) { return value; }
}
#define MT__BUILTIN_OF(value) (&mt__builtins[mt__builtin_index(&(value))])
#define MT__ANY(value) mt__any(mt__decayed(value))
#define MT__TEMPORARY(type, ...) std::initializer_list<type>{__VA_ARGS__}.begin()
#else
#define MT__BUILTIN_CASE(type, index) , type : index
#define MT__BUILTIN_OF(value) (&mt__builtins[_Generic(value MT__BUILTIN_LIST(MT__BUILTIN_CASE))])
#define MT__ANY(value)                                                \
    mt__any(_Generic(value MT__BUILTIN_LIST(MT__BUILTIN_CASE), mt_any \
                     : MT__VOID),                                     \
            (__typeof__((void)0, value)[1]){value})
#define MT__TEMPORARY(type, ...) ((type const[]){__VA_ARGS__})

MT__HOT mt_any mt__any(int builtin, void *data)
{
    return builtin == MT__VOID ? *(mt_any *)data : mt_any_at(&mt__builtins[builtin], data);
}
#endif

#define MT__ANY_ITEM(c, n, value) MT__ANY((value)),

#endif
