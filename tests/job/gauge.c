/* A real plugin, which leaves the file `loaded` behind as soon as any of its code runs. */
#include "gauge.h"

#include <mortise/plugin.h>
#include <stdio.h>

#ifdef STALE
typedef float real;
#else
typedef double real;
#endif

MT_STRUCT(gauge, (double, reading));

static double gauge_measure(const gauge *self, real scale) { return self->reading * scale; }

__attribute__((constructor)) static void leave_trace(void)
{
    FILE *trace = fopen("loaded", "w");
    if (trace) (void)fclose(trace);
}

MT_IMPL(gauge, instrument);
MT_PLUGIN("gauges", "1.0.0");
