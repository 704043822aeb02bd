#include <mortise/interfaces/digest.h>

#include "bundled.h"

static const char *const types[] = {"sha256", "crc32"};

/* The examples of FIPS 180-2, and the check value of CRC-32. */
static const struct {
    const char *type, *input, *hex;
} published[] = {
    {"sha256", "", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
    {"sha256", "abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
    {"sha256", "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
     "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"},
    {"crc32", "", "00000000"},
    {"crc32", "123456789", "cbf43926"},
};

static digest create(const char *type)
{
    digest made;
    assert_ok(mt_create(host, digest, type, NULL, &made, &error));
    return made;
}

static mt_str hex_of(digest maker, mt_bytes data)
{
    mt_str hex;
    assert_ok(digest_hex(maker, data, &hex, &error));
    return hex;
}

START_TEST(published_values_come_out_each_time)
{
    const digest maker = create(published[_i].type);
    const mt_bytes input = {published[_i].input, strlen(published[_i].input)};
    ck_assert_str_eq(hex_of(maker, input), published[_i].hex);
    ck_assert_str_eq(hex_of(maker, input), published[_i].hex);
    mt_drop(maker);
}
END_TEST

START_TEST(a_stream_outlives_its_maker_and_agrees_after_every_piece)
{
    uint64_t seed = 1;
    mt_owned_bytes data = random_bytes(&seed, 100000);
    const digest maker = create(types[_i]), whole = create(types[_i]);
    digest_stream stream;
    assert_ok(digest_start(maker, &stream, &error));
    mt_drop(maker);
    for (size_t done = 0; done < data.size;) {
        const mt_bytes piece = {(char *)data.data + done, random_length(&seed, data.size - done)};
        mt_str hex;
        assert_ok(digest_stream_write(stream, piece, &error));
        assert_ok(digest_stream_write(stream, NOTHING, &error));
        assert_ok(digest_stream_hex(stream, &hex, &error));
        done += piece.size;
        ck_assert_str_eq(hex, hex_of(whole, (mt_bytes){data.data, done}));
    }
    mt_drop(stream);
    mt_drop(whole);
    mt_release(&data);
}
END_TEST

START_TEST(input_past_4_gib_counts_in_full)
{
    const mt_bytes zeros = large_zeros();
    const digest sha256 = create("sha256"), crc32 = create("crc32");
    shell("head -c %zu /dev/zero | sha256sum | grep -q %s", zeros.size, hex_of(sha256, zeros));
    shell("head -c %zu /dev/zero | gzip -1 | gzip -lv | grep -q %s", zeros.size,
          hex_of(crc32, zeros));
    mt_drop(sha256);
    mt_drop(crc32);
}
END_TEST

void add_tests(TCase *tests)
{
    add_host(tests);
    tcase_add_loop_test(tests, published_values_come_out_each_time, 0, COUNT(published));
    tcase_add_loop_test(tests, a_stream_outlives_its_maker_and_agrees_after_every_piece, 0,
                        COUNT(types));
    if (wants_large_tests()) tcase_add_test(tests, input_past_4_gib_counts_in_full);
}
