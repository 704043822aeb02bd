/* The source of a plugin for a header's interfaces, with nothing filled in. */
#include <stdlib.h>
#include <string.h>

#include "output.h"
#include "project.h"
#include "type_set.h"

static bool reaches(const mt_type *from, const mt_type *to)
{
    type_set reached = {0};
    type_set_add(&reached, from);
    type_set_reach(&reached);
    const bool found = type_set_has(&reached, to);
    type_set_free(&reached);
    return found;
}

/* An interface that another merely passes around is a callback or a stream, and not what the
 * plugin's type is for. */
static bool is_principal(const mt_manifest *declared, const mt_type *interface)
{
    for (size_t i = 0; i < declared->interface_count; i++) {
        const mt_type *other = declared->interfaces[i];
        if (reaches(other, interface) && !reaches(interface, other)) return false;
    }
    return true;
}

static bool is_method(const mt_method *method) { return !(method->traits & MT_METHOD_BASE); }

static void add_after_bases(type_set *chosen, const mt_type *interface)
{
    if (type_set_has(chosen, interface)) return;
    for (size_t i = 0; i < interface->method_count; i++)
        if (!is_method(&interface->methods[i]))
            add_after_bases(chosen, interface->methods[i].result);
    type_set_add(chosen, interface);
}

static bool share_a_name(const mt_type *one, const mt_type *other)
{
    for (size_t i = 0; i < one->method_count; i++)
        for (size_t j = 0; j < other->method_count; j++)
            if (is_method(&one->methods[i]) && is_method(&other->methods[j]) &&
                strcmp(one->methods[i].name, other->methods[j].name) == 0)
                return true;
    return false;
}

/* Writes a type as C spells it, ready for a name to follow. */
static void write_type(FILE *file, const mt_type *type, const char *name, unsigned pointer)
{
    if (type->kind == MT_KIND_POINTER) pointer = type->traits & (MT_TYPE_READ | MT_TYPE_WRITE);
    if (type->kind == MT_KIND_POINTER || type->kind == MT_KIND_OWNED) name = type->element->name;
    fprintf(file, "%s%s %s", pointer == MT_TYPE_READ ? "const " : "", name, pointer ? "*" : "");
}

/* In place of the index of a declared parameter, for one that the function adds. */
enum { ADDED = MT_MAX_PARAMETERS };

/* Whether giving parameter `own` this name would clash with another, or hide a type. */
static bool is_taken(const mt_method *method, const char *name, size_t own)
{
    for (size_t i = 0; i < method->parameter_count; i++) {
        const mt_parameter *other = &method->parameters[i];
        if ((i != own && strcmp(name, other->name) == 0) || strcmp(name, other->type_name) == 0)
            return true;
    }
    return strcmp(name, method->result_name) == 0;
}

static char *free_name(const mt_method *method, const char *wanted, size_t own)
{
    char *name = formatted("%s", wanted);
    while (is_taken(method, name, own)) {
        char *longer = formatted("%s_", name);
        free(name);
        name = longer;
    }
    return name;
}

static void write_return(FILE *file, const mt_method *method)
{
    const mt_type *type = mt_type_resolve(method->result);
    switch (type->kind) {
    case MT_KIND_VOID: return;
    case MT_KIND_BOOL: fputs("    return false;\n", file); return;
    case MT_KIND_ENUM: fprintf(file, "    return %s;\n", type->members[0].name); return;
    case MT_KIND_INT:
    case MT_KIND_UINT:
    case MT_KIND_FLOAT:
    case MT_KIND_FLAGS: fputs("    return 0;\n", file); return;
    case MT_KIND_NATIVE:
    case MT_KIND_HANDLE:
    case MT_KIND_POINTER: fputs("    return NULL;\n", file); return;
    default:
        if (type->kind == MT_KIND_TEXT && !(type->traits & MT_TYPE_OWNED))
            fputs("    return \"\";\n", file);
        else
            fprintf(file, "    return (%s){0};\n",
                    type->kind == MT_KIND_OWNED ? type->element->name : method->result_name);
    }
}

