/* The host as a whole, and the making of its objects. */
#ifndef CORE_OBJECTS_OBJECTS_H
#define CORE_OBJECTS_OBJECTS_H

#include "catalog/catalog.h"

struct mt_host {
    struct catalog catalog;
    struct mt_factory *factories; /* under the runtime's lock */

    /* Recursive, and held while a service is constructed. Taken before the other locks. */
    pthread_mutex_t service_lock;
    struct service *services, *last_started;
};

static inline mt_host *host_of(const struct module *module) { return (mt_host *)module->runtime; }

/* options.c */

/* Where an object's fields come from. Each may be NULL. */
struct origin {
    const mt_options *options;
    const mt_any *predecessor;
};

/* Fills a zeroed object: defaults, then its origin, then services. Text goes in `arena`. */
bool options_apply(mt_host *host, const struct class_info *class_info, void *self,
                   struct origin origin, mt_arena *arena, mt_error *error);

/* Copies options, which may be NULL, with all that they borrow except objects. */
bool options_copy(mt_options *copy, const mt_options *options, mt_arena *arena, mt_error *error);

/* services.c */

/* Stores in `field` the service called `name`; with no name, the one that its field needs. */
bool service_inject(mt_host *host, const char *name, const mt_field *field, mt_any place,
                    mt_error *error);
void services_free(mt_host *host);

/* create.c */

/* An object that has its options but has not been constructed. Its module is retained. */
struct unborn {
    void *self;
    const struct binding *binding;
    size_t generation;
};

bool object_prepare(mt_host *host, const char *name, const mt_type *interface, struct origin origin,
                    struct unborn *unborn, mt_error *error);

/* Gives the object its context and runs its constructor. If that fails it releases the module,
 * and the memory stays the caller's. */
bool object_construct(const struct implementor *implementor, void *self, mt_error *error);

context_creator object_create_within;

/* proxy.c */

extern const mt_type proxy_type;

/* factory.c */

void factories_free(mt_host *host);

#endif
