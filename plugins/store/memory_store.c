/* A store in memory, on the C library's balanced tree. */
#include <mortise/plugin.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "results.h"

/* The key and the value follow it in the same allocation. Items are also in a list, as only glibc
 * can walk a tree with no global state. */
typedef struct item {
    struct item *next, *previous;
    mt_str key;
    mt_bytes value;
} item;

MT_CLASS(memory_store, MT_PRIVATE(void *tree; item list;));

static int compare(const void *left, const void *right)
{
    return strcmp(((const item *)left)->key, ((const item *)right)->key);
}

static item *find(const memory_store *self, mt_str key)
{
    item *const *node = tfind(&(item){.key = key}, &self->tree, compare);
    return node ? *node : NULL;
}

static void discard(item *old)
{
    remque(old);
    free(old);
}

static bool memory_store_put(memory_store *self, mt_str key, mt_bytes value, mt_error *error)
{
    item *added = malloc(sizeof *added + strlen(key) + 1 + value.size);
    if (!added) return result_no_memory(error);
    char *data = stpcpy((char *)(added + 1), key) + 1;
    if (value.size > 0) memcpy(data, value.data, value.size);
    *added = (item){.key = (char *)(added + 1), .value = {data, value.size}};
    item **node = tsearch(added, &self->tree, compare);
    if (!node) {
        free(added);
        return result_no_memory(error);
    }
    if (*node != added) discard(*node);
    insque(added, &self->list);
    *node = added;
    return true;
}

static bool memory_store_get(memory_store *self, mt_str key, mt_owned_bytes *value, mt_error *error)
{
    const item *found = find(self, key);
    return found ? result_copy(found->value, value, error) : result_not_found(key, error);
}

static bool memory_store_remove(memory_store *self, mt_str key, mt_error *error)
{
    (void)error;
    item *found = find(self, key);
    if (!found) return true;
    tdelete(found, &self->tree, compare);
    discard(found);
    return true;
}

static int compare_keys(const void *left, const void *right)
{
    return strcmp(*(const mt_str *)left, *(const mt_str *)right);
}

static bool memory_store_keys(const memory_store *self, store_key_list *keys, mt_error *error)
{
    key_gatherer gatherer = {0};
    for (const item *at = self->list.next; at; at = at->next) result_add_key(&gatherer, at->key);
    if (!result_keys(&gatherer, keys, error)) return false;
    if (keys->size > 1) qsort(keys->data, keys->size, sizeof *keys->data, compare_keys);
    return true;
}

static bool memory_store_flush(memory_store *self, mt_error *error)
{
    (void)self, (void)error;
    return true;
}

static void memory_store_close(memory_store *self) { tdestroy(self->tree, free); }

/* A change to `item` must rename the tree, so that `same_layout` sees it. */
static bool memory_store_migrate(memory_store *self, const mt_predecessor *old, mt_error *error)
{
    store_key_list keys = {0};
    if (!old->same_layout)
        return mt_fail(error, MT_ERROR_MISMATCH, "memory_store %s keeps its items in another form",
                       old->version);
    bool ok = memory_store_keys(old->self, &keys, error);
    for (size_t i = 0; ok && i < keys.size; i++)
        ok = memory_store_put(self, keys.data[i], find(old->self, keys.data[i])->value, error);
    mt_release(&keys);
    return ok;
}

MT_DESTRUCTOR(memory_store, memory_store_close);
MT_MIGRATOR(memory_store, memory_store_migrate);
MT_IMPL(memory_store, store);
MT_PLUGIN("memory_store", PACKAGE_VERSION);
