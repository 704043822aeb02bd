#include "table.h"

#include <stdlib.h>
#include <string.h>

/* The seed is an address, which differs from run to run, so a file cannot choose its collisions. */
static uint32_t hash_of(const table *in, const unsigned char *key, size_t length)
{
    uint64_t hash = (uintptr_t)in;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)hash;
}

static table_slot *probe(const table *in, const void *key, size_t length, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        table_slot *slot = &in->slots[at & (in->capacity - 1)];
        if (!slot->key ||
            (slot->hash == hash && slot->length == length && memcmp(slot->key, key, length) == 0))
            return slot;
    }
}

static bool grow(table *in)
{
    table larger = {NULL, in->capacity ? in->capacity * 2 : 16, in->count};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    for (size_t i = 0; i < in->capacity; i++) {
        const table_slot *old = &in->slots[i];
        if (old->key) *probe(&larger, old->key, old->length, old->hash) = *old;
    }
    free(in->slots);
    *in = larger;
    return true;
}

table_slot *job_table_find(const table *in, const void *key, size_t length)
{
    if (!in->slots) return NULL;
    table_slot *slot = probe(in, key, length, hash_of(in, key, length));
    return slot->key ? slot : NULL;
}

table_slot *job_table_insert(table *in, const void *key, size_t length)
{
    if (in->count >= in->capacity / 4 * 3 && !grow(in)) return NULL;
    const uint32_t hash = hash_of(in, key, length);
    table_slot *slot = probe(in, key, length, hash);
    if (!slot->key) {
        *slot = (table_slot){key, NULL, (uint32_t)length, hash};
        in->count++;
    }
    return slot;
}

void job_table_free(table *in)
{
    free(in->slots);
    *in = (table){0};
}
