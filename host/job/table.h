/* A hash table from runs of bytes to pointers. A zeroed one is empty. */
#ifndef JOB_TABLE_H
#define JOB_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct table_slot {
    const char *key; /* NULL in a free slot */
    void *value;
    uint32_t length, hash;
} table_slot;

typedef struct table {
    table_slot *slots;
    size_t capacity, count;
} table;

/* The key's slot, or NULL. It lasts until the next insertion. */
table_slot *job_table_find(const table *in, const void *key, size_t length);

/* The key's slot, with a NULL value if it is new; NULL if memory runs out. The key is borrowed. */
table_slot *job_table_insert(table *in, const void *key, size_t length);

void job_table_free(table *in);

#endif
