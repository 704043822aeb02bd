/* A hash table. A key is either bytes that outlive the map, or a pair of words; one map uses one
 * sort. A zeroed map is empty, and a NULL value means no entry. */
#ifndef CORE_SUPPORT_MAP_H
#define CORE_SUPPORT_MAP_H

#include <mortise/error.h>

struct map_key {
    uint64_t hash;
    const void *first;
    uintptr_t second; /* the length, for bytes */
};

struct map_slot {
    struct map_key key;
    void *value;
};

/* Small maps stay in `room` and allocate nothing. */
struct map {
    struct map_slot *heap;
    size_t capacity, used;
    struct map_slot room[8];
};

uint64_t hash_bytes(uint64_t seed, const void *data, size_t size);
uint64_t hash_word(uint64_t seed, uint64_t word);

struct map_key key_bytes(const void *data, size_t size);
struct map_key key_text(const char *text);
struct map_key key_pair(const void *first, uintptr_t second);

void *map_get(const struct map *map, struct map_key key);

/* Cannot fail for a key that is there. */
bool map_put(struct map *map, struct map_key key, const void *value, mt_error *error);

void map_free(struct map *map);

#endif
