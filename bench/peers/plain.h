/* What a C programmer writes with no framework: tables of function pointers. */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

#include "../work.h"

#define PLAIN_SLOT(name, result, parameters, value) result (*name)(void *self, SPREAD parameters);
typedef struct plain_calculator {
    SHAPES(PLAIN_SLOT)
} plain_calculator;

typedef int64_t plain_add(void *self, int64_t a, int64_t b);

EXPORTED extern const plain_calculator plain_adder;
EXPORTED extern plain_add *const plain_kinds[8];

/* A tiny plugin exports one, as `plain_plugin`. */
typedef struct plain_tiny {
    const char *name;
    const char *(*answer)(void);
} plain_tiny;

#endif
