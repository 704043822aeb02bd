/* Declared types, each once, in the order in which they were added. A zeroed set is empty. */
#ifndef CLI_TYPE_SET_H
#define CLI_TYPE_SET_H

#include <mortise/mortise.h>

typedef struct type_set {
    const mt_type **items;
    size_t count, capacity;
    void *tree;
} type_set;

/* A pointer or an owned object stands for its target. NULL and built-in types are passed over. */
void type_set_add(type_set *set, const mt_type *type);

/* Adds every type that those in the set refer to, at any depth. */
void type_set_reach(type_set *set);

bool type_set_has(const type_set *set, const mt_type *type);
void type_set_free(type_set *set);

/* The interface with the same id as `like`, by preference of the same major version; or NULL. */
const mt_type *interface_like(const mt_type *like, const mt_type *const *interfaces, size_t count);

#endif
