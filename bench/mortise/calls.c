/* Calls and objects, in a host that has the interfaces compiled in. */
#include "host.h"
#include "interfaces.h"
#include "wide.h"

static mt_host *host;
static calculator adder, proxy;
static single kinds[8];
static wide broad;
static mt_factory *factory;
static const mt_type *pair_type, *quad_type, *numbers_type;
static const mt_method *add, *try_add, *add_text, *add_slice, *make_quad;
SHAPES(DECLARE_METHOD)

static bool pass_on(mt_invocation *call, void *data)
{
    (void)data;
    return mt_proceed(call);
}

static void prepare(void)
{
    host = host_of(CALLEES, 0);
    CHECK(mt_create(host, calculator, "adder", NULL, &adder, &error));
    CHECK(mt_create(host, wide, "broad", NULL, &broad, &error));
#define CREATE_KIND(n) CHECK(mt_create(host, single, "kind" #n, NULL, &kinds[n], &error));
    EIGHT(CREATE_KIND)
    CHECK(factory = mt_factory_new(host, single, "kind0", NULL, &error));
    CHECK(mt_proxy(host, mt_borrow(calculator, adder), pass_on, NULL, &proxy, &error));
    CHECK(add = mt_method_find(kinds[0].object, "add", &error));
    SHAPES(FIND_METHOD)
    FIND_METHOD(try_add, ~)
    FIND_METHOD(add_text, ~)
    FIND_METHOD(add_slice, ~)
    FIND_METHOD(make_quad, ~)
    pair_type = mt_type_of(host, pair);
    quad_type = mt_type_of(host, quad);
    numbers_type = mt_type_of(host, numbers);
}

STEP_AT_MANY_SITES(typed) { return single_add(kinds[0], i, 1); }

STEP(typed_mixed) { return single_add(kinds[i & 7], i, 1 - (i & 7)); }

STEP(proxy) { return calculator_add_ints(proxy, i, 1); }

#define NAMED_STEPS(name, result, ...)                                                          \
    STEP(literal_##name)                                                                        \
    {                                                                                           \
        RETURN_RESULT(result, mt_call, adder.object, #name, SHAPE_ARGUMENTS(name));             \
    }                                                                                           \
    STEP(named_##name)                                                                          \
    {                                                                                           \
        RETURN_RESULT(result, mt_call, adder.object, unforeseen(#name), SHAPE_ARGUMENTS(name)); \
    }
SHAPES(FOUND_STEP)
SHAPES(NAMED_STEPS)

#define RETURN_NAMED(fat, name, b) \
    RETURN_RESULT(int64_t, mt_call, (fat).object, unforeseen(name), MT_ARGS(i, (int64_t)(b)))

STEP(named_short) { RETURN_NAMED(adder, "f", 1); }

STEP(named_long) { RETURN_NAMED(adder, LONG_NAME, 1); }

STEP(named_of_1) { RETURN_NAMED(kinds[0], "add", 1); }

STEP(named_of_64)
{
    static const char *const names[] = {SIXTY_FOUR(NUMBERED_NAME)};
    RETURN_NAMED(broad, names[i & 63], 1 - (i & 63));
}

STEP(named_mixed) { RETURN_NAMED(kinds[i & 7], "add", 1 - (i & 7)); }

STEP(found_mixed)
{
    RETURN_RESULT(int64_t, mt_method_call, add, kinds[i & 7].object, MT_ARGS(i, 1 - (i & 7)));
}

#define RETURN_FOUND(method, ...) \
    RETURN_RESULT(int64_t, mt_method_call, method, adder.object, MT_ARGS(__VA_ARGS__))

STEP(found_converting) { RETURN_FOUND(add_ints, (int)i, 1); }

STEP(found_fallible) { RETURN_FOUND(try_add, i, (int64_t)1); }

STEP(found_text) { RETURN_FOUND(add_text, i, (mt_str) "1"); }

STEP(found_slice)
{
    const int64_t items[] = {i, 0, 0, 1};
    numbers slice = {items, 4};
    RETURN_FOUND(add_slice, mt_any_at(numbers_type, &slice));
}

STEP(found_struct_result)
{
    quad result;
    CHECK(mt_method_call(make_quad, adder.object, MT_ARGS(i + 1), mt_any_at(quad_type, &result),
                         &error));
    return (int64_t)result.x;
}

static inline int64_t query(single object, int64_t i)
{
    twin found;
    CHECK(mt_query(object, twin, &found, &error));
    KEEP(found.object.self);
    KEEP(found.object.table);
    return i + 1;
}

STEP(query) { return query(kinds[0], i); }

STEP(query_mixed) { return query(kinds[i & 7], i); }

STEP(create)
{
    single made;
    CHECK(mt_make(factory, single, &made, &error));
    mt_drop(made);
    return i + 1;
}

STEP(create_named)
{
    single made;
    CHECK(mt_create(host, single, unforeseen("kind0"), NULL, &made, &error));
    mt_drop(made);
    return i + 1;
}

STEP(field_get)
{
    quad value = quad_of(i + 1);
    mt_any field;
    CHECK(mt_any_get(mt_any_at(quad_type, &value), unforeseen("x"), &field, &error));
    return (int64_t) * (const double *)field.data;
}

STEP(field_set)
{
    quad value = quad_of(0);
    CHECK(
        mt_any_set(mt_any_at(quad_type, &value), unforeseen("w"), MT_ANY((double)(i + 1)), &error));
    return (int64_t)value.w;
}

STEP(print)
{
    quad value = SAMPLE_QUAD;
    REQUIRE(mt_any_print(bench_page(), mt_any_at(quad_type, &value), MT_FORMAT_JSON));
    return i + bench_page_has_sample();
}
