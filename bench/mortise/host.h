/* What the Mortise hosts of the benchmark share. */
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include <mortise/mortise.h>

#include "../harness.h"
#include "../work.h"

static mt_error error;

#define CHECK(call) REQUIRE_OR(call, error.message)

static inline mt_host *host_of(const char *directory, unsigned options)
{
    mt_host *host = mt_host_new(&error);
    CHECK(host);
    mt_host_configure(host, options);
    CHECK(mt_host_scan(host, directory, &error));
    return host;
}

#define CALLEES "data/mortise-callees"

/* The arguments of a shape. The file defines `pair_type` and `quad_type`. */
#define SHAPE_ARGUMENTS(name) APPLY(MT_ARGS, ARGUMENTS_##name(ARGUMENT))
#define ARGUMENT(type, value) ARGUMENT_##type(value)
#define ARGUMENT_int64_t(value) (int64_t)(value)
#define ARGUMENT_double(value) (double)(value)
#define ARGUMENT_pair(value) mt_any_at(pair_type, ADDRESS(pair, value))
#define ARGUMENT_quad(value) mt_any_at(quad_type, ADDRESS(quad, value))

/* The body of a step: `call` is mt_method_call or mt_call, with what precedes its result. */
#define RETURN_RESULT(type, call, ...)                \
    type result;                                      \
    CHECK(call(__VA_ARGS__, MT_AT(&result), &error)); \
    return (int64_t)result

#define DECLARE_METHOD(name, ...) static const mt_method *name;
#define FIND_METHOD(name, ...) CHECK(name = mt_method_find(adder.object, #name, &error));
#define FOUND_STEP(name, result, ...)                                                     \
    STEP(found_##name)                                                                    \
    {                                                                                     \
        RETURN_RESULT(result, mt_method_call, name, adder.object, SHAPE_ARGUMENTS(name)); \
    }

#endif
