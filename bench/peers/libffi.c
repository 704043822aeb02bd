/* Bare libffi: a call interface prepared once, and no checks. WITH_PLANS adds call plans. */
#include <ffi.h>

#include "../harness.h"
#include "plain.h"

static ffi_type *pair_fields[] = {&ffi_type_double, &ffi_type_double, NULL};
static ffi_type *quad_fields[] = {&ffi_type_double, &ffi_type_double, &ffi_type_double,
                                  &ffi_type_double, NULL};
static ffi_type ffi_type_pair = {.type = FFI_TYPE_STRUCT, .elements = pair_fields};
static ffi_type ffi_type_quad = {.type = FFI_TYPE_STRUCT, .elements = quad_fields};
#define ffi_type_int64_t ffi_type_sint64
#define TYPE(type, value) &ffi_type_##type

typedef struct callable {
    ffi_cif interface;
    void (*function)(void);
    struct ffi_call_plan *plan;
} callable;

#define DECLARE(name, ...) static callable name;
SHAPES(DECLARE)
static void *self;
static plain_add *proxy;

static void describe(callable *method, void (*function)(void), ffi_type *result,
                     ffi_type **parameters, unsigned count)
{
    method->function = function;
    REQUIRE(ffi_prep_cif(&method->interface, FFI_DEFAULT_ABI, count, result, parameters) == FFI_OK);
#ifdef WITH_PLANS
    REQUIRE(method->plan = ffi_call_plan_alloc(&method->interface));
#endif
}

static void pass_on(ffi_cif *interface, void *result, void **values, void *inner)
{
    ffi_call(interface, ((callable *)inner)->function, result, values);
}

static void prepare(void)
{
#define DESCRIBE(name, result, ...)                                                \
    static ffi_type *name##_types[] = {&ffi_type_pointer, ARGUMENTS_##name(TYPE)}; \
    describe(&name, FFI_FN(plain_adder.name), TYPE(result, ~), name##_types,       \
             sizeof name##_types / sizeof(ffi_type *));
    SHAPES(DESCRIBE)

    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    REQUIRE(closure &&
            ffi_prep_closure_loc(closure, &add_ints.interface, pass_on, &add_ints, code) == FFI_OK);
    proxy = __extension__(plain_add *) code;
}

#define CALL_STEP(prefix, call, through, name, type)         \
    STEP(prefix##_##name)                                    \
    {                                                        \
        type result;                                         \
        void *values[] = {&self, ARGUMENTS_##name(ADDRESS)}; \
        call(through, name.function, &result, values);       \
        return (int64_t)result;                              \
    }
#define INTERFACE_STEP(name, type, ...) CALL_STEP(found, ffi_call, &name.interface, name, type)
SHAPES(INTERFACE_STEP)

#ifdef WITH_PLANS
#define PLAN_STEP(name, type, ...) CALL_STEP(planned, ffi_call_plan_invoke, name.plan, name, type)
SHAPES(PLAN_STEP)
#endif

STEP(proxy) { return proxy(self, i, 1); }
