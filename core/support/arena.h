#ifndef CORE_SUPPORT_ARENA_H
#define CORE_SUPPORT_ARENA_H

#include <mortise/support.h>

#define arena_new(arena, type, count, error) \
    ((type *)mt_arena_allocate(arena, sizeof(type) * (count), _Alignof(type), error))

/* A zeroed struct that lives in the arena which is its first member. */
#define arena_owner_new(type, error) ((type *)arena_bootstrap(sizeof(type), error))
void *arena_bootstrap(size_t size, mt_error *error);

char *arena_string(mt_arena *arena, const char *text, mt_error *error);

__attribute__((format(printf, 3, 4), nonnull(3))) char *
arena_format(mt_arena *arena, mt_error *error, const char *format, ...);

static inline size_t round_up(size_t size, size_t align)
{
    return (size + align - 1) & ~(align - 1);
}

#endif
