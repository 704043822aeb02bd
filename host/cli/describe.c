#include "describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

const char *kind_word(const mt_type *type)
{
    switch (type->kind) {
    case MT_KIND_HANDLE: return "handle";
    case MT_KIND_ENUM: return "enum";
    case MT_KIND_FLAGS: return "flags";
    case MT_KIND_ALIAS: return "alias";
    case MT_KIND_STRUCT: return "struct";
    case MT_KIND_ARRAY: return "array";
    case MT_KIND_SLICE: return "slice";
    case MT_KIND_INTERFACE: return "interface";
    default: return "builtin";
    }
}

const char *presence_word(const mt_method *method)
{
    if (method->traits & MT_METHOD_PROVIDED) return "provided";
    return method->traits & MT_METHOD_OPTIONAL ? "optional" : "required";
}

const char *role_word(const mt_field *field)
{
    if (field->traits & MT_FIELD_NEEDED) return "needed";
    if (field->traits & MT_FIELD_STATE) return "state";
    return field->traits & MT_FIELD_REQUIRED ? "required" : NULL;
}

trait_words trait_words_of(const mt_type *type)
{
    trait_words found = {0};
    const char **next = found.items;
    if (type->traits & MT_TYPE_WRITE) *next++ = "writable";
    if (type->traits & MT_TYPE_OWNED) *next++ = "owned";
    if (type->traits & MT_TYPE_OPEN) *next++ = "open";
    if (type->traits & MT_TYPE_PARTIAL) *next++ = "partly described";
    if (type->traits & MT_TYPE_THREAD_SAFE) *next = "thread-safe";
    return found;
}

static void print_heading(FILE *stream, const mt_type *type, const mt_class *offered)
{
    put(stream, BOLD, "%s %s", offered ? "type" : kind_word(type), type->name);
    if (type->kind == MT_KIND_INTERFACE) {
        put(stream, PLAIN, ": %s %" PRIu32, type->id, type->major);
    } else {
        if (type->element) put(stream, PLAIN, " of %s", type->element->name);
        if (type->kind == MT_KIND_ARRAY) put(stream, PLAIN, "[%zu]", type->length);
        put(stream, PLAIN, ": size %zu, alignment %zu", type->size, type->align);
    }
    const trait_words traits = trait_words_of(type);
    for (const char *const *word = traits.items; *word; word++) put(stream, PLAIN, ", %s", *word);
    end_line(stream);
}

static int declaration_width(const mt_field *field)
{
    return (int)(strlen(field->type_name) + 1 + strlen(field->name));
}

static void print_fields(FILE *stream, const mt_type *type)
{
    int width = 0;
    for (size_t i = 0; i < type->field_count; i++)
        if (declaration_width(&type->fields[i]) > width)
            width = declaration_width(&type->fields[i]);

    for (size_t i = 0; i < type->field_count; i++) {
        const mt_field *field = &type->fields[i];
        put(stream, PLAIN, "  %s %s%*s  offset %zu", field->type_name, field->name,
            width - declaration_width(field), "", field->offset);
        if (role_word(field)) put(stream, PLAIN, ", %s", role_word(field));
        if (field->default_text)
            put(stream, PLAIN, ", default %s",
                *field->default_text ? field->default_text : "empty");
        if (field->minimum) put(stream, PLAIN, ", from %s", field->minimum);
        if (field->maximum) put(stream, PLAIN, " to %s", field->maximum);
        end_line(stream);
        if (field->help) put_line(stream, FAINT, "    %s", field->help);
    }
}

static void print_method(FILE *stream, const mt_method *method)
{
    signature text;
    if (method->traits & MT_METHOD_BASE)
        put(stream, PLAIN, "  requires %s", method->result->name);
    else
        put(stream, PLAIN, "  %s", mt_method_signature(method, text, sizeof text));
    if (method->traits & (MT_METHOD_OPTIONAL | MT_METHOD_PROVIDED))
        put(stream, FAINT, "  [%s]", presence_word(method));
    end_line(stream);
}

static void print_implementation(FILE *stream, const mt_implementation *implementation)
{
    const mt_type *interface = implementation->interface;
    const char *before = " without ";
    put(stream, PLAIN, "  implements %s", interface->name);
    for (size_t i = 0; i < interface->method_count; i++) {
        if (implementation->present[i] || interface->methods[i].traits & MT_METHOD_BASE) continue;
        put(stream, PLAIN, "%s%s%s", before,
            interface->methods[i].traits & MT_METHOD_PROVIDED ? "its own " : "",
            interface->methods[i].name);
        before = ", ";
    }
    end_line(stream);
}

void describe_as_text(const mt_type *type, const mt_class *offered)
{
    FILE *stream = output.stream;
    print_heading(stream, type, offered);
    print_fields(stream, type);
    for (size_t i = 0; i < type->member_count; i++)
        put_line(stream, PLAIN, "  %s = %" PRId64, type->members[i].name, type->members[i].number);
    for (size_t i = 0; i < type->method_count; i++) print_method(stream, &type->methods[i]);
    for (size_t i = 0; i < type->concrete_count; i++) {
        put(stream, PLAIN, "  %s", type->concrete[i]);
        put_line(stream, FAINT, "  [concrete]");
    }
    for (size_t i = 0; offered && i < offered->implementation_count; i++)
        print_implementation(stream, &offered->implementations[i]);
}
