/* Calling a method through libffi. */
#include "call/engine.h"

#include <string.h>

#include "bind/binding.h"
#include "support/arena.h"
#include "support/fail.h"
#include "values/values.h"

enum { LARGEST_IN_REGISTERS = 32 };

static void engine_delete(struct engine *engine)
{
    if (!engine) return;
#ifdef HAVE_FFI_CALL_PLAN_ALLOC
    if (engine->plan) ffi_call_plan_free(engine->plan);
#endif
    if (engine->closure) ffi_closure_free(engine->closure);
    mt_arena_free(&engine->arena);
}

void engine_free(const mt_method *method) { engine_delete(method->mt__engine); }

static bool engine_prepare(struct engine *engine, const mt_method *method, mt_error *error)
{
    if (!signature_prepare(engine, method, error)) return false;
    engine->slot = method_slot(method);
    /* libffi writes a result in whole registers. */
    engine->result_is_direct =
        method->result->size % sizeof(ffi_arg) == 0 || method->result->size > LARGEST_IN_REGISTERS;
#ifdef HAVE_FFI_CALL_PLAN_ALLOC
    if (!(engine->plan = ffi_call_plan_alloc(&engine->outgoing))) return fail_memory(error);
#endif
    return true;
}

struct engine *engine_of(const mt_method *method, mt_error *error)
{
    void *winner = __atomic_load_n(&method->mt__engine, __ATOMIC_ACQUIRE);
    if (winner) return winner;
    struct engine *engine = arena_owner_new(struct engine, error);
    if (engine && engine_prepare(engine, method, error) &&
        __atomic_compare_exchange_n(&((mt_method *)method)->mt__engine, &winner, engine, false,
                                    __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return engine;
    engine_delete(engine);
    return winner;
}

static inline struct engine *engine_in(const mt_method *method)
{
    return __atomic_load_n(&method->mt__engine, __ATOMIC_ACQUIRE);
}

static inline void engine_call(struct engine *engine, mt_function function, void *result,
                               void **values)
{
#ifdef HAVE_FFI_CALL_PLAN_ALLOC
    ffi_call_plan_invoke(engine->plan, function, result, values);
#else
    ffi_call(&engine->outgoing, function, result, values);
#endif
}

static inline void call_for_result(const mt_method *method, struct engine *engine,
                                   mt_function function, void *result, void **values)
{
    if (MT__LIKELY(engine->result_is_direct)) {
        engine_call(engine, function, result, values);
        return;
    }
    size_t size = method->result->size;
    ffi_arg words[LARGEST_IN_REGISTERS / sizeof(ffi_arg)];
    engine_call(engine, function, words, values);
    const char *bytes = (const char *)words;
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && is_widened(engine->signature.rtype))
        bytes += sizeof(ffi_arg) - size;
    copy_value(result, bytes, size);
}

/* For a required method that takes all by value and cannot fail. */
static bool invoke_plain(const mt_method *method, void *self, const mt_table *table,
                         const mt_any *arguments, void *result, mt_error *error)
{
    struct engine *engine = engine_in(method);
    void *values[ENGINE_MAX_ARGUMENTS];
    (void)error;
    values[0] = &self;
    const size_t count = method->parameter_count;
    /* A constant bound lets it unroll whole, with no arithmetic on the count. */
#pragma GCC unroll 32
    for (size_t i = 0; i < MT_MAX_PARAMETERS; i++) {
        if (i == count) break;
        values[1 + i] = arguments[i].data;
    }
    call_for_result(method, engine, table_slots(table)[engine->slot], result, values);
    return true;
}

static bool invoke_any(const mt_method *method, void *self, const mt_table *table,
                       const mt_any *arguments, void *result, mt_error *error)
{
    struct engine *engine = engine_in(method);
    mt_function function = table_slots(table)[engine->slot];
    if (!function && binding_in(table)->defaults)
        function = binding_in(table)->defaults[engine->slot];
    if (!function) return mt__absent(table, method->name, error);

    void *values[ENGINE_MAX_ARGUMENTS];
    void **next = values;
    *next++ = &self;
    for (size_t i = 0; i < method->parameter_count; i++) {
        *next++ = method->parameters[i].pointer ? (void *)&arguments[i].data : arguments[i].data;
        if (i == engine->split) *next++ = (char *)arguments[i].data + 8;
    }
    if (!(method->traits & MT_METHOD_FALLIBLE)) {
        call_for_result(method, engine, function, result, values);
        return true;
    }
    if (method->result->size) {
        memset(result, 0, method->result->size);
        *next++ = &result;
    }
    *next = &error;
    ffi_arg succeeded;
    engine_call(engine, function, &succeeded, values);
    return (uint8_t)succeeded;
}

bool engine_install(const mt_method *method, mt_error *error)
{
    const struct engine *engine = engine_of(method, error);
    if (!engine) return false;
    bool plain = !method->traits && engine->split == SIZE_MAX;
    for (size_t i = 0; i < method->parameter_count; i++) plain &= !method->parameters[i].pointer;
    method_set_invoker(method, plain ? invoke_plain : invoke_any, false);
    return true;
}
