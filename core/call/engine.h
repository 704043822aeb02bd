/* A method as libffi knows it. */
#ifndef CORE_CALL_ENGINE_H
#define CORE_CALL_ENGINE_H

#include <ffi.h>

#include "call/call.h"

/* The receiver, the result and error of a fallible method, and the second half of a struct. */
enum { ENGINE_MAX_ARGUMENTS = MT_MAX_PARAMETERS + 4 };

struct engine {
    mt_arena arena;
    size_t slot;
    bool result_is_direct;
    ffi_cif signature;

    /* For calls: the signature with parameter number `split`, if there is one, as two halves. */
    ffi_cif outgoing;
    size_t split;
#ifdef HAVE_FFI_CALL_PLAN_ALLOC
    ffi_call_plan *plan;
#endif

    ffi_closure *closure;
    mt_function closure_code;
    closure_handler *handler;
};

struct engine *engine_of(const mt_method *method, mt_error *error);

/* Fills in the two call interfaces and `split`. */
bool signature_prepare(struct engine *engine, const mt_method *method, mt_error *error);

/* Whether libffi widens a result of this type to an ffi_arg. */
static inline bool is_widened(const ffi_type *type)
{
    return type->size < sizeof(ffi_arg) && type->type != FFI_TYPE_STRUCT &&
           type->type != FFI_TYPE_FLOAT && type->type != FFI_TYPE_VOID;
}

#endif
