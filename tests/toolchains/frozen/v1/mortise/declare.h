/* Declaring the types that cross the boundary.
 *
 * Wherever a macro takes a type, it is one name: bool, char, short, int, unsigned, long, size_t,
 * int8_t to uint64_t, float, double, a type of data.h, or a name declared here. It may be wrapped:
 *
 *     MT_IN(T)       const T *, read by the callee
 *     MT_OUT(T)      T *, written by the callee
 *     MT_INOUT(T)    T *, read and written
 *     MT_OWNED(I)    an object of interface I that the receiver must drop; a plain I is borrowed */
#ifndef MORTISE_DECLARE_H
#define MORTISE_DECLARE_H

#include "macros/types.h"

/* MT_STRUCT(point, (double, x), (double, y)) defines the struct and its typedef. It takes up to
 * 128 fields, or none. */
#define MT_STRUCT(...) MT__STRUCT(MT__FIRST(__VA_ARGS__), MT__PAIRS(__VA_ARGS__))

/* MT_ENUM(color, (RED, 0), (GREEN, 1)) defines a 32-bit enum of up to 128 members. Members may
 * later be added to an open one. */
#define MT_ENUM(name, ...) MT__ENUM(name, MT__ENUM_CLOSED, __VA_ARGS__)
#define MT_OPEN_ENUM(name, ...) MT__ENUM(name, MT__ENUM_OPEN, __VA_ARGS__)

/* MT_FLAGS(mode, (READ, 1), (WRITE, 2)) defines a uint32_t of bits. Members may be added. */
#define MT_FLAGS(name, ...) MT__FLAGS(name, __VA_ARGS__)

/* MT_ALIAS(temperature, int) is a typedef that reflection and comparison keep distinct. */
#define MT_ALIAS(name, type)       \
    MT__CHECK_ELEMENT(name, type); \
    typedef MT__C(type) name;      \
    MT_DESCRIBE_ALIAS(name, type)

/* MT_HANDLE(cursor) is a pointer to `struct cursor_state`, which only its maker defines. */
#define MT_HANDLE(name)                \
    typedef struct name##_state *name; \
    MT_DESCRIBE_HANDLE(name)

/* MT_ARRAY(matrix, float, 16) is float[16]. It is a field, or passes by pointer. An array of
 * char is read and printed as text. */
#define MT_ARRAY(name, type, length) MT__ARRAY(name, type, length)

/* MT_SLICE(samples, float) is {const float *data; size_t size;}, `size` counting elements. An
 * owned one is filled by mt_own and freed, with all that its elements point to, by mt_release. */
#define MT_SLICE(name, type) MT__SLICE(name, type, const, MT__SLICE_READ_ONLY, )
#define MT_WRITABLE_SLICE(name, type) MT__SLICE(name, type, , MT__SLICE_WRITABLE, )
#define MT_OWNED_SLICE(name, type) MT__SLICE(name, type, , MT__SLICE_OWNED, mt_owner owner;)

/* These describe a typedef that already exists; a description that disagrees does not compile.
 *
 * MT_DESCRIBE(rect, (int, width), (int, height)) may leave fields out. Unless the listed fields
 * fill every byte, the struct passes only by pointer. */
#define MT_DESCRIBE(...) MT__DESCRIBE(MT__FIRST(__VA_ARGS__), MT__PAIRS(__VA_ARGS__))

/* MT_DESCRIBE_ENUM(color, RED, GREEN) */
#define MT_DESCRIBE_ENUM(name, ...) MT__DESCRIBE_ENUM(name, MT__ENUM_CLOSED, ~, __VA_ARGS__)
#define MT_DESCRIBE_OPEN_ENUM(name, ...) MT__DESCRIBE_ENUM(name, MT__ENUM_OPEN, ~, __VA_ARGS__)

/* MT_DESCRIBE_ALIAS(pid_t, int) */
#define MT_DESCRIBE_ALIAS(name, type) MT__DESCRIBE_ALIAS(name, type)

/* MT_DESCRIBE_HANDLE(name), for a typedef of any pointer. */
#define MT_DESCRIBE_HANDLE(name) MT__DESCRIBE_HANDLE(name)

#endif
