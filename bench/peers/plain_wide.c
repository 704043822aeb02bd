/* mortise/wide.c with a hand-written vtable. */
#include "../work.h"

typedef struct broad {
    int64_t offset;
} broad;

#define METHOD(n)                                               \
    static int64_t method_##n(void *self, int64_t a, int64_t b) \
    {                                                           \
        return ((const broad *)self)->offset + NUMBERED_SUM(n); \
    }
SIXTY_FOUR(METHOD)

#define SLOT(n) int64_t (*method_##n)(void *self, int64_t a, int64_t b);
#define ENTRY(n) method_##n,
EXPORTED const struct {
    SIXTY_FOUR(SLOT)
} plain_wide = {SIXTY_FOUR(ENTRY)};
