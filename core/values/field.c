/* Parts of a value by path, and the ranges of fields. */
#include <stdlib.h>
#include <string.h>

#include "support/fail.h"
#include "values/values.h"

static bool enter_element(mt_any *value, const char **cursor, mt_error *error)
{
    const char *digits = *cursor + 1;
    size_t length = strspn(digits, "0123456789");
    if (length == 0 || digits[length] != ']')
        return fail(error, MT_ERROR_ARGUMENT, "expected an index such as [0] at \"%s\"", *cursor);
    unsigned long long index = strtoull(digits, NULL, 10);
    struct elements elements = value_elements(*value);
    if (index >= elements.count)
        return fail(error, MT_ERROR_ARGUMENT, "index %.*s is out of range: %s has %zu elements",
                    (int)length, digits, value->type->name, elements.count);
    const mt_type *element = value->type->element;
    *value = mt_any_at(element, elements.first + (size_t)index * element->size);
    *cursor = digits + length + 1;
    return true;
}

static const mt_field *enter_field(mt_any *value, const char **cursor, mt_error *error)
{
    const char *name = *cursor;
    while (**cursor && **cursor != '.' && **cursor != '[') ++*cursor;
    size_t length = (size_t)(*cursor - name);
    const mt_field *field = type_own_field(value->type, name, length);
    if (field) {
        *value = value_field(*value, field);
    } else {
        char copy[256];
        (void)snprintf(copy, sizeof copy, "%.*s", length < sizeof copy ? (int)length : 255, name);
        mt_type_field(value->type, copy, error);
    }
    return field;
}

/* `read_only` tells whether the way led through memory that is only lent for reading. */
static bool locate(mt_any *value, const char *path, const mt_field **field, bool *read_only,
                   mt_error *error)
{
    if (!value->type) return fail(error, MT_ERROR_ARGUMENT, "the value has no type");
    *field = NULL;
    for (const char *cursor = path; *cursor;) {
        const mt_type *type = value->type = type_resolve(value->type);
        if (type->traits & MT_HOLDS_MEMORY && type->element && type->kind != MT_KIND_ARRAY)
            *read_only = !(type->traits & (MT_TYPE_WRITE | MT_TYPE_OWNED));
        if (type->kind == MT_KIND_POINTER) {
            *value = mt_any_at(type->element, value_elements(*value).first);
            if (!value->data) return fail(error, MT_ERROR_ARGUMENT, "%s leads through NULL", path);
        } else if (*cursor == '[') {
            *field = NULL;
            if (!enter_element(value, &cursor, error)) return false;
        } else {
            cursor += *cursor == '.' && cursor != path;
            if (!(*field = enter_field(value, &cursor, error))) return false;
        }
    }
    return true;
}

/* The field that the whole path names, as most do. */
static inline const mt_field *direct_field(mt_any value, const char *path)
{
    return value.type ? type_own_field(value.type, path, mt__length(path)) : NULL;
}

bool mt_any_get(mt_any value, const char *path, mt_any *part, mt_error *error)
{
    const mt_field *direct = direct_field(value, path);
    if (direct) {
        *part = value_field(value, direct);
        return true;
    }
    const mt_field *field;
    bool read_only;
    if (!locate(&value, path, &field, &read_only, error)) return false;
    *part = value;
    return true;
}

bool value_locate(mt_any value, const char *path, mt_any *part, const mt_field **field,
                  mt_error *error)
{
    bool read_only = false;
    if (!locate(&value, path, field, &read_only, error)) return false;
    *part = value;
    return !read_only || fail(error, MT_ERROR_ARGUMENT, "%s is read-only", path);
}

__attribute__((noinline)) static bool set_by_path(mt_any value, const char *path, mt_any source,
                                                  mt_error *error)
{
    const mt_field *field;
    return value_locate(value, path, &value, &field, error) &&
           (value_store(value, field, source, NULL, error) ||
            fail_within(error, "%s%s", path, *path ? ": " : ""));
}

bool mt_any_set(mt_any value, const char *path, mt_any source, mt_error *error)
{
    const mt_field *field = direct_field(value, path);
    if (!field || field->type != source.type || field->minimum || source.type->traits & TYPE_HOLDS)
        return set_by_path(value, path, source, error);
    copy_value((char *)value.data + field->offset, source.data, source.type->size);
    return true;
}

static bool at_most(struct number a, struct number b)
{
    if (a.is_real) return a.real <= b.real;
    if (a.negative != b.negative) return a.negative;
    return a.negative ? a.magnitude >= b.magnitude : a.magnitude <= b.magnitude;
}

static bool read_bound(const mt_field *field, const char *text, struct number *bound,
                       mt_error *error)
{
    const mt_type *type = type_resolve(field->type);
    uint64_t storage;
    if (!type_is_number(type))
        return fail(error, MT_ERROR_BAD_FILE, "%s has a range but is no number", field->name);
    if (!mt_any_parse(mt_any_at(type, &storage), text, strlen(text), NULL, error)) {
        if (error) error->code = MT_ERROR_BAD_FILE;
        return fail_within(error, "the range of %s is wrong: ", field->name);
    }
    *bound = number_load(type, &storage);
    return true;
}

bool mt_field_allows(const mt_field *field, const void *data, mt_error *error)
{
    struct number least;
    struct number most;
    if (!field->minimum || !field->maximum) return true;
    if (!read_bound(field, field->minimum, &least, error) ||
        !read_bound(field, field->maximum, &most, error))
        return false;
    struct number number = number_load(type_resolve(field->type), data);
    if (at_most(least, number) && at_most(number, most)) return true;
    char text[NUMBER_TEXT_SIZE];
    number_spell(number, field->type->size, text);
    return fail(error, MT_ERROR_ARGUMENT, "%s is out of range: expected %s to %s", text,
                field->minimum, field->maximum);
}

bool value_read(mt_any target, const mt_field *field, const char *text, mt_arena *arena,
                mt_error *error)
{
    return mt_any_parse(target, text, strlen(text), arena, error) &&
           (!field || mt_field_allows(field, target.data, error));
}
