/* Whether a class can be used through an interface. No plugin code is needed to tell. */
#include "bind/runtime.h"
#include "compare/compare.h"
#include "support/arena.h"
#include "support/fail.h"
#include "types/types.h"

struct traveller {
    const mt_type *interface;
    struct traveller *next;
};

struct admission {
    struct runtime *runtime;
    struct compare_request request;
};

static void count_difference(void *count, bool refuses, const char *text)
{
    (void)refuses, (void)text;
    ++*(size_t *)count;
}

/* An object keeps its table however far it is passed. Two plugins may each fit the host and still
 * have added different methods in one position, so all versions that travel must agree. */
static bool admit_traveller(void *data, const mt_type *interface, mt_error *error)
{
    struct admission *admission = data;
    struct runtime *runtime = admission->runtime;
    struct map_key key = key_text(interface->id);
    struct traveller *first = map_get(&runtime->travellers, key);
    for (const struct traveller *known = first; known; known = known->next) {
        size_t differences = 0;
        if (known->interface->major != interface->major) continue;
        if (known->interface == interface) return true;
        if (!compare_optional_positions(&admission->request, interface, known->interface, error))
            return false;
        mt_type_compare(interface, "", known->interface, "", count_difference, &differences, NULL);
        if (differences == 0) return true;
    }
    struct traveller *added = arena_new(&runtime->pool.arena, struct traveller, 1, error);
    if (!added) return false;
    *added = (struct traveller){interface, first};
    return map_put(&runtime->travellers, key, added, error);
}

static void refuse_stranger(const struct class_info *class_info, const mt_type *wanted,
                            mt_error *error)
{
    const mt_class *type = &class_info->public;
    mt_fail(error, MT_ERROR_MISMATCH, "%s does not implement %s (%s %u); it implements",
            class_info->name, wanted->name, wanted->id, (unsigned)wanted->major);
    for (size_t i = 0; error && i < type->implementation_count; i++)
        mt_fail(error, error->code, "%s%s %s", error->message, i ? "," : "",
                type->implementations[i].interface->id);
}

const mt_implementation *runtime_fit(struct runtime *runtime, const struct class_info *class_info,
                                     const mt_type *wanted, mt_reporter *report, void *data,
                                     mt_error *error)
{
    struct map_key key = key_pair(class_info, (uintptr_t)wanted);
    const mt_implementation *found = map_get(&runtime->fits, key);
    if (found) return found;
    if (!(found = class_implementation(&class_info->public, wanted))) {
        refuse_stranger(class_info, wanted, error);
        return NULL;
    }
    struct admission admission = {runtime,
                                  {.offered_side = "the plugin",
                                   .wanted_side = "one already in use",
                                   .report = report,
                                   .report_data = data}};
    const struct compare_request request = {.offered_side = "the plugin",
                                            .wanted_side = "the host",
                                            .implementer = &class_info->public,
                                            .report = report,
                                            .report_data = data,
                                            .travels = admit_traveller,
                                            .travels_data = &admission};
    if (compare_types(&request, found->interface, wanted, error))
        return map_put(&runtime->fits, key, found, error) ? found : NULL;
    if (error && error->code == MT_ERROR_MISMATCH)
        prefix_message(error, "%s does not fit %s %u", class_info->name, wanted->id,
                       (unsigned)wanted->major);
    return NULL;
}
