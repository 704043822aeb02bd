/* Finding fields and methods by name. */
#include <string.h>

#include "support/arena.h"
#include "support/fail.h"
#include "types/types.h"

const mt_type *mt_type_resolve(const mt_type *type) { return type_resolve(type); }

bool type_index(mt_type *type, mt_arena *arena, mt_error *error)
{
    size_t count = type->method_count + type->field_count;
    size_t name_offset = type->method_count ? offsetof(mt_method, name) : offsetof(mt_field, name);
    size_t capacity = 1;
    while (capacity < 3 * count) capacity *= 2;
    mt__name *slots = arena_new(arena, mt__name, capacity, error);
    if (!slots) return false;
    type->mt__index = (mt__names){slots, capacity - 1};

    for (size_t i = 0; i < count; i++) {
        const char *text = type->method_count ? type->methods[i].name : type->fields[i].name;
        mt__name name = mt__name_of(text, strlen(text));
        if (mt__names_find(&type->mt__index, name_offset, text, name.length))
            return fail(error, MT_ERROR_BAD_FILE, "%s declares %s twice", type->name, text);
        size_t at = mt__name_slot(&type->mt__index, name);
        while (slots[at % capacity].item) at++;
        name.item = type->method_count ? (const void *)&type->methods[i] : &type->fields[i];
        slots[at % capacity] = name;
    }
    return true;
}

const mt_method *type_own_method(const mt_type *interface, const char *name)
{
    if (interface->kind != MT_KIND_INTERFACE) return NULL;
    return mt__names_find(&interface->mt__index, offsetof(mt_method, name), name, strlen(name));
}

const mt_field *mt_type_field(const mt_type *type, const char *name, mt_error *error)
{
    const mt_type *resolved = type_resolve(type);
    const mt_field *field = type_own_field(resolved, name, strlen(name));
    if (field) return field;
    mt_nearest nearest = {.typed = name};
    for (size_t i = 0; i < resolved->field_count; i++)
        mt_nearest_offer(&nearest, resolved->fields[i].name);
    mt_fail(error, MT_ERROR_NOT_FOUND, "%s has no field %s", type->name, name);
    mt_nearest_suggest(&nearest, error);
    return NULL;
}

/* What follows `interface.` in `name`, or all of a name that does not start so. */
static const char *unqualified(const mt_type *interface, const char *name)
{
    size_t length = strlen(interface->name);
    return strncmp(name, interface->name, length) == 0 && name[length] == '.' ? name + length + 1
                                                                              : name;
}

static const mt_method *callable_method(const mt_type *interface, const char *name)
{
    const mt_method *method = type_own_method(interface, unqualified(interface, name));
    return method && !(method->traits & MT_METHOD_BASE) ? method : NULL;
}

static const mt_method *inherited_method(const mt_type *interface, const char *name)
{
    const mt_method *found = callable_method(interface, name);
    for (size_t i = 0; !found && i < interface->method_count; i++)
        if (interface->methods[i].traits & MT_METHOD_BASE)
            found = inherited_method(interface->methods[i].result, name);
    return found;
}

struct known_methods {
    mt_nearest nearest;
    char list[256];
    size_t length;
};

static void know_methods(struct known_methods *known, const mt_type *interface, bool inherited)
{
    for (size_t i = 0; i < interface->method_count; i++) {
        const mt_method *method = &interface->methods[i];
        if (method->traits & MT_METHOD_BASE) {
            if (inherited) know_methods(known, method->result, true);
            continue;
        }
        mt_nearest_offer(&known->nearest, method->name);
        if (known->length < sizeof known->list)
            known->length +=
                (size_t)snprintf(known->list + known->length, sizeof known->list - known->length,
                                 "%s%s", known->length ? ", " : "", method->name);
    }
}

static const mt_method *no_method(const char *owner, const struct known_methods *known,
                                  mt_error *error)
{
    mt_fail(error, MT_ERROR_NOT_FOUND, "%s has no method %s (it has %s%s)", owner,
            known->nearest.typed, known->length ? known->list : "none",
            known->length < sizeof known->list ? "" : "...");
    mt_nearest_suggest(&known->nearest, error);
    return NULL;
}

const mt_method *mt_type_method(const mt_type *interface, const char *name, mt_error *error)
{
    if (interface->kind == MT_KIND_OWNED) interface = interface->element;
    const mt_method *method = inherited_method(interface, name);
    if (method || !error) return method;
    struct known_methods known = {.nearest.typed = name};
    know_methods(&known, interface, true);
    return no_method(interface->name, &known, error);
}

const mt_implementation *class_implementation(const mt_class *type, const mt_type *interface)
{
    const mt_implementation *found = NULL;
    for (size_t i = 0; i < type->implementation_count; i++) {
        const mt_implementation *candidate = &type->implementations[i];
        if (candidate->interface == interface) return candidate;
        if (strcmp(candidate->interface->id, interface->id) == 0 &&
            (!found || candidate->interface->major == interface->major))
            found = candidate;
    }
    return found;
}

bool mt_class_has(const mt_class *type, const mt_method *method)
{
    const mt_implementation *implementation = class_implementation(type, method->interface);
    if (!implementation) return false;
    const mt_method *own = type_own_method(implementation->interface, method->name);
    return method->traits & MT_METHOD_PROVIDED ||
           (own && implementation->present[method_slot(own)]);
}

const mt_method *mt_class_method(const mt_class *type, const char *name, mt_error *error)
{
    const mt_method *found = NULL;
    const mt_implementation *found_in = NULL;
    for (size_t i = 0; i < type->implementation_count; i++) {
        const mt_implementation *in = &type->implementations[i];
        const mt_method *method = callable_method(in->interface, name);
        if (!method || (found && !mt_class_has(type, method))) continue;
        if (!found || !mt_class_has(type, found)) {
            found = method;
            found_in = in;
        } else if (strcmp(in->prefix, found_in->prefix) != 0 || !in->present[method_slot(method)] ||
                   !found_in->present[method_slot(found)]) {
            mt_fail(error, MT_ERROR_AMBIGUOUS, "%s has two methods named %s: write %s.%s or %s.%s",
                    type->type->name, name, found->interface->name, name, in->interface->name,
                    name);
            return NULL;
        }
    }
    if (found || !error) return found;
    struct known_methods known = {.nearest.typed = name};
    for (size_t i = 0; i < type->implementation_count; i++)
        know_methods(&known, type->implementations[i].interface, false);
    return no_method(type->type->name, &known, error);
}
