/* A step's `args`: matches them to parameters, and reads each. */
#include "state.h"

uint32_t job_outputs(const mt_method *method)
{
    uint32_t outputs = 0;
    for (size_t i = 0; i < method->parameter_count; i++) {
        const mt_parameter *parameter = &method->parameters[i];
        const mt_type *type = parameter->type;
        if (type->kind == MT_KIND_ALIAS) type = mt_type_resolve(type);
        if ((parameter->pointer | type->traits) & MT_TYPE_WRITE) outputs |= (uint32_t)1 << i;
    }
    return outputs;
}

bool job_is_taken(const mt_parameter *parameter)
{
    return !parameter->pointer && parameter->type->traits & MT_HOLDS_OWNED;
}

static bool is_written_only(const mt_parameter *parameter)
{
    return parameter->pointer == MT_TYPE_WRITE;
}

static bool wrong_count(mt_job *job, node at, const mt_method *method, const char *problem,
                        const char *name)
{
    char signature[512];
    return job_fault(job, at, "%s%s for %s", problem, name,
                     mt_method_signature(method, signature, sizeof signature));
}

/* The NAME of a word that looks like NAME=ARG; otherwise its size is 0. */
static node name_in(node word)
{
    const size_t length = word.head & NODE_WORD ? job_name_length(word.text) : 0;
    word.size = length && word.text[length] == '=' ? (uint32_t)length : 0;
    return word;
}

static bool place_named_words(mt_job *job, node list, name_set names, node *slots)
{
    for (uint32_t i = 0; i < list.size; i++) {
        const node word = node_take(&list.text);
        const node name = name_in(word);
        const size_t index = job_name_index(names, name);
        if (index == names.count) continue;
        if (slots[index].text)
            return job_fault(job, word, "%.*s is given twice", (int)name.size, name.text);
        slots[index] = (node){word.head, word.text + name.size + 1, word.size - name.size - 1};
    }
    return true;
}

static bool takes_any_word(const mt_parameter *parameter)
{
    const mt_kind kind = mt_type_resolve(parameter->type)->kind;
    return kind == MT_KIND_TEXT || kind == MT_KIND_BYTES || kind == MT_KIND_ARRAY;
}

static bool place_by_position(mt_job *job, node list, const mt_method *method, name_set names,
                              node *slots)
{
    const mt_parameter *parameters = method->parameters;
    memset(slots, 0, names.count * sizeof *slots);
    if (!job->path && !place_named_words(job, list, names, slots)) return false;
    size_t next = 0;
    for (uint32_t i = 0; i < list.size; i++) {
        const node item = node_take(&list.text);
        const node name = name_in(item);
        if (name.size && job_name_index(names, name) < names.count) continue;
        while (next < names.count && (slots[next].text || is_written_only(&parameters[next])))
            next++;
        if (name.size && (next == names.count || !takes_any_word(&parameters[next])))
            return job_unknown_name(job, names, name);
        if (next == names.count) return wrong_count(job, item, method, "too many arguments", "");
        slots[next] = item;
    }
    return true;
}

static bool read_argument(mt_job *job, node item, const mt_parameter *parameter, mt_any value,
                          variable **gift)
{
    if (is_written_only(parameter))
        return job_fault(job, item, "%s is an output and takes no value; name it under out",
                         parameter->name);
    if (mt_type_resolve(parameter->type)->kind == MT_KIND_OWNED &&
        parameter->pointer != MT_TYPE_READ)
        return (*gift = job_give_object(job, item, value, parameter->name)) != NULL;
    return job_read_value(job, item, value, parameter->name);
}

bool job_read_arguments(mt_job *job, node call, node given, const mt_method *method, arguments *out)
{
    const name_set names = NAME_SET(method->parameters, method->parameter_count, "parameter");
    node slots[MT_MAX_PARAMETERS];
    reference found;
    if (node_is_blank(given))
        given = node_moved((node){NODE_LIST, "", 0}, call);
    else if (!job_resolve(job, &given, &found) || !job_expand_word(job, &given))
        return false;
    if (node_kind(given) == NODE_SCALAR)
        return job_fault(job, given, "args: expected a map by name or a list, such as [%.100s]",
                         given.text);
    const bool placed = node_kind(given) == NODE_MAP
                            ? job_sort_entries(job, given, names, slots)
                            : place_by_position(job, given, method, names, slots);
    bool sound = placed;
    for (size_t i = 0; i < names.count; i++) {
        const mt_parameter *parameter = &method->parameters[i];
        out->gifts[i] = NULL;
        out->values[i] = job_room(job, parameter->type);
        if (!out->values[i].data) return false;
        if (slots[i].text)
            sound &= read_argument(job, slots[i], parameter, out->values[i], &out->gifts[i]);
        else if (placed && !is_written_only(parameter))
            sound = wrong_count(job, given, method, "missing the argument ", parameter->name);
    }
    return sound;
}

bool job_hand_over(mt_job *job, const mt_method *method, arguments *given)
{
    for (size_t i = 0; i < method->parameter_count; i++) {
        const mt_parameter *parameter = &method->parameters[i];
        if (!(parameter->type->traits & MT_HOLDS_OWNED) || parameter->pointer == MT_TYPE_READ ||
            given->gifts[i] || job_make_owned(job, given->values[i]))
            continue;
        for (size_t made = 0; made <= i; made++)
            if (!given->gifts[made]) mt_any_release(given->values[made]);
        return false;
    }
    for (size_t i = 0; i < method->parameter_count; i++)
        if (given->gifts[i]) *(mt_object *)given->gifts[i]->value.data = (mt_object){0};
    return true;
}
