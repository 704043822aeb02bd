/* A processor of sound. Bundled: ladspa.
 *
 * Samples are interleaved, a frame being one for each channel, and full scale is -1 to 1. An effect
 * gives one frame for each that it takes, and successive calls continue the same sound. Its format
 * is fixed when it is created, by options that should be named `rate` and `channels`. */
#ifndef MORTISE_INTERFACES_AUDIO_EFFECT_H
#define MORTISE_INTERFACES_AUDIO_EFFECT_H

#include <stdlib.h>

#include "../interface.h"

/* `rate` is in frames a second. No field is zero. */
MT_STRUCT(audio_format, (uint32_t, rate), (uint32_t, input_channels), (uint32_t, output_channels));

/* A bound that the control lacks is infinite. A meter is set by the effect, not by the caller. */
MT_STRUCT(audio_control, (mt_str, name), (float, value), (float, minimum), (float, maximum),
          (bool, is_meter));

MT_SLICE(audio_control_list, audio_control);
MT_SLICE(audio_input, float);
MT_WRITABLE_SLICE(audio_output, float);
MT_OWNED_SLICE(audio_samples, float);

/* controls      lists them with their present values, until the effect's next call.
 * set           fails for an unknown name, a meter or a value out of range.
 * process       takes whole frames and fills `output`, which holds as many and does not overlap.
 * reset         forgets the sound so far, and keeps the controls.
 * apply         is `process` into new memory, for mt_release.
 * apply_pcm16   is the same for signed 16-bit little-endian samples with no header. It rounds to
 *               the nearest step and clips at full scale. */
#define audio_effect_METHODS                                                            \
    MT_METHOD(audio_format, format)                                                     \
    MT_METHOD(audio_control_list, controls)                                             \
    MT_METHOD(MT_FALLIBLE(void), set, (mt_str, name), (float, value))                   \
    MT_METHOD(MT_FALLIBLE(void), process, (audio_input, input), (audio_output, output)) \
    MT_METHOD(MT_FALLIBLE(void), reset)                                                 \
    MT_PROVIDED(MT_FALLIBLE(audio_samples), apply, (audio_input, input))                \
    MT_PROVIDED(MT_FALLIBLE(mt_owned_bytes), apply_pcm16, (mt_bytes, data))
MT_INTERFACE(audio_effect, "org.mortise.audio_effect", 1);

static inline bool audio_effect_apply_default(audio_effect effect, audio_input input,
                                              audio_samples *result, mt_error *error)
{
    const audio_format format = audio_effect_format(effect);
    const size_t frames = input.size / format.input_channels;
    float *samples = (float *)calloc(frames + 1, format.output_channels * sizeof *samples);
    if (!samples) return mt_fail(error, MT_ERROR_MEMORY, "out of memory");
    const audio_output output = {samples, frames * format.output_channels};
    if (!audio_effect_process(effect, input, output, error)) {
        free(samples);
        return false;
    }
    mt_own(result, samples, output.size, free);
    return true;
}

static inline void mt__from_pcm16(const uint8_t *pcm, float *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        samples[i] = (float)(int16_t)(pcm[2 * i] | pcm[2 * i + 1] << 8) / 32768;
}

static inline void mt__to_pcm16(const float *samples, uint8_t *pcm, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        /* With 32768 added no step is negative, so the cast rounds them all alike. */
        const double raised = (__builtin_isnan(samples[i]) ? 0 : samples[i] * 32768.0) + 32768.5;
        const unsigned step = raised < 0 ? 0 : raised > 65535 ? 65535 : (unsigned)raised;
        pcm[2 * i] = (uint8_t)step;
        pcm[2 * i + 1] = (uint8_t)(step >> 8 ^ 0x80);
    }
}

static inline bool audio_effect_apply_pcm16_default(audio_effect effect, mt_bytes data,
                                                    mt_owned_bytes *result, mt_error *error)
{
    const audio_format format = audio_effect_format(effect);
    const size_t in = format.input_channels, out = format.output_channels;
    const size_t frames = data.size / (2 * in), block = 2048;
    if (data.size % (2 * in) != 0)
        return mt_fail(error, MT_ERROR_ARGUMENT, "%zu bytes are not whole frames of %zu bytes",
                       data.size, 2 * in);
    uint8_t *pcm = (uint8_t *)calloc(frames + 1, 2 * out);
    float *samples = (float *)calloc(in + out, block * sizeof *samples);
    bool ok = pcm && samples;
    if (!ok) mt_fail(error, MT_ERROR_MEMORY, "out of memory");
    for (size_t done = 0; ok && done < frames; done += block) {
        const size_t count = frames - done < block ? frames - done : block;
        const audio_input input = {samples, count * in};
        const audio_output output = {samples + input.size, count * out};
        mt__from_pcm16((const uint8_t *)data.data + done * 2 * in, samples, input.size);
        ok = audio_effect_process(effect, input, output, error);
        mt__to_pcm16(output.data, pcm + done * 2 * out, output.size);
    }
    free(samples);
    if (ok)
        mt_own(result, pcm, frames * 2 * out, free);
    else
        free(pcm);
    return ok;
}

#endif
