#include <float.h>
#include <mortise/interfaces/audio_effect.h>

#include "bundled.h"

#define ODD_PATH "path=" BUILD_DIR "/tests/plugins/.libs/odd_ladspa.so"
#define SAMPLES(...) \
    ((audio_input){(float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float)})

static audio_effect create(const mt_options *options)
{
    audio_effect effect;
    assert_ok(mt_create(host, audio_effect, "ladspa", options, &effect, &error));
    return effect;
}

static void assert_gives(audio_effect effect, audio_input input, audio_input expected)
{
    audio_samples output;
    assert_ok(audio_effect_apply(effect, input, &output, &error));
    assert_same((mt_bytes){output.data, output.size * sizeof(float)},
                (mt_bytes){expected.data, expected.size * sizeof(float)});
    mt_release(&output);
}

START_TEST(copies_of_a_mono_plugin_keep_their_channels_apart)
{
    const audio_effect delay = create(MT_WITH("library=delay", "rate=4", "channels=2"));
    assert_ok(audio_effect_set(delay, "Delay (Seconds)", 0.25F, &error));
    assert_ok(audio_effect_set(delay, "Dry/Wet Balance", 1, &error));
    assert_gives(delay, SAMPLES(1, 2, 3, 4), SAMPLES(0, 0, 1, 2));
    assert_gives(delay, SAMPLES(5, 6), SAMPLES(3, 4));
    mt_drop(delay);
}
END_TEST

START_TEST(controls_start_at_the_defaults_that_ladspa_defines)
{
    static const audio_control expected[] = {{"Level", 1, 0, 1, false},
                                             {"Level #2", 2, 0, 8, false},
                                             {"Cutoff", 2000, 1000, 4000, false},
                                             {"Steps", 4, 0, 5, false},
                                             {"Plain", 3, 3, __builtin_inff(), false}};
    const audio_effect effect = create(MT_WITH(ODD_PATH, "label=counter", "rate=8000"));
    const audio_control_list controls = audio_effect_controls(effect);
    ck_assert_uint_eq(controls.size, COUNT(expected));
    for (int i = 0; i < COUNT(expected); i++) {
        ck_assert_str_eq(controls.data[i].name, expected[i].name);
        ck_assert_float_eq_tol(controls.data[i].value, expected[i].value, 0.001F);
        ck_assert_float_eq(controls.data[i].minimum, expected[i].minimum);
        ck_assert_float_eq(controls.data[i].maximum, expected[i].maximum);
    }
    mt_drop(effect);
}
END_TEST

START_TEST(a_wrong_setting_is_explained_and_changes_nothing)
{
    const audio_effect effect = create(MT_WITH(ODD_PATH, "label=counter"));
    assert_ok(audio_effect_set(effect, "Level #2", 8, &error));
    assert_fails(audio_effect_set(effect, "Level #2", 9, &error), "takes 0 to 8, not 9");
    assert_fails(audio_effect_set(effect, "Level #2", __builtin_nanf(""), &error), "not nan");
    assert_fails(audio_effect_set(effect, "cutoff", 1, &error), "\"Cutoff\", \"Steps\"");
    ck_assert_float_eq(audio_effect_controls(effect).data[1].value, 8);
    mt_drop(effect);
}
END_TEST

START_TEST(a_successor_has_the_controls_that_were_set)
{
    const audio_effect old = create(MT_WITH("library=amp", "label=amp_mono"));
    audio_effect successor;
    assert_ok(audio_effect_set(old, "Gain", 3, &error));
    assert_ok(mt_succeed(old, &successor, &error));
    mt_drop(old);
    assert_gives(successor, SAMPLES(0.25F), SAMPLES(0.75F));
    mt_drop(successor);
}
END_TEST

START_TEST(a_generator_goes_on_until_it_is_reset)
{
    const audio_effect counter = create(MT_WITH(ODD_PATH, "label=counter"));
    assert_gives(counter, SAMPLES(9, 9), SAMPLES(0, 1));
    assert_gives(counter, SAMPLES(9), SAMPLES(2));
    assert_ok(audio_effect_reset(counter, &error));
    assert_gives(counter, SAMPLES(9), SAMPLES(0));
    mt_drop(counter);
}
END_TEST

START_TEST(an_analyser_passes_sound_on_and_sets_its_meter)
{
    const audio_effect root = create(MT_WITH(ODD_PATH, "label=root"));
    assert_gives(root, SAMPLES(1, 0.25F), SAMPLES(1, 0.25F));
    ck_assert_float_eq(audio_effect_controls(root).data[0].value, 0.5F);
    assert_fails(audio_effect_set(root, "Level", 0, &error), "is a meter");
    mt_drop(root);
}
END_TEST

