#include "allocator.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

long allowance = -1;

#define UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))
#define REPLACEMENT __attribute__((visibility("default"))) UNSANITIZED

/* A sanitizer's allocator, where there is one, and otherwise glibc's. */
// NOLINTBEGIN(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define NEXT(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)
__attribute__((weak)) void *__interceptor_malloc(size_t size), *__libc_malloc(size_t size);
__attribute__((weak)) void *__interceptor_calloc(size_t count, size_t size),
    *__libc_calloc(size_t count, size_t size);
__attribute__((weak)) void *__interceptor_realloc(void *old, size_t size),
    *__libc_realloc(void *old, size_t size);
// NOLINTEND(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

UNSANITIZED static bool is_refused(void)
{
    if (allowance < 0 || allowance-- > 0) return false;
    errno = ENOMEM;
    return true;
}

REPLACEMENT void *malloc(size_t size) { return is_refused() ? NULL : NEXT(malloc)(size); }

REPLACEMENT void *calloc(size_t nmemb, size_t size)
{
    return is_refused() ? NULL : NEXT(calloc)(nmemb, size);
}

REPLACEMENT void *realloc(void *ptr, size_t size)
{
    return is_refused() ? NULL : NEXT(realloc)(ptr, size);
}

/* LSan knows the dynamic loader's own blocks by their caller, which the functions above hide. */
REPLACEMENT const char *__lsan_default_suppressions(void) { return "leak:ld-linux"; }
