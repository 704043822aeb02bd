/* Calls by name that need more than comparing types by address. */
#include "call/call.h"

#include <alloca.h>
#include <string.h>

#include "compare/compare.h"
#include "support/arena.h"
#include "support/fail.h"
#include "values/values.h"

static bool check_callable(mt_object object, mt_error *error)
{
    if (!object.table) return fail(error, MT_ERROR_ARGUMENT, "the object is empty");
    return object.table->services ||
           fail(error, MT_ERROR_ARGUMENT, "give a coerced %s to mt_bind before calling it by name",
                object.table->type_name);
}

const mt_method *mt_method_find(mt_object object, const char *name, mt_error *error)
{
    if (!check_callable(object, error)) return NULL;
    const mt_method *method = mt_type_method(object.table->interface, name, NULL);
    return method ? method : mt_class_method(mt_class_of(object), name, error);
}

bool mt_method_prepare(const mt_method *method, mt_error *error)
{
    if (!method || method->traits & MT_METHOD_BASE)
        return fail(error, MT_ERROR_ARGUMENT, "there is no method to call");
    return __atomic_load_n(&method->mt__invoke, __ATOMIC_ACQUIRE) || engine_install(method, error);
}

/* Room for whatever mt_any_assign converts to another type. */
union converted {
    uint64_t number;
    mt_bytes bytes;
    mt_object object;
};

__attribute__((noinline)) static bool convert_argument(const mt_parameter *parameter,
                                                       mt_any *argument, union converted *room,
                                                       mt_error *error)
{
    const mt_type *type = parameter->type;
    bool written = parameter->pointer & MT_TYPE_WRITE;
    if ((argument->type == type || written || !type_is_object(type)) &&
        values_fit(argument->type, type)) {
        argument->type = type;
        return parameter->pointer == MT_TYPE_WRITE || !argument->data ||
               value_check(*argument, error);
    }
    if (written)
        return mt_type_accepts(type, argument->type, error) &&
               fail(error, MT_ERROR_ARGUMENT, "expected a variable of type %s to write to, got %s",
                    parameter->type_name, argument->type->name);
    mt_any source = *argument;
    *argument = mt_any_at(type, room);
    return mt_any_assign(*argument, source, NULL, error);
}

/* Most arguments are right as they are, or are a literal of another numeric type. */
static bool take_argument(const mt_parameter *parameter, const mt_any *given, mt_any *taken,
                          union converted *room, mt_error *error)
{
    const mt_type *type = parameter->type;
    const mt_any source = mt_any_at(given->type, given->data);
    if (!source.type) return fail(error, MT_ERROR_ARGUMENT, "the value has no type");
    if (source.type != type && !parameter->pointer && number_converts(type, source.type)) {
        *taken = mt_any_at(type, room);
        return number_convert(type, room, source, error);
    }
    *taken = source;
    return (source.type == type && !(type->traits & MT_HOLDS_CLOSED_ENUM)) ||
           convert_argument(parameter, taken, room, error);
}

__attribute__((noinline)) static bool check_shape(const mt_method *method, size_t count,
                                                  const mt_any *result, mt_error *error)
{
    char signature[512];
    if (count != method->parameter_count)
        return fail(error, MT_ERROR_ARGUMENT, "%s: expected %zu argument%s, got %zu: %s",
                    method->name, method->parameter_count, method->parameter_count == 1 ? "" : "s",
                    count, mt_method_signature(method, signature, sizeof signature));
    if (result->type && !values_fit(method->result, result->type))
        return fail(error, MT_ERROR_ARGUMENT, "%s: expected a result of type %s, got %s",
                    method->name, method->result_name, result->type->name);
    return result->type || method->result->size + method->result->align <= CALL_MAX_VALUE_SIZE ||
           fail(error, MT_ERROR_LIMIT, "%s: a result of over 64 KiB cannot be discarded",
                method->name);
}

bool mt__call_converting(const mt_method *method, mt_object object, const mt_any *arguments,
                         size_t count, const mt_any *result, mt_error *error)
{
    bool ready = method && __atomic_load_n(&method->mt__invoke, __ATOMIC_ACQUIRE);
    if (!check_callable(object, error) || (!ready && !mt_method_prepare(method, error)))
        return false;
    if ((count != method->parameter_count || result->type != method->mt__result) &&
        !check_shape(method, count, result, error))
        return false;
    const mt_table *table = object.table;
    if (table->interface != method->interface &&
        !(table = table->services->rebind(table, method->interface, error)))
        return false;

    mt_any taken[MT_MAX_PARAMETERS];
    union converted room[MT_MAX_PARAMETERS];
    for (size_t i = 0; i < count; i++) {
        if (!take_argument(&method->parameters[i], &arguments[i], &taken[i], &room[i], error))
            return fail_within(error, "%s(%s): ", method->name, method->parameters[i].name);
    }

    mt_invoker *invoke = __atomic_load_n(&method->mt__invoke, __ATOMIC_ACQUIRE);
    if (result->type) return invoke(method, object.self, table, taken, result->data, error);
    char *spare = alloca(method->result->size + method->result->align);
    spare += round_up((uintptr_t)spare, method->result->align) - (uintptr_t)spare;
    if (!invoke(method, object.self, table, taken, spare, error)) return false;
    mt_any_release(mt_any_at(method->result, spare));
    return true;
}
