#include "support/map.h"

#include <stdlib.h>
#include <string.h>

#include "support/fail.h"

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

static size_t capacity_of(const struct map *map)
{
    return map->heap ? map->capacity : sizeof map->room / sizeof *map->room;
}

static struct map_slot *slots_of(const struct map *map)
{
    return map->heap ? map->heap : (struct map_slot *)map->room;
}

MT__HOT struct map_slot *probe(struct map_slot *slots, size_t capacity, struct map_key key)
{
    for (size_t at = (size_t)(key.hash >> 2);; at++) {
        struct map_slot *slot = &slots[at & (capacity - 1)];
        if (!slot->key.hash) return slot;
        if (slot->key.hash == key.hash && slot->key.second == key.second &&
            (slot->key.first == key.first ||
             (key.hash & KEY_IS_BYTES && memcmp(slot->key.first, key.first, key.second) == 0)))
            return slot;
    }
}

void *map_lookup(const struct map *map, uint64_t hash, const void *first, uintptr_t second)
{
    return probe(slots_of(map), capacity_of(map), (struct map_key){hash, first, second})->value;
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
