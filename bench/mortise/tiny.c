#include <mortise/plugin.h>

#include "tiny.h"

MT_STRUCT(plugin00000, (int64_t, unused));

static mt_str plugin00000_answer(const plugin00000 *self)
{
    (void)self;
    return TINY_ANSWER;
}

MT_IMPL(plugin00000, tiny);
MT_PLUGIN(TINY_NAME, "1.0.0");
