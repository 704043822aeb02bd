/* Values of any type: making, checking, changing, reading from text and printing. */
#ifndef MORTISE_ANY_H
#define MORTISE_ANY_H

#include <stdio.h>

#include "macros/literal.h"
#include "support.h"

MT__BEGIN

/* MT_ANY(2.5) holds a copy of a value of a built-in type, until the end of the block in C and of
 * the statement in C++. An mt_any stays as it is. MT_AT(&count) refers to a variable. */
#define MT_ANY(...) MT__ANY((__VA_ARGS__))
#define MT_AT(pointer) mt_any_at(MT__BUILTIN_OF(*(pointer)), (void *)(pointer))

/* Refers to a variable of any declared type: mt_any_of(host, point, &corner). */
#define mt_any_of(host, type, pointer) \
    mt_any_at(mt_type_of(host, type), (void *)(1 ? (pointer) : (mt__c_##type *)0))

/* A `type *` to the value.
 * Fails:   unless its type has that name, and that layout. */
#define mt_any_as(host, value, type, error) \
    ((mt__c_##type *)mt_any_assert(value, mt_type_of(host, type), error))

MT__EXPORTED void *mt_any_assert(mt_any value, const mt_type *type, mt_error *error);

/* The value behind an object that a host has bound. */
MT__INLINE mt_any mt_object_value(mt_object object)
{
    return mt_any_at(object.table ? object.table->type : MT__NULL, object.self);
}

/* Refers to a part of a value by a path such as `corners[2].x`; the empty path is the value.
 * Fails:   on an unknown field or an index out of range. */
MT__EXPORTED bool mt_any_get(mt_any value, const char *path, mt_any *part, mt_error *error);

/* mt_any_assign to that part, within the range that its field declares. Text is not copied. */
MT__EXPORTED bool mt_any_set(mt_any value, const char *path, mt_any source, mt_error *error);

/* Stores `source` in `target`. Besides the same type it takes: a number that the target holds
 * exactly, or a double for a float, but no floating-point number for an integer; an integer for a
 * bool, enum or flags; any text for mt_str, mt_path or mt_bytes; any bytes for mt_bytes; any slice
 * for a read-only one; an object for an interface that it implements. An object or an owned value
 * is only borrowed, unless the target is of the very same owning type.
 * With an arena, the text, bytes and elements that the target borrows are copied into it.
 * Fails:   saying what was expected, and leaves the target as it was. */
MT__EXPORTED bool mt_any_assign(mt_any target, mt_any source, mt_arena *arena, mt_error *error);

/* Whether mt_any_assign takes some values of type `source`, and why not. */
MT__EXPORTED bool mt_type_accepts(const mt_type *target, const mt_type *source, mt_error *error);

/* Whether a value of the field's type is within the field's range. */
MT__EXPORTED bool mt_field_allows(const mt_field *field, const void *data, mt_error *error);

/* Reads `length` bytes of text, the same in every locale, as the target's type:
 *
 *     bool             true or false, in any case
 *     integer          decimal, or hexadecimal after 0x; never wrapped
 *     float, double    decimal, nan, inf or -inf, and YAML's .nan and .inf
 *     enum             a member's name or number
 *     flags            names or numbers joined by |
 *     text, bytes      as they are, copied into `arena`; an array of char takes text too
 *
 * Fails:   saying what was expected; also for every other type, owned ones included. */
MT__EXPORTED bool mt_any_parse(mt_any target, const char *text, size_t length, mt_arena *arena,
                               mt_error *error);

typedef enum mt_format {
    /* Like YAML's flow style: {x: 1, name: "a"}. Text alone has no quotes. Control characters and
     * invalid UTF-8 are escaped, so it is safe on a terminal. */
    MT_FORMAT_TEXT,
    /* Always valid. Integers have all their digits; NaN and the infinities are the strings "NaN",
     * "Infinity" and "-Infinity"; bytes are {"base64": "..."}; invalid UTF-8 becomes U+FFFD; enums
     * and flags are names; an object, handle or native pointer is a string such as "<gzip>". */
    MT_FORMAT_JSON
} mt_format;

/* Prints a value with no newline after it, and returns whether the stream took it. */
MT__EXPORTED bool mt_any_print(FILE *stream, mt_any value, mt_format format);

/* Releases and empties every owned value, and drops every owned object, in `value`. */
MT__EXPORTED void mt_any_release(mt_any value);

MT__END

#endif
