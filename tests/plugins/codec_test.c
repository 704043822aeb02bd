#include <mortise/interfaces/codec.h>

#include "bundled.h"

/* Each is also the name of the command that it is checked against. */
static const char *const types[] = {"gzip", "zstd"};

static codec create(int type, const char *option)
{
    codec made;
    assert_ok(mt_create(host, codec, types[type], MT_WITH(option), &made, &error));
    return made;
}

static mt_owned_bytes encoded(codec coder, mt_bytes data)
{
    mt_owned_bytes packed;
    assert_ok(codec_encode(coder, data, &packed, &error));
    return packed;
}

static mt_owned_bytes contents(const char *path)
{
    size_t size;
    char *data = read_file(path, &size);
    mt_owned_bytes bytes;
    mt_own(&bytes, data, size, free);
    return bytes;
}

/* Feeds a new stream pieces of random sizes, empty ones too. */
static bool stream_all(codec coder, bool encode, mt_bytes data, mt_owned_bytes *result)
{
    static uint64_t seed = 7;
    codec_stream stream;
    assert_ok((encode ? codec_encoder : codec_decoder)(coder, &stream, &error));
    char *output;
    size_t size;
    FILE *sink = open_memstream(&output, &size);
    bool ok = true;
    for (bool last = false; ok && !last;) {
        const mt_bytes piece = {data.data, random_length(&seed, data.size)};
        mt_bytes made;
        last = data.size == 0;
        ok = last ? codec_stream_finish(stream, &made, &error)
                  : codec_stream_write(stream, piece, &made, &error);
        if (made.size > 0) fwrite(made.data, 1, made.size, sink);
        if (!last) data = (mt_bytes){(const char *)data.data + piece.size, data.size - piece.size};
    }
    fclose(sink);
    mt_own(result, output, size, free);
    if (!ok) mt_release(result);
    mt_drop(stream);
    return ok;
}

static void assert_decodes(codec coder, mt_bytes packed, mt_bytes expected)
{
    mt_owned_bytes whole, streamed;
    assert_ok(codec_decode(coder, packed, &whole, &error));
    assert_ok(stream_all(coder, false, packed, &streamed));
    assert_same(BYTES(whole), expected);
    assert_same(BYTES(streamed), expected);
    mt_release(&whole);
    mt_release(&streamed);
}

static void assert_refused(codec coder, mt_bytes packed, int code, const char *part)
{
    mt_owned_bytes result;
    assert_fails(codec_decode(coder, packed, &result, &error), part);
    ck_assert_int_eq(error.code, code);
    ck_assert_ptr_null(result.data);
    assert_fails(stream_all(coder, false, packed, &result), part);
    ck_assert_int_eq(error.code, code);
}

START_TEST(random_data_comes_back_whole_or_in_pieces)
{
    uint64_t seed = 1;
    const codec coder = create(_i, NULL);
    for (int round = 0; round < 150; round++) {
        mt_owned_bytes data = random_bytes(&seed, random_length(&seed, 600000));
        mt_owned_bytes whole = encoded(coder, BYTES(data)), streamed;
        assert_ok(stream_all(coder, true, BYTES(data), &streamed));
        assert_decodes(coder, BYTES(whole), BYTES(data));
        assert_decodes(coder, BYTES(streamed), BYTES(data));
        mt_release(&data);
        mt_release(&whole);
        mt_release(&streamed);
    }
    mt_drop(coder);
}
END_TEST

START_TEST(the_command_reads_what_is_encoded)
{
    uint64_t seed = 2;
    const codec coder = create(_i, NULL);
    for (size_t size = 0; size < 2000000; size = size * 100 + 1) {
        mt_owned_bytes data = random_bytes(&seed, size);
        mt_owned_bytes whole = encoded(coder, BYTES(data)), streamed;
        assert_ok(stream_all(coder, true, BYTES(data), &streamed));
        write_file("plain", data.data, data.size);
        write_file("whole", whole.data, whole.size);
        write_file("streamed", streamed.data, streamed.size);
        shell("cat whole streamed | %s -d >twice && cat plain plain | cmp - twice", types[_i]);
        mt_release(&data);
        mt_release(&whole);
        mt_release(&streamed);
    }
    mt_drop(coder);
}
END_TEST

START_TEST(the_members_that_the_command_writes_are_joined)
{
    shell("c='%s -qc'; seq 50000 >a; : >b; seq 9 >c; cat a b c a >plain; "
          "{ $c a; $c b; cat c | $c -9; cat a | $c -1; } >packed",
          types[_i]);
    const codec coder = create(_i, NULL);
    mt_owned_bytes packed = contents("packed"), plain = contents("plain");
    assert_decodes(coder, BYTES(packed), BYTES(plain));
    mt_release(&packed);
    mt_release(&plain);
    mt_drop(coder);
}
END_TEST

START_TEST(zstd_takes_skippable_frames_and_long_windows)
{
    shell("{ printf 'P*M\\030\\1\\0\\0\\0x'; echo hello | zstd --long=28; } >packed");
    const codec coder = create(1, NULL);
    mt_owned_bytes packed = contents("packed");
    assert_decodes(coder, BYTES(packed), TEXT("hello\n"));
    mt_release(&packed);
    mt_drop(coder);
}
END_TEST

