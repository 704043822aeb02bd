#include "type_set.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

static int by_address(const void *one, const void *other)
{
    return ((uintptr_t)one > (uintptr_t)other) - ((uintptr_t)one < (uintptr_t)other);
}

bool type_set_has(const type_set *set, const mt_type *type)
{
    return tfind(type, &set->tree, by_address) != NULL;
}

void type_set_add(type_set *set, const mt_type *type)
{
    while (type && (type->kind == MT_KIND_POINTER || type->kind == MT_KIND_OWNED))
        type = type->element;
    if (!type || type->kind <= MT_KIND_NATIVE || type_set_has(set, type)) return;
    if (set->count == set->capacity) {
        set->capacity = 2 * set->capacity + 16;
        set->items = allocated(reallocarray(set->items, set->capacity, sizeof(const mt_type *)));
    }
    allocated(tsearch(type, &set->tree, by_address));
    set->items[set->count++] = type;
}

void type_set_reach(type_set *set)
{
    for (size_t next = 0; next < set->count; next++) {
        const mt_type *type = set->items[next];
        type_set_add(set, type->element);
        for (size_t i = 0; i < type->field_count; i++) type_set_add(set, type->fields[i].type);
        for (size_t i = 0; i < type->method_count; i++) {
            const mt_method *method = &type->methods[i];
            type_set_add(set, method->result);
            for (size_t j = 0; j < method->parameter_count; j++)
                type_set_add(set, method->parameters[j].type);
        }
    }
}

static void keep(void *type) { (void)type; }

void type_set_free(type_set *set)
{
    tdestroy(set->tree, keep);
    free(set->items);
}

const mt_type *interface_like(const mt_type *like, const mt_type *const *interfaces, size_t count)
{
    const mt_type *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(interfaces[i]->id, like->id) != 0) continue;
        if (interfaces[i]->major == like->major) return interfaces[i];
        if (!found) found = interfaces[i];
    }
    return found;
}
