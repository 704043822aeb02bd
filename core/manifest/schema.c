#include "manifest/schema.h"

#include <string.h>

#include "support/arena.h"
#include "support/fail.h"

struct declaration *schema_declaration(const struct schema *schema, struct word name)
{
    return map_get(&schema->by_name, key_bytes(name.text, name.length));
}

static struct word interface_of(const struct record *impl)
{
    return word_of(record_line(impl, record_line(impl, impl->text)));
}

static bool add_impl(struct schema *schema, struct declaration *type, const struct record *record,
                     mt_error *error)
{
    struct word name = interface_of(record);
    struct impl_record **link = &type->impls;
    int order = 1;
    /* By name, as the order of records depends on the compiler. */
    while (*link && (order = word_order(interface_of(&(*link)->record), name)) < 0)
        link = &(*link)->next;
    if (order == 0) {
        type->disagrees |= !records_agree(&(*link)->record, record);
        return true;
    }
    if (++type->impl_count > MANIFEST_MAX_INTERFACES)
        return fail(error, MT_ERROR_LIMIT, "%.*s has more than the limit of %d interfaces",
                    WORD(type->name), MANIFEST_MAX_INTERFACES);
    struct impl_record *added = arena_new(&schema->pool->arena, struct impl_record, 1, error);
    if (!added) return false;
    *added = (struct impl_record){*record, *link};
    *link = added;
    return true;
}

static bool add_record(struct schema *schema, struct declaration *declaration,
                       const struct record *record, mt_error *error)
{
    const char *second = record_line(record, record->text);
    if (record->kind == MT__RECORD_IMPL) return add_impl(schema, declaration, record, error);
    if (record->kind == MT__RECORD_PROPERTY) {
        if (strcmp(second, "constructor") == 0) declaration->hooks |= HOOK_CONSTRUCTOR;
        if (strcmp(second, "destructor") == 0) declaration->hooks |= HOOK_DESTRUCTOR;
        if (strcmp(second, "migrator") == 0) declaration->hooks |= HOOK_MIGRATOR;
        return true;
    }
    if (declaration->record.kind) {
        declaration->disagrees |= !records_agree(&declaration->record, record);
        return true;
    }
    declaration->record = *record;
    if (record->kind != MT__RECORD_INTERFACE) return true;
    declaration->next_with_id = map_get(&schema->by_id, key_text(second));
    return map_put(&schema->by_id, key_text(second), declaration, error);
}

static bool index_records(struct schema *schema, mt_error *error)
{
    struct declaration **last = &schema->first;
    struct record record;
    size_t count = 0;
    for (struct notes rest = schema->notes; record_next(&rest, &record);) {
        if (record.kind <= MT__RECORD_PLUGIN) continue;
        struct word name = word_of(record.text);
        struct map_key key = key_bytes(name.text, name.length);
        struct declaration *declaration = map_get(&schema->by_name, key);
        if (!declaration) {
            if (++count > MANIFEST_MAX_DECLARATIONS)
                return fail(error, MT_ERROR_LIMIT, "it has more than the limit of %d declarations",
                            MANIFEST_MAX_DECLARATIONS);
            declaration = arena_new(&schema->pool->arena, struct declaration, 1, error);
            if (!declaration || !map_put(&schema->by_name, key, declaration, error)) return false;
            declaration->name = name;
            *last = declaration;
            last = &declaration->next;
        }
        if (!add_record(schema, declaration, &record, error)) return false;
    }
    return true;
}

/* Lets each MT_NAME find its type. */
static bool index_public_names(struct schema *schema, mt_error *error)
{
    struct record record;
    for (struct notes rest = schema->notes; record_next(&rest, &record);) {
        if (!record_is_property(&record, "name")) continue;
        struct declaration *type = schema_declaration(schema, word_of(record.text));
        const char *name = property_value(&record);
        const struct declaration *holder = map_get(&schema->by_name, key_text(name));
        if ((holder && holder != type) ||
            (type->public_name && strcmp(type->public_name, name) != 0))
            return fail(error, MT_ERROR_BAD_FILE,
                        "MT_NAME(%s, %s) clashes with another declaration", record.text, name);
        type->public_name = name;
        if (!map_put(&schema->by_name, key_text(name), type, error)) return false;
    }
    return true;
}

struct schema *schema_of(struct schema_pool *pool, struct notes notes, mt_error *error)
{
    struct map_key key = key_bytes(notes.size ? (const void *)notes.bytes : "", notes.size);
    struct schema *schema = map_get(&pool->schemas, key);
    if (schema) return schema;

    unsigned char *bytes = mt_arena_allocate(&pool->arena, notes.size, 4, error);
    if (!bytes || !(schema = arena_new(&pool->arena, struct schema, 1, error))) return NULL;
    key.first = memcpy(bytes, key.first, notes.size);
    schema->pool = pool;
    schema->notes = (struct notes){bytes, notes.size};
    schema->previous = pool->last;
    pool->last = schema;
    return summary_read(&schema->summary, schema->notes, &pool->arena, error) &&
                   index_records(schema, error) && index_public_names(schema, error) &&
                   map_put(&pool->schemas, key, schema, error)
               ? schema
               : NULL;
}

void schema_pool_free(struct schema_pool *pool)
{
    for (struct schema *schema = pool->last; schema; schema = schema->previous) {
        map_free(&schema->by_name);
        map_free(&schema->by_id);
    }
    map_free(&pool->schemas);
    map_free(&pool->types);
    mt_arena_free(&pool->arena);
}
