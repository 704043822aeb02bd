/* Linking allocator.c replaces malloc, calloc and realloc with ones that can be made to fail. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

/* How many allocations succeed before one fails; none fails while this is negative. */
extern long allowance;

#endif
