/* The interfaces of callee.c. */
#ifndef BENCH_INTERFACES_H
#define BENCH_INTERFACES_H

#include <mortise/interface.h>

#include "../work.h"

MT_DESCRIBE(pair, (double, x), (double, y));
MT_DESCRIBE(quad, (double, x), (double, y), (double, z), (double, w));
MT_SLICE(numbers, int64_t);

#define calculator_METHODS                                                              \
    MT_THREAD_SAFE                                                                      \
    MT_METHOD(int64_t, add_ints, (int64_t, a), (int64_t, b))                            \
    MT_METHOD(double, add_doubles, (double, a), (double, b))                            \
    MT_METHOD(double, add_pair, (pair, a))                                              \
    MT_METHOD(double, add_quad, (quad, a))                                              \
    MT_METHOD(int64_t, add_eight, (int64_t, a), (double, b), (int64_t, c), (double, d), \
              (int64_t, e), (double, f), (int64_t, g), (double, h))                     \
    MT_METHOD(int64_t, add_text, (int64_t, a), (mt_str, digit))                         \
    MT_METHOD(int64_t, add_slice, (numbers, a))                                         \
    MT_METHOD(quad, make_quad, (int64_t, a))                                            \
    MT_METHOD(MT_FALLIBLE(int64_t), try_add, (int64_t, a), (int64_t, b))                \
    MT_METHOD(int64_t, f, (int64_t, a), (int64_t, b))                                   \
    MT_METHOD(int64_t, add_two_integers_under_a_rather_long_name, (int64_t, a), (int64_t, b))
MT_INTERFACE(calculator, "org.example.calculator", 1);

#define single_METHODS \
    MT_THREAD_SAFE     \
    MT_METHOD(int64_t, add, (int64_t, a), (int64_t, b))
MT_INTERFACE(single, "org.example.single", 1);

#define twin_METHODS single_METHODS
MT_INTERFACE(twin, "org.example.twin", 1);

#endif
