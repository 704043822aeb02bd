/* Copies for a callee that writes to its argument or keeps it. */
#include "state.h"

typedef bool part_visitor(mt_job *job, mt_any part, mt_arena *arena);

unsigned job_type_needs(const mt_type *type)
{
    if (!(type->traits & (MT_HOLDS_MEMORY | MT_HOLDS_OWNED))) return 0;
    if (type->kind == MT_KIND_OWNED) return NEEDS_OBJECT;
    unsigned needs = type->traits & (MT_TYPE_WRITE | MT_TYPE_OWNED) ? NEEDS_COPY : 0;
    if (type->element) needs |= job_type_needs(type->element);
    for (size_t i = 0; i < type->field_count; i++) needs |= job_type_needs(type->fields[i].type);
    return needs;
}

static bool each_element(mt_job *job, const mt_type *type, mt_buffer elements, part_visitor *visit,
                         mt_arena *arena)
{
    for (size_t i = 0; i < elements.size && type->traits & MT_HOLDS_MEMORY; i++)
        if (!visit(job, mt_any_at(type, (char *)elements.data + i * type->size), arena))
            return false;
    return true;
}

/* Visits the fields of a struct, or the elements of an array. */
static bool each_part(mt_job *job, mt_any value, part_visitor *visit, mt_arena *arena)
{
    const mt_type *type = mt_type_resolve(value.type);
    if (type->kind == MT_KIND_ARRAY)
        return each_element(job, type->element, (mt_buffer){value.data, type->length}, visit,
                            arena);
    for (size_t i = 0; i < type->field_count; i++) {
        const mt_field *field = &type->fields[i];
        if (!visit(job, mt_any_at(field->type, (char *)value.data + field->offset), arena))
            return false;
    }
    return true;
}

/* The copy has room for an mt_arena just before it, and a NUL after it. */
static bool copy_span(mt_job *job, mt_any value, mt_arena *arena)
{
    const mt_type *type = mt_type_resolve(value.type);
    const mt_type *element = type->element;
    const mt_bytes span =
        type->kind == MT_KIND_POINTER ? (mt_bytes){*(void **)value.data, 1} : job_span(value);
    if (type->traits & MT_TYPE_OWNED) ((mt_owned_bytes *)value.data)->owner = (mt_owner){0};
    if (!span.data) return true;
    const size_t size = span.size * (element ? element->size : 1);
    const size_t align =
        element && element->align > sizeof(mt_arena) ? element->align : sizeof(mt_arena);
    char *copy = job_allocate(job, arena, align + size + 1, align);
    if (!copy) return false;
    copy = memcpy(copy + align, span.data, size);
    *(void **)value.data = copy;
    return !element ||
           each_element(job, element, (mt_buffer){copy, span.size}, job_copy_behind, arena);
}

bool job_copy_behind(mt_job *job, mt_any value, mt_arena *arena)
{
    switch (mt_type_resolve(value.type)->kind) {
    case MT_KIND_TEXT:
    case MT_KIND_BYTES:
    case MT_KIND_SLICE:
    case MT_KIND_POINTER: return copy_span(job, value, arena);
    default: return each_part(job, value, job_copy_behind, arena);
    }
}

static void free_parcel(void *data)
{
    mt_arena arena = ((mt_arena *)data)[-1];
    mt_arena_free(&arena);
}

/* An owned part gets an arena of its own, which it carries before its first byte. */
static bool make_owned(mt_job *job, mt_any value, mt_arena *unused)
{
    if (!(mt_type_resolve(value.type)->traits & MT_TYPE_OWNED))
        return each_part(job, value, make_owned, unused);
    mt_owned_bytes *owned = value.data;
    mt_arena arena = {0};
    if (!copy_span(job, value, &arena)) {
        mt_arena_free(&arena);
        return false;
    }
    if (!owned->data) return true;
    ((mt_arena *)owned->data)[-1] = arena;
    owned->owner.release = free_parcel;
    return true;
}

bool job_make_owned(mt_job *job, mt_any value) { return make_owned(job, value, NULL); }
