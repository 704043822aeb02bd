/* Named objects that the host injects. */
#include <string.h>

#include "objects/objects.h"
#include "support/arena.h"
#include "support/fail.h"
#include "types/types.h"

struct service {
    mt_arena arena;
    const char *name;
    mt_object object; /* empty until it has started */
    const char *type; /* NULL if the object was given */
    mt_options options;
    bool starting;
    struct service *next, *started_before;
};

static struct service *service_named(const mt_host *host, const char *name)
{
    struct service *service = host->services;
    while (service && strcmp(service->name, name) != 0) service = service->next;
    return service;
}

static bool provide(mt_host *host, const char *name, mt_object object, const char *type,
                    const mt_options *options, mt_error *error)
{
    struct service *service = arena_owner_new(struct service, error);
    if (!service) return false;
    service->object = object;
    pthread_mutex_lock(&host->service_lock);
    bool added = (!service_named(host, name) ||
                  fail(error, MT_ERROR_ARGUMENT, "there is already a service named %s", name)) &&
                 (service->name = arena_string(&service->arena, name, error)) &&
                 (!type || (service->type = arena_string(&service->arena, type, error))) &&
                 options_copy(&service->options, options, &service->arena, error);
    if (added) {
        service->next = host->services;
        host->services = service;
    } else {
        mt_arena_free(&service->arena);
    }
    pthread_mutex_unlock(&host->service_lock);
    return added;
}

bool mt_host_provide(mt_host *host, const char *name, mt_object object, mt_error *error)
{
    if (!object.table) return fail(error, MT_ERROR_ARGUMENT, "the service %s is empty", name);
    return mt_object_bind(host, &object, error) &&
           provide(host, name, mt_object_borrow(object), NULL, NULL, error);
}

bool mt_host_provide_type(mt_host *host, const char *name, const char *type,
                          const mt_options *options, mt_error *error)
{
    if (!type) return fail(error, MT_ERROR_ARGUMENT, "the service %s has no type", name);
    return provide(host, name, (mt_object){0}, type, options, error);
}

static struct service *only_service_of(mt_host *host, const mt_field *field, mt_error *error)
{
    struct service *found = NULL;
    for (struct service *service = host->services; service; service = service->next) {
        const mt_class *type = service->object.table ? mt_class_of(service->object)
                                                     : mt_host_class(host, service->type, error);
        if (!type) return prefix_message(error, "service %s: ", service->name), NULL;
        if (!class_implementation(type, field->type)) continue;
        if (found) {
            mt_fail(error, MT_ERROR_AMBIGUOUS,
                    "the services %s and %s both implement it: choose with the option %s=NAME",
                    service->name, found->name, field->name);
            return NULL;
        }
        found = service;
    }
    if (!found)
        mt_fail(error, MT_ERROR_NOT_FOUND, "no service implements %s, and no option %s was given",
                field->type->id, field->name);
    return found;
}

static struct service *service_for(mt_host *host, const char *name, const mt_field *field,
                                   mt_error *error)
{
    struct service *service = service_named(host, name ? name : field->name);
    if (service) return service;
    if (!name) return only_service_of(host, field, error);
    mt_nearest nearest = {.typed = name};
    for (service = host->services; service; service = service->next)
        mt_nearest_offer(&nearest, service->name);
    mt_fail(error, MT_ERROR_NOT_FOUND, "no service is named %s", name);
    mt_nearest_suggest(&nearest, error);
    return NULL;
}

/* Each level of a failure adds its link to the message, which so names the whole chain. */
static bool start(mt_host *host, struct service *service, mt_error *error)
{
    if (service->object.table) return true;
    if (service->starting)
        return fail(error, MT_ERROR_ARGUMENT, "service %s again, which is a cycle", service->name);
    mt_object object;
    service->starting = true;
    bool started = mt_object_create(host, service->type, &service->options, &object, error);
    service->starting = false;
    if (!started) return fail_within(error, "service %s: ", service->name);
    service->object = object;
    service->started_before = host->last_started;
    host->last_started = service;
    return true;
}

bool service_inject(mt_host *host, const char *name, const mt_field *field, mt_any place,
                    mt_error *error)
{
    pthread_mutex_lock(&host->service_lock);
    struct service *service = service_for(host, name, field, error);
    bool injected =
        service && start(host, service, error) &&
        (mt_any_assign(place, mt_any_at(&any_interface, &service->object), NULL, error) ||
         fail_within(error, "service %s: ", service->name));
    pthread_mutex_unlock(&host->service_lock);
    return injected;
}

void services_free(mt_host *host)
{
    for (; host->last_started; host->last_started = host->last_started->started_before)
        mt_object_drop(host->last_started->object);
    for (struct service *service = host->services, *next; service; service = next) {
        next = service->next;
        mt_arena_free(&service->arena);
    }
}
