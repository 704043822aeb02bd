/* Types, assertion, paths and assignment. */
#include "api.h"

typedef struct {
    float shown;
    int hidden;
    char *text;
} legacy;
MT_DESCRIBE(legacy, (float, shown), (mt_str, text));

START_TEST(a_type_describes_itself)
{
    const mt_type *type = mt_type_of(host, figure);
    ck_assert(type->kind == MT_KIND_STRUCT && type->size == sizeof(figure) &&
              type->align == _Alignof(figure) && type->field_count == 8);
    ck_assert_uint_eq(mt_type_field(type, "fill", &error)->offset, offsetof(figure, fill));
    assert_fails(mt_type_field(type, "fil", &error), "did you mean fill?");
    ck_assert_ptr_eq(mt_type_of(host, long), MT_ANY(1L).type);
    ck_assert(mt_type_of(host, temperature)->hash != mt_type_of(host, int)->hash);
    ck_assert(mt_type_of(host, legacy)->traits & MT_TYPE_PARTIAL);

    mt_host *other = mt_host_new(&error);
    ck_assert(mt_type_of(other, figure)->hash == type->hash);
    mt_host_free(other);

    char text[200];
    const mt_method *method = mt_type_method(mt_type_of(host, tool), "repeat", &error);
    ck_assert_str_eq(mt_method_signature(method, text, sizeof text),
                     "bool repeat(mt_str text, int times, mt_owned_str *result, mt_error *error)");
    ck_assert_str_eq(mt_method_signature(method, text, 8), "bool re");
}
END_TEST

START_TEST(assertion_goes_by_name)
{
    temperature degrees = 20;
    mt_any value = mt_any_of(host, temperature, &degrees);
    ck_assert_ptr_eq(mt_any_as(host, value, temperature, &error), &degrees);
    assert_fails(mt_any_as(host, value, int, &error), "value is temperature, not int");
}
END_TEST

START_TEST(paths_reach_every_part_and_are_checked)
{
    const point path[] = {{1, 2}, {3, 4}};
    figure drawn = {.path = {path, 2}};
    mt_any value = mt_any_of(host, figure, &drawn);
    mt_any part;
    assert_ok(mt_any_set(value, "box[1].y", MT_ANY(5), &error));
    assert_ok(mt_any_set(value, "fill", MT_ANY(GREEN), &error));
    ck_assert(drawn.box[1].y == 5 && drawn.fill == GREEN);
    assert_ok(mt_any_get(value, "path[1].x", &part, &error));
    ck_assert_ptr_eq(part.data, &path[1].x);
    assert_fails(mt_any_set(value, "path[1].x", MT_ANY(1), &error), "read-only");
    assert_fails(mt_any_get(value, "box[2]", &part, &error), "corners has 2 elements");
    assert_fails(mt_any_get(value, "box[-1]", &part, &error), "expected an index");
    assert_fails(mt_any_get(value, "box[0].z", &part, &error), "point has no field z");
    assert_fails(mt_any_get(value, "anchor.x", &part, &error), "through NULL");
    assert_fails(mt_any_set(value, "note", MT_ANY(1), &error), "note: expected mt_str, got int");
    assert_fails(mt_any_set(value, "fill", MT_ANY(2), &error), "got 2");
    drawn.anchor = &path[0];
    assert_ok(mt_any_get(value, "anchor.y", &part, &error));
    ck_assert_ptr_eq(part.data, &path[0].y);
}
END_TEST

START_TEST(setting_a_field_keeps_to_its_range)
{
    tool knife = {new_knife(SHORTCUTS)};
    mt_any value = mt_object_value(knife.object);
    assert_ok(mt_any_set(value, "base", MT_ANY(-5), &error));
    assert_fails(mt_any_set(value, "base", MT_ANY(101), &error), "out of range");
    ck_assert_int_eq(tool_present(knife), -5);
    mt_drop(knife);
}
END_TEST

START_TEST(an_arena_takes_a_copy_of_all_that_is_borrowed)
{
    point corner = {1, 2};
    char note[] = "hi";
    figure drawn = {"box", {{0, 0}}, NONE, READ | TOP | 8, {&corner, 1}, &corner, note, {note, 2}};
    figure copy;
    mt_arena arena = {0};
    mt_any target = mt_any_of(host, figure, &copy);
    assert_ok(mt_any_assign(target, mt_any_of(host, figure, &drawn), &arena, &error));
    corner.x = 9;
    note[0] = 'X';
    ck_assert_str_eq(printed(target, MT_FORMAT_JSON),
                     "{\"name\": \"box\", \"box\": [{\"x\": 0, \"y\": 0}, {\"x\": 0, \"y\": 0}], "
                     "\"fill\": \"NONE\", \"access\": \"READ|TOP|8\", \"path\": [{\"x\": 1, \"y\": "
                     "2}], \"anchor\": {\"x\": 1, \"y\": 2}, \"note\": \"hi\", \"blob\": "
                     "{\"base64\": \"aGk=\"}}");
    mt_arena_free(&arena);
}
END_TEST

/* A conversion succeeds exactly when C's own would lose nothing. */
#define CHECK_CONVERSION(type, source)                                           \
    do {                                                                         \
        type target = 1;                                                         \
        type cast = (type)(source);                                              \
        bool exact = (long double)cast == (long double)(source);                 \
        bool stored = mt_any_assign(MT_AT(&target), MT_ANY(source), NULL, NULL); \
        if (stored != exact || target != (exact ? cast : 1))                     \
            ck_abort_msg("%Lf as " #type, (long double)(source));                \
    } while (0)

START_TEST(a_number_converts_only_exactly)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        uint64_t bits = (random_next(&seed) >> random_next(&seed) % 64) << random_next(&seed) % 64;
        if (i % 2) bits = ((uint64_t)1 << random_next(&seed) % 64) - random_next(&seed) % 3;
        int64_t negated = (int64_t)(0 - bits);
        CHECK_CONVERSION(int8_t, negated);
        CHECK_CONVERSION(int32_t, negated);
        CHECK_CONVERSION(uint16_t, negated);
        CHECK_CONVERSION(uint64_t, negated);
        CHECK_CONVERSION(double, negated);
        CHECK_CONVERSION(int64_t, bits);
        CHECK_CONVERSION(uint32_t, bits);
        CHECK_CONVERSION(float, bits);
    }
    float narrow;
    assert_fails(mt_any_assign(MT_AT(&narrow), MT_ANY(1e300), NULL, &error), "got 1e+300");
}
END_TEST

void add_value_tests(TCase *tests)
{
    tcase_add_test(tests, a_type_describes_itself);
    tcase_add_test(tests, assertion_goes_by_name);
    tcase_add_test(tests, paths_reach_every_part_and_are_checked);
    tcase_add_test(tests, setting_a_field_keeps_to_its_range);
    tcase_add_test(tests, an_arena_takes_a_copy_of_all_that_is_borrowed);
    tcase_add_test(tests, a_number_converts_only_exactly);
}
