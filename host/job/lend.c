/* Lends an object to an option or a parameter, or gives it away. */
#include "state.h"

const mt_type *job_interface_in(const mt_type *type)
{
    type = mt_type_resolve(type);
    if (type->kind == MT_KIND_OWNED) type = mt_type_resolve(type->element);
    return type->kind == MT_KIND_INTERFACE ? type : NULL;
}

/* The interface itself, or one that it requires, with that id. */
static const mt_type *interface_with_id(const mt_type *interface, const char *id)
{
    const mt_type *found = strcmp(interface->id, id) == 0 ? interface : NULL;
    for (size_t i = 0; i < interface->method_count && !found; i++)
        if (interface->methods[i].traits & MT_METHOD_BASE)
            found = interface_with_id(interface->methods[i].result, id);
    return found;
}

/* Unless the job has the whole object, its other interfaces are out of the job's reach. */
static bool fits(mt_job *job, node at, reference from, const mt_type *wanted, const char *what)
{
    const mt_class *whole =
        from.variable->kind == RESULT ? NULL : ((const definition *)from.variable)->class_of;
    mt_any source;
    if (!job_follow(job, at, from, &source)) return false;
    const mt_type *known = whole ? NULL : job_interface_in(source.type);
    const mt_type *offered = known ? interface_with_id(known, wanted->id) : NULL;
    for (size_t i = 0; whole && i < whole->implementation_count; i++)
        if (!offered || offered->major != wanted->major) {
            const mt_type *next =
                interface_with_id(whole->implementations[i].interface, wanted->id);
            offered = next ? next : offered;
        }
    const char *name = whole ? whole->type->name : source.type->name;
    if (!offered)
        return job_fault(job, at, "%s: expected %s, which %s does not implement", what,
                         wanted->name, name);
    return mt_type_compare(offered, name, wanted, "its user", NULL, NULL, &job->error) ||
           job_report(job, at, what);
}

/* Checks that the object fits. In a run it also gives the object, bound and held as it was. */
static bool fetch(mt_job *job, node at, reference from, mt_any target, const char *what,
                  mt_object *object)
{
    if (from.variable->kind == OBJECT && !job_make_object(job, (definition *)from.variable, at))
        return false;
    if (!job->running) return fits(job, at, from, job_interface_in(target.type), what);
    mt_any source;
    if (!job_follow(job, at, from, &source)) return false;
    *object = *(mt_object *)source.data;
    if (!object->table) return job_fault(job, at, "%s: %.100s is null", what, at.text);
    return mt_object_bind(job->host, object, &job->error) || job_report(job, at, what);
}

static bool store(mt_job *job, node at, mt_any target, mt_object object, const char *what)
{
    target.type = mt_type_resolve(target.type);
    return mt_any_assign(target, mt_any_at(target.type, &object), NULL, &job->error) ||
           job_report(job, at, what);
}

bool job_lend_object(mt_job *job, node at, reference from, mt_any target, const char *what)
{
    mt_object object = {0};
    if (!fetch(job, at, from, target, what, &object)) return false;
    if (!job->running) {
        from.variable->entangled = job->unknown = true;
        if (job->making) job->making->variable.entangled = true;
        return true;
    }
    object = mt_object_borrow(object);
    const char *name =
        from.variable->kind == RESULT ? at.text + 1 : ((definition *)from.variable)->name;
    return job_trace_object(job, at, name, &object) && store(job, at, target, object, what);
}

variable *job_give_object(mt_job *job, node item, mt_any target, const char *what)
{
    reference from;
    if (!job_resolve(job, &item, &from)) return NULL;
    if (!from.variable) from = (reference){job_inline_object(job, item, what), ""};
    variable *giver = from.variable;
    mt_object object = {0};
    if (!giver || !fetch(job, item, from, target, what, &object)) return NULL;
    if (job->running) return store(job, item, target, object, what) ? giver : NULL;
    const bool owns = giver->kind == OBJECT ||
                      (!*from.path && mt_type_resolve(giver->value.type)->kind == MT_KIND_OWNED);
    giver->given_away = owns && !giver->entangled;
    if (giver->given_away) return giver;
    job_fault(job, item, "%s takes its object over, but %s", what,
              owns ? "this one is tied to other objects" : "the job does not own this one");
    return NULL;
}
