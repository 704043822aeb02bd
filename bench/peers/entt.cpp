/* EnTT's meta. A literal name is hashed by the compiler, a struct is passed by reference so that
 * nothing is allocated, and meta_type::func skips the search among overloads. */
#include <entt/core/hashed_string.hpp>
#include <entt/meta/meta.hpp>
#include <entt/meta/resolve.hpp>

#include "../harness.h"
#include "cxx.hpp"

void entt_register(entt::meta_ctx &context);

static entt::meta_ctx context;
static entt::meta_type adder_type, broad_type, single_type, quad_type;
static adder the_adder;
static broad the_broad;
static single *kinds[8];

#define DECLARE(name, ...) static entt::meta_func name;
SHAPES(DECLARE)
static entt::meta_func add, try_add, add_text, add_slice, make_quad;

static inline entt::id_type id_of(const char *name)
{
    return entt::hashed_string::value(unforeseen(name));
}

static void prepare()
{
    entt_register(context);
    adder_type = entt::resolve<adder>(context);
    broad_type = entt::resolve<broad>(context);
    single_type = entt::resolve<single>(context);
    quad_type = entt::resolve<quad>(context);
#define FIND(name, ...) name = adder_type.func(id_of(#name));
    SHAPES(FIND)
    FIND(try_add, ~)
    FIND(add_text, ~)
    FIND(add_slice, ~)
    FIND(make_quad, ~)
    add = single_type.func(id_of("add"));
    for (size_t i = 0; i < 8; i++) kinds[i] = cxx_factories[i]();
}

template <class Value> static inline entt::meta_any wrap(const Value &value)
{
    if constexpr (sizeof value > 2 * sizeof(double))
        return entt::forward_as_meta(context, value);
    else
        return {context, value};
}

template <class Result, class Object, class... Values>
__attribute__((always_inline)) static inline Result call(const entt::meta_func &method,
                                                         Object &object, const Values &...values)
{
    entt::meta_any wrapped[] = {wrap(values)...};
    entt::meta_any result = method.invoke(object, +wrapped, sizeof...(values));
    const Result *value = result.try_cast<Result>();
    REQUIRE(value);
    return *value;
}

#define SHAPE_STEP(prefix, method, name, result)                                      \
    STEP(prefix##_##name)                                                             \
    {                                                                                 \
        return int64_t(call<result>(method, the_adder, ARGUMENTS_##name(CXX_VALUE))); \
    }
#define SHAPE_STEPS(name, result, ...)                                     \
    constexpr entt::id_type name##_id = entt::hashed_string::value(#name); \
    SHAPE_STEP(found, name, name, result)                                  \
    SHAPE_STEP(literal, adder_type.func(name##_id), name, result)          \
    SHAPE_STEP(named, adder_type.func(id_of(#name)), name, result)
SHAPES(SHAPE_STEPS)

STEP(named_short) { return call<int64_t>(adder_type.func(id_of("f")), the_adder, i, int64_t(1)); }

STEP(named_long)
{
    return call<int64_t>(adder_type.func(id_of(LONG_NAME)), the_adder, i, int64_t(1));
}

STEP(named_of_1) { return call<int64_t>(single_type.func(id_of("add")), *kinds[0], i, int64_t(1)); }

STEP(named_of_64)
{
    static const char *const names[] = {SIXTY_FOUR(NUMBERED_NAME)};
    return call<int64_t>(broad_type.func(id_of(names[i & 63])), the_broad, i, 1 - (i & 63));
}

STEP(named_mixed)
{
    return call<int64_t>(single_type.func(id_of("add")), *kinds[i & 7], i, 1 - (i & 7));
}

STEP(found_mixed) { return call<int64_t>(add, *kinds[i & 7], i, 1 - (i & 7)); }

STEP(found_converting) { return call<int64_t>(add_ints, the_adder, int(i), 1); }

STEP(found_fallible) { return call<int64_t>(try_add, the_adder, i, int64_t(1)); }

STEP(found_text) { return call<int64_t>(add_text, the_adder, i, +"1"); }

STEP(found_slice)
{
    const int64_t items[] = {i, 0, 0, 1};
    return call<int64_t>(add_slice, the_adder, numbers{items, 4});
}

STEP(found_struct_result) { return int64_t(call<quad>(make_quad, the_adder, i + 1).x); }

STEP(field_get)
{
    quad value = quad_of(i + 1);
    return int64_t(quad_type.get(id_of("x"), value).cast<double>());
}

STEP(field_set)
{
    quad value = quad_of(0);
    REQUIRE(quad_type.set(id_of("w"), value, double(i + 1)));
    return int64_t(value.w);
}
