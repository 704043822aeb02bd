/* Storing a value of one type in a place of another. */
#include <string.h>

#include "compare/compare.h"
#include "support/fail.h"
#include "values/walk.h"

enum conversion { IMPOSSIBLE, COPY, NUMBER, VIEW, TEXT_AS_BYTES, OBJECT };

static enum conversion choose_conversion(const mt_type *target, const mt_type *source)
{
    bool borrows = !(target->traits & (MT_TYPE_OWNED | MT_TYPE_WRITE));
    if (type_is_object(target))
        return source->kind == MT_KIND_OWNED || source->kind == target->kind ? OBJECT : IMPOSSIBLE;
    if (values_fit(source, target)) return COPY;
    if (number_converts(target, source)) return NUMBER;
    if (borrows && target->kind == MT_KIND_BYTES && source->kind == MT_KIND_TEXT)
        return TEXT_AS_BYTES;
    if (borrows && target->kind == source->kind &&
        (target->kind == MT_KIND_TEXT || target->kind == MT_KIND_BYTES ||
         (target->kind == MT_KIND_SLICE && values_fit(source->element, target->element))))
        return VIEW;
    return IMPOSSIBLE;
}

static enum conversion conversion_for(const mt_type *target, const mt_type *source, mt_error *error)
{
    if (!target || !source) return (void)fail(error, MT_ERROR_ARGUMENT, "a value has no type"), 0;
    enum conversion conversion = choose_conversion(target, source);
    if (conversion != IMPOSSIBLE) return conversion;
    if (strcmp(target->name, source->name) == 0 && !compare_values(source, target, error))
        prefix_message(error, "expected %s, got another type of that name:", target->name);
    else
        mt_fail(error, MT_ERROR_ARGUMENT, "expected %s, got %s", target->name, source->name);
    return IMPOSSIBLE;
}

bool mt_type_accepts(const mt_type *target, const mt_type *source, mt_error *error)
{
    return conversion_for(target, source, error) != IMPOSSIBLE;
}

static bool convert_object(const mt_type *target, mt_any source, mt_object *object, mt_error *error)
{
    const mt_type *wanted = target->element ? target->element : target;
    const mt_type *declared = source.type->element ? source.type->element : source.type;
    memcpy(object, source.data, sizeof *object);
    const mt_table *table = object->table;
    if (table && table->services && table->interface != wanted) {
        if (!(object->table = table->services->rebind(table, wanted, error))) return false;
    } else if (table && !table->services && !values_fit(declared, wanted)) {
        return fail(error, MT_ERROR_ARGUMENT,
                    "expected %s, got a coerced %s: give it to mt_bind first", wanted->name,
                    table->type_name);
    }
    if (target->kind == MT_KIND_INTERFACE) *object = mt_object_borrow(*object);
    return true;
}

struct detaching {
    mt_arena *arena;
    mt_error *error;
};

/* Points the part at a copy of what it borrows. */
static enum step detach_part(mt_any part, void *data)
{
    const struct detaching *detaching = data;
    const mt_type *type = part.type;
    char *memory;
    if (type->kind == MT_KIND_STRUCT || type->kind == MT_KIND_ARRAY) return ENTER;
    memcpy(&memory, part.data, sizeof memory);
    if (!memory || type->traits & MT_TYPE_OWNED) return SKIP;
    char *copy;
    if (type->kind == MT_KIND_TEXT) {
        copy = mt_arena_text(detaching->arena, memory, strlen(memory), detaching->error);
    } else {
        size_t size = value_elements(part).count * type->element->size;
        copy = mt_arena_allocate(detaching->arena, size, type->element->align, detaching->error);
        if (copy) memcpy(copy, memory, size);
    }
    memcpy(part.data, &copy, sizeof copy);
    return copy ? ENTER : STOP;
}

bool value_store(mt_any target, const mt_field *field, mt_any source, mt_arena *arena,
                 mt_error *error)
{
    union {
        uint64_t number;
        mt_bytes bytes;
        mt_object object;
    } converted;
    const void *bytes = source.data;
    const char *text;
    switch (conversion_for(target.type, source.type, error)) {
    case IMPOSSIBLE: return false;
    case COPY:
    case VIEW:
        if (!value_check(mt_any_at(target.type, source.data), error)) return false;
        break;
    case NUMBER:
        if (!number_convert(target.type, &converted, source, error)) return false;
        bytes = &converted;
        break;
    case TEXT_AS_BYTES:
        memcpy(&text, source.data, sizeof text);
        converted.bytes = (mt_bytes){text, text ? strlen(text) : 0};
        bytes = &converted;
        break;
    case OBJECT:
        if (!convert_object(target.type, source, &converted.object, error)) return false;
        bytes = &converted;
        break;
    }
    if (field && !mt_field_allows(field, bytes, error)) return false;
    if (arena && target.type->traits & MT_HOLDS_MEMORY) {
        struct detaching detaching = {arena, error};
        void *copy = mt_arena_allocate(arena, target.type->size, target.type->align, error);
        if (!copy) return false;
        bytes = memcpy(copy, bytes, target.type->size);
        if (!value_walk(mt_any_at(target.type, copy), MT_HOLDS_MEMORY, detach_part, &detaching))
            return false;
    }
    memmove(target.data, bytes, target.type->size);
    return true;
}

bool mt_any_assign(mt_any target, mt_any source, mt_arena *arena, mt_error *error)
{
    return value_store(target, NULL, source, arena, error);
}

void *mt_any_assert(mt_any value, const mt_type *type, mt_error *error)
{
    if (!value.type || !type)
        mt_fail(error, MT_ERROR_ARGUMENT, "the %s has no type", type ? "value" : "assertion");
    else if (strcmp(value.type->name, type->name) != 0)
        mt_fail(error, MT_ERROR_ARGUMENT, "value is %s, not %s", value.type->name, type->name);
    else if (value.type == type || compare_values(value.type, type, error))
        return value.data;
    else
        prefix_message(error, "value is another %s:", type->name);
    return NULL;
}
