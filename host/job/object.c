/* The objects that a job creates. */
#include "state.h"

static bool define_object(mt_job *job, node key, node value, bool merged, void *data)
{
    const mt_map_entry *earlier = mt_map_find(&job->names, key.text, key.size);
    if (earlier && ((const variable *)earlier->value)->kind == OBJECT) return merged;
    definition *object = job_define(job, key, OBJECT);
    if (!object) return false;
    definition ***end = data;
    object->node = node_is_blank(value) ? node_moved(value, key) : value;
    **end = object;
    *end = &object->next;
    return true;
}

bool job_define_objects(mt_job *job, node objects)
{
    definition **end = &job->objects;
    return job_require_kind(job, objects, NODE_MAP, "objects") &&
           job_each_entry(job, objects, define_object, (void *)&end);
}

static bool is_allowed(mt_job *job, node type)
{
    if (job->permissions & MT_JOB_ANY_TYPE) return true;
    mt_nearest nearest = {.typed = type.text};
    for (const text_list *allowed = job->allowed; allowed; allowed = allowed->next) {
        if (strcmp(allowed->text, type.text) == 0) return true;
        mt_nearest_offer(&nearest, allowed->text);
    }
    mt_fail(&job->error, MT_ERROR_NOT_FOUND, "this host offers jobs no type %.100s", type.text);
    mt_nearest_suggest(&nearest, &job->error);
    return job_report(job, type, NULL);
}

/* Reads {use: TYPE, with: OPTIONS}, and in a run creates the object. */
static bool construct(mt_job *job, definition *object)
{
    static const char *const keys[] = {"use", "with"};
    node slots[2] = {object->node};
    if (!(object->node.head & NODE_WORD)) {
        if (node_kind(object->node) != NODE_MAP)
            return job_fault(job, object->node, "%.100s: expected an object, as {use: TYPE}",
                             object->name);
        const bool known = job_sort_entries(job, object->node, NAME_SET(keys, 2, "key"), slots);
        if (!slots[0].text)
            return known && job_fault(job, object->node, "%.100s lacks use: TYPE", object->name);
    }
    node type = slots[0];
    if (!job_read_name(job, &type, "use") || !is_allowed(job, type)) return false;
    if (!object->class_of) object->class_of = mt_host_class(job->host, type.text, &job->error);
    if (!object->class_of) return job_report(job, type, NULL);

    mt_options options;
    if (!job_read_options(job, type, slots[1], object->class_of->type, &options)) return false;
    if (!job->running) return true;
    if (!mt_object_create(job->host, type.text, &options, &object->object, &job->error))
        return job_report(job, type, job->path ? object->name : NULL);
    object->variable.value = mt_any_at(object->object.table->interface, &object->object);
    job_hold(job, &object->variable);
    return true;
}

static bool report_cycle(mt_job *job, const definition *object, node at)
{
    mt_error *error = &job->error;
    mt_fail(error, MT_ERROR_ARGUMENT, "objects need each other in a cycle: ");
    for (const definition *link = object; link; link = link->waited_for)
        mt_fail(error, error->code, "%s%s -> ", error->message, link->name);
    mt_fail(error, error->code, "%s%s", error->message, object->name);
    return job_report(job, at, NULL);
}

/* An object is made when its turn comes, or earlier if another one's options name it. */
bool job_make_object(mt_job *job, definition *object, node at)
{
    if (object->finished) return object->class_of != NULL;
    if (object->started) return report_cycle(job, object, at);
    if (job->making_depth == MAX_DEPTH)
        return job_fault(job, at, "over %d objects wait for one another; define them in order",
                         MAX_DEPTH);
    definition *waiting = job->making;
    if (waiting) waiting->waited_for = object;
    job->making = object;
    job->making_depth++;
    object->started = true;
    const bool made = construct(job, object);
    object->finished = true;
    job->making_depth--;
    job->making = waiting;
    if (waiting) waiting->waited_for = NULL;
    return made;
}

variable *job_inline_object(mt_job *job, node item, const char *what)
{
    if (item.head & NODE_WORD && item.text[0] == '{' && !job_expand_word(job, &item)) return NULL;
    if (node_kind(item) == NODE_SCALAR && item.head & NODE_COMMAND) item.head |= NODE_WORD;
    if (node_kind(item) == NODE_SCALAR && !(item.head & NODE_WORD)) {
        job_fault(job, item, "%s: expected an object, as $%.100s or {use: %.100s}", what, item.text,
                  item.text);
        return NULL;
    }
    definition *object = JOB_NEW(job, job->running ? &job->run_memory : &job->scratch, definition);
    if (!object) return NULL;
    *object = (definition){.variable.kind = OBJECT, .name = what, .node = item};
    return &object->variable;
}
