/* What the library knows of types beyond their public descriptions. */
#ifndef CORE_TYPES_TYPES_H
#define CORE_TYPES_TYPES_H

#include <mortise/mortise.h>

/* Private bits of mt_type.traits. The top byte is how deeply the type nests. */
enum {
    TYPE_IRREGULAR = 1 << 16, /* not laid out as its fields alone would be, at some depth */
    TYPE_DEPTH_SHIFT = 24,
    TYPE_HOLDS = MT_HOLDS_NATIVE | MT_HOLDS_HANDLE | MT_HOLDS_PATH | MT_HOLDS_OWNED |
                 MT_HOLDS_OBJECT | MT_HOLDS_CLOSED_ENUM | MT_HOLDS_MEMORY
};

/* The built-in type spelled so, or NULL. `spelling` gets a lasting copy of the name. */
const mt_type *builtin_find(const char *name, size_t length, const char **spelling);

/* The interface, with no methods, of an object that is used through several. */
extern const mt_type any_interface;

static inline const mt_type *type_resolve(const mt_type *type)
{
    while (type->kind == MT_KIND_ALIAS) type = type->element;
    return type;
}

static inline bool type_is_object(const mt_type *type)
{
    return type->kind == MT_KIND_INTERFACE || type->kind == MT_KIND_OWNED;
}

static inline bool type_is_char_array(const mt_type *type)
{
    return type->kind == MT_KIND_ARRAY && type->element == &mt__builtins[MT__CHAR];
}

static inline size_t method_slot(const mt_method *method)
{
    return (size_t)(method - method->interface->methods);
}

/* Indexes the methods of an interface or the fields of a struct.
 * Fails:   if two have one name. */
bool type_index(mt_type *type, mt_arena *arena, mt_error *error);

/* These look only in the type itself, and report nothing. */
const mt_method *type_own_method(const mt_type *interface, const char *name);
MT__HOT const mt_field *type_own_field(const mt_type *type, const char *name, size_t length)
{
    if (type->kind != MT_KIND_STRUCT) return NULL;
    return mt__names_find(&type->mt__index, offsetof(mt_field, name), name, length);
}

/* The class's implementation of the interface with that id, preferring the same major version. */
const mt_implementation *class_implementation(const mt_class *type, const mt_type *interface);

/* Lets mt_method_call go straight to `invoke`, unless it already has an invoker that is not to be
 * replaced. */
void method_set_invoker(const mt_method *method, mt_invoker *invoke, bool replace);

/* Writes a parameter's type as C declares it, and returns `text`. */
const char *parameter_spelling(const mt_parameter *parameter, char *text, size_t size);

#endif
