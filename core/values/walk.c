#include "values/walk.h"

#include <string.h>

struct elements value_elements(mt_any value)
{
    struct elements elements = {NULL, 1};
    switch (value.type->kind) {
    case MT_KIND_ARRAY: return (struct elements){value.data, value.type->length};
    case MT_KIND_POINTER: memcpy(&elements.first, value.data, sizeof elements.first); break;
    case MT_KIND_BYTES:
    case MT_KIND_SLICE: memcpy(&elements, value.data, sizeof elements); break;
    default: break;
    }
    if (!elements.first) elements.count = 0;
    return elements;
}

bool value_walk(mt_any value, unsigned traits, visitor *visit, void *data)
{
    if (!(value.type->traits & traits)) return true;
    const mt_type *type = value.type = type_resolve(value.type);
    enum step step = visit(value, data);
    if (step != ENTER) return step == SKIP;
    for (size_t i = 0; i < type->field_count; i++)
        if (!value_walk(value_field(value, &type->fields[i]), traits, visit, data)) return false;
    if (!type->element || !(type->element->traits & traits)) return true;
    struct elements elements = value_elements(value);
    for (size_t i = 0; i < elements.count; i++)
        if (!value_walk(mt_any_at(type->element, elements.first + i * type->element->size), traits,
                        visit, data))
            return false;
    return true;
}

static enum step check_part(mt_any part, void *error)
{
    int32_t unused;
    if (part.type->kind == MT_KIND_ENUM)
        return number_convert(part.type, &unused, part, error) ? SKIP : STOP;
    /* What the receiver is to fill may hold anything. */
    unsigned access = part.type->traits & (MT_TYPE_READ | MT_TYPE_WRITE);
    return access == MT_TYPE_WRITE ? SKIP : ENTER;
}

bool value_check(mt_any value, mt_error *error)
{
    return value_walk(value, MT_HOLDS_CLOSED_ENUM, check_part, error);
}

static enum step release_part(mt_any part, void *unused)
{
    (void)unused;
    if (part.type->kind == MT_KIND_STRUCT || part.type->kind == MT_KIND_ARRAY) return ENTER;
    if (part.type->kind == MT_KIND_OWNED) {
        mt_object object;
        mt_object_drop(*(mt_object *)memcpy(&object, part.data, sizeof object));
    } else if (part.type->traits & MT_TYPE_OWNED) {
        mt_owned_bytes owned;
        mt_release((mt_owned_bytes *)memcpy(&owned, part.data, sizeof owned));
    } else {
        return SKIP; /* what is borrowed is not ours to release */
    }
    memset(part.data, 0, part.type->size);
    return SKIP;
}

void mt_any_release(mt_any value)
{
    if (value.type) value_walk(value, MT_HOLDS_OWNED, release_part, NULL);
}
