/* The methods of an interface, and the classes that implement them. */
#include <string.h>

#include "manifest/decoder.h"
#include "support/arena.h"
#include "types/types.h"

static bool passes_by_value(const mt_type *type)
{
    return !(type->traits & MT_TYPE_PARTIAL) && type_resolve(type)->kind != MT_KIND_ARRAY;
}

static bool decode_parameter(struct decoder *decoder, const char **cursor, const char *owner,
                             mt_parameter *parameter)
{
    const char *start = *cursor;
    if (!(parameter->type = decode_reference(decoder, cursor, &parameter->type_name))) return false;
    if (parameter->type->kind == MT_KIND_POINTER) {
        parameter->pointer = parameter->type->traits & (MT_TYPE_READ | MT_TYPE_WRITE);
        word_next(&start);
        if (!(parameter->type = decode_reference(decoder, &start, &parameter->type_name)))
            return false;
    } else if (!parameter->type->size || !passes_by_value(parameter->type)) {
        return fail_record(decoder, owner);
    }
    return (parameter->name = decode_name(decoder, cursor, owner)) != NULL;
}

static bool decode_signature(struct decoder *decoder, const char *cursor, mt_method *method)
{
    const char *owner = method->interface->name;
    if (word_is(word_of(cursor), "MT_FALLIBLE")) {
        word_next(&cursor);
        method->traits |= MT_METHOD_FALLIBLE;
    }
    if (!(method->result = decode_reference(decoder, &cursor, &method->result_name)) ||
        !(method->name = decode_name(decoder, &cursor, owner)))
        return false;
    if (*method->name++ != '_' || !*method->name || !passes_by_value(method->result))
        return fail_record(decoder, owner);
    method->mt__result = method->result->size ? method->result : NULL;

    mt_parameter found[MT_MAX_PARAMETERS];
    size_t count = 0;
    for (; word_of(cursor).length; count++) {
        if (count == MT_MAX_PARAMETERS)
            return fail(decoder->error, MT_ERROR_LIMIT,
                        "%s.%s has more than the limit of %d parameters", owner, method->name,
                        MT_MAX_PARAMETERS);
        found[count] = (mt_parameter){0};
        if (!decode_parameter(decoder, &cursor, owner, &found[count])) return false;
    }
    mt_parameter *parameters = arena_new(decoder->arena, mt_parameter, count, decoder->error);
    if (!parameters) return false;
    method->parameters = memcpy(parameters, found, count * sizeof *found);
    method->parameter_count = count;
    return true;
}

static bool decode_base(struct decoder *decoder, const char *line, const char *cursor,
                        mt_method *method)
{
    method->traits = MT_METHOD_BASE;
    method->name = line; /* "requires NAME", which no method can be called */
    if (!(method->result = decode_reference(decoder, &cursor, &method->result_name))) return false;
    return method->result->kind == MT_KIND_INTERFACE ||
           fail_record(decoder, method->interface->name);
}

static bool list_concrete(struct decoder *decoder, const struct record *record, const char *first,
                          mt_type *interface)
{
    static const char mark[] = ":concrete ";
    size_t count = 0;
    for (const char *line = first; *line; line = record_line(record, line)) count += *line == ':';
    const char **texts = arena_new(decoder->arena, const char *, count, decoder->error);
    if (!(interface->concrete = texts)) return false;
    for (const char *line = first; count && *line; line = record_line(record, line))
        if (strncmp(line, mark, sizeof mark - 1) == 0)
            texts[interface->concrete_count++] = line + sizeof mark - 1;
    return true;
}