static void write_function(FILE *file, const char *type, const char *prefix,
                           const mt_method *method)
{
    const bool is_fallible = method->traits & MT_METHOD_FALLIBLE;
    char *names[MT_MAX_PARAMETERS + 2], *error = free_name(method, "error", ADDED);
    size_t count = 0;

    if (method->traits & (MT_METHOD_OPTIONAL | MT_METHOD_PROVIDED))
        fprintf(file, "/* Optional%s: to do without it, take it out of MT_IMPL too. */\n",
                method->traits & MT_METHOD_PROVIDED ? ", with a default" : "");
    fputs("static ", file);
    if (is_fallible)
        fputs("bool ", file);
    else
        write_type(file, method->result, method->result_name, 0);
    names[count++] = free_name(method, "self", ADDED);
    fprintf(file, "%s_%s(%s *%s", prefix, method->name, type, names[0]);
    for (size_t i = 0; i < method->parameter_count; i++) {
        const mt_parameter *parameter = &method->parameters[i];
        fputs(", ", file);
        write_type(file, parameter->type, parameter->type_name, parameter->pointer);
        fputs(names[count++] = free_name(method, parameter->name, i), file);
    }
    if (is_fallible && method->result->kind != MT_KIND_VOID) {
        fputs(", ", file);
        write_type(file, method->result, method->result_name, 0);
        fprintf(file, "*%s", names[count++] = free_name(method, "result", ADDED));
    }
    if (is_fallible) fprintf(file, ", mt_error *%s", error);
    fputs(")\n{\n", file);

    for (size_t i = 0; i < count; i++) {
        fprintf(file, "    (void)%s;\n", names[i]);
        free(names[i]);
    }
    if (is_fallible)
        fprintf(file, "    return mt_fail(%s, MT_ERROR_FAILED, \"%s is not written yet\");\n",
                error, method->name);
    else
        write_return(file, method);
    fputs("}\n\n", file);
    free(error);
}

static void write_implementation(FILE *file, const char *type, const mt_type *interface,
                                 bool needs_own_prefix)
{
    char *prefix = needs_own_prefix ? formatted("%s_%s", type, interface->name) : NULL;
    for (size_t i = 0; i < interface->method_count; i++)
        if (is_method(&interface->methods[i]))
            write_function(file, type, prefix ? prefix : type, &interface->methods[i]);
    for (size_t i = 0; i < interface->concrete_count; i++)
        write_concrete(file, interface->concrete[i], type, prefix ? prefix : type);

    if (prefix)
        fprintf(file, "MT_IMPL_AS(%s, %s, %s", prefix, type, interface->name);
    else
        fprintf(file, "MT_IMPL(%s, %s", type, interface->name);
    for (size_t i = 0; i < interface->method_count; i++)
        if (interface->methods[i].traits & (MT_METHOD_OPTIONAL | MT_METHOD_PROVIDED))
            fprintf(file, ", %s", interface->methods[i].name);
    fputs(");\n\n", file);
    free(prefix);
}

void write_skeleton(FILE *file, const project *self)
{
    type_set chosen = {0};
    for (size_t i = 0; i < self->declared->interface_count; i++)
        if (is_principal(self->declared, self->declared->interfaces[i]))
            add_after_bases(&chosen, self->declared->interfaces[i]);

    write_include(file, self);
    fprintf(file,
            "\n/* Options and state go here: MT_OPTION(int, level, MT_DEFAULT(1)), "
            "MT_PRIVATE(int count;). */\nMT_CLASS(%s);\n\n",
            self->type);
    for (size_t i = 0; i < chosen.count; i++) {
        bool collides = false;
        for (size_t earlier = 0; earlier < i; earlier++)
            collides = collides || share_a_name(chosen.items[earlier], chosen.items[i]);
        write_implementation(file, self->type, chosen.items[i], collides);
    }
    fprintf(file, "MT_PLUGIN(\"%s\", \"0.1.0\");\n", self->name);
    type_set_free(&chosen);
}
