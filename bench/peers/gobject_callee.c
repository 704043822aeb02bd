#include "gobject.h"

G_DEFINE_INTERFACE(Single, single, G_TYPE_OBJECT)

static void single_default_init(SingleInterface *methods) { (void)methods; }

static int64_t add(GObject *self, int64_t a, int64_t b)
{
    (void)self;
    return a + b;
}

static void implement(void *methods, void *data)
{
    (void)data;
    ((SingleInterface *)methods)->add = add;
}

GType gobject_kind(size_t n)
{
#define NAME(n) "Kind" #n,
    static const char *const names[] = {EIGHT(NAME)};
    static const GInterfaceInfo implementation = {implement, NULL, NULL};
    const GType type = g_type_register_static_simple(G_TYPE_OBJECT, names[n], sizeof(GObjectClass),
                                                     NULL, sizeof(GObject), NULL, G_TYPE_FLAG_NONE);
    g_type_add_interface_static(type, single_get_type(), &implementation);
    return type;
}

static void marshal(GClosure *closure, GValue *result, guint count, const GValue *values,
                    void *hint, void *data)
{
    (void)closure, (void)hint, (void)data;
    g_return_if_fail(count == 3);
    g_value_set_int64(result, add(g_value_peek_pointer(values), g_value_get_int64(values + 1),
                                  g_value_get_int64(values + 2)));
}

GClosure *gobject_closure(void)
{
    GClosure *closure = g_closure_new_simple(sizeof *closure, NULL);
    g_closure_set_marshal(closure, marshal);
    return closure;
}
