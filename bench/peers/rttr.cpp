/* RTTR. Its overloads of invoke take up to six arguments with no vector. */
#include <rttr/type>

#include "../harness.h"
#include "cxx.hpp"

void rttr_register();

static adder the_adder;
static rttr::type adder_type = rttr::type::get<adder>(), quad_type = rttr::type::get<quad>();

#define DECLARE(name, ...) static rttr::method name = adder_type.get_method("");
SHAPES(DECLARE)

static void prepare()
{
    rttr_register();
#define FIND(name, ...) name = adder_type.get_method(#name);
    SHAPES(FIND)
}

template <class Result, class... Values>
static inline int64_t call(const rttr::method &method, const Values &...values)
{
    const rttr::variant result = [&] {
        if constexpr (sizeof...(values) > 6)
            return method.invoke_variadic(the_adder, {values...});
        else
            return method.invoke(the_adder, values...);
    }();
    REQUIRE(result.is_type<Result>());
    return int64_t(result.get_value<Result>());
}

#define SHAPE_STEP(prefix, method, name, result) \
    STEP(prefix##_##name) { return call<result>(method, ARGUMENTS_##name(CXX_VALUE)); }
#define SHAPE_STEPS(name, result, ...)                              \
    SHAPE_STEP(found, name, name, result)                           \
    SHAPE_STEP(literal, adder_type.get_method(#name), name, result) \
    SHAPE_STEP(named, adder_type.get_method(unforeseen(#name)), name, result)
SHAPES(SHAPE_STEPS)

STEP(field_get)
{
    const quad value = quad_of(i + 1);
    return int64_t(quad_type.get_property_value(unforeseen("x"), value).get_value<double>());
}

STEP(field_set)
{
    quad value = quad_of(0);
    REQUIRE(quad_type.set_property_value(unforeseen("w"), value, double(i + 1)));
    return int64_t(value.w);
}
