/* The results and errors that memory_store and sqlite_store give alike. */
#ifndef PLUGINS_RESULTS_H
#define PLUGINS_RESULTS_H

#include <mortise/interfaces/store.h>

bool result_no_memory(mt_error *error);
bool result_not_found(mt_str key, mt_error *error);
bool result_copy(mt_bytes value, mt_owned_bytes *result, mt_error *error);

/* Starts zeroed. A failure to add is kept for result_keys to report. */
typedef struct key_gatherer {
    char **keys;
    size_t count, capacity;
    bool failed;
} key_gatherer;

/* Copies a key; NULL is a failure. */
void result_add_key(key_gatherer *gatherer, mt_str key);

/* Hands the keys over, or frees them. */
bool result_keys(key_gatherer *gatherer, store_key_list *result, mt_error *error);

#endif
