#include "support/map.h"

#include <stdlib.h>
#include <string.h>

#include "support/fail.h"

/* The lowest bit of a key's hash says that it is bytes. A slot whose hash is zero is free. */
enum { BYTES = 1, TAKEN = 2 };

uint64_t hash_word(uint64_t seed, uint64_t word)
{
    uint64_t mixed = (seed ^ word) * 0x9E3779B97F4A7C15U + 1;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    return mixed ^ mixed >> 29;
}

uint64_t hash_bytes(uint64_t seed, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t word;
    seed = hash_word(seed, size);
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        seed = hash_word(seed, word);
    }
    for (word = 0; size > 0; size--) word = word << 8 | *bytes++;
    return hash_word(seed, word);
}

struct map_key key_bytes(const void *data, size_t size)
{
    return (struct map_key){hash_bytes(0, data, size) | TAKEN | BYTES, data, size};
}

struct map_key key_text(const char *text) { return key_bytes(text, strlen(text)); }

struct map_key key_pair(const void *first, uintptr_t second)
{
    uint64_t hash = hash_word(hash_word(0, (uintptr_t)first), second);
    return (struct map_key){(hash | TAKEN) & ~(uint64_t)BYTES, first, second};
}

static size_t capacity_of(const struct map *map)
{
    return map->heap ? map->capacity : sizeof map->room / sizeof *map->room;
}

static struct map_slot *slots_of(const struct map *map)
{
    return map->heap ? map->heap : (struct map_slot *)map->room;
}

static struct map_slot *probe(struct map_slot *slots, size_t capacity, struct map_key key)
{
    for (size_t at = (size_t)(key.hash >> 2);; at++) {
        struct map_slot *slot = &slots[at & (capacity - 1)];
        if (!slot->key.hash) return slot;
        if (slot->key.hash == key.hash && slot->key.second == key.second &&
            (slot->key.first == key.first ||
             (key.hash & BYTES && memcmp(slot->key.first, key.first, key.second) == 0)))
            return slot;
    }
}

void *map_get(const struct map *map, struct map_key key)
{
    return probe(slots_of(map), capacity_of(map), key)->value;
}

/* Leaves removed entries behind, so that a map with turnover stays small. */
static bool grow(struct map *map, mt_error *error)
{
    const struct map_slot *old = slots_of(map);
    size_t live = 0;
    size_t capacity = 32;
    for (size_t i = 0; i < capacity_of(map); i++) live += old[i].value != NULL;
    while (capacity < 3 * live) capacity *= 2;
    struct map_slot *slots = calloc(capacity, sizeof *slots);
    if (!slots) return fail_memory(error);
    for (size_t i = 0; i < capacity_of(map); i++)
        if (old[i].value) *probe(slots, capacity, old[i].key) = old[i];
    free(map->heap);
    map->heap = slots;
    map->capacity = capacity;
    map->used = live;
    return true;
}

bool map_put(struct map *map, struct map_key key, const void *value, mt_error *error)
{
    struct map_slot *slot = probe(slots_of(map), capacity_of(map), key);
    if (!slot->key.hash) {
        if (4 * (map->used + 1) > 3 * capacity_of(map)) {
            if (!grow(map, error)) return false;
            slot = probe(map->heap, map->capacity, key);
        }
        map->used++;
    }
    *slot = (struct map_slot){key, (void *)value};
    return true;
}

void map_free(struct map *map)
{
    free(map->heap);
    *map = (struct map){0};
}
