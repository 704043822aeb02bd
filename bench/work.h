/* The work that Mortise and every peer are given, written once so that it is the same. */
#ifndef BENCH_WORK_H
#define BENCH_WORK_H

#include <stddef.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))
#define SPREAD(...) __VA_ARGS__
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define QUOTE(...) QUOTE_NOW(__VA_ARGS__)
#define QUOTE_NOW(...) #__VA_ARGS__

typedef struct pair {
    double x, y;
} pair;

typedef struct quad {
    double x, y, z, w;
} quad;

/* An argument is stored sixteen bytes at a time. Copying one that has just been stored field by
 * field stalls the processor for 10 ns, on every side alike, and would hide all else. */
typedef double two_doubles __attribute__((vector_size(sizeof(pair))));

static inline void store_two(void *place, double first, double second)
{
    two_doubles both = {first, second};
#ifdef __SSE2__
    __asm__("" : "+x"(both));
#endif
    __builtin_memcpy(place, &both, sizeof both);
}

static inline pair pair_of(int64_t i)
{
    pair value;
    store_two(&value, (double)i, 1);
    return value;
}

static inline quad quad_of(int64_t i)
{
    quad value;
    store_two(&value, (double)i, 2);
    store_two((char *)&value + sizeof(pair), 3, -4);
    return value;
}

/* A result is made field by field, as callees do. */
static inline quad quad_result(int64_t i)
{
    const quad value = {(double)i, 2, 3, -4};
    return value;
}

// clang-format off
/* The five shapes of signature: X(method, result, (parameters), what it returns). */
#define SHAPES(X)                                                                           \
    X(add_ints, int64_t, (int64_t a, int64_t b), a + b)                                     \
    X(add_doubles, double, (double a, double b), a + b)                                     \
    X(add_pair, double, (pair a), a.x + a.y)                                                \
    X(add_quad, double, (quad a), a.x + a.y + a.z + a.w)                                    \
    X(add_eight, int64_t,                                                                   \
      (int64_t a, double b, int64_t c, double d, int64_t e, double f, int64_t g, double h), \
      a + c + e + g + (int64_t)(b + d + f + h))

/* More methods, for the peers that are timed widely. Each side declares its own `numbers`. */
#define EXTRAS(X)                                                               \
    X(add_text, int64_t, (int64_t a, const char *digit), a + digit[0] - '0')    \
    X(add_slice, int64_t, (numbers a), a.data[0] + a.data[a.size - 1])          \
    X(make_quad, quad, (int64_t a), quad_result(a))                             \
    X(f, int64_t, (int64_t a, int64_t b), a + b)                                \
    X(add_two_integers_under_a_rather_long_name, int64_t, (int64_t a, int64_t b), a + b)
#define LONG_NAME "add_two_integers_under_a_rather_long_name"

/* The arguments of step `i`, each as X(type, value). They add up to `i + 1`. */
#define ARGUMENTS_add_ints(X) X(int64_t, i), X(int64_t, 1)
#define ARGUMENTS_add_doubles(X) X(double, (double)i), X(double, 1)
#define ARGUMENTS_add_pair(X) X(pair, pair_of(i))
#define ARGUMENTS_add_quad(X) X(quad, quad_of(i))
#define ARGUMENTS_add_eight(X)                                                \
    X(int64_t, i), X(double, 2), X(int64_t, 3), X(double, 4), X(int64_t, -5), \
    X(double, -6), X(int64_t, 7), X(double, -4)

/* X(0) to X(7), and X(00) to X(77). Method or type `n` adds NUMBERED_SUM, so that no two are the
 * same code, and its caller passes `1 - n` for `b`. */
#define EIGHT(X) EIGHT_AFTER(X, )
#define EIGHT_AFTER(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7)
#define SIXTY_FOUR(X)                                                       \
    EIGHT_AFTER(X, 0) EIGHT_AFTER(X, 1) EIGHT_AFTER(X, 2) EIGHT_AFTER(X, 3) \
    EIGHT_AFTER(X, 4) EIGHT_AFTER(X, 5) EIGHT_AFTER(X, 6) EIGHT_AFTER(X, 7)
#define NUMBERED_SUM(n) (a + b + 0##n)
#define NUMBERED_NAME(n) "method_" #n,

#define SAMPLE_QUAD {1.5, 0.1, 1234.5678, -2}
// clang-format on
#define SAMPLE_DIGITS "1234.567"

/* The address of a value that lasts to the end of the block, in C. */
#define ADDRESS(type, value) &(struct { type only; }){value}.only

/* A text that the compiler cannot see through. */
static inline const char *unforeseen(const char *text)
{
    __asm__ volatile("" : "+r"(text));
    return text;
}

/* Thousands of plugins are copies of one, with other digits in this name. */
#define TINY plugin00000
#define TINY_NAME QUOTE(TINY)
#define TINY_NAME_FORMAT "plugin%05zu"

/* What a tiny plugin answers. Reloading swaps it for a build with another answer. */
#ifdef SECOND_EDITION
#define TINY_ANSWER SECOND_ANSWER
#else
#define TINY_ANSWER TINY_NAME
#endif
#define SECOND_ANSWER "second edition"

#endif
