/* An object's `with`. */
#include "state.h"

typedef struct settings {
    const mt_type *type;
    mt_setting *items;
    size_t count;
    bool has_unknown;
} settings;

static bool count_entry(mt_job *job, node key, node value, bool merged, void *data)
{
    (void)job, (void)key, (void)value, (void)merged;
    ++*(size_t *)data;
    return true;
}

/* Whether an option, or with `or_part` also a part of it, has been given. */
static bool is_set(const settings *given, const char *name, bool or_part)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < given->count; i++) {
        const char *other = given->items[i].name;
        if (strncmp(other, name, length) == 0 &&
            (!other[length] || (or_part && job_name_length(other) == length)))
            return true;
    }
    return false;
}

static bool is_option(mt_job *job, node key, const mt_type *type)
{
    const node name = {key.head, key.text, job_name_length(key.text)};
    const name_set fields = NAME_SET(type->fields, type->field_count, "option");
    const size_t index = job_name_index(fields, name);
    if (index == fields.count) return job_unknown_name(job, fields, name.size ? name : key);
    const mt_field *field = &type->fields[index];
    if (field->traits & MT_FIELD_STATE)
        return job_fault(job, key, "%s is state of %s, and no option", field->name, type->name);
    if (field->type->traits & MT_HOLDS_OWNED)
        return job_fault(job, key, "%s is of an owning type, which no option can set", field->name);
    return true;
}

static bool read_setting(mt_job *job, node key, node value, bool merged, void *data)
{
    settings *given = data;
    if (merged && is_set(given, key.text, false)) return true;
    if (!is_option(job, key, given->type)) {
        given->has_unknown = true;
        return false;
    }
    const mt_field *field = NULL;
    const mt_type *type = job_type_at(job, given->type, key.text, &field);
    if (!type) return job_report(job, key, key.text);
    const mt_any room = job_room(job, type);
    given->items[given->count++] = (mt_setting){key.text, room};
    job->unknown = false;
    if (!room.data || !job_read_value(job, value, room, key.text)) return false;
    return !field || job->unknown || mt_field_allows(field, room.data, &job->error) ||
           job_report(job, value, key.text);
}

bool job_read_options(mt_job *job, node at, node with, const mt_type *type, mt_options *options)
{
    size_t count = 0;
    reference found;
    if (with.text && (!job_resolve(job, &with, &found) || !job_expand_word(job, &with)))
        return false;
    if (!job_require_kind(job, with, NODE_MAP, "with") ||
        !job_each_entry(job, with, count_entry, &count))
        return false;
    settings given = {.type = mt_type_resolve(type)};
    given.items =
        job_allocate(job, &job->scratch, count * sizeof(mt_setting), _Alignof(mt_setting));
    if (!given.items) return false;
    bool sound = job_each_entry(job, with, read_setting, &given);

    const unsigned demanded =
        MT_FIELD_REQUIRED | (job->permissions & MT_JOB_SERVICES ? 0 : MT_FIELD_NEEDED);
    for (size_t i = 0; i < given.type->field_count && !given.has_unknown; i++) {
        const mt_field *field = &given.type->fields[i];
        if (field->traits & demanded && !is_set(&given, field->name, true))
            sound = job_fault(job, at, "%s needs the option %s (%s)", type->name, field->name,
                              field->type_name);
    }
    *options = (mt_options){NULL, given.items, given.count};
    return sound;
}
