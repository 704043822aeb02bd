/* The built-in types for text and bytes, and results that the receiver must release. */
#ifndef MORTISE_DATA_H
#define MORTISE_DATA_H

#include "abi.h"

/* Borrowed text. An argument lasts for the call, a result until that object's next call. */
typedef const char *mt_str;

/* Borrowed text that names a file. A job resolves it against the job's own directory. */
typedef const char *mt_path;

/* A pointer to something undescribed. C can pass it; a job file cannot. */
typedef void *mt_pointer;

/* Borrowed bytes, read-only and writable. They last as an mt_str does. */
typedef struct mt_bytes {
    const void *data;
    size_t size;
} mt_bytes;

typedef struct mt_buffer {
    void *data;
    size_t size;
} mt_buffer;

/* How an owned value goes back to the side that allocated it. mt_own fills it. Frozen. */
typedef struct mt_owner {
    void (*release)(void *data);
    mt_lease *lease;
} mt_owner;

/* Text and bytes that the receiver gives to mt_release. The text ends in a NUL, which `size`
 * does not count. */
typedef struct mt_owned_str {
    char *data;
    size_t size;
    mt_owner owner;
} mt_owned_str;

typedef struct mt_owned_bytes {
    void *data;
    size_t size;
    mt_owner owner;
} mt_owned_bytes;

/* Hands over memory: mt_own(result, text, length, free). `value` points to an mt_owned_str, an
 * mt_owned_bytes or an MT_OWNED_SLICE. `release` frees all of it, and is NULL for static data. */
#define mt_own(value, memory, length, release) \
    do {                                       \
        __typeof__(value) mt__value = (value); \
        mt__value->data = (memory);            \
        mt__value->size = (length);            \
        mt__own(&mt__value->owner, release);   \
    } while (0)

/* Frees the owned value that `value` points to and empties it; an empty one is left alone.
 * Threads: any. */
#define mt_release(value)                                        \
    do {                                                         \
        __typeof__(value) mt__value = (value);                   \
        mt__release((void *)mt__value->data, &mt__value->owner); \
        __builtin_memset(mt__value, 0, sizeof *mt__value);       \
    } while (0)

MT__INLINE void mt__own(mt_owner *owner, void (*release)(void *))
{
    owner->release = release;
    owner->lease = mt__module.lease;
    if (owner->lease) owner->lease->change(owner->lease, 1);
}

MT__INLINE void mt__release(void *data, const mt_owner *owner)
{
    if (owner->release) owner->release(data);
    if (owner->lease) owner->lease->change(owner->lease, -1);
}

#endif
