#include "describe.h"

#include "json.h"
#include "output.h"

static void record_fields(json *record, const mt_type *type)
{
    json_open(record, "fields", '[');
    for (size_t i = 0; i < type->field_count; i++) {
        const mt_field *field = &type->fields[i];
        json_open(record, NULL, '{');
        json_text(record, "name", field->name);
        json_text(record, "type", field->type_name);
        json_value(record, "offset", MT_ANY(field->offset));
        json_text(record, "role", role_word(field));
        json_text(record, "default", field->default_text);
        json_text(record, "minimum", field->minimum);
        json_text(record, "maximum", field->maximum);
        json_text(record, "help", field->help);
        json_close(record, '}');
    }
    json_close(record, ']');
}

static void record_members(json *record, const mt_type *type)
{
    json_open(record, "members", '{');
    for (size_t i = 0; i < type->member_count; i++)
        json_value(record, type->members[i].name, MT_ANY(type->members[i].number));
    json_close(record, '}');
}

static void record_method(json *record, const mt_method *method)
{
    static const char *const directions[] = {
        [MT_TYPE_READ] = "in", [MT_TYPE_WRITE] = "out", [MT_TYPE_READ | MT_TYPE_WRITE] = "inout"};
    signature text;
    json_open(record, NULL, '{');
    json_text(record, "name", method->name);
    json_text(record, "signature", mt_method_signature(method, text, sizeof text));
    json_text(record, "presence", presence_word(method));
    json_bool(record, "fallible", method->traits & MT_METHOD_FALLIBLE);
    json_text(record, "result", method->result_name);
    json_open(record, "parameters", '[');
    for (size_t i = 0; i < method->parameter_count; i++) {
        json_open(record, NULL, '{');
        json_text(record, "name", method->parameters[i].name);
        json_text(record, "type", method->parameters[i].type_name);
        json_text(record, "pointer", directions[method->parameters[i].pointer]);
        json_close(record, '}');
    }
    json_close(record, ']');
    json_close(record, '}');
}

static void record_interface(json *record, const mt_type *interface)
{
    const mt_method *methods = interface->methods;
    json_text(record, "id", interface->id);
    json_value(record, "major", MT_ANY(interface->major));
    json_open(record, "requires", '[');
    for (size_t i = 0; i < interface->method_count; i++)
        if (methods[i].traits & MT_METHOD_BASE) json_text(record, NULL, methods[i].result->name);
    json_close(record, ']');
    json_open(record, "concrete", '[');
    for (size_t i = 0; i < interface->concrete_count; i++)
        json_text(record, NULL, interface->concrete[i]);
    json_close(record, ']');
    json_open(record, "methods", '[');
    for (size_t i = 0; i < interface->method_count; i++)
        if (!(methods[i].traits & MT_METHOD_BASE)) record_method(record, &methods[i]);
    json_close(record, ']');
}

static void record_implementations(json *record, const mt_class *offered)
{
    json_open(record, "implements", '{');
    for (size_t i = 0; i < offered->implementation_count; i++) {
        const mt_type *interface = offered->implementations[i].interface;
        json_open(record, interface->name, '[');
        for (size_t j = 0; j < interface->method_count; j++)
            if (offered->implementations[i].present[j] &&
                !(interface->methods[j].traits & MT_METHOD_BASE))
                json_text(record, NULL, interface->methods[j].name);
        json_close(record, ']');
    }
    json_close(record, '}');
}

void describe_as_json(const mt_type *type, const mt_class *offered)
{
    json record = json_begin(output.stream);
    json_text(&record, "name", type->name);
    json_text(&record, "kind", kind_word(type));
    json_value(&record, "size", MT_ANY(type->size));
    json_value(&record, "alignment", MT_ANY(type->align));
    const trait_words traits = trait_words_of(type);
    json_open(&record, "traits", '[');
    for (const char *const *word = traits.items; *word; word++) json_text(&record, NULL, *word);
    json_close(&record, ']');

    if (type->element) json_text(&record, "element", type->element->name);
    if (type->kind == MT_KIND_ARRAY) json_value(&record, "length", MT_ANY(type->length));
    if (type->kind == MT_KIND_STRUCT) record_fields(&record, type);
    if (type->member_count) record_members(&record, type);
    if (type->kind == MT_KIND_INTERFACE) record_interface(&record, type);
    if (offered) record_implementations(&record, offered);
    json_end(&record);
}