bool decode_methods(struct decoder *decoder, const struct record *record, mt_type *interface)
{
    const char *line = record_line(record, interface->id);
    size_t most;
    if (!decode_count(decoder, record, line, &most) ||
        !list_concrete(decoder, record, line, interface))
        return false;
    mt_method *methods = arena_new(decoder->arena, mt_method, most, decoder->error);
    if (!(interface->methods = methods)) return false;
    for (; *line; line = record_line(record, line)) {
        const char *cursor = line;
        struct word first = word_next(&cursor);
        if (word_is(first, "thread_safe")) interface->traits |= MT_TYPE_THREAD_SAFE;
        if (word_is(first, "thread_safe") || *line == ':') continue;

        mt_method *method = &methods[interface->method_count++];
        method->interface = interface;
        method->mt__direct_count = SIZE_MAX;
        if (word_is(first, "requires")) {
            if (!decode_base(decoder, line, cursor, method)) return false;
            continue;
        }
        if (word_is(first, "optional"))
            method->traits = MT_METHOD_OPTIONAL;
        else if (word_is(first, "provided"))
            method->traits = MT_METHOD_OPTIONAL | MT_METHOD_PROVIDED;
        else if (!word_is(first, "method"))
            return fail_record(decoder, interface->name);
        if (!decode_signature(decoder, cursor, method)) return false;
    }
    return type_index(interface, decoder->arena, decoder->error);
}

static bool decode_impl(struct schema *schema, const struct record *record,
                        mt_implementation *implementation, mt_error *error)
{
    implementation->prefix = record_line(record, record->text);
    const char *cursor = record_line(record, implementation->prefix);
    const mt_type *interface = schema_type(schema, word_next(&cursor), error);
    if (!(implementation->interface = interface)) return false;
    if (interface->kind != MT_KIND_INTERFACE)
        return fail(error, MT_ERROR_BAD_FILE, "%s is not an interface", interface->name);
    bool *present = arena_new(&schema->pool->arena, bool, interface->method_count, error);
    if (!(implementation->present = present)) return false;
    for (size_t i = 0; i < interface->method_count; i++)
        present[i] = !(interface->methods[i].traits & MT_METHOD_OPTIONAL);
    for (struct word name; (name = word_next(&cursor)).length;) {
        const mt_method *method = mt__names_find(&interface->mt__index, offsetof(mt_method, name),
                                                 name.text, name.length);
        if (!method)
            return fail(error, MT_ERROR_BAD_FILE, "%s has no method %.*s", interface->name,
                        WORD(name));
        present[method_slot(method)] = true;
    }
    return true;
}

const struct class_info *schema_class(struct schema *schema, const char *name, mt_error *error)
{
    struct declaration *declaration = schema_declaration(schema, word_of(name));
    if (!declaration || !declaration->impls) {
        mt_fail(error, MT_ERROR_NOT_FOUND, "%s has no MT_IMPL", name);
        return NULL;
    }
    if (declaration->class_info) return declaration->class_info;

    mt_arena *arena = &schema->pool->arena;
    const mt_type *type = schema_type(schema, declaration->name, error);
    if (!type) return NULL;
    if (!type->size) return mt_fail(error, MT_ERROR_BAD_FILE, "%s has no values", name), NULL;
    struct class_info *info = arena_new(arena, struct class_info, 1, error);
    mt_implementation *next = arena_new(arena, mt_implementation, declaration->impl_count, error);
    if (!info || !next) return NULL;
    info->public = (mt_class){type, schema->summary.plugin, schema->summary.version, next,
                              declaration->impl_count};
    info->c_name = declaration->impls->record.text;
    info->name = declaration->public_name ? declaration->public_name : info->c_name;
    info->hooks = declaration->hooks;
    if (declaration->type) info->layout = &declaration->record;
    if (type->kind == MT_KIND_STRUCT) {
        info->has_context = declaration->record.numbers[STRUCT_FLAGS] & MT__STRUCT_CLASS;
        info->context_offset = declaration->record.numbers[STRUCT_CONTEXT];
    }
    for (const struct impl_record *impl = declaration->impls; impl; impl = impl->next)
        if (!decode_impl(schema, &impl->record, next++, error)) return NULL;
    return declaration->class_info = info;
}
