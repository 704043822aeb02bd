#include "results.h"

#include <stdlib.h>
#include <string.h>

bool result_no_memory(mt_error *error)
{
    return mt_fail(error, MT_ERROR_MEMORY, "out of memory in a store");
}

/* The key comes last, so that a long one cannot push the cause out of the message. */
bool result_not_found(mt_str key, mt_error *error)
{
    return mt_fail(error, MT_ERROR_NOT_FOUND, "key not found: \"%s\"", key);
}

bool result_copy(mt_bytes value, mt_owned_bytes *result, mt_error *error)
{
    void *copy = malloc(value.size + 1);
    if (!copy) return result_no_memory(error);
    if (value.size > 0) memcpy(copy, value.data, value.size);
    mt_own(result, copy, value.size, free);
    return true;
}

/* The list ends in NULL, as its release is given no count. */
static void free_keys(void *keys)
{
    for (char **key = keys; key && *key; key++) free(*key);
    free(keys);
}

void result_add_key(key_gatherer *gatherer, mt_str key)
{
    if (gatherer->failed) return;
    gatherer->failed = true;
    if (gatherer->count + 1 >= gatherer->capacity) {
        const size_t capacity = 2 * gatherer->capacity + 16;
        char **keys = (char **)reallocarray((void *)gatherer->keys, capacity, sizeof *keys);
        if (!keys) return;
        gatherer->keys = keys;
        gatherer->capacity = capacity;
    }
    gatherer->keys[gatherer->count] = key ? strdup(key) : NULL;
    if (!gatherer->keys[gatherer->count]) return;
    gatherer->keys[++gatherer->count] = NULL;
    gatherer->failed = false;
}

bool result_keys(key_gatherer *gatherer, store_key_list *result, mt_error *error)
{
    if (gatherer->failed) {
        free_keys((void *)gatherer->keys);
        return result_no_memory(error);
    }
    mt_own(result, (mt_str *)gatherer->keys, gatherer->count, free_keys);
    return true;
}
