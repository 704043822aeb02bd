/* The memory of an object on the heap, and what dropping does for each hold. */
#ifndef CORE_BIND_HOLD_H
#define CORE_BIND_HOLD_H

#include <stdlib.h>

#include "bind/binding.h"
#include "support/arena.h"

/* Follows the object, so that the object is where malloc aligns it. */
struct trailer {
    atomic_size_t references; /* if it is counted */
    mt_arena arena;           /* the text of its options */
};

static inline size_t trailer_offset(size_t size)
{
    return round_up(size, _Alignof(struct trailer));
}

static inline size_t object_allocation(size_t size)
{
    return round_up(trailer_offset(size) + sizeof(struct trailer), 16);
}

static inline struct trailer *trailer_of(void *self, size_t size)
{
    return (void *)((char *)self + trailer_offset(size));
}

/* Not zeroed. */
static inline void *object_allocate(size_t allocation, size_t align)
{
    return align <= _Alignof(max_align_t) ? malloc(allocation)
                                          : aligned_alloc(align, round_up(allocation, align));
}

void *object_allocate_zeroed(const mt_type *type, mt_error *error);

/* Frees an object, which may be NULL, and runs no destructor. */
void object_free(void *self, size_t size);

typedef void releaser(void *self, const mt_table *table);

releaser *hold_releaser(const struct implementor *implementor, size_t hold);
void hold_retain(void *self, const mt_table *table);

#endif
