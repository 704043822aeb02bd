#include "types/types.h"

void method_set_invoker(const mt_method *method, mt_invoker *invoke, bool replace)
{
    mt_method *writable = (mt_method *)method;
    mt_invoker *none = NULL;
    if (replace)
        __atomic_store_n(&writable->mt__invoke, invoke, __ATOMIC_RELEASE);
    else
        __atomic_compare_exchange_n(&writable->mt__invoke, &none, invoke, false, __ATOMIC_RELEASE,
                                    __ATOMIC_ACQUIRE);

    /* The right type is not enough for an enum, so those calls keep to the slower path. */
    for (size_t i = 0; i < method->parameter_count; i++)
        if (method->parameters[i].type->traits & MT_HOLDS_CLOSED_ENUM) return;
    __atomic_store_n(&writable->mt__direct_count, method->parameter_count, __ATOMIC_RELEASE);
}

const char *parameter_spelling(const mt_parameter *parameter, char *text, size_t size)
{
    static const char *const forms[][2] = {
        [0] = {"", ""},
        [MT_TYPE_READ] = {"const ", " *"},
        [MT_TYPE_WRITE] = {"/* out */ ", " *"},
        [MT_TYPE_READ | MT_TYPE_WRITE] = {"/* in-out */ ", " *"}};
    const char *const *form = forms[parameter->pointer];
    (void)snprintf(text, size, "%s%s%s", form[0], parameter->type_name, form[1]);
    return text;
}

struct writer {
    char *text;
    size_t size, length;
};

__attribute__((format(printf, 2, 3))) static void append(struct writer *writer, const char *format,
                                                         ...)
{
    if (writer->length >= writer->size) return;
    va_list arguments;
    va_start(arguments, format);
    writer->length += (size_t)vsnprintf(writer->text + writer->length,
                                        writer->size - writer->length, format, arguments);
    va_end(arguments);
}

const char *mt_method_signature(const mt_method *method, char *text, size_t size)
{
    struct writer writer = {text, size, 0};
    if (method->traits & MT_METHOD_BASE) {
        append(&writer, "%s", method->name);
        return text;
    }
    bool fallible = method->traits & MT_METHOD_FALLIBLE;
    const char *comma = "";
    append(&writer, "%s %s(", fallible ? "bool" : method->result_name, method->name);
    for (size_t i = 0; i < method->parameter_count; i++, comma = ", ") {
        const mt_parameter *parameter = &method->parameters[i];
        char type[256];
        append(&writer, "%s%s%s%s", comma, parameter_spelling(parameter, type, sizeof type),
               parameter->pointer ? "" : " ", parameter->name);
    }
    if (fallible && method->result->kind != MT_KIND_VOID) {
        append(&writer, "%s%s *result", comma, method->result_name);
        comma = ", ";
    }
    if (fallible) append(&writer, "%smt_error *error", comma);
    append(&writer, "%s)", fallible || method->parameter_count ? "" : "void");
    return text;
}
