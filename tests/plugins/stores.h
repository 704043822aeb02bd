/* What the tests of stores share. */
#ifndef TESTS_STORES_H
#define TESTS_STORES_H

#include <mortise/interfaces/store.h>

#include "bundled.h"

static inline store create_store(const char *type, const mt_options *options)
{
    store made;
    assert_ok(mt_create(host, store, type, options, &made, &error));
    return made;
}

static inline void assert_holds(store map, const char *key, mt_bytes expected)
{
    mt_owned_bytes value;
    assert_ok(store_get(map, key, &value, &error));
    assert_same(BYTES(value), expected);
    mt_release(&value);
}

static inline size_t count_keys(store map)
{
    store_key_list keys;
    assert_ok(store_keys(map, &keys, &error));
    const size_t count = keys.size;
    mt_release(&keys);
    return count;
}

#endif
