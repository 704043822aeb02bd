#include "support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/fail.h"

enum { SPARE = 192, LARGEST_STEP = 1024 * 1024 };

struct mt__block {
    struct mt__block *previous;
    size_t size, used;
};

/* Where in the block the next `align`ed address is. */
static size_t block_next(const struct mt__block *block, size_t align)
{
    return round_up((uintptr_t)block + block->used, align) - (uintptr_t)block;
}

static void *reserve(mt_arena *arena, size_t size, size_t align, mt_error *error)
{
    struct mt__block *block = arena->last;
    if (size > PTRDIFF_MAX / 2) return (void)fail_memory(error), NULL;
    if (!block || block_next(block, align) + size > block->size) {
        size_t step = block ? 2 * block->size : 0;
        size_t needed = sizeof *block + align + size + SPARE;
        if (step > LARGEST_STEP) step = LARGEST_STEP;
        if (step < needed) step = needed;
        if (!(block = malloc(step))) return (void)fail_memory(error), NULL;
        *block = (struct mt__block){arena->last, step, sizeof *block};
        arena->last = block;
    }
    size_t start = block_next(block, align);
    block->used = start + size;
    return (char *)block + start;
}

void *mt_arena_allocate(mt_arena *arena, size_t size, size_t align, mt_error *error)
{
    void *memory = reserve(arena, size, align, error);
    return memory ? memset(memory, 0, size) : NULL;
}

char *mt_arena_text(mt_arena *arena, const char *text, size_t length, mt_error *error)
{
    char *copy = reserve(arena, length + 1, 1, error);
    if (!copy) return NULL;
    if (length) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void mt_arena_free(mt_arena *arena)
{
    struct mt__block *block = arena->last;
    arena->last = NULL; /* first, as the arena may live in one of its blocks */
    while (block) {
        struct mt__block *previous = block->previous;
        free(block);
        block = previous;
    }
}

void *arena_bootstrap(size_t size, mt_error *error)
{
    mt_arena arena = {0};
    mt_arena *owner = mt_arena_allocate(&arena, size, _Alignof(max_align_t), error);
    if (owner) *owner = arena;
    return owner;
}

char *arena_string(mt_arena *arena, const char *text, mt_error *error)
{
    return mt_arena_text(arena, text, strlen(text), error);
}

char *arena_format(mt_arena *arena, mt_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = reserve(arena, size, 1, error);
    if (!text) return NULL;
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
