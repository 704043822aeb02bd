#ifndef CORE_COMPARE_METHODS_H
#define CORE_COMPARE_METHODS_H

#include "compare/comparison.h"

/* An interface for which the host builds a table, matching methods by name. */
void compare_bound(struct comparison *comparison, const mt_type *offered, const mt_type *wanted);

/* An interface whose receiver uses the sender's table, so methods match by position. */
void compare_crossing(struct comparison *comparison, const struct crossing *crossing);

/* The positions of two interfaces that are optional in either. */
void compare_optionals(struct comparison *comparison, const mt_type *offered,
                       const mt_type *wanted);

#endif
