/* The interface of the plugins that are listed and loaded by the thousand. */
#ifndef BENCH_TINY_H
#define BENCH_TINY_H

#include <mortise/interface.h>

#include "../work.h"

#define tiny_METHODS MT_METHOD(mt_str, answer)
MT_INTERFACE(tiny, "org.example.tiny", 1);

#endif
