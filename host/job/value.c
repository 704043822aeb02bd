/* Reads a node as a value of a declared type. */
#include "state.h"

#include <stdlib.h>

mt_any job_room(mt_job *job, const mt_type *type)
{
    return mt_any_at(type, job_allocate(job, &job->scratch, type->size, type->align));
}

bool job_expand_word(mt_job *job, node *word)
{
    if (!(word->head & NODE_WORD)) return true;
    tape parsed = {0};
    char *copy = job_parse(job, word->text, word->size, word, &parsed)
                     ? job_allocate(job, &job->scratch, parsed.size, 1)
                     : NULL;
    if (copy) *word = tape_node(&(tape){.bytes = memcpy(copy, parsed.bytes, parsed.size)}, 0);
    free(parsed.bytes);
    return copy != NULL;
}

bool job_read_name(mt_job *job, node *item, const char *what)
{
    reference found;
    if (!job_resolve(job, item, &found) || !job_require_kind(job, *item, NODE_SCALAR, what))
        return false;
    if (found.variable)
        return job_fault(job, *item, "%s: expected text or an input, not %.100s", what, item->text);
    if (item->size == 0) return job_fault(job, *item, "%s has no value", what);
    return strlen(item->text) == item->size || job_fault(job, *item, "%s has a NUL in it", what);
}

static bool read_scalar(mt_job *job, node item, mt_any target, const char *what)
{
    if (node_kind(item) != NODE_SCALAR)
        return job_fault(job, item, "%s: expected %s, not a %s", what, target.type->name,
                         node_kind(item) == NODE_LIST ? "list" : "map");
    return mt_any_parse(target, item.text, item.size, &job->scratch, &job->error) ||
           job_report(job, item, what);
}

static bool read_flags(mt_job *job, node item, mt_any target, const char *what)
{
    if (node_kind(item) == NODE_SCALAR && item.text[0] == '[' && !job_expand_word(job, &item))
        return false;
    if (node_kind(item) != NODE_LIST) return read_scalar(job, item, target, what);
    bool sound = true;
    for (uint32_t i = 0; i < item.size; i++) {
        uint32_t bits = 0;
        sound &= job_read_value(job, node_take(&item.text), mt_any_at(target.type, &bits), what);
        *(uint32_t *)target.data |= bits;
    }
    return sound;
}

static bool read_field(mt_job *job, node whole, node item, const mt_field *field, mt_any owner)
{
    const mt_any target = mt_any_at(field->type, (char *)owner.data + field->offset);
    if (!item.text && field->default_text)
        item = node_moved((node){0, field->default_text, strlen(field->default_text)}, whole);
    if (!item.text)
        return job_fault(job, whole, "%s lacks the field %s", owner.type->name, field->name);
    return job_read_value(job, item, target, field->name);
}

static bool read_struct(mt_job *job, node item, mt_any target, const char *what)
{
    const mt_type *type = mt_type_resolve(target.type);
    node slots[MAX_FIELDS];
    if (type->field_count > MAX_FIELDS)
        return job_fault(job, item, "%s: %s has over %d fields", what, type->name, MAX_FIELDS);
    if (node_kind(item) != NODE_MAP)
        return job_fault(job, item, "%s: expected %s, as a map such as {%s: ...}", what,
                         target.type->name, type->field_count ? type->fields[0].name : "field");
    const bool known =
        job_sort_entries(job, item, NAME_SET(type->fields, type->field_count, "field"), slots);
    bool sound = known;
    for (size_t i = 0; i < type->field_count; i++)
        if (known || slots[i].text)
            sound &= read_field(job, item, slots[i], &type->fields[i], target);
    return sound;
}

static bool read_elements(mt_job *job, node list, const mt_type *type, char *data, const char *what)
{
    bool sound = true;
    for (uint32_t i = 0; i < list.size && !job->halted; i++)
        sound &= job_read_value(job, node_take(&list.text), mt_any_at(type, data + i * type->size),
                                what);
    return sound && !job->halted;
}

