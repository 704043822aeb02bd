/* What the library does with values beyond the public API. */
#ifndef CORE_VALUES_VALUES_H
#define CORE_VALUES_VALUES_H

#include <string.h>

#include "types/types.h"

/* memmove, with no call for the size of a number. */
static inline void copy_value(void *to, const void *from, size_t size)
{
    if (size == 8)
        memmove(to, from, 8);
    else if (size == 4)
        memmove(to, from, 4);
    else
        memmove(to, from, size);
}

/* Any bool, integer, enum, flags or floating-point value. */
struct number {
    union {
        uint64_t magnitude;
        double real;
    };
    bool is_real, negative;
};

static inline bool type_is_number(const mt_type *type)
{
    return (type->kind >= MT_KIND_BOOL && type->kind <= MT_KIND_FLOAT) ||
           type->kind == MT_KIND_ENUM || type->kind == MT_KIND_FLAGS;
}

/* Whether a value of `source` is taken as a number for `target`, if it is in range. */
static inline bool number_converts(const mt_type *target, const mt_type *source)
{
    return source->kind == MT_KIND_FLOAT
               ? target->kind == MT_KIND_FLOAT
               : (source->kind == MT_KIND_INT || source->kind == MT_KIND_UINT) &&
                     type_is_number(target);
}

/* number_store of number_load. */
bool number_convert(const mt_type *type, void *data, mt_any source, mt_error *error);

struct number number_load(const mt_type *type, const void *data);

/* Fails:   saying what the type holds, if it does not hold the number. */
bool number_store(const mt_type *type, void *data, struct number number, mt_error *error);

/* Fails, saying what the type holds and that `given` is none of it. */
bool number_refuse(const mt_type *type, const char *given, mt_error *error);

enum { NUMBER_TEXT_SIZE = 40 };

/* The shortest text that reads back as the number, in `text`; returns its length. `size` is that
 * of a floating-point type. */
size_t number_spell(struct number number, size_t size, char *text);

const mt_member *enum_member(const mt_type *type, struct number number);

/* The elements of an array, a slice, bytes or a pointer; none for another type or a NULL. */
struct elements {
    char *first;
    size_t count;
};

struct elements value_elements(mt_any value);

static inline mt_any value_field(mt_any value, const mt_field *field)
{
    return mt_any_at(field->type, (char *)value.data + field->offset);
}

/* Fails if a closed enum that the receiver reads has a number that is no member. */
bool value_check(mt_any value, mt_error *error);

/* mt_any_get that also gives the field that the path ends in, or NULL. */
bool value_locate(mt_any value, const char *path, mt_any *part, const mt_field **field,
                  mt_error *error);

/* mt_any_assign within the range of `field`, which may be NULL. */
bool value_store(mt_any target, const mt_field *field, mt_any source, mt_arena *arena,
                 mt_error *error);

/* mt_any_parse within the range of `field`, which may be NULL. */
bool value_read(mt_any target, const mt_field *field, const char *text, mt_arena *arena,
                mt_error *error);

#endif
