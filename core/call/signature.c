/* From descriptions to libffi's types. Each engine has its own, so none is ever shared. */
#include <string.h>

#include "call/engine.h"
#include "support/arena.h"
#include "support/fail.h"
#include "types/types.h"

static ffi_type *scalar_type(const mt_type *type)
{
    static ffi_type *const whole[2][4] = {
        {&ffi_type_uint8, &ffi_type_uint16, &ffi_type_uint32, &ffi_type_uint64},
        {&ffi_type_sint8, &ffi_type_sint16, &ffi_type_sint32, &ffi_type_sint64}};
    switch (type->kind) {
    case MT_KIND_VOID: return &ffi_type_void;
    case MT_KIND_FLOAT: return type->size == sizeof(float) ? &ffi_type_float : &ffi_type_double;
    case MT_KIND_BOOL:
    case MT_KIND_UINT:
    case MT_KIND_FLAGS: return whole[0][__builtin_ctz((unsigned)type->size)];
    case MT_KIND_INT:
    case MT_KIND_ENUM: return whole[1][__builtin_ctz((unsigned)type->size)];
    case MT_KIND_STRUCT:
    case MT_KIND_ARRAY: return NULL;
    default: return type->size == sizeof(void *) ? &ffi_type_pointer : NULL;
    }
}

static ffi_type *translate(const mt_type *type, mt_arena *arena, mt_error *error)
{
    type = type_resolve(type);
    ffi_type *made = scalar_type(type);
    if (made) return made;

    /* An array is its elements, a struct with no fields its filler, and all else is words. */
    bool is_struct = type->kind == MT_KIND_STRUCT;
    bool is_array = type->kind == MT_KIND_ARRAY;
    size_t count = is_array    ? type->length
                   : is_struct ? type->field_count
                               : type->size / sizeof(void *);
    ffi_type *same = is_array ? translate(type->element, arena, error) : &ffi_type_pointer;
    ffi_type **parts = arena_new(arena, ffi_type *, count + 2, error);
    if (!same || !parts || !(made = arena_new(arena, ffi_type, 1, error))) return NULL;
    parts[0] = &ffi_type_uint8;
    for (size_t i = 0; i < count; i++)
        if (!(parts[i] = is_struct ? translate(type->fields[i].type, arena, error) : same))
            return NULL;
    *made = (ffi_type){type->size, (unsigned short)type->align, FFI_TYPE_STRUCT, parts};
    return made;
}

static ffi_type *translate_passed(const mt_method *method, const mt_type *type, mt_arena *arena,
                                  mt_error *error)
{
    if (!(type->traits & TYPE_IRREGULAR) && type->size <= CALL_MAX_VALUE_SIZE)
        return translate(type, arena, error);
    mt_fail(error, MT_ERROR_ARGUMENT,
            "%s cannot go through libffi: it passes %s by value, which is %s; pass it with MT_IN",
            method->name, type->name,
            type->traits & TYPE_IRREGULAR ? "packed or over-aligned" : "larger than 64 KiB");
    return NULL;
}

#ifdef __x86_64__
/* A bit for each eight bytes of the type that hold an integer or a pointer. */
static unsigned integer_halves(const ffi_type *type, size_t offset)
{
    unsigned halves = 0;
    if (type->type != FFI_TYPE_STRUCT)
        return type->type == FFI_TYPE_FLOAT || type->type == FFI_TYPE_DOUBLE ? 0 : 1U << offset / 8;
    for (ffi_type *const *part = type->elements; *part; offset += (*part++)->size) {
        offset = round_up(offset, (*part)->alignment);
        halves |= integer_halves(*part, offset);
    }
    return halves;
}

/* Before 3.4.7, libffi overwrites the first floating-point argument when a struct of an integer
 * half and a floating-point half takes the last integer register (its issue 574). The two halves
 * as separate arguments take the same registers. */
static size_t find_split(const ffi_cif *signature)
{
    enum { INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8 };
    unsigned integers = signature->rtype->size > 16;
    unsigned floats = 0;
    for (size_t i = 0; i < signature->nargs; i++) {
        const ffi_type *type = signature->arg_types[i];
        if (type->size > 16) continue;
        unsigned halves = integer_halves(type, 0);
        unsigned more_integers = (unsigned)__builtin_popcount(halves);
        unsigned more_floats = (type->size > 8 ? 2 : 1) - more_integers;
        if (integers + more_integers > INTEGER_REGISTERS || floats + more_floats > FLOAT_REGISTERS)
            continue;
        integers += more_integers;
        floats += more_floats;
        if (halves == 1 && more_floats == 1 && integers == INTEGER_REGISTERS) return i - 1;
    }
    return SIZE_MAX;
}
#else
static size_t find_split(const ffi_cif *signature)
{
    (void)signature;
    return SIZE_MAX;
}
#endif

static bool prepare(ffi_cif *cif, size_t count, ffi_type *result, ffi_type **types, mt_error *error)
{
    return ffi_prep_cif(cif, FFI_DEFAULT_ABI, (unsigned)count, result, types) == FFI_OK ||
           fail(error, MT_ERROR_ARGUMENT, "libffi cannot express the signature");
}

bool signature_prepare(struct engine *engine, const mt_method *method, mt_error *error)
{
    mt_arena *arena = &engine->arena;
    bool fallible = method->traits & MT_METHOD_FALLIBLE;
    size_t count = 1 + method->parameter_count + (fallible ? 1 + (method->result->size > 0) : 0);
    ffi_type *result =
        fallible ? &ffi_type_uint8 : translate_passed(method, method->result, arena, error);
    ffi_type **types = result ? arena_new(arena, ffi_type *, 2 * count + 1, error) : NULL;
    if (!types) return false;
    for (size_t i = 0; i < count; i++) types[i] = &ffi_type_pointer;
    for (size_t i = 0; i < method->parameter_count; i++)
        if (!method->parameters[i].pointer &&
            !(types[1 + i] = translate_passed(method, method->parameters[i].type, arena, error)))
            return false;
    if (!prepare(&engine->signature, count, result, types, error)) return false;

    engine->outgoing = engine->signature;
    if ((engine->split = find_split(&engine->signature)) == SIZE_MAX) return true;
    size_t at = 1 + engine->split;
    ffi_type **halved = types + count;
    memcpy(halved, types, at * sizeof(ffi_type *));
    memcpy(halved + at + 1, types + at, (count - at) * sizeof(ffi_type *));
    halved[at] = &ffi_type_uint64;
    halved[at + 1] = types[at]->size == 16 ? &ffi_type_double : &ffi_type_float;
    return prepare(&engine->outgoing, count + 1, result, halved, error);
}