static bool read_array(mt_job *job, node item, mt_any target, const char *what)
{
    const mt_type *type = mt_type_resolve(target.type);
    if (type->element == MT_ANY((char){0}).type) return read_scalar(job, item, target, what);
    if (!job_expand_word(job, &item)) return false;
    if (node_kind(item) != NODE_LIST || item.size != type->length)
        return job_fault(job, item, "%s: expected %s, as a list of %zu", what, target.type->name,
                         type->length);
    return read_elements(job, item, type->element, target.data, what);
}

static bool allocate_span(mt_job *job, node at, size_t count, mt_any target, const char *what)
{
    const mt_type *element = mt_type_resolve(target.type)->element;
    const size_t size = element ? element->size : 1;
    if (size && count > MAX_ROOM_BYTES / size)
        return job_fault(job, at, "%s: a size of %zu is past the limit of %d bytes", what, count,
                         MAX_ROOM_BYTES);
    if (!target.data) return true;
    const mt_buffer span = {
        job_allocate(job, &job->scratch, count * size, element ? element->align : 1), count};
    memcpy(target.data, &span, sizeof span);
    return span.data != NULL;
}

bool job_make_room(mt_job *job, node size, mt_any target, const char *what)
{
    size_t count = 0;
    if (!job->running) target.data = NULL;
    return job_read_value(job, size, MT_AT(&count), "size") &&
           allocate_span(job, size, count, target, what);
}

static bool read_slice(mt_job *job, node item, mt_any target, const char *what)
{
    static const char *const keys[] = {"size"};
    const mt_type *type = mt_type_resolve(target.type);
    const bool writable = type->traits & MT_TYPE_WRITE;
    node size = {0};
    if (writable && node_kind(item) == NODE_MAP &&
        !job_sort_entries(job, item, NAME_SET(keys, 1, "key"), &size))
        return false;
    if (size.text) return job_make_room(job, size, target, what);
    if (node_kind(item) != NODE_LIST)
        return job_fault(job, item, "%s: expected %s, as a list%s", what, target.type->name,
                         writable ? " or {size: COUNT}" : "");
    return allocate_span(job, item, item.size, target, what) &&
           read_elements(job, item, type->element, ((mt_buffer *)target.data)->data, what);
}

static bool read_pointer(mt_job *job, node item, mt_any target, const char *what)
{
    const mt_any behind = job_room(job, mt_type_resolve(target.type)->element);
    *(void **)target.data = behind.data;
    return behind.data && job_read_value(job, item, behind, what);
}

bool job_read_value(mt_job *job, node item, mt_any target, const char *what)
{
    const mt_type *type = mt_type_resolve(target.type);
    if (job->halted) return false;
    if (type->kind == MT_KIND_POINTER) return read_pointer(job, item, target, what);
    if (type->kind == MT_KIND_NATIVE)
        return job_fault(job, item, "%s is a native pointer, which only C can pass", what);
    reference found;
    if (!job_resolve(job, &item, &found)) return false;
    if (found.variable) return job_read_reference(job, item, found, target, what);
    if (node_is_blank(item))
        return job_fault(job, item, "%s has no value%s", what,
                         type->kind == MT_KIND_TEXT ? "; write \"\" for empty text" : "");
    switch (type->kind) {
    case MT_KIND_TEXT:
    case MT_KIND_BYTES: return job_read_bytes(job, item, target, what);
    case MT_KIND_FLAGS: return read_flags(job, item, target, what);
    case MT_KIND_STRUCT: return job_expand_word(job, &item) && read_struct(job, item, target, what);
    case MT_KIND_ARRAY: return read_array(job, item, target, what);
    case MT_KIND_SLICE: return job_expand_word(job, &item) && read_slice(job, item, target, what);
    case MT_KIND_INTERFACE:
        found = (reference){job_inline_object(job, item, what), ""};
        return found.variable && job_lend_object(job, item, found, target, what);
    case MT_KIND_OWNED:
        return job_fault(job, item, "%s: a job cannot give away an object inside a value", what);
    case MT_KIND_HANDLE:
        return job_fault(job, item, "%s: %s is a handle, which only an earlier step can give", what,
                         target.type->name);
    default: return read_scalar(job, item, target, what);
    }
}
