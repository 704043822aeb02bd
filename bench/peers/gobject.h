#ifndef BENCH_GOBJECT_H
#define BENCH_GOBJECT_H

#include <glib-object.h>

#include "../work.h"

typedef struct SingleInterface {
    GTypeInterface parent;
    int64_t (*add)(GObject *self, int64_t a, int64_t b);
} SingleInterface;

EXPORTED GType single_get_type(void);

/* Registers type `n`, from 0 to 7, which implements Single. */
EXPORTED GType gobject_kind(size_t n);

/* The first type's `add`, with a marshaller of its own, as glib-genmarshal would write it. */
EXPORTED GClosure *gobject_closure(void);

#endif
