#include "kit.h"
#include "support/allocator.h"
#include "support/suite.h"

static bool call_in_every_way(mt_object knife, const mt_type *point_type)
{
    point at = {1, 2};
    mt_any place = mt_any_at(point_type, &at);
    long sum;
    return mt_call(knife, "add", MT_ARGS(1L, (int8_t)2), MT_AT(&sum), &error) &&
           mt_call(knife, "add", MT_ARGS(1, 2), MT_NO_RESULT, &error) &&
           mt_call(knife, "paint", MT_ARGS(GREEN), MT_NO_RESULT, &error) &&
           mt_call(knife, "move", MT_ARGS(place, 0.5F), place, &error) &&
           mt_call(knife, "move", MT_ARGS(place, 1), MT_NO_RESULT, &error);
}

/* With shortcuts, through libffi, and from the manifest alone. */
START_TEST(a_call_by_name_allocates_nothing)
{
    tool knife;
    mt_host *host = mt_host_new(&error);
    mt_host_configure(host, _i == 1 ? MT_NO_SHORTCUTS : 0);
    assert_ok(mt_host_scan(host, BUILD_DIR "/tests/api/.libs", &error));
    assert_ok(_i == 2 ? mt_object_create(host, "knife", NULL, &knife.object, &error)
                      : mt_create(host, tool, "knife", NULL, &knife, &error));
    const mt_type *point_type = mt_type_of(host, point);
    assert_ok(call_in_every_way(knife.object, point_type));

    allowance = 1000;
    bool called = call_in_every_way(knife.object, point_type);
    long used_by_calls = 1000 - allowance;
    mt_host_free(mt_host_new(NULL));
    long used_in_all = 1000 - allowance;
    allowance = -1;
    ck_assert(called);
    ck_assert_int_eq(used_by_calls, 0);
    ck_assert_int_gt(used_in_all, 0);
    mt_drop(knife);
    mt_host_free(host);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_loop_test(tests, a_call_by_name_allocates_nothing, 0, 3); }
