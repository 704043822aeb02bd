/* Reading and printing values. */
#include <math.h>

#include "api.h"

/* The text read as the type and printed again; or NULL. */
static const char *reread(const mt_type *type, const char *text)
{
    uint64_t storage[2];
    mt_any value = mt_any_at(type, storage);
    return mt_any_parse(value, text, strlen(text), NULL, &error) ? printed(value, MT_FORMAT_TEXT)
                                                                 : NULL;
}

#define assert_reads(type, text, expected) \
    ck_assert_pstr_eq(reread(mt_type_of(host, type), text), expected)
#define assert_refused(type, text, reason) \
    assert_fails(reread(mt_type_of(host, type), text), reason)

START_TEST(text_is_read_as_its_type)
{
    assert_reads(int8_t, "-128", "-128");
    assert_reads(int, "007", "7");
    assert_reads(int, "+0xfF", "255");
    assert_reads(unsigned, "-0", "0");
    assert_reads(int64_t, "-9223372036854775808", "-9223372036854775808");
    assert_reads(uint64_t, "18446744073709551615", "18446744073709551615");
    assert_reads(bool, "TRUE", "true");
    assert_reads(double, "1.10", "1.1");
    assert_reads(double, "-0", "-0");
    assert_reads(double, "-.inf", "-inf");
    assert_reads(double, ".NaN", "nan");
    assert_reads(double, ".5e22", "5e+21");
    assert_reads(float, "0.1", "0.1");
    assert_reads(color, "-1", "NONE");
    assert_reads(level, "5", "5");
    assert_reads(mode, "WRITE | 1", "READ|WRITE");
    assert_reads(mode, "0", "0");
    assert_reads(temperature, "21", "21");
    assert_reads(label, "seven77", "seven77");
}
END_TEST

START_TEST(text_that_does_not_fit_is_never_wrapped_or_cut)
{
    assert_refused(int8_t, "128", "from -128 to 127");
    assert_refused(uint64_t, "18446744073709551616", "to 18446744073709551615");
    assert_refused(size_t, "-1", "from 0 to");
    assert_refused(int, "1e3", "whole number");
    assert_refused(int, "", "got \"\"");
    assert_refused(int, "0x", "whole number");
    assert_refused(bool, "no", "true or false");
    assert_refused(double, "1,5", "got \"1,5\"");
    assert_refused(double, " 1", "expected double");
    assert_refused(double, ".", "expected double");
    assert_refused(double, "1e999", "expected double");
    assert_refused(float, "1e-60", "expected float");
    assert_refused(color, "GREN", "did you mean GREEN?");
    assert_refused(color, "2", "one of RED, GREEN, NONE");
    assert_refused(mode, "READ|", "any of READ, WRITE, TOP");
    assert_refused(label, "eight888", "up to 7 bytes");
    assert_refused(cursor, "1", "expected cursor");
}
END_TEST

#define CHECK_ROUND_TRIP(type, value)                                       \
    do {                                                                    \
        type before = (value);                                              \
        type after;                                                         \
        const char *text = printed(MT_AT(&before), MT_FORMAT_TEXT);         \
        if (!mt_any_parse(MT_AT(&after), text, strlen(text), NULL, NULL) || \
            !(before == after || (before != before && after != after)))     \
            ck_abort_msg("%s does not read back as " #type, text);          \
    } while (0)

START_TEST(every_number_reads_back_as_it_was)
{
    uint64_t seed = 2;
    for (int i = 0; i < 4000; i++) {
        union {
            uint64_t bits;
            double real;
            float single;
        } any = {random_next(&seed)};
        CHECK_ROUND_TRIP(double, any.real);
        CHECK_ROUND_TRIP(float, any.single);
        CHECK_ROUND_TRIP(double, (double)(int32_t)any.bits / 1000);
        CHECK_ROUND_TRIP(int64_t, (int64_t)any.bits);
    }
}
END_TEST

START_TEST(text_stays_text)
{
    const char *hostile =
        "\xC3\xA9\"\\\n\x1B[2J\x7F\xC2\x9B\xFF\xED\xA0\x80\xF0\x9F\x98\x80\xE2\x82";
    ck_assert_str_eq(
        printed(MT_ANY(hostile), MT_FORMAT_TEXT),
        "\xC3\xA9\"\\\\n\\x1b[2J\\x7f\\u009b\\xff\\xed\\xa0\\x80\xF0\x9F\x98\x80\\xe2\\x82");
    ck_assert_str_eq(printed(MT_ANY(hostile), MT_FORMAT_JSON),
                     "\"\xC3\xA9\\\"\\\\\\n\\u001b[2J\\u007f\\u009b\\ufffd\\ufffd\\ufffd\\ufffd"
                     "\xF0\x9F\x98\x80\\ufffd\\ufffd\"");
}
END_TEST

START_TEST(what_json_lacks_has_a_stated_form)
{
    static const unsigned char zeros[3 * 1024 + 1];
    tool knife = {new_knife(SHORTCUTS)};
    ck_assert_str_eq(printed(MT_ANY((double)NAN), MT_FORMAT_JSON), "\"NaN\"");
    ck_assert_str_eq(printed(MT_ANY(-INFINITY), MT_FORMAT_JSON), "\"-Infinity\"");
    ck_assert_str_eq(printed(MT_ANY((mt_str)NULL), MT_FORMAT_JSON), "null");
    ck_assert_str_eq(printed(mt_any_of(host, tool, &knife), MT_FORMAT_JSON), "\"<knife>\"");
    ck_assert_str_eq(printed(MT_ANY((mt_bytes){NULL, 0}), MT_FORMAT_JSON), "{\"base64\": \"\"}");
    ck_assert_str_eq(printed(MT_ANY((mt_bytes){"\xFB\xFF\xBF"
                                               "a",
                                               4}),
                             MT_FORMAT_JSON),
                     "{\"base64\": \"+/+/YQ==\"}");
    const char *text = printed(MT_ANY((mt_bytes){zeros, sizeof zeros}), MT_FORMAT_JSON);
    ck_assert_uint_eq(strspn(text + strlen("{\"base64\": \""), "A"), 4 * 1024 + 2);
    mt_drop(knife);
}
END_TEST

void add_text_tests(TCase *tests)
{
    tcase_add_test(tests, text_is_read_as_its_type);
    tcase_add_test(tests, text_that_does_not_fit_is_never_wrapped_or_cut);
    tcase_add_test(tests, every_number_reads_back_as_it_was);
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, what_json_lacks_has_a_stated_form);
}
