/* An interface of 64 methods. */
#ifndef BENCH_WIDE_H
#define BENCH_WIDE_H

#include <mortise/interface.h>

#include "../work.h"

#define WIDE_METHOD(n) MT_METHOD(int64_t, method_##n, (int64_t, a), (int64_t, b))
#define wide_METHODS SIXTY_FOUR(WIDE_METHOD)
MT_INTERFACE(wide, "org.example.wide", 1);

#endif