START_TEST(input_that_is_cut_short_or_runs_on_is_refused)
{
    const codec coder = create(_i, NULL);
    mt_owned_bytes packed = encoded(coder, TEXT("some text, some text, some text"));
    char longer[256] = {0};
    for (size_t size = 0; size < packed.size; size++)
        assert_refused(coder, (mt_bytes){packed.data, size}, MT_ERROR_ARGUMENT, "truncated");
    memcpy(longer, packed.data, packed.size);
    for (size_t extra = 1; extra < 20; extra++)
        assert_refused(coder, (mt_bytes){longer, packed.size + extra}, MT_ERROR_ARGUMENT,
                       types[_i]);
    assert_refused(coder, TEXT("this was never encoded"), MT_ERROR_ARGUMENT, "damaged");
    assert_decodes(coder, BYTES(packed), TEXT("some text, some text, some text"));
    mt_release(&packed);
    mt_drop(coder);
}
END_TEST

/* Some bits, such as those of gzip's time stamp, have no bearing on the data. */
START_TEST(a_flipped_bit_never_gives_other_data)
{
    uint64_t seed = 3;
    const codec coder = create(_i, NULL);
    mt_owned_bytes data = random_bytes(&seed, 600), packed = encoded(coder, BYTES(data)), result;
    for (size_t bit = 0; bit < packed.size * 8; bit++) {
        ((uint8_t *)packed.data)[bit / 8] ^= 1U << bit % 8;
        if (codec_decode(coder, BYTES(packed), &result, &error))
            assert_same(BYTES(result), BYTES(data));
        else
            ck_assert_msg(error.code == MT_ERROR_ARGUMENT, "%s", error.message);
        mt_release(&result);
        ((uint8_t *)packed.data)[bit / 8] ^= 1U << bit % 8;
    }
    mt_release(&data);
    mt_release(&packed);
    mt_drop(coder);
}
END_TEST

START_TEST(the_limit_is_exact_and_covers_all_members)
{
    shell("head -c 100000 /dev/zero >half; cat half half >plain; "
          "c=%s; { $c -c half; cat half | $c; } >packed",
          types[_i]);
    const codec enough = create(_i, "limit=200000"), tight = create(_i, "limit=199999");
    mt_owned_bytes packed = contents("packed"), plain = contents("plain");
    assert_decodes(enough, BYTES(packed), BYTES(plain));
    assert_refused(tight, BYTES(packed), MT_ERROR_LIMIT, "limit of 199999 bytes");
    mt_release(&packed);
    mt_release(&plain);
    mt_drop(enough);
    mt_drop(tight);
}
END_TEST

START_TEST(the_level_is_used_and_checked)
{
    codec fast = create(_i, "level=1"), small = create(_i, _i ? "level=19" : "level=9"), wrong;
    mt_owned_bytes data = contents(SOURCE_DIR "/tests/plugins/codec_test.c");
    mt_owned_bytes larger = encoded(fast, BYTES(data)), smaller = encoded(small, BYTES(data));
    ck_assert_uint_lt(smaller.size, larger.size);
    assert_fails(mt_create(host, codec, types[_i], MT_WITH("level=23"), &wrong, &error), "level");
    mt_release(&data);
    mt_release(&larger);
    mt_release(&smaller);
    mt_drop(fast);
    mt_drop(small);
}
END_TEST

START_TEST(a_stream_outlives_its_codec_and_ends_once)
{
    const codec coder = create(_i, NULL);
    codec_stream encoder, decoder;
    mt_bytes packed, plain;
    assert_ok(codec_encoder(coder, &encoder, &error) && codec_decoder(coder, &decoder, &error));
    mt_drop(coder);
    for (int i = 0; i < 50; i++) assert_ok(codec_stream_write(decoder, NOTHING, &plain, &error));
    assert_ok(codec_stream_finish(encoder, &packed, &error));
    assert_ok(codec_stream_write(decoder, packed, &plain, &error));
    assert_fails(codec_stream_write(decoder, TEXT("something else"), &plain, &error), "damaged");
    assert_fails(codec_stream_finish(decoder, &plain, &error), "already");
    assert_fails(codec_stream_write(encoder, TEXT("late"), &packed, &error), "already");
    mt_drop(encoder);
    mt_drop(decoder);
}
END_TEST

/* Level 0 of gzip stores, so that the encoded form is past 4 GiB too. */
START_TEST(data_past_4_gib_comes_back_once_the_limit_allows)
{
    const codec usual = create(_i, "level=0"), roomy = create(_i, "limit=5000000000");
    const mt_bytes zeros = large_zeros();
    mt_owned_bytes packed = encoded(usual, zeros), result;
    assert_fails(codec_decode(usual, BYTES(packed), &result, &error), "limit of 1073741824");
    assert_ok(codec_decode(roomy, BYTES(packed), &result, &error));
    assert_same(BYTES(result), zeros);
    mt_release(&packed);
    mt_release(&result);
    mt_drop(usual);
    mt_drop(roomy);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const shared[] = {random_data_comes_back_whole_or_in_pieces,
                                   the_command_reads_what_is_encoded,
                                   the_members_that_the_command_writes_are_joined,
                                   input_that_is_cut_short_or_runs_on_is_refused,
                                   a_flipped_bit_never_gives_other_data,
                                   the_limit_is_exact_and_covers_all_members,
                                   the_level_is_used_and_checked,
                                   a_stream_outlives_its_codec_and_ends_once};
    add_host(tests);
    for (int i = 0; i < COUNT(shared); i++) tcase_add_loop_test(tests, shared[i], 0, COUNT(types));
    tcase_add_test(tests, zstd_takes_skippable_frames_and_long_windows);
    if (wants_large_tests())
        tcase_add_loop_test(tests, data_past_4_gib_comes_back_once_the_limit_allows, 0,
                            COUNT(types));
}
