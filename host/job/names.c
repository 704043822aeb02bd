/* The names in a job, and how long the value behind each is held. */
#include "state.h"

static bool starts_name(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (unsigned char)c >= 0x80;
}

size_t job_name_length(const char *text)
{
    if (!starts_name(*text)) return 0;
    const char *end = text;
    while (starts_name(*end) || (*end >= '0' && *end <= '9') || *end == '-') end++;
    return (size_t)(end - text);
}

/* The slot for a new variable. Only the name of an earlier result may be used again. */
static mt_map_entry *claim(mt_job *job, node name)
{
    static const char *const owners[] = {"an input", "an object", "an object of the host"};
    if (name.size == 0 || job_name_length(name.text) != name.size) {
        job_fault(job, name,
                  "\"%.100s\" is no name: a name is a letter or _, then letters, digits, _ or -",
                  name.text);
        return NULL;
    }
    mt_map_entry *slot = mt_map_insert(&job->names, name.text, name.size, NULL);
    const variable *earlier = slot ? slot->value : NULL;
    if (!slot) job_out_of_memory(job);
    if (!earlier || earlier->kind == RESULT) return slot;
    job_fault(job, name, "%.100s already names %s", name.text, owners[earlier->kind]);
    return NULL;
}

definition *job_define(mt_job *job, node name, variable_kind kind)
{
    definition *made = JOB_NEW(job, &job->memory, definition);
    mt_map_entry *slot = made ? claim(job, name) : NULL;
    if (!slot) return NULL;
    made->name = name.text;
    made->variable.kind = (uint8_t)kind;
    made->variable.last_use = UNTIL_THE_END;
    slot->value = made->variable.redefined = &made->variable;
    return made;
}

/* Of the variables that share the slot's name, the last that is made before `step`. */
static variable *latest_before(mt_map_entry *slot, uint32_t step)
{
    variable *found = slot->value;
    while (found->redefined->step > found->step && found->redefined->step < step)
        found = found->redefined;
    return slot->value = found;
}

/* Extends a variable's life to this step while checking, and ends it here in a run. */
static void use(mt_job *job, variable *used)
{
    if (!job->running) {
        if (used->last_use < job->step) used->last_use = job->step;
    } else if (used->last_use == job->step && !used->due) {
        used->due = true;
        used->next_due = job->due;
        job->due = used;
    }
}

static void report_unknown(mt_job *job, node at, const char *name, size_t length)
{
    char typed[101];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)length, name);
    mt_nearest nearest = {.typed = typed};
    for (mt_map_entry *known = NULL;
         job->suggestion_tries < MAX_SUGGESTION_TRIES && (known = mt_map_next(&job->names, known));
         job->suggestion_tries++)
        mt_nearest_offer(&nearest, known->key);
    mt_fail(&job->error, MT_ERROR_NOT_FOUND,
            "unknown name %s: no input, object or earlier step has it", typed);
    mt_nearest_suggest(&nearest, &job->error);
    job_report(job, at, NULL);
}

variable *job_find(mt_job *job, node at, const char *name, size_t length)
{
    mt_map_entry *slot = mt_map_find(&job->names, name, length);
    if (!slot) {
        report_unknown(job, at, name, length);
        return NULL;
    }
    variable *found = latest_before(slot, job->step);
    if (found->broken) return NULL;
    if (!job->running && found->given_away) {
        job_fault(job, at, "%.100s is gone: an MT_OWNED parameter has taken it over", slot->key);
        return NULL;
    }
    if (job->running && found->kind == RESULT && !found->value.data) {
        job_fault(job, at, "skipped: %.100s has no value, as its step did not finish", slot->key);
        return NULL;
    }
    use(job, found);
    return found;
}

/* An object may act by merely living, as a lock does, so it lasts as long as its name. */
static bool declare_result(mt_job *job, node name, const mt_type *type)
{
    variable *made = JOB_NEW(job, &job->memory, variable);
    mt_map_entry *slot = made ? claim(job, name) : NULL;
    if (!slot) return false;
    variable *earlier = slot->value;
    if (earlier && earlier->step == job->step)
        return job_fault(job, name, "%.100s is named twice in this step", name.text);
    made->kind = RESULT;
    made->value.type = type;
    made->broken = !type;
    made->step = job->step;
    made->last_use = type && type->traits & MT_HOLDS_OBJECT ? UNTIL_THE_END : 0;
    made->redefined = earlier ? earlier->redefined : made;
    slot->value = made;
    if (!earlier) return true;
    earlier->redefined = made;
    if (earlier->last_use == UNTIL_THE_END && !earlier->entangled) earlier->last_use = job->step;
    return true;
}

bool job_keep(mt_job *job, node name, mt_any value)
{
    if (!job->running) return declare_result(job, name, value.type);
    variable *kept = latest_before(mt_map_find(&job->names, name.text, name.size), job->step);
    if (kept->step != job->step) {
        use(job, kept);
        kept = kept->redefined;
    }
    if (kept->last_use == 0) return true;
    /* An arena of its own would cost a number many times its size. */
    mt_arena *home = value.type->size <= sizeof(mt_object) ? &job->run_memory : &kept->memory;
    void *data = job_allocate(job, home, value.type->size, value.type->align);
    if (!data) return false;
    if (!mt_any_assign(mt_any_at(value.type, data), value, &kept->memory, &job->error)) {
        mt_arena_free(&kept->memory);
        return job_report(job, name, name.text);
    }
    memset(value.data, 0, value.type->size);
    kept->value.data = data;
    job_hold(job, kept);
    return true;
}

void job_hold(mt_job *job, variable *held)
{
    held->held_before = job->held;
    job->held = held;
}

static void let_go(variable *held)
{
    if (held->kind == OBJECT)
        mt_object_drop(((definition *)held)->object);
    else if (held->value.data)
        mt_any_release(held->value);
    held->value.data = NULL;
    mt_arena_free(&held->memory);
}

void job_end_step(mt_job *job)
{
    for (; job->due; job->due = job->due->next_due) {
        job->due->due = false;
        let_go(job->due);
    }
    for (; job->loaded; job->loaded = job->loaded->next) job_unload(job->loaded);
    mt_arena_free(&job->scratch);
}

void job_end_run(mt_job *job)
{
    job_end_step(job);
    for (; job->held; job->held = job->held->held_before) let_go(job->held);
    mt_map_free(&job->proxies);
    mt_arena_free(&job->run_memory);
    for (definition *object = job->objects; object; object = object->next)
        object->started = object->finished = false;
    for (mt_map_entry *name = NULL; (name = mt_map_next(&job->names, name));)
        name->value = latest_before(name, UNTIL_THE_END)->redefined;
    job->step = 0;
    job->halted = false;
}
