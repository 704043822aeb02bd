/* The plugin behind the rows for calls and objects. */
#include <mortise/plugin.h>

#include "interfaces.h"

MT_STRUCT(adder, (int64_t, unused));

#define METHOD(name, result, parameters, value)                      \
    static result adder_##name(const adder *self, SPREAD parameters) \
    {                                                                \
        (void)self;                                                  \
        return value;                                                \
    }
SHAPES(METHOD)
EXTRAS(METHOD)

static bool adder_try_add(const adder *self, int64_t a, int64_t b, int64_t *sum, mt_error *error)
{
    (void)self;
    return !__builtin_add_overflow(a, b, sum) || mt_fail(error, MT_ERROR_ARGUMENT, "overflow");
}

MT_IMPL(adder, calculator);

#define KIND(n)                                                             \
    MT_STRUCT(kind##n, (int64_t, unused));                                  \
    static int64_t kind##n##_add(const kind##n *self, int64_t a, int64_t b) \
    {                                                                       \
        (void)self;                                                         \
        return NUMBERED_SUM(n);                                             \
    }                                                                       \
    MT_IMPL(kind##n, single);                                               \
    MT_IMPL(kind##n, twin);
EIGHT(KIND)

MT_PLUGIN("callee", "1.0.0");
