/* Inputs have no type of their own: each use reads the value afresh, as the type that it needs. */
#include "state.h"

#include <stdlib.h>

static uint64_t count_values(node item)
{
    if (node_kind(item) == NODE_SCALAR) return 1 + item.size / TEXT_BYTES_PER_VALUE;
    uint64_t count = 1;
    for (uint32_t i = 0; i < item.size; i++) count += count_values(node_take(&item.text));
    return count;
}

static bool is_literal(mt_job *job, node item)
{
    if (job_is_reference(item))
        return job_fault(job, item, "an input cannot refer to %.100s; quote it if it is text",
                         item.text);
    bool literal = true;
    for (uint32_t i = 0; i < item.size && node_kind(item) != NODE_SCALAR && literal; i++)
        literal = is_literal(job, node_take(&item.text));
    return literal;
}

static bool define_input(mt_job *job, node key, node value, bool merged, void *data)
{
    const mt_map_entry *earlier = mt_map_find(&job->names, key.text, key.size);
    if (earlier && ((const variable *)earlier->value)->kind == INPUT) return merged;
    definition *input = job_define(job, key, INPUT);
    if (!input) return false;
    input->node = value;
    input->variable.broken = !is_literal(job, value);
    input->next = *(definition **)data;
    *(definition **)data = input;
    return true;
}

static bool override(mt_job *job, const definition *inputs, const text_list *setting)
{
    const mt_map_entry *slot = mt_map_find(&job->names, setting->text, strlen(setting->text));
    definition *input = slot ? slot->value : NULL;
    if (input && input->variable.kind == INPUT) {
        input->node = (node){NODE_COMMAND | NODE_WORD, setting->value, strlen(setting->value)};
        return true;
    }
    mt_nearest nearest = {.typed = setting->text};
    for (; inputs; inputs = inputs->next) mt_nearest_offer(&nearest, inputs->name);
    mt_fail(&job->error, MT_ERROR_NOT_FOUND, "cannot set %.100s: the job has no such input",
            setting->text);
    mt_nearest_suggest(&nearest, &job->error);
    return job_report(job, (node){0}, NULL);
}

bool job_define_inputs(mt_job *job, node inputs)
{
    definition *defined = NULL;
    bool sound = job_require_kind(job, inputs, NODE_MAP, "inputs") &&
                 job_each_entry(job, inputs, define_input, &defined);
    for (const text_list *setting = job->overrides; setting; setting = setting->next)
        sound &= override(job, defined, setting);
    for (definition *input = defined; input; input = input->next) {
        if (!node_is_blank(input->node)) continue;
        input->variable.broken = true;
        sound = job_fault(job, input->node, "the input %.100s has no default, and was not set",
                          input->name);
    }
    return sound;
}

typedef struct search {
    node key, value;
} search;

static bool match_entry(mt_job *job, node key, node value, bool merged, void *data)
{
    (void)merged;
    search *wanted = data;
    if (!wanted->value.text && key.size == wanted->key.size &&
        memcmp(key.text, wanted->key.text, key.size) == 0)
        wanted->value = value;
    return job_repeat(job, wanted->key, 1);
}

/* The child that the start of `*path` names, which is absent if there is none. */
static node take_part(mt_job *job, node at, node whole, const char **path)
{
    node part = {0};
    if (**path == '.' && node_kind(whole) == NODE_MAP) {
        search wanted = {.key = {at.head, *path + 1, job_name_length(*path + 1)}};
        *path += 1 + wanted.key.size;
        if (job_each_entry(job, whole, match_entry, &wanted)) part = wanted.value;
    } else if (**path == '[' && node_kind(whole) == NODE_LIST) {
        const unsigned long index = strtoul(*path + 1, NULL, 10);
        *path = strchr(*path, ']') + 1;
        if (index >= whole.size || !job_repeat(job, at, index)) return part;
        for (unsigned long i = 0; i <= index; i++) part = node_take(&whole.text);
    }
    return part;
}

bool job_input_value(mt_job *job, node *item, const definition *input, const char *path)
{
    node value = node_moved(input->node, *item);
    if (*path && !job_expand_word(job, &value)) return false;
    while (*path && value.text) value = take_part(job, *item, value, &path);
    if (!value.text)
        return job_fault(job, *item, "%.100s: the input %.100s has no such part", item->text,
                         input->name);
    *item = node_moved(value, *item);
    return job->running || job_repeat(job, *item, count_values(value));
}
