/* Visiting the parts of a value. */
#ifndef CORE_VALUES_WALK_H
#define CORE_VALUES_WALK_H

#include "values/values.h"

enum step { ENTER, SKIP, STOP };

typedef enum step visitor(mt_any part, void *data);

/* Visits each part whose type has one of `traits`, outermost first; false if it was stopped. */
bool value_walk(mt_any value, unsigned traits, visitor *visit, void *data);

#endif
