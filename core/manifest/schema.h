/* A manifest's declarations, decoded into descriptions as they are asked for. One thread at a
 * time uses a pool and its schemas; the descriptions themselves never change. */
#ifndef CORE_MANIFEST_SCHEMA_H
#define CORE_MANIFEST_SCHEMA_H

#include "manifest/summary.h"
#include "support/map.h"

/* All that a host has decoded. Equal manifests share a schema, so reloading costs no memory, and
 * equal types share a description, so most comparisons are of two pointers. */
struct schema_pool {
    mt_arena arena;
    struct map schemas, types;
    struct schema *last;
};

enum { HOOK_CONSTRUCTOR = 1, HOOK_DESTRUCTOR = 2, HOOK_MIGRATOR = 4 };

struct class_info {
    mt_class public;
    const char *name;   /* as it is offered */
    const char *c_name; /* as MT_IMPL spelled it */
    unsigned hooks;
    bool has_context;
    size_t context_offset;
    const struct record *layout; /* NULL for a built-in type */
};

struct impl_record {
    struct record record;
    struct impl_record *next;
};

/* Everything that the manifest says of one name. */
struct declaration {
    struct word name;
    struct record record;    /* of kind 0 if the name is only implemented or given hooks */
    const char *public_name; /* from MT_NAME; may be NULL */
    bool disagrees, decoding;
    unsigned hooks;
    struct impl_record *impls;
    size_t impl_count;
    const mt_type *type;
    const struct class_info *class_info;
    struct declaration *next, *next_with_id, *next_decoded;
};

struct schema {
    struct schema_pool *pool;
    struct notes notes;
    struct summary summary;
    struct map by_name, by_id;
    struct declaration *first;
    const mt_manifest *manifest; /* once it has been asked for */
    struct schema *previous;
};

struct schema *schema_of(struct schema_pool *pool, struct notes notes, mt_error *error);
void schema_pool_free(struct schema_pool *pool);

struct declaration *schema_declaration(const struct schema *schema, struct word name);

/* A built-in or declared type, with all that it reaches. */
const mt_type *schema_type(struct schema *schema, struct word name, mt_error *error);

const struct class_info *schema_class(struct schema *schema, const char *name, mt_error *error);

#endif
