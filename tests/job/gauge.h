/* The interface of gauge.c. A stale build of it has the parameter of another type. */
#ifndef TESTS_JOB_GAUGE_H
#define TESTS_JOB_GAUGE_H

#include <mortise/interface.h>

#ifdef STALE
#define instrument_METHODS MT_METHOD(double, measure, (float, scale))
#else
#define instrument_METHODS MT_METHOD(double, measure, (double, scale))
#endif
MT_INTERFACE(instrument, "test.instrument", 1);

#endif
