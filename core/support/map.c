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

static mt_map_entry *slots_of(const struct map *map)
{
    return map->heap ? map->heap : (mt_map_entry *)map->room;
}

MT__HOT mt_map_entry *probe(mt_map_entry *slots, size_t capacity, struct map_key key)
{
    for (size_t at = (size_t)(key.hash >> 2);; at++) {
        mt_map_entry *slot = &slots[at & (capacity - 1)];
        if (!slot->mt__hash) return slot;
        if (slot->mt__hash == key.hash && slot->length == key.second &&
            (slot->key == key.first ||
             (key.hash & KEY_IS_BYTES && memcmp(slot->key, key.first, key.second) == 0)))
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
    const mt_map_entry *old = slots_of(map);
    size_t live = 0;
    size_t capacity = 32;
    for (size_t i = 0; i < capacity_of(map); i++) live += old[i].value != NULL;
    while (capacity < 3 * live) capacity *= 2;
    mt_map_entry *slots = calloc(capacity, sizeof *slots);
    if (!slots) return fail_memory(error);
    for (size_t i = 0; i < capacity_of(map); i++)
        if (old[i].value)
            *probe(slots, capacity, (struct map_key){old[i].mt__hash, old[i].key, old[i].length}) =
                old[i];
    free(map->heap);
    map->heap = slots;
    map->capacity = capacity;
    map->used = live;
    return true;
}

MT__HOT mt_map_entry *insert(struct map *map, struct map_key key, mt_error *error)
{
    mt_map_entry *slot = probe(slots_of(map), capacity_of(map), key);
    if (!slot->mt__hash) {
        if (4 * (map->used + 1) > 3 * capacity_of(map)) {
            if (!grow(map, error)) return NULL;
            slot = probe(map->heap, map->capacity, key);
        }
        map->used++;
    }
    *slot = (mt_map_entry){key.first, key.second, slot->value, key.hash};
    return slot;
}

bool map_put(struct map *map, struct map_key key, const void *value, mt_error *error)
{
    mt_map_entry *slot = insert(map, key, error);
    if (slot) slot->value = (void *)value;
    return slot != NULL;
}

void map_free(struct map *map)
{
    free(map->heap);
    *map = (struct map){0};
}

/* The seed is an address, which differs from run to run, so input cannot choose its collisions. */
static inline struct map_key seeded_key(const mt_map *map, const void *key, size_t length)
{
    uint64_t hash = hash_bytes((uintptr_t)map->mt__table, key, length);
    return (struct map_key){hash | KEY_IS_TAKEN | KEY_IS_BYTES, key, length};
}

mt_map_entry *mt_map_find(const mt_map *map, const void *key, size_t length)
{
    const struct map *table = map->mt__table;
    if (!table) return NULL;
    mt_map_entry *entry = probe(slots_of(table), capacity_of(table), seeded_key(map, key, length));
    return entry->value ? entry : NULL;
}

mt_map_entry *mt_map_insert(mt_map *map, const void *key, size_t length, mt_error *error)
{
    if (!map->mt__table && !(map->mt__table = calloc(1, sizeof(struct map))))
        return (void)fail_memory(error), NULL;
    return insert(map->mt__table, seeded_key(map, key, length), error);
}

mt_map_entry *mt_map_next(const mt_map *map, mt_map_entry *entry)
{
    const struct map *table = map->mt__table;
    if (!table) return NULL;
    const mt_map_entry *end = slots_of(table) + capacity_of(table);
    for (entry = entry ? entry + 1 : slots_of(table); entry < end; entry++)
        if (entry->value) return entry;
    return NULL;
}

void mt_map_free(mt_map *map)
{
    if (!map->mt__table) return;
    map_free(map->mt__table);
    free(map->mt__table);
    map->mt__table = NULL;
}
