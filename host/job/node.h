/* A YAML document as a tape of bytes, a quarter of the size that a tree of pointers would be.
 *
 *     scalar     head, length (one byte, or 255 and four more), text, NUL
 *     list, map  head, count of children, their size in bytes, the children
 *     alias      head, distance back to the node that it stands for
 *
 * A head is 64 bits: 8 of tag, 28 of line and 28 of column. Nothing is aligned. */
#ifndef JOB_NODE_H
#define JOB_NODE_H

#include <mortise/mortise.h>
#include <string.h>

#include "bounds.h"

enum {
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAP,
    NODE_ALIAS,
    NODE_KIND = 3,
    NODE_PLAIN = 1 << 2,   /* an unquoted scalar */
    NODE_BINARY = 1 << 3,  /* a scalar tagged !!binary */
    NODE_MERGE = 1 << 4,   /* the key << */
    NODE_COMMAND = 1 << 5, /* it comes from a command line */
    NODE_WORD = 1 << 6,    /* and is a whole word, which is YAML only where the type needs that */
    NODE_TAG = 0xFF,
    NODE_LONG = 0xFF
};

/* A node that is absent is zeroed. */
typedef struct node {
    uint64_t head;
    const char *text; /* or the first child */
    uint32_t size;    /* or the count of children, keys included */
} node;

static inline uint64_t node_place(size_t line, size_t column)
{
    return (uint64_t)line << 8 | (uint64_t)column << 36;
}

static inline size_t node_line(node item) { return item.head >> 8 & 0xFFFFFFF; }
static inline size_t node_column(node item) { return item.head >> 36; }
static inline unsigned node_kind(node item) { return item.head & NODE_KIND; }

/* No value was written, as after `args:`, or not even the key. */
static inline bool node_is_blank(node item)
{
    return !item.text || (item.head & NODE_PLAIN && item.size == 0);
}

/* The same node, with faults reported at another's place. */
static inline node node_moved(node item, node place)
{
    item.head = (item.head & NODE_TAG) | (place.head & ~(uint64_t)NODE_TAG);
    return item;
}

static inline uint32_t node_take_number(const char **cursor)
{
    uint32_t number;
    memcpy(&number, *cursor, sizeof number);
    *cursor += sizeof number;
    return number;
}

static inline node node_take_unresolved(const char **cursor)
{
    node item = {0, *cursor, 0};
    const char *at = *cursor + sizeof item.head;
    memcpy(&item.head, *cursor, sizeof item.head);
    if (node_kind(item) == NODE_SCALAR) {
        item.size = (unsigned char)*at++;
        if (item.size == NODE_LONG) item.size = node_take_number(&at);
        item.text = at;
        at += item.size + 1;
    } else if (node_kind(item) == NODE_ALIAS) {
        item.text -= node_take_number(&at);
    } else {
        item.size = node_take_number(&at);
        const uint32_t extent = node_take_number(&at);
        item.text = at;
        at += extent;
    }
    *cursor = at;
    return item;
}

/* The node at the cursor, which moves on to its sibling. An alias gives what it stands for. */
static inline node node_take(const char **cursor)
{
    const node item = node_take_unresolved(cursor);
    if (node_kind(item) != NODE_ALIAS) return item;
    const char *original = item.text;
    return node_moved(node_take_unresolved(&original), item);
}

/* A tape being written. After a failure it takes no more, so one test at the end is enough. */
typedef struct tape {
    char *bytes;
    size_t size, capacity;
    bool failed;
} tape;

void job_tape_scalar(tape *out, uint64_t head, const char *text, size_t length);
void job_tape_alias(tape *out, uint64_t head, size_t original);

/* Opening gives the offset that closing needs. */
size_t job_tape_open(tape *out, uint64_t head);
void job_tape_close(tape *out, size_t offset, uint32_t count);

static inline node tape_node(const tape *in, size_t offset)
{
    const char *cursor = in->bytes + offset;
    return node_take(&cursor);
}

#endif
