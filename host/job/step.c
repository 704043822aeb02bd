/* One step: finds the method, calls it, and sends each outcome where the step says. */
#include "state.h"

/* The first four are also the keys of an entry under `out`. */
enum { AS, EXPECT, WITHIN, SAVE, OUTLET_KEYS, CALL = OUTLET_KEYS, ARGS, OUT, EXPECT_ERROR, KEYS };
static const char *const keys[KEYS] = {"as",   "expect", "within", "save",
                                       "call", "args",   "out",    "expect_error"};

typedef struct step {
    node slots[KEYS];
    const char *name;
    variable *target;
    const mt_class *class_of; /* NULL where it is not known */
    mt_object object;
    const mt_method *method;
    mt_any result;
    arguments arguments;
} step;

/* The result, or an argument that the callee writes. Its type is NULL after a fault. */
typedef struct outlet {
    const node *slots;
    mt_any value;
    const char *name;
} outlet;

typedef bool outlet_stage(mt_job *job, outlet from);

/* `name` is what follows the variable's name: `.method`, with fields before it for a struct. */
static bool find_in_value(mt_job *job, step *now, const char *name)
{
    const node call = now->slots[CALL];
    const char *method = strrchr(name, '.');
    reference from = {now->target, ""};
    if (*name == '.' && job_interface_in(now->target->value.type))
        method = name;
    else if (!(from.path = mt_arena_text(&job->scratch, name, (size_t)(method - name), NULL)))
        return job_out_of_memory(job);
    mt_any value;
    if (!job_follow(job, call, from, &value)) return false;
    const mt_type *interface = job_interface_in(value.type);
    if (!interface)
        return job_fault(job, call, "%.100s: %s is no object, so it has no methods", now->name,
                         value.type->name);
    now->method = mt_type_method(interface, method + 1, &job->error);
    if (!now->method) return job_report(job, call, NULL);
    if (!value.data) return true;
    now->object = *(mt_object *)value.data;
    if (!now->object.table) return job_fault(job, call, "%.100s: the object is null", now->name);
    if (!mt_object_bind(job->host, &now->object, &job->error)) return job_report(job, call, NULL);
    now->class_of = mt_class_of(now->object);
    return true;
}

static bool find_method(mt_job *job, step *now)
{
    const node call = now->slots[CALL];
    if (!job_require_kind(job, call, NODE_SCALAR, "call")) return false;
    now->name = call.text + (call.text[0] == '$');
    const size_t length = job_name_length(now->name);
    const char *rest = now->name + length;
    if (length == 0 || !(*rest == '.' || (*rest == '[' && strchr(rest, '.'))) ||
        strlen(call.text) != call.size)
        return job_fault(job, call, "call: expected OBJECT.METHOD, not \"%.100s\"", call.text);
    now->target = job_find(job, call, now->name, length);
    if (!now->target) return false;
    if (now->target->kind == INPUT)
        return job_fault(job, call, "%.*s is an input, and no object", (int)length, now->name);
    if (now->target->kind == RESULT) return find_in_value(job, now, rest);
    const definition *object = (const definition *)now->target;
    if (!object->class_of) return now->target->kind == PROVIDED && find_in_value(job, now, rest);
    now->class_of = object->class_of;
    now->object = object->object;
    now->method = mt_class_method(object->class_of, rest + 1, &job->error);
    return now->method || job_report(job, call, NULL);
}

static bool is_present(const step *now, mt_error *error)
{
    return !(now->method->traits & MT_METHOD_OPTIONAL) || !now->class_of ||
           mt_class_has(now->class_of, now->method) ||
           mt_fail(error, MT_ERROR_ABSENT, "%s does not implement the optional method %s",
                   now->class_of->type->name, now->method->name);
}

