/* What every timed program is made of. `PROGRAM CASE [ARGUMENT...]` takes one sample of one case
 * and prints it as a number; bench/run interleaves the programs and does the statistics. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef double bench_case(char **arguments);
typedef int64_t bench_loop(int64_t count);

/* CASE(name) { ... } returns its own measurement. */
#define CASE(name)                                                 \
    static double case_##name(char **arguments);                   \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        bench_register(#name, case_##name);                        \
    }                                                              \
    static double case_##name(__attribute__((unused)) char **arguments)

/* STEP(name) { ... } is one operation, timed in nanoseconds after the file's `prepare()` has run.
 * It must work out `i + 1`, which is how its result is checked. The compiler has to assume that
 * all memory changes between steps, so it can hoist nothing. With the argument `threads`, a second
 * thread takes the same steps meanwhile. */
#define STEP(name) STEP_LOOP(name, "GCC unroll 1")

/* The same from sixteen call sites. A processor predicts a bare indirect call in a faster or a
 * slower way, by chance for each site and process, and one site would make the row a lottery. */
#define STEP_AT_MANY_SITES(name) STEP_LOOP(name, "GCC unroll 16")

#define STEP_LOOP(name, unrolling)                                               \
    __attribute__((always_inline)) static inline int64_t step_##name(int64_t i); \
    static int64_t loop_##name(int64_t count)                                    \
    {                                                                            \
        int64_t sum = 0;                                                         \
        _Pragma(unrolling) for (int64_t i = 0; i < count; i++)                   \
        {                                                                        \
            __asm__ volatile("" ::: "memory");                                   \
            sum += step_##name(i);                                               \
        }                                                                        \
        return sum;                                                              \
    }                                                                            \
    CASE(name)                                                                   \
    {                                                                            \
        prepare();                                                               \
        return bench_repeat(loop_##name, arguments[0] != NULL);                  \
    }                                                                            \
    static inline int64_t step_##name(int64_t i)

/* Makes the compiler produce a value that nothing else uses. */
#define KEEP(value) __asm__ volatile("" ::"r"(value))

/* Ends the program unless the condition holds. */
#define REQUIRE(condition) REQUIRE_OR(condition, #condition)
#define REQUIRE_OR(condition, reason) \
    (__builtin_expect(!(condition), 0) ? bench_fail(__FILE__, __LINE__, reason) : (void)0)

void bench_register(const char *name, bench_case *run);
double bench_repeat(bench_loop *loop, bool two_threads);
__attribute__((noreturn, cold)) void bench_fail(const char *file, int line, const char *reason);
double bench_milliseconds(void);

/* A directory of `count` plugins, from the arguments DIRECTORY COUNT. `wanted` is the last. */
typedef struct bench_shelf {
    const char *directory;
    size_t count;
    char wanted[16];
} bench_shelf;

bench_shelf bench_shelf_of(char **arguments);

/* Calls `visit` with the path of each `*.so` in a directory, and returns how many there are. */
size_t bench_each_library(const char *directory, void (*visit)(const char *path, void *data),
                          void *data);

/* Puts a file at RELOADED_FILE, in place of the one that is there. */
#define RELOADED_DIRECTORY "reloaded"
#define RELOADED_FILE RELOADED_DIRECTORY "/plugin.so"
void bench_publish(const char *path);

/* An emptied stream in memory, and whether SAMPLE_QUAD has been printed to it since. */
FILE *bench_page(void);
bool bench_page_has_sample(void);

#ifdef __cplusplus
}
#endif

#endif
