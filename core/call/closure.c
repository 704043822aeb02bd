/* Being called as a method, through libffi. */
#include <string.h>

#include "call/engine.h"
#include "support/fail.h"

static void *pointer_in(const void *value)
{
    void *pointer;
    memcpy(&pointer, value, sizeof pointer);
    return pointer;
}

static void widen(const ffi_type *type, void *result)
{
    ffi_arg wide;
    switch (type->type) {
    case FFI_TYPE_UINT8: wide = *(uint8_t *)result; break;
    case FFI_TYPE_SINT8: wide = (ffi_arg) * (int8_t *)result; break;
    case FFI_TYPE_UINT16: wide = *(uint16_t *)result; break;
    case FFI_TYPE_SINT16: wide = (ffi_arg) * (int16_t *)result; break;
    case FFI_TYPE_UINT32: wide = *(uint32_t *)result; break;
    default: wide = (ffi_arg) * (int32_t *)result;
    }
    memcpy(result, &wide, sizeof wide);
}

static void receive(ffi_cif *signature, void *returned, void **values, void *data)
{
    const mt_method *method = data;
    const struct engine *engine = method->mt__engine;
    bool fallible = method->traits & MT_METHOD_FALLIBLE;
    size_t size = method->result->size;
    mt_any arguments[MT_MAX_PARAMETERS];
    for (size_t i = 0; i < method->parameter_count; i++) {
        const mt_parameter *parameter = &method->parameters[i];
        arguments[i] = mt_any_at(parameter->type,
                                 parameter->pointer ? pointer_in(values[1 + i]) : values[1 + i]);
    }

    mt_error unheard;
    mt_error *error = fallible ? pointer_in(values[signature->nargs - 1]) : NULL;
    void *result = !size ? NULL : fallible ? pointer_in(values[signature->nargs - 2]) : returned;
    if (size) memset(result, 0, size);
    bool succeeded =
        engine->handler(method, pointer_in(values[0]), arguments, result, error ? error : &unheard);
    if (!succeeded && size) {
        mt_any_release(mt_any_at(method->result, result));
        memset(result, 0, size);
    }
    if (fallible) *(uint8_t *)returned = succeeded;
    if (is_widened(signature->rtype)) widen(signature->rtype, returned);
}

mt_function closure_of(const mt_method *method, closure_handler *handler, mt_error *error)
{
    struct engine *engine = engine_of(method, error);
    if (!engine) return NULL;
    if (engine->closure) return engine->closure_code;

    void *code;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    if (!closure || ffi_prep_closure_loc(closure, &engine->signature, receive, (void *)method,
                                         code) != FFI_OK) {
        if (closure) ffi_closure_free(closure);
        mt_fail(error, MT_ERROR_MEMORY, "libffi cannot make a closure for %s", method->name);
        return NULL;
    }
    engine->closure = closure;
    engine->handler = handler;
    memcpy(&engine->closure_code, &code, sizeof code);
    return engine->closure_code;
}
