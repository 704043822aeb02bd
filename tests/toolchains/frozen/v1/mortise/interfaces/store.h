/* A map from text to bytes. Bundled: memory_store, sqlite_store and packed_store.
 *
 * A key is any bytes up to a NUL, and two keys are equal only if their bytes are. Keys and values
 * may be empty. A call that fails changes nothing. */
#ifndef MORTISE_INTERFACES_STORE_H
#define MORTISE_INTERFACES_STORE_H

#include "../interface.h"

MT_OWNED_SLICE(store_key_list, mt_str);

/* put      copies `value` in, in place of any earlier one.
 * get      gives a copy, for mt_release. A missing key fails with MT_ERROR_NOT_FOUND.
 * remove   succeeds whether or not the key was there.
 * keys     gives every key in the order of strcmp, for mt_release.
 * flush    In a store that persists, a change that has returned survives the death of the
 *          process. Once `flush` has returned, it survives a loss of power too. */
#define store_METHODS                                                   \
    MT_METHOD(MT_FALLIBLE(void), put, (mt_str, key), (mt_bytes, value)) \
    MT_METHOD(MT_FALLIBLE(mt_owned_bytes), get, (mt_str, key))          \
    MT_METHOD(MT_FALLIBLE(void), remove, (mt_str, key))                 \
    MT_METHOD(MT_FALLIBLE(store_key_list), keys)                        \
    MT_METHOD(MT_FALLIBLE(void), flush)
MT_INTERFACE(store, "org.mortise.store", 1);

#endif
