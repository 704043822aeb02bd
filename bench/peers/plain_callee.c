#include "plain.h"

#define METHOD(name, result, parameters, value)       \
    static result name(void *self, SPREAD parameters) \
    {                                                 \
        (void)self;                                   \
        return value;                                 \
    }
#define KIND(n) METHOD(kind##n, int64_t, (int64_t a, int64_t b), NUMBERED_SUM(n))
SHAPES(METHOD)
EIGHT(KIND)

#define METHOD_ENTRY(name, ...) name,
#define KIND_ENTRY(n) kind##n,
const plain_calculator plain_adder = {SHAPES(METHOD_ENTRY)};
plain_add *const plain_kinds[] = {EIGHT(KIND_ENTRY)};
