/* A hash table. A key is either bytes that outlive the map, or a pair of words; one map uses one
 * sort. A zeroed map is empty, and a NULL value means no entry. */
#ifndef CORE_SUPPORT_MAP_H
#define CORE_SUPPORT_MAP_H

#include <mortise/support.h>
#include <string.h>

struct map_key {
    uint64_t hash;
    const void *first;
    uintptr_t second; /* the length, for bytes */
};

/* Small maps stay in `room` and allocate nothing. */
struct map {
    mt_map_entry *heap;
    size_t capacity, used;
    mt_map_entry room[8];
};

/* The lowest bits of a key's hash. A slot whose hash is zero is free. */
enum { KEY_IS_BYTES = 1, KEY_IS_TAKEN = 2 };

uint64_t hash_bytes(uint64_t seed, const void *data, size_t size);

static inline uint64_t hash_word(uint64_t seed, uint64_t word)
{
    uint64_t mixed = (seed ^ word) * 0x9E3779B97F4A7C15U + 1;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    return mixed ^ mixed >> 29;
}

static inline struct map_key key_bytes(const void *data, size_t size)
{
    return (struct map_key){hash_bytes(0, data, size) | KEY_IS_TAKEN | KEY_IS_BYTES, data, size};
}

static inline struct map_key key_text(const char *text) { return key_bytes(text, strlen(text)); }

static inline struct map_key key_pair(const void *first, uintptr_t second)
{
    uint64_t hash = hash_word((uintptr_t)first, second * 0x2545F4914F6CDD1DU);
    return (struct map_key){(hash | KEY_IS_TAKEN) & ~(uint64_t)KEY_IS_BYTES, first, second};
}

void *map_lookup(const struct map *map, uint64_t hash, const void *first, uintptr_t second);

/* The key goes in registers: as a struct it would go through memory, at twice the cost. */
static inline void *map_get(const struct map *map, struct map_key key)
{
    return map_lookup(map, key.hash, key.first, key.second);
}

/* Cannot fail for a key that is there. */
bool map_put(struct map *map, struct map_key key, const void *value, mt_error *error);

void map_free(struct map *map);

#endif
