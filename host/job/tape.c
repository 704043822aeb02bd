/* Writes the tape that node.h describes. */
#include "node.h"

#include <stdlib.h>

enum { CONTAINER_BYTES = sizeof(uint64_t) + 2 * sizeof(uint32_t) };

/* Adds a node of `size` bytes and gives what follows its head. */
static char *add(tape *out, uint64_t head, size_t size)
{
    if (out->failed) return NULL;
    if (size > out->capacity - out->size) {
        const uint64_t needed = (uint64_t)out->size + size;
        const uint64_t capacity = needed + needed / 2 + 1024;
        char *bytes = capacity <= UINT32_MAX ? realloc(out->bytes, capacity) : NULL;
        out->failed = !bytes;
        if (!bytes) return NULL;
        out->bytes = bytes;
        out->capacity = capacity;
    }
    char *at = out->bytes + out->size;
    out->size += size;
    memcpy(at, &head, sizeof head);
    return at + sizeof head;
}

static char *put_number(char *at, size_t number)
{
    const uint32_t narrow = (uint32_t)number;
    memcpy(at, &narrow, sizeof narrow);
    return at + sizeof narrow;
}

void job_tape_scalar(tape *out, uint64_t head, const char *text, size_t length)
{
    const bool is_long = length >= NODE_LONG;
    char *at = add(out, head, sizeof head + 1 + (is_long ? sizeof(uint32_t) : 0) + length + 1);
    if (!at) return;
    *at++ = (char)(is_long ? NODE_LONG : length);
    if (is_long) at = put_number(at, length);
    memcpy(at, text, length);
    at[length] = '\0';
}

void job_tape_alias(tape *out, uint64_t head, size_t original)
{
    const size_t distance = out->size - original;
    char *at = add(out, head | NODE_ALIAS, sizeof head + sizeof(uint32_t));
    if (at) put_number(at, distance);
}

size_t job_tape_open(tape *out, uint64_t head)
{
    const size_t offset = out->size;
    add(out, head, CONTAINER_BYTES);
    return offset;
}

void job_tape_close(tape *out, size_t offset, uint32_t count)
{
    if (out->failed) return;
    char *at = out->bytes + offset;
    put_number(put_number(at + sizeof(uint64_t), count), out->size - offset - CONTAINER_BYTES);
}
