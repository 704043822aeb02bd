/* A plugin of 64 methods. Its compile time and size stand beside those of peers/plain_wide.c. */
#include <mortise/plugin.h>

#include "wide.h"

MT_STRUCT(broad, (int64_t, offset));

#define METHOD(n)                                                            \
    static int64_t broad_method_##n(const broad *self, int64_t a, int64_t b) \
    {                                                                        \
        return self->offset + NUMBERED_SUM(n);                               \
    }
SIXTY_FOUR(METHOD)

MT_IMPL(broad, wide);
MT_PLUGIN("wide", "1.0.0");
