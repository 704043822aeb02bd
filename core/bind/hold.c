#include "bind/hold.h"

#include <string.h>

#include "support/fail.h"

void *object_allocate_zeroed(const mt_type *type, mt_error *error)
{
    size_t allocation = object_allocation(type->size);
    void *self = object_allocate(allocation, type->align);
    return self ? memset(self, 0, allocation) : ((void)fail_memory(error), NULL);
}

void object_free(void *self, size_t size)
{
    if (self) mt_arena_free(&trailer_of(self, size)->arena);
    free(self);
}

static void release_plain(void *self, const mt_table *table)
{
    (void)table;
    free(self);
}

static void release_placed(void *self, const mt_table *table)
{
    if (table->destroy) table->destroy(self);
    module_release(binding_in(table)->implementor->module);
}

static void release_owned(void *self, const mt_table *table)
{
    size_t size = table->size; /* the table may go with its plugin */
    release_placed(self, table);
    object_free(self, size);
}

static void release_counted(void *self, const mt_table *table)
{
    if (atomic_fetch_sub_explicit(&trailer_of(self, table->size)->references, 1,
                                  memory_order_acq_rel) == 1)
        release_owned(self, table);
}

releaser *hold_releaser(const struct implementor *implementor, size_t hold)
{
    bool plain = !implementor->destroy && !implementor->module->counted &&
                 !(implementor->type->traits & MT_HOLDS_MEMORY);
    switch (hold) {
    case MT_HOLD_OWNED: return plain ? release_plain : release_owned;
    case MT_HOLD_COUNTED: return release_counted;
    case MT_HOLD_PLACED: return release_placed;
    default: return NULL;
    }
}

void hold_retain(void *self, const mt_table *table)
{
    atomic_fetch_add_explicit(&trailer_of(self, table->size)->references, 1, memory_order_relaxed);
}

bool mt_object_share(mt_object *object, mt_error *error)
{
    const mt_table *table = object->table;
    if (table && table->hold == MT_HOLD_COUNTED) return true;
    if (!table || table->hold != MT_HOLD_OWNED)
        return fail(error, MT_ERROR_ARGUMENT, "only an owned object can be shared");
    atomic_init(&trailer_of(object->self, table->size)->references, 1);
    object->table = binding_in(table)->tables[MT_HOLD_COUNTED];
    return true;
}