static bool check_method(mt_job *job, const step *now)
{
    const mt_method *method = now->method;
    const node call = now->slots[CALL];
    unsigned traits = method->result->traits;
    const char *native = traits & MT_HOLDS_NATIVE ? "its result" : NULL;
    for (size_t i = 0; i < method->parameter_count; i++) {
        traits |= method->parameters[i].type->traits;
        if (method->parameters[i].type->traits & MT_HOLDS_NATIVE)
            native = method->parameters[i].name;
    }
    if (native)
        return job_fault(job, call, "%.100s: %s holds a native pointer, which only C can pass",
                         now->name, native);
    now->target->entangled |= (traits & (MT_HOLDS_OBJECT | MT_HOLDS_HANDLE)) != 0;
    return (mt_method_prepare(method, &job->error) &&
            (now->slots[EXPECT_ERROR].text || is_present(now, &job->error))) ||
           job_report(job, call, now->name);
}

static bool verify(mt_job *job, outlet from)
{
    if (from.slots[EXPECT].text)
        return !from.value.type ||
               job_expect(job, from.slots[EXPECT], from.slots[WITHIN], from.value, from.name);
    return !from.slots[WITHIN].text || job_fault(job, from.slots[WITHIN], "within needs expect");
}

static bool save(mt_job *job, outlet from)
{
    const char *path;
    if (!from.slots[SAVE].text) return true;
    if (!job_read_path(job, from.slots[SAVE], &path, "save")) return false;
    if (job->running)
        return job_save(path, from.value, &job->error) || job_report(job, from.slots[SAVE], NULL);
    if (from.value.type && from.value.type->traits & (MT_HOLDS_OBJECT | MT_HOLDS_HANDLE))
        return job_fault(job, from.slots[SAVE], "save: an object or a handle cannot be saved");
    return !path || job_note_file(job, path, true);
}

static bool keep(mt_job *job, outlet from)
{
    const node name = from.slots[AS];
    return !name.text ||
           (job_require_kind(job, name, NODE_SCALAR, "as") && job_keep(job, name, from.value));
}

static node first_outlet_key(const node *slots)
{
    size_t key = 0;
    while (key + 1 < OUTLET_KEYS && !slots[key].text) key++;
    return slots[key];
}

typedef struct outlets {
    const step *step;
    size_t count;
    outlet items[1 + MT_MAX_PARAMETERS];
    node slots[MT_MAX_PARAMETERS][OUTLET_KEYS];
} outlets;

/* Even a wrong entry declares its `as`, so that later steps are not blamed for using it. */
static bool add_output(mt_job *job, node key, node value, bool merged, void *data)
{
    (void)merged;
    outlets *all = data;
    for (size_t i = 1; i < all->count; i++)
        if (strcmp(all->items[i].name, key.text) == 0) return true;
    if (all->count > MT_MAX_PARAMETERS) return job_fault(job, key, "out has too many entries");
    if (!job_require_kind(job, value, NODE_MAP, key.text)) return false;
    node *slots = all->slots[all->count - 1];
    outlet *added = &all->items[all->count++];
    *added = (outlet){.slots = slots, .name = key.text};
    const bool known = job_sort_entries(job, value, NAME_SET(keys, OUTLET_KEYS, "key"), slots);
    const mt_method *method = all->step->method;
    if (!method) return false;
    const name_set names = NAME_SET(method->parameters, method->parameter_count, "parameter");
    const size_t index = job_name_index(names, key);
    if (index == names.count) return job_unknown_name(job, names, key);
    if (!(job_outputs(method) >> index & 1))
        return job_fault(job, key, "%s does not write to %s", method->name, key.text);
    added->value = job->running ? all->step->arguments.values[index]
                                : mt_any_at(method->parameters[index].type, NULL);
    return known;
}

/* Nothing is saved unless every expectation holds, and names change last of all. */
static bool serve_outlets(mt_job *job, const step *now)
{
    static outlet_stage *const stages[] = {verify, save, keep};
    const node key = first_outlet_key(now->slots);
    const node out = now->slots[OUT];
    if (!key.text && !out.text) return true;
    if (now->slots[EXPECT_ERROR].text)
        job_fault(job, key.text ? key : out, "a step with expect_error has no result to use");
    if (key.text && now->method && !now->result.type)
        job_fault(job, key, "%.100s returns nothing%s", now->name,
                  job_outputs(now->method) ? "; name what it writes under out" : "");
    outlets all;
    all.step = now;
    all.count = 1;
    all.items[0] = (outlet){now->slots, now->result, now->name};
    bool sound = !out.text || (job_require_kind(job, out, NODE_MAP, "out") &&
                               job_each_entry(job, out, add_output, &all));
    for (size_t stage = 0; stage < sizeof stages / sizeof *stages; stage++)
        for (size_t i = 0; i < all.count && !job->halted; i++)
            sound &= stages[stage](job, all.items[i]);
    return sound;
}

