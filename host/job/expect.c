/* Compares an outcome with what the step expects. */
#include "state.h"

#include <math.h>

enum { SHOWN_BYTES = 48, SHOWN_TEXT = 400, SHOWN_PATH = 100 };

/* Where two values first differ. The path grows at its front as the comparison unwinds. */
typedef struct difference {
    double tolerance;
    mt_any expected, actual;
    char path[SHOWN_PATH];
} difference;

static bool are_equal(difference *found, const mt_type *type, const void *expected,
                      const void *actual);

static bool differ_at(difference *found, const char *field, size_t index)
{
    char rest[sizeof found->path];
    memcpy(rest, found->path, sizeof rest);
    if (field)
        (void)snprintf(found->path, sizeof rest, ".%.30s%.60s", field, rest);
    else
        (void)snprintf(found->path, sizeof rest, "[%zu]%.60s", index, rest);
    return false;
}

static bool elements_are_equal(difference *found, const mt_type *type, const char *expected,
                               const char *actual, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!are_equal(found, type, expected + i * type->size, actual + i * type->size))
            return differ_at(found, NULL, i);
    return true;
}

static bool fields_are_equal(difference *found, const mt_type *type, const char *expected,
                             const char *actual)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const mt_field *field = &type->fields[i];
        if (!are_equal(found, field->type, expected + field->offset, actual + field->offset))
            return differ_at(found, field->name, 0);
    }
    return true;
}

static double number_at(const mt_type *type, const void *data)
{
    return type->size == sizeof(float) ? *(const float *)data : *(const double *)data;
}

static bool numbers_are_equal(double expected, double actual, double tolerance)
{
    return expected == actual || (isnan(expected) && isnan(actual)) ||
           (expected - actual <= tolerance && actual - expected <= tolerance);
}

static bool is_null_text(mt_any value)
{
    const mt_type *type = mt_type_resolve(value.type);
    return type->kind == MT_KIND_TEXT && !(type->traits & MT_TYPE_OWNED) && !*(mt_str *)value.data;
}

static bool spans_are_equal(difference *found, const mt_type *type)
{
    const mt_bytes expected = job_span(found->expected);
    const mt_bytes actual = job_span(found->actual);
    if (expected.size != actual.size ||
        is_null_text(found->expected) != is_null_text(found->actual))
        return false;
    if (type->kind == MT_KIND_SLICE)
        return elements_are_equal(found, type->element, expected.data, actual.data, actual.size);
    return actual.size == 0 || memcmp(expected.data, actual.data, actual.size) == 0;
}

static bool are_equal(difference *found, const mt_type *type, const void *expected,
                      const void *actual)
{
    found->expected = mt_any_at(type, (void *)expected);
    found->actual = mt_any_at(type, (void *)actual);
    type = mt_type_resolve(type);
    switch (type->kind) {
    case MT_KIND_FLOAT:
        return numbers_are_equal(number_at(type, expected), number_at(type, actual),
                                 found->tolerance);
    case MT_KIND_TEXT:
    case MT_KIND_BYTES:
    case MT_KIND_SLICE: return spans_are_equal(found, type);
    case MT_KIND_STRUCT: return fields_are_equal(found, type, expected, actual);
    case MT_KIND_ARRAY:
        if (type->element == MT_ANY((char){0}).type)
            return strncmp(expected, actual, type->length) == 0;
        return elements_are_equal(found, type->element, expected, actual, type->length);
    case MT_KIND_POINTER:
        expected = *(void *const *)expected;
        actual = *(void *const *)actual;
        return expected && actual ? are_equal(found, type->element, expected, actual)
                                  : expected == actual;
    default: return memcmp(expected, actual, type->size) == 0;
    }
}

static bool is_bytes(const mt_type *type)
{
    const mt_kind kind = mt_type_resolve(type)->kind;
    return kind == MT_KIND_TEXT || kind == MT_KIND_BYTES;
}

