/* The interfaces of these tests. */
#ifndef TESTS_LIVE_GAUGE_H
#define TESTS_LIVE_GAUGE_H

#include <mortise/interface.h>

#ifdef MISFIT
MT_STRUCT(span, (int, from), (float, to));
#else
MT_STRUCT(span, (int, from), (int, to));
#endif

/* `read` gives 1000 times the edition, plus `offset`; `count` how often it has been called. */
#define gauge_METHODS                    \
    MT_METHOD(int, read)                 \
    MT_METHOD(int, count)                \
    MT_METHOD(int, width, (span, range)) \
    MT_METHOD(MT_FALLIBLE(mt_owned_str), label)
MT_INTERFACE(gauge, "org.example.gauge", 1);

#define tally_METHODS MT_METHOD(int, loads)
MT_INTERFACE(tally, "org.example.tally", 1);

#endif
