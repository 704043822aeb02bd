/* The keys of maps: duplicates, merges, and the names that a map may have. */
#include "state.h"

enum { FEW_KEYS = 8 };

static bool is_map_or_maps(node merged)
{
    if (node_kind(merged) != NODE_LIST) return node_kind(merged) == NODE_MAP;
    for (uint32_t i = 0; i < merged.size; i++)
        if (node_kind(node_take(&merged.text)) != NODE_MAP) return false;
    return true;
}

static bool is_among(node key, const node *others, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (others[i].size == key.size && memcmp(others[i].text, key.text, key.size) == 0)
            return true;
    return false;
}

static bool is_repeated(mt_job *job, mt_map *seen, node key)
{
    mt_map_entry *entry = mt_map_insert(seen, key.text, key.size, NULL);
    if (!entry) return job_out_of_memory(job);
    const bool repeated = entry->value;
    entry->value = seen;
    return repeated;
}

/* Checking goes on after a duplicate. The other faults here would mislead what follows. */
bool job_check_keys(mt_job *job, node map)
{
    node few[FEW_KEYS];
    mt_map many = {0};
    const size_t count = map.size / 2;
    for (size_t i = 0; i < count && !job->halted; i++) {
        const node key = node_take(&map.text);
        const node value = node_take(&map.text);
        if (node_kind(key) != NODE_SCALAR || strlen(key.text) != key.size) {
            mt_fail(&job->error, MT_ERROR_ARGUMENT, "a key must be text, with no NUL in it");
            job_halt(job, key);
        } else if (key.head & NODE_MERGE && !is_map_or_maps(value)) {
            mt_fail(&job->error, MT_ERROR_ARGUMENT, "<< merges a map, or a list of maps");
            job_halt(job, value);
        } else if (count <= FEW_KEYS ? is_among(key, few, i) : is_repeated(job, &many, key)) {
            job_fault(job, key, "duplicate key %.100s", key.text);
        }
        few[i % FEW_KEYS] = key;
    }
    if (count > FEW_KEYS) mt_map_free(&many);
    return !job->halted;
}

static bool each_entry(mt_job *job, node map, bool merged, entry_visitor *visit, void *data)
{
    bool sound = true;
    node more = {0};
    for (uint32_t i = 0; i < map.size && !job->halted; i += 2) {
        const node key = node_take(&map.text);
        const node value = node_take(&map.text);
        if (key.head & NODE_MERGE)
            more = value;
        else
            sound &= visit(job, key, value, merged, data);
    }
    if (node_kind(more) == NODE_MAP) return each_entry(job, more, true, visit, data) && sound;
    for (uint32_t i = 0; i < more.size; i++)
        sound &= each_entry(job, node_take(&more.text), true, visit, data);
    return sound && !job->halted;
}

bool job_each_entry(mt_job *job, node map, entry_visitor *visit, void *data)
{
    return each_entry(job, map, false, visit, data);
}

static const char *name_at(name_set names, size_t index)
{
    return *(const char *const *)((const char *)names.items + index * names.stride);
}

static inline size_t find_name(const name_set *names, const char *text, size_t length)
{
    for (size_t index = 0; index < names->count; index++) {
        const char *name = name_at(*names, index);
        size_t same = 0;
        while (same < length && name[same] == text[same]) same++;
        if (same == length && !name[same]) return index;
    }
    return names->count;
}

size_t job_name_index(name_set names, node key) { return find_name(&names, key.text, key.size); }

bool job_unknown_name(mt_job *job, name_set names, node key)
{
    char typed[101];
    (void)snprintf(typed, sizeof typed, "%.*s", (int)key.size, key.text);
    mt_nearest nearest = {.typed = typed};
    mt_error *error = &job->error;
    mt_fail(error, MT_ERROR_NOT_FOUND, "unknown %s %s", names.noun, typed);
    for (size_t i = 0; i < names.count; i++) mt_nearest_offer(&nearest, name_at(names, i));
    for (size_t i = 0; i < names.count && !nearest.best; i++)
        mt_fail(error, error->code, "%s%s%s", error->message,
                i == 0 ? "; expected " : (i + 1 < names.count ? ", " : " or "), name_at(names, i));
    mt_nearest_suggest(&nearest, error);
    return job_report(job, key, NULL);
}

typedef struct sorting {
    name_set names;
    node *slots;
} sorting;

static bool sort_entry(mt_job *job, node key, node value, bool merged, void *data)
{
    (void)merged;
    const sorting *into = data;
    const size_t index = job_name_index(into->names, key);
    if (index == into->names.count) return job_unknown_name(job, into->names, key);
    if (!into->slots[index].text) into->slots[index] = value;
    return true;
}

/* Most of a long job's time is spent here, on maps with no merge and no fault. */
static bool sort_plain_entries(node map, const name_set *names, node *slots)
{
    for (uint32_t i = 0; i < map.size; i += 2) {
        const node key = node_take(&map.text);
        const size_t index = find_name(names, key.text, key.size);
        if (index == names->count || slots[index].text) return false;
        slots[index] = node_take(&map.text);
    }
    return true;
}

bool job_sort_entries(mt_job *job, node map, name_set names, node *slots)
{
    memset(slots, 0, names.count * sizeof *slots);
    return sort_plain_entries(map, &names, slots) ||
           each_entry(job, map, false, sort_entry, &(sorting){names, slots});
}

bool job_require_kind(mt_job *job, node item, unsigned kind, const char *what)
{
    static const char *const kinds[] = {"a single value", "a list", "a map"};
    return node_kind(item) == kind || node_is_blank(item) ||
           job_fault(job, item, "%s: expected %s, not %s", what, kinds[kind],
                     kinds[node_kind(item)]);
}
