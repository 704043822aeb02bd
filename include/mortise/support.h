/* Small tools that the library uses and that programs built on reflection need as well. */
#ifndef MORTISE_SUPPORT_H
#define MORTISE_SUPPORT_H

#include "error.h"

MT__BEGIN

/* Memory that is freed all at once. A zeroed arena is empty. One thread at a time. */
typedef struct mt_arena {
    struct mt__block *last;
} mt_arena;

/* Zeroed memory, or NULL when there is none. `align` is a power of two. */
MT__EXPORTED void *mt_arena_allocate(mt_arena *arena, size_t size, size_t align, mt_error *error);

/* A copy of `length` bytes with a NUL after them. */
MT__EXPORTED char *mt_arena_text(mt_arena *arena, const char *text, size_t length, mt_error *error);

/* Frees everything and leaves the arena empty. */
MT__EXPORTED void mt_arena_free(mt_arena *arena);

/* A hash table from runs of bytes to pointers. A zeroed one is empty. One thread at a time. */
typedef struct mt_map {
    void *mt__table;
} mt_map;

/* Lasts until the next insertion. An entry whose value is NULL counts as removed. */
typedef struct mt_map_entry {
    const char *key;
    size_t length;
    void *value;
    uint64_t mt__hash;
} mt_map_entry;

/* The key's entry, or NULL. */
MT__EXPORTED mt_map_entry *mt_map_find(const mt_map *map, const void *key, size_t length);

/* The key's entry, with a NULL value if it is new. The key is borrowed. */
MT__EXPORTED mt_map_entry *mt_map_insert(mt_map *map, const void *key, size_t length,
                                         mt_error *error);

/* The entry after `entry`, or after NULL the first, in no set order; NULL at the end. */
MT__EXPORTED mt_map_entry *mt_map_next(const mt_map *map, mt_map_entry *entry);

MT__EXPORTED void mt_map_free(mt_map *map);

/* The search for what a typo meant: start with `{.typed = name}` and offer each candidate. */
typedef struct mt_nearest {
    const char *typed;
    const char *best; /* NULL while none is near */
    size_t distance;
} mt_nearest;

MT__EXPORTED void mt_nearest_offer(mt_nearest *nearest, const char *candidate);

/* Adds "; did you mean X?" to the message if a name was near, and returns false. */
MT__EXPORTED bool mt_nearest_suggest(const mt_nearest *nearest, mt_error *error);

MT__END

#endif