/* Text is quoted, since a space at its end is often the difference. `skip` is for bytes. */
static bool show(char text[static SHOWN_TEXT], mt_any value, size_t skip)
{
    static const char cut[] = "...";
    memset(text, 0, SHOWN_TEXT);
    FILE *stream = fmemopen(text, SHOWN_TEXT - sizeof cut, "w");
    if (!stream) return false;
    setbuf(stream, NULL);
    bool whole;
    if (is_bytes(value.type) && !is_null_text(value)) {
        const mt_bytes all = job_span(value);
        char window[SHOWN_BYTES + 1] = "";
        const size_t size = all.size - skip < SHOWN_BYTES ? all.size - skip : SHOWN_BYTES;
        if (size) memcpy(window, (const char *)all.data + skip, size);
        if (skip) (void)fputs(cut, stream);
        const bool is_text = mt_type_resolve(value.type)->kind == MT_KIND_TEXT;
        if (is_text) (void)fputc('"', stream);
        mt_any_print(stream, is_text ? MT_ANY((mt_str)window) : MT_ANY((mt_bytes){window, size}),
                     MT_FORMAT_TEXT);
        if (is_text) (void)fputc('"', stream);
        whole = skip + size == all.size;
    } else {
        whole = mt_any_print(stream, value, MT_FORMAT_TEXT);
    }
    (void)fclose(stream);
    if (!whole) memcpy(text + strlen(text), cut, sizeof cut);
    return true;
}

static bool report_bytes(mt_job *job, node at, const difference *found, const char *what)
{
    const mt_bytes expected = job_span(found->expected);
    const mt_bytes actual = job_span(found->actual);
    size_t same = 0;
    while (same < expected.size && same < actual.size &&
           ((const char *)expected.data)[same] == ((const char *)actual.data)[same])
        same++;
    const size_t skip = same < SHOWN_BYTES ? 0 : same - SHOWN_BYTES / 4;
    char shown[2][SHOWN_TEXT];
    if (!show(shown[0], found->expected, skip) || !show(shown[1], found->actual, skip))
        return job_out_of_memory(job);
    if (expected.size <= SHOWN_BYTES && actual.size <= SHOWN_BYTES)
        return job_fault(job, at, "%.100s%s%s: expected %s, got %s", what,
                         *found->path ? " at " : "", found->path, shown[0], shown[1]);
    return job_fault(job, at,
                     "%.100s%s%s: expected %s (%zu bytes), got %s (%zu bytes); they differ from "
                     "byte %zu",
                     what, *found->path ? " at " : "", found->path, shown[0], expected.size,
                     shown[1], actual.size, same);
}

/* Shows both values whole where they fit, and else the part that differs. */
static bool report(mt_job *job, node at, const difference *found, mt_any expected, mt_any actual,
                   const char *what)
{
    char shown[2][SHOWN_TEXT];
    if (is_bytes(actual.type)) return report_bytes(job, at, found, what);
    if (!show(shown[0], expected, 0) || !show(shown[1], actual, 0)) return job_out_of_memory(job);
    if (!*found->path || strlen(shown[0]) + strlen(shown[1]) < SHOWN_TEXT / 2)
        return job_fault(job, at, "%.100s: expected %s, got %s%s%s", what, shown[0], shown[1],
                         *found->path ? "; they differ at " : "", found->path);
    if (is_bytes(found->actual.type)) return report_bytes(job, at, found, what);
    if (!show(shown[0], found->expected, 0) || !show(shown[1], found->actual, 0))
        return job_out_of_memory(job);
    return job_fault(job, at, "%.100s at %s: expected %s, got %s", what, found->path, shown[0],
                     shown[1]);
}

/* Owned bytes are compared through a borrowed view, so that large ones are not copied. */
static mt_any view_of(mt_any value)
{
    const mt_type *type = mt_type_resolve(value.type);
    return type->kind == MT_KIND_BYTES ? mt_any_at(MT_ANY((mt_bytes){0}).type, value.data) : value;
}

bool job_expect(mt_job *job, node expected, node within, mt_any actual, const char *what)
{
    difference found = {0};
    if (actual.type->traits & MT_HOLDS_OBJECT)
        return job_fault(job, expected, "expect: objects cannot be compared");
    if (within.text && !job_read_value(job, within, MT_AT(&found.tolerance), "within"))
        return false;
    if (!(found.tolerance >= 0)) return job_fault(job, within, "within: expected 0 or more");
    actual = view_of(actual);
    const mt_any wanted = job_room(job, actual.type);
    if (!wanted.data || !job_read_value(job, expected, wanted, "expect")) return false;
    if (job->running && is_null_text(actual) && expected.head & NODE_PLAIN &&
        strcmp(expected.text, "null") == 0)
        return true;
    return !job->running || are_equal(&found, actual.type, wanted.data, actual.data) ||
           report(job, expected, &found, wanted, actual, what);
}
