/* The classes that plain C++, EnTT and RTTR work on. */
#ifndef BENCH_CXX_HPP
#define BENCH_CXX_HPP

#include "../work.h"

struct numbers {
    const int64_t *data;
    size_t size;
};

#define CXX_METHOD(name, result, parameters, value) \
    result name parameters const { return value; }
#define CXX_NUMBERED(n) CXX_METHOD(method_##n, int64_t, (int64_t a, int64_t b), NUMBERED_SUM(n))
#define CXX_VALUE(type, value) type(value)

/* Only reflection that a callee registers reaches the methods of these two. */
struct adder {
    SHAPES(CXX_METHOD)
    EXTRAS(CXX_METHOD)

    int64_t try_add(int64_t a, int64_t b) const
    {
        int64_t sum;
        if (__builtin_add_overflow(a, b, &sum)) throw overflow();
        return sum;
    }

    struct overflow {
    };
};

struct broad {
    SIXTY_FOUR(CXX_NUMBERED)
};

struct EXPORTED single {
    virtual ~single();
    virtual int64_t add(int64_t a, int64_t b) const = 0;
};

struct EXPORTED twin {
    virtual ~twin();
};

using factory = single *();
EXPORTED extern factory *const cxx_factories[8];

#endif
