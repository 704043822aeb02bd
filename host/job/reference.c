/* `$name`, and `$name.field[2]`. */
#include "state.h"

#include <stdlib.h>

/* The length of the `.field` or `[index]` that `path` starts with, or 0. */
static size_t part_length(const char *path)
{
    if (*path == '.') return job_name_length(path + 1) ? 1 + job_name_length(path + 1) : 0;
    const size_t digits = *path == '[' ? strspn(path + 1, "0123456789") : 0;
    return digits && path[1 + digits] == ']' ? digits + 2 : 0;
}

bool job_is_reference(node item)
{
    if ((item.head & (NODE_PLAIN | NODE_COMMAND)) != NODE_PLAIN || item.text[0] != '$')
        return false;
    const char *at = item.text + 1;
    for (size_t length = job_name_length(at); length; length = part_length(at)) at += length;
    return !*at && item.size > 1;
}

bool job_resolve(mt_job *job, node *item, reference *found)
{
    *found = (reference){0};
    if (!job_is_reference(*item)) return true;
    const char *name = item->text + 1;
    const size_t length = job_name_length(name);
    variable *named = job_find(job, *item, name, length);
    if (!named) return false;
    if (named->kind == INPUT) return job_input_value(job, item, (definition *)named, name + length);
    *found = (reference){named, name + length};
    return true;
}

static const mt_type *behind_pointers(const mt_type *type)
{
    type = mt_type_resolve(type);
    return type->kind == MT_KIND_POINTER ? behind_pointers(type->element) : type;
}

static const mt_type *element_at(const mt_type *type, const char *index, mt_error *error)
{
    if (type->kind != MT_KIND_SLICE && type->kind != MT_KIND_ARRAY)
        mt_fail(error, MT_ERROR_ARGUMENT, "%s has no elements", type->name);
    else if (type->kind == MT_KIND_ARRAY && strtoul(index, NULL, 10) >= type->length)
        mt_fail(error, MT_ERROR_ARGUMENT, "%s has only %zu elements", type->name, type->length);
    else
        return type->element;
    return NULL;
}

const mt_type *job_type_at(mt_job *job, const mt_type *type, const char *path,
                           const mt_field **last)
{
    for (bool first = true; type && *path; first = false) {
        const size_t length =
            first && job_name_length(path) ? job_name_length(path) : part_length(path);
        if (length == 0) {
            mt_fail(&job->error, MT_ERROR_ARGUMENT, "expected a field or an index at %.100s", path);
            return NULL;
        }
        if (*path == '[') {
            type = element_at(behind_pointers(type), path + 1, &job->error);
            *last = NULL;
        } else {
            const size_t dot = *path == '.';
            const char *name = mt_arena_text(&job->scratch, path + dot, length - dot, &job->error);
            *last = name ? mt_type_field(behind_pointers(type), name, &job->error) : NULL;
            type = *last ? (*last)->type : NULL;
        }
        path += length;
    }
    return type;
}

bool job_follow(mt_job *job, node at, reference from, mt_any *value)
{
    *value = from.variable->value;
    if (!*from.path) return true;
    if (from.variable->kind != RESULT)
        return job_fault(job, at, "%.100s: a job cannot read an object's fields", at.text);
    const mt_field *last;
    if (job->running ? mt_any_get(*value, from.path + (*from.path == '.'), value, &job->error)
                     : (value->type = job_type_at(job, value->type, from.path, &last)) != NULL)
        return true;
    return job_report(job, at, at.text);
}

/* Writable and owned bytes or slices take whatever read-only ones take, since they get a copy. */
static bool accepts(const mt_type *target, const mt_type *source, mt_error *error)
{
    const mt_type *form = mt_type_resolve(target);
    const mt_type *given = mt_type_resolve(source);
    if (form->traits & (MT_TYPE_OWNED | MT_TYPE_WRITE)) {
        if (form->kind == MT_KIND_TEXT) target = MT_ANY((mt_str){0}).type;
        if (form->kind == MT_KIND_BYTES) target = MT_ANY((mt_bytes){0}).type;
        if (form->kind == MT_KIND_SLICE && given->kind == MT_KIND_SLICE &&
            form->element->hash == given->element->hash)
            return true;
    }
    return mt_type_accepts(target, source, error);
}

static bool read_span(mt_job *job, node at, mt_any source, mt_any target, const char *what)
{
    const mt_type *form = mt_type_resolve(target.type);
    mt_bytes span = job_span(source);
    if (form->kind == MT_KIND_SLICE) {
        memcpy(target.data, &span, sizeof span);
        return true;
    }
    if (form->kind == MT_KIND_TEXT && !span.data)
        return job_fault(job, at, "%s: %.100s is null, where text is needed", what, at.text);
    if (form->traits & MT_TYPE_PATH && !(mt_type_resolve(source.type)->traits & MT_TYPE_PATH) &&
        strlen(span.data) == span.size) {
        span.data = job_resolve_path(job, span.data);
        if (!span.data) return false;
        span.size = strlen(span.data);
    }
    return job_store_bytes(job, at, target, span, what);
}

static bool is_span(const mt_type *type)
{
    const mt_kind kind = mt_type_resolve(type)->kind;
    return kind == MT_KIND_TEXT || kind == MT_KIND_BYTES || kind == MT_KIND_SLICE;
}

bool job_read_reference(mt_job *job, node at, reference from, mt_any target, const char *what)
{
    const mt_type *form = mt_type_resolve(target.type);
    if (form->kind == MT_KIND_INTERFACE) return job_lend_object(job, at, from, target, what);
    if (from.variable->kind != RESULT)
        return job_fault(job, at, "%s: expected %s, but %.100s is an object", what,
                         target.type->name, at.text);
    mt_any source;
    if (!job_follow(job, at, from, &source)) return false;
    const unsigned needs = job_type_needs(form);
    if (!job->running) {
        job->unknown = true;
        from.variable->entangled |= (form->traits & MT_HOLDS_OBJECT) != 0;
        if (needs & NEEDS_OBJECT)
            return job_fault(job, at, "%s: a job cannot give away an object inside a value", what);
        if (form->traits & MT_HOLDS_PATH && !job_permits(job, at, MT_JOB_FILES, what)) return false;
        return accepts(target.type, source.type, &job->error) || job_report(job, at, what);
    }
    if (is_span(form) && is_span(source.type)) {
        if (!read_span(job, at, source, target, what)) return false;
    } else if (!mt_any_assign(target, source, NULL, &job->error)) {
        return job_report(job, at, what);
    }
    return !needs || job_copy_behind(job, target, &job->scratch);
}
