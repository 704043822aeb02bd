/* Real LADSPA plugins, against the SDK's own host. */
#include <mortise/interfaces/audio_effect.h>

#include "bundled.h"

enum { FRAMES = 30001, RATE = 48000 };

/* The controls that `settings` leaves out stay at their defaults, which `all` spells out. */
static const struct {
    const char *library, *label;
    int channels;
    struct {
        const char *name;
        float value;
    } settings[2];
    const char *all;
} cases[] = {
    {"amp_1181", "amp", 1, {{"Amps gain (dB)", -4.5F}}, "-4.5"},
    {"valve_1209", "valve", 1, {{"Distortion level", 0.5F}}, "0.5 0"},
    {"lowpass_iir_1891", "lowpass_iir", 1, {{"Cutoff Frequency", 900}}, "900 1"},
    {"comb_splitter_1411", "combSplitter", 1, {{"Band separation (Hz)", 200}}, "200"},
    {"dj_eq_1901", "dj_eq", 2, {{"Hi gain (dB)", -12}, {"Lo gain (dB)", 3}}, "3 0 -12"},
    {"sc4_1882",
     "sc4",
     2,
     {{"Threshold level (dB)", -25}, {"Ratio (1:n)", 4}},
     "0 101.125 401 -25 4 3.25 0"},
    {"filter", "hpf", 1, {{NULL, 0}}, "440"},
};

static void put_number(FILE *file, uint32_t number, int size)
{
    for (int i = 0; i < size; i++) fputc((int)(number >> 8 * i & 255), file);
}

/* Noise at a quarter of full scale, so that nothing clips. */
static void write_noise(const char *path, uint32_t channels)
{
    uint64_t seed = 1;
    const uint32_t size = 2 * channels * FRAMES;
    FILE *file = fopen(path, "wb");
    ck_assert(file);
    fputs("RIFF", file), put_number(file, 36 + size, 4);
    fputs("WAVEfmt ", file), put_number(file, 16, 4), put_number(file, 1, 2);
    put_number(file, channels, 2), put_number(file, RATE, 4);
    put_number(file, 2 * channels * RATE, 4), put_number(file, 2 * channels, 2);
    put_number(file, 16, 2), fputs("data", file), put_number(file, size, 4);
    for (uint32_t i = 0; i < size / 2; i++)
        put_number(file, (uint32_t)(random_next(&seed) % 16384) - 8192, 2);
    ck_assert_int_eq(fclose(file), 0);
}

static mt_bytes read_samples(const char *path, char **file)
{
    size_t size;
    *file = read_file(path, &size);
    const char *chunk = memmem(*file, size, "data", 4);
    ck_assert(chunk);
    return (mt_bytes){chunk + 8, size - (size_t)(chunk + 8 - *file)};
}

static int largest_difference(mt_bytes left, mt_bytes right)
{
    const uint8_t *a = left.data, *b = right.data;
    int largest = 0;
    ck_assert_uint_eq(left.size, right.size);
    for (size_t i = 0; i < left.size; i += 2) {
        const int difference =
            abs((int16_t)(a[i] | a[i + 1] << 8) - (int16_t)(b[i] | b[i + 1] << 8));
        if (difference > largest) largest = difference;
    }
    return largest;
}

START_TEST(the_sound_is_within_one_step_of_applyplugin)
{
    write_noise("in.wav", (uint32_t)cases[_i].channels);
    shell("LADSPA_PATH=${LADSPA_PATH:-/usr/lib/ladspa} applyplugin in.wav out.wav %s %s %s >log",
          cases[_i].library, cases[_i].label, cases[_i].all);
    const mt_setting settings[] = {{"library", MT_ANY(cases[_i].library)},
                                   {"label", MT_ANY(cases[_i].label)},
                                   {"rate", MT_ANY((int)RATE)}};
    const mt_options options = {NULL, settings, COUNT(settings)};
    audio_effect effect;
    assert_ok(mt_create(host, audio_effect, "ladspa", &options, &effect, &error));
    for (int i = 0; i < 2 && cases[_i].settings[i].name; i++)
        assert_ok(audio_effect_set(effect, cases[_i].settings[i].name, cases[_i].settings[i].value,
                                   &error));
    char *input, *expected;
    mt_owned_bytes output;
    assert_ok(audio_effect_apply_pcm16(effect, read_samples("in.wav", &input), &output, &error));
    const int difference = largest_difference(BYTES(output), read_samples("out.wav", &expected));
    ck_assert_int_le(difference, 1);
    free(input);
    free(expected);
    mt_release(&output);
    mt_drop(effect);
}
END_TEST

void add_tests(TCase *tests)
{
    add_host(tests);
    tcase_add_loop_test(tests, the_sound_is_within_one_step_of_applyplugin, 0, COUNT(cases));
}
