#include "compare/methods.h"
#include "support/fail.h"

typedef void comparer(struct comparison *comparison, const mt_type *offered, const mt_type *wanted);

static bool run(comparer *start, const struct compare_request *request, const mt_type *offered,
                const mt_type *wanted, mt_error *error)
{
    struct comparison comparison = {.request = request, .error = error, .round = 2};
    comparison.last_crossing = &comparison.crossings;
    start(&comparison, offered, wanted);
    for (const struct crossing *at = comparison.crossings; at; at = at->next)
        compare_crossing(&comparison, at);

    bool fits = comparison.out_of_memory ? fail_memory(error) : comparison.refusals == 0;
    for (const struct crossing *at = comparison.crossings; at && request->travels; at = at->next)
        fits = fits && request->travels(request->travels_data, at->wanted, error) &&
               request->travels(request->travels_data, at->offered, error);
    map_free(&comparison.seen);
    mt_arena_free(&comparison.arena);
    return fits;
}

static void compare_value(struct comparison *comparison, const mt_type *offered,
                          const mt_type *wanted)
{
    if (types_correspond(offered, wanted))
        compare_insides(comparison, offered, wanted, TO_WANTED);
    else
        comparison_contrast(comparison, true, "the type", offered->name, wanted->name);
}

bool compare_types(const struct compare_request *request, const mt_type *offered,
                   const mt_type *wanted, mt_error *error)
{
    bool bound = offered->kind == MT_KIND_INTERFACE && wanted->kind == MT_KIND_INTERFACE;
    return run(bound ? compare_bound : compare_value, request, offered, wanted, error);
}

bool compare_optional_positions(const struct compare_request *request, const mt_type *offered,
                                const mt_type *wanted, mt_error *error)
{
    return run(compare_optionals, request, offered, wanted, error);
}

bool compare_values(const mt_type *given, const mt_type *expected, mt_error *error)
{
    const struct compare_request request = {.offered_side = "the value",
                                            .wanted_side = "what is expected"};
    return run(compare_value, &request, given, expected, error);
}

bool mt_type_compare(const mt_type *offered, const char *offered_side, const mt_type *wanted,
                     const char *wanted_side, mt_reporter *report, void *data, mt_error *error)
{
    const struct compare_request request = {.offered_side = offered_side,
                                            .wanted_side = wanted_side,
                                            .report = report,
                                            .report_data = data};
    return compare_types(&request, offered, wanted, error) ||
           fail_within(error, "%s does not fit:", offered->name);
}
