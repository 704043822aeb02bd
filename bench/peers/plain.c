/* Raw function pointers and fprintf. */
#include "plain.h"
#include "../harness.h"

static struct {
    void *self;
    plain_add *add;
} kinds[8];

static void prepare(void)
{
    for (size_t i = 0; i < 8; i++) {
        kinds[i].self = &kinds[i];
        kinds[i].add = plain_kinds[i];
    }
}

STEP_AT_MANY_SITES(typed) { return kinds[0].add(kinds[0].self, i, 1); }

STEP(typed_mixed) { return kinds[i & 7].add(kinds[i & 7].self, i, 1 - (i & 7)); }

STEP(print)
{
    const quad value = SAMPLE_QUAD;
    REQUIRE(fprintf(bench_page(), "{\"x\": %.17g, \"y\": %.17g, \"z\": %.17g, \"w\": %.17g}",
                    value.x, value.y, value.z, value.w) > 0);
    return i + bench_page_has_sample();
}
