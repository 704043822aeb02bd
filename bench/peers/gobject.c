/* GObject's interfaces, closures and signals, with no checked casts. */
#include "gobject.h"
#include "../harness.h"

static GType single_type, kind_type;
static GObject *kinds[8];
static GClosure *closure;
static GValue values[3], result;

static void prepare(void)
{
    single_type = single_get_type();
    for (size_t i = 0; i < 8; i++) kinds[i] = g_object_new(gobject_kind(i), NULL);
    kind_type = G_OBJECT_TYPE(kinds[0]);
    closure = gobject_closure();
    g_signal_newv("add", kind_type, G_SIGNAL_RUN_LAST, gobject_closure(), NULL, NULL, NULL,
                  G_TYPE_INT64, 2, (GType[]){G_TYPE_INT64, G_TYPE_INT64});
    g_value_init_from_instance(&values[0], kinds[0]);
    g_value_init(&values[1], G_TYPE_INT64);
    g_value_init(&values[2], G_TYPE_INT64);
    g_value_init(&result, G_TYPE_INT64);
}

static inline const SingleInterface *single_of(GObject *object)
{
    return G_TYPE_INSTANCE_GET_INTERFACE(object, single_type, SingleInterface);
}

STEP_AT_MANY_SITES(typed) { return single_of(kinds[0])->add(kinds[0], i, 1); }

STEP(query) { return i + (single_of(kinds[0]) != NULL); }

STEP(query_mixed) { return i + (single_of(kinds[i & 7]) != NULL); }

STEP(found_add_ints)
{
    g_value_set_int64(&values[1], i);
    g_value_set_int64(&values[2], 1);
    g_closure_invoke(closure, &result, 3, values, NULL);
    return g_value_get_int64(&result);
}

STEP(signal)
{
    int64_t sum = 0;
    g_signal_emit_by_name(kinds[0], "add", i, (int64_t)1, &sum);
    return sum;
}

STEP(create)
{
    GObject *made = g_object_new_with_properties(kind_type, 0, NULL, NULL);
    REQUIRE(made);
    g_object_unref(made);
    return i + 1;
}
