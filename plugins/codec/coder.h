/* What gzip and zstd share: the output buffer, its limit and the codec_stream. */
#ifndef PLUGINS_CODER_H
#define PLUGINS_CODER_H

#include <mortise/interfaces/codec.h>
#include <mortise/plugin.h>

#define CODER_LIMIT_OPTION                             \
    MT_OPTION(uint64_t, limit, MT_DEFAULT(1073741824), \
              MT_HELP("the most bytes that one decoding may give"))

/* The input and the room that are left. A step moves both on, and sets the last two fields. */
typedef struct coder_window {
    const uint8_t *input;
    size_t input_size;
    uint8_t *output;
    size_t output_size;
    bool last;     /* no more input follows */
    bool pending;  /* the library ran out of room */
    bool complete; /* the output so far is whole */
} coder_window;

/* One direction of one library. */
typedef struct coder_engine {
    const char *format;
    /* Makes `*state`, or resets the one that is there; fails only for want of memory. */
    bool (*begin)(void **state, int level);
    bool (*step)(void *state, coder_window *window, mt_error *error);
    void (*end)(void *state); /* takes NULL too */
    /* The room to start with when `data` is the whole input. */
    size_t (*estimate)(mt_bytes data);
} coder_engine;

typedef struct coder_settings {
    const coder_engine *engine;
    int level;
    uint64_t limit;
} coder_settings;

MT_CLASS(coder, MT_PRIVATE(coder_settings settings; void *state, *output; size_t size, capacity;
                           uint64_t total; bool complete, ended;));

/* Codes all of `data`. `*state` starts NULL and is kept between calls, as making it costs more than
 * a small input does; the engine's `end` frees it. */
bool coder_run(coder_settings settings, void **state, mt_bytes data, mt_owned_bytes *result,
               mt_error *error);

/* Sets up what mt_new gave, and returns false if that was NULL. */
bool coder_start(coder *self, coder_settings settings);

/* Implements `codec` from two engines, for a class with `level`, `limit`, and their two states in
 * `encoding` and `decoding`. */
#define CODER_IMPL(type, encoder_engine, decoder_engine)                                         \
    CODER_METHODS(type, encode, encoding,                                                        \
                  ((coder_settings){&(encoder_engine), self->level, UINT64_MAX}))                \
    CODER_METHODS(type, decode, decoding, ((coder_settings){&(decoder_engine), 0, self->limit})) \
    static void type##_close(struct type *self)                                                  \
    {                                                                                            \
        (encoder_engine).end(self->encoding);                                                    \
        (decoder_engine).end(self->decoding);                                                    \
    }                                                                                            \
    MT_DESTRUCTOR(type, type##_close);                                                           \
    MT_IMPL(type, codec, encoder, decoder)

/* Defines `encode` and `encoder`, or `decode` and `decoder`. */
#define CODER_METHODS(type, verb, state, settings)                                         \
    static bool type##_##verb(struct type *self, mt_bytes data, mt_owned_bytes *result,    \
                              mt_error *error)                                             \
    {                                                                                      \
        return coder_run(settings, &self->state, data, result, error);                     \
    }                                                                                      \
    static bool type##_##verb##r(struct type *self, codec_stream *result, mt_error *error) \
    {                                                                                      \
        return coder_start(mt_new(self, coder, codec_stream, result, error), settings);    \
    }

#endif
