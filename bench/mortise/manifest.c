/* Calls from a host that knows the interface only from the plugin's manifest. */
#include "host.h"

static struct {
    mt_object object;
} adder;
static const mt_type *pair_type, *quad_type;
SHAPES(DECLARE_METHOD)

static void prepare(void)
{
    CHECK(mt_object_create(host_of(CALLEES, 0), "adder", NULL, &adder.object, &error));
    SHAPES(FIND_METHOD)
    pair_type = add_pair->parameters[0].type;
    quad_type = add_quad->parameters[0].type;
}

SHAPES(FOUND_STEP)