static bool judge_failure(mt_job *job, const step *now, node expected, const mt_error *error)
{
    if (!error)
        return !expected.text ||
               job_fault(job, expected, "%.100s: expected the error \"%.400s\", but it succeeded",
                         now->name, expected.text);
    if (!expected.text) {
        job->error = *error;
        return job_report(job, now->slots[CALL], now->name);
    }
    return strstr(error->message, expected.text) ||
           job_fault(job, expected, "%.100s: expected the error \"%.200s\", got \"%.600s\"",
                     now->name, expected.text, error->message);
}

/* A host that asks to stop still gets the work of this step saved. */
static bool conclude(mt_job *job, const step *now, const mt_job_call *call)
{
    const bool go_on = !job->on_step || job->on_step(job->step_data, call);
    if (!serve_outlets(job, now)) return false;
    if (go_on || job->step > job->steps.size) return true;
    mt_fail(&job->error, MT_ERROR_STOPPED, "stopped by the host");
    return job_report(job, now->slots[CALL], NULL);
}

static bool perform(mt_job *job, step *now, node expected_error)
{
    const mt_method *method = now->method;
    mt_any *values = now->arguments.values;
    if (now->result.type && !(now->result = job_room(job, method->result)).data) return false;
    mt_error error;
    error.code = MT_OK;
    error.message[0] = '\0';
    const bool present = is_present(now, &error);
    if (present && !job_hand_over(job, method, &now->arguments)) return false;

    mt_job_call call = job_describe_call(job, now->name, method, values);
    const double began = job_trace_begin(job);
    if (present && mt_method_call(method, now->object, call.arguments, now->result, &error))
        call.result = now->result;
    else
        call.error = &error;
    for (size_t i = 0; i < method->parameter_count; i++)
        if (job_is_taken(&method->parameters[i]) || (!present && now->arguments.gifts[i]))
            memset(values[i].data, 0, values[i].type->size);
    call.saved = now->slots[SAVE].text != NULL;
    call.kept = now->slots[AS].text != NULL;
    job_trace_end(job, call, began);

    const bool sound =
        judge_failure(job, now, expected_error, call.error) && conclude(job, now, &call);
    if (call.result.type && call.result.type->traits & MT_HOLDS_OWNED) mt_any_release(call.result);
    for (size_t i = 0; i < method->parameter_count; i++)
        if (method->parameters[i].pointer & MT_TYPE_WRITE) mt_any_release(values[i]);
    return sound;
}

bool job_step(mt_job *job, node item)
{
    if (node_kind(item) != NODE_MAP)
        return job_fault(job, item, "expected a step, as call: OBJECT.METHOD");
    step now;
    now.method = NULL;
    now.class_of = NULL;
    now.object = (mt_object){0};
    now.result = MT_NO_RESULT;
    now.name = "call";
    const bool known = job_sort_entries(job, item, NAME_SET(keys, KEYS, "key"), now.slots);
    if (known && !now.slots[CALL].text) job_fault(job, item, "the step lacks call: OBJECT.METHOD");
    bool sound = now.slots[CALL].text && find_method(job, &now);
    if (sound && now.method->result->kind != MT_KIND_VOID) now.result.type = now.method->result;

    /* A misspelt `args` is reported once, and not again as missing arguments. */
    sound = sound && (job->running || check_method(job, &now)) && (known || now.slots[ARGS].text) &&
            job_read_arguments(job, now.slots[CALL], now.slots[ARGS], now.method, &now.arguments);
    node expected_error = now.slots[EXPECT_ERROR];
    if (expected_error.text) sound &= job_read_name(job, &expected_error, "expect_error");
    if (job->running) return sound && perform(job, &now, expected_error);
    return serve_outlets(job, &now) && sound;
}
