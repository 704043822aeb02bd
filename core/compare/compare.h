/* The one decision of whether a plugin's declarations fit a caller's. */
#ifndef CORE_COMPARE_COMPARE_H
#define CORE_COMPARE_COMPARE_H

#include <mortise/mortise.h>

/* Told of each interface whose objects cross as they are, in a parameter, result or field. */
typedef bool traveller_hook(void *data, const mt_type *interface, mt_error *error);

struct compare_request {
    const char *offered_side, *wanted_side;
    const mt_class *implementer; /* says which optional methods are there; may be NULL */
    mt_reporter *report;         /* may be NULL */
    void *report_data;
    traveller_hook *travels; /* may be NULL; called only if all fits */
    void *travels_data;
};

/* Compares two interfaces as they are bound, by name, or two other types.
 * Fails:   with a message that is an indented line for each refusing difference. */
bool compare_types(const struct compare_request *request, const mt_type *offered,
                   const mt_type *wanted, mt_error *error);

/* Whether two versions of an interface agree on each position that is optional in either. */
bool compare_optional_positions(const struct compare_request *request, const mt_type *offered,
                                const mt_type *wanted, mt_error *error);

/* Whether the bytes of a value of one type are a value of the other. */
bool compare_values(const mt_type *given, const mt_type *expected, mt_error *error);

static inline bool values_fit(const mt_type *given, const mt_type *expected)
{
    return given == expected ||
           (given->kind == expected->kind && given->size == expected->size &&
            ((given->hash == expected->hash && !(given->traits & MT_HOLDS_OBJECT)) ||
             compare_values(given, expected, NULL)));
}

#endif
