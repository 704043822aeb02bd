#include <stdlib.h>

#include "call/call.h"
#include "objects/objects.h"
#include "support/fail.h"

const char *mt_version(void) { return PACKAGE_VERSION; }

mt_host *mt__host_new(const mt_module *module, mt_error *error)
{
    mt_host *host = calloc(1, sizeof *host);
    if (!host) return (void)fail_memory(error), NULL;
    struct catalog *catalog = &host->catalog;
    catalog->own_exports = module;
    catalog->runtime.create = object_create_within;
    pthread_mutex_init(&catalog->runtime.lock, NULL);
    pthread_mutex_init(&catalog->scan_lock, NULL);
    pthread_mutex_init(&catalog->loaded_libraries.lock, NULL);
    pthread_mutex_init(&catalog->checked_libraries.lock, NULL);
    pthread_cond_init(&catalog->load_ended, NULL);

    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&host->service_lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    return host;
}

void mt_host_configure(mt_host *host, unsigned options) { runtime_of(host)->options = options; }

static void engines_free(const struct schema_pool *pool)
{
    for (const struct schema *schema = pool->last; schema; schema = schema->previous)
        for (const struct declaration *at = schema->first; at; at = at->next)
            for (size_t i = 0; at->type && i < at->type->method_count; i++)
                engine_free(&at->type->methods[i]);
}

void mt_host_free(mt_host *host)
{
    if (!host) return;
    struct catalog *catalog = &host->catalog;
    services_free(host);
    factories_free(host);
    sources_free(catalog);
    engines_free(&catalog->runtime.pool);
    runtime_free(&catalog->runtime);
    libraries_free(&catalog->loaded_libraries);
    libraries_free(&catalog->checked_libraries);
    map_free(&catalog->claims);
    mt_arena_free(&catalog->index_arena);
    pthread_cond_destroy(&catalog->load_ended);
    pthread_mutex_destroy(&catalog->scan_lock);
    pthread_mutex_destroy(&host->service_lock);
    free(host);
}

const mt_type *mt__type_of(mt_host *host, const mt_module *module, const char *name,
                           mt_error *error)
{
    catalog_lock(&host->catalog);
    struct module *found = module_of(runtime_of(host), module, error);
    const mt_type *type = found ? schema_type(found->schema, word_of(name), error) : NULL;
    catalog_unlock(&host->catalog);
    return type;
}

const mt_type *mt__interface_of(mt_host *host, const mt_view *view, mt_invoker *const *shortcuts,
                                mt_error *error)
{
    if (!host) return mt_fail(error, MT_ERROR_ARGUMENT, "the host is NULL"), NULL;
    catalog_lock(&host->catalog);
    const mt_type *interface = runtime_interface(runtime_of(host), view, shortcuts, error);
    catalog_unlock(&host->catalog);
    return interface;
}

bool mt_object_bind(mt_host *host, mt_object *object, mt_error *error)
{
    if (!object->table || object->table->services) return true;
    catalog_lock(&host->catalog);
    const mt_table *table = binding_adopt(runtime_of(host), object->table, error);
    catalog_unlock(&host->catalog);
    if (table) object->table = table;
    return table != NULL;
}