START_TEST(pcm_is_exact_at_unit_gain_and_clips_above_it)
{
    const audio_effect amp = create(MT_WITH("library=amp.so", "label=amp_mono"));
    static uint16_t every[65536];
    mt_owned_bytes result;
    for (int i = 0; i < COUNT(every); i++) every[i] = (uint16_t)i;
    assert_ok(audio_effect_apply_pcm16(amp, (mt_bytes){every, sizeof every}, &result, &error));
    assert_same(BYTES(result), (mt_bytes){every, sizeof every});
    mt_release(&result);
    assert_ok(audio_effect_set(amp, "Gain", 3, &error));
    assert_ok(audio_effect_apply_pcm16(amp, TEXT("\0\x40\0\xC0\xFF\xFF"), &result, &error));
    assert_same(BYTES(result), TEXT("\xFF\x7F\0\x80\xFD\xFF"));
    mt_release(&result);
    mt_drop(amp);
}
END_TEST

START_TEST(only_whole_frames_are_taken)
{
    const audio_effect amp = create(MT_WITH("library=amp", "label=amp_stereo"));
    audio_samples samples;
    mt_owned_bytes pcm;
    float one;
    assert_fails(audio_effect_apply(amp, SAMPLES(1, 2, 3), &samples, &error), "whole frames");
    assert_fails(audio_effect_apply_pcm16(amp, TEXT("123456"), &pcm, &error), "whole frames");
    assert_fails(audio_effect_process(amp, SAMPLES(1, 2), (audio_output){&one, 1}, &error),
                 "must hold 2 samples");
    assert_gives(amp, (audio_input){NULL, 0}, (audio_input){NULL, 0});
    mt_drop(amp);
}
END_TEST

static const struct {
    const char *options[4], *reason;
} refusals[] = {
    {{NULL}, "one of the options"},
    {{"library=amp", ODD_PATH}, "one of the options"},
    {{"library=absent"}, "no LADSPA library absent.so"},
    {{"library=../ladspa/amp"}, "takes a name"},
    {{"path=libm.so.6"}, "no such file"},
    {{"path=" SOURCE_DIR "/LICENSE"}, "invalid ELF header"},
    {{"path=" BUILD_DIR "/plugins/.libs/packed_store.so"}, "not a LADSPA library"},
    {{ODD_PATH}, "plugins: counter root"},
    {{ODD_PATH, "label=rot"}, "plugins: counter root"},
    {{ODD_PATH, "label=root", "rate=100"}, "refuses to start"},
    {{"library=amp", "label=amp_stereo", "channels=3"}, "cannot take 3 channels"},
};

START_TEST(wrong_options_are_explained)
{
    const mt_options options = {.texts = refusals[_i].options};
    audio_effect effect;
    assert_fails(mt_create(host, audio_effect, "ladspa", &options, &effect, &error),
                 refusals[_i].reason);
}
END_TEST

START_TEST(a_library_cannot_turn_off_denormal_numbers)
{
    shell("${CC:-cc} -shared -fPIC -ffast-math -o fast.so " SOURCE_DIR
          "/tests/plugins/odd_ladspa.c");
    setenv("LADSPA_PATH", "/nowhere::.", 1);
    mt_drop(create(MT_WITH("library=fast", "label=root")));
    volatile float tiny = FLT_MIN;
    tiny /= 4;
    ck_assert(tiny > 0);
}
END_TEST

void add_tests(TCase *tests)
{
    add_host(tests);
    tcase_add_test(tests, copies_of_a_mono_plugin_keep_their_channels_apart);
    tcase_add_test(tests, controls_start_at_the_defaults_that_ladspa_defines);
    tcase_add_test(tests, a_wrong_setting_is_explained_and_changes_nothing);
    tcase_add_test(tests, a_successor_has_the_controls_that_were_set);
    tcase_add_test(tests, a_generator_goes_on_until_it_is_reset);
    tcase_add_test(tests, an_analyser_passes_sound_on_and_sets_its_meter);
    tcase_add_test(tests, pcm_is_exact_at_unit_gain_and_clips_above_it);
    tcase_add_test(tests, only_whole_frames_are_taken);
    tcase_add_loop_test(tests, wrong_options_are_explained, 0, COUNT(refusals));
    tcase_add_test(tests, a_library_cannot_turn_off_denormal_numbers);
}
