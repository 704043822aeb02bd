/* The gzip format, from zlib. */
#define ZLIB_CONST
#include <endian.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "coder.h"

enum { GZIP_WINDOW = 16 + MAX_WBITS, MEMORY_LEVEL = 8 };

/* zlib counts in uInt, so a step sees only the start of a longer window. */
static int run(int (*code)(z_stream *, int), z_stream *stream, coder_window *window, bool finish)
{
    stream->next_in = window->input;
    stream->next_out = window->output;
    const uInt input = window->input_size < UINT_MAX ? (uInt)window->input_size : UINT_MAX;
    const uInt output = window->output_size < UINT_MAX ? (uInt)window->output_size : UINT_MAX;
    stream->avail_in = input;
    stream->avail_out = output;
    const int status = code(stream, finish && input == window->input_size ? Z_FINISH : Z_NO_FLUSH);
    window->input = stream->next_in;
    window->input_size -= input - stream->avail_in;
    window->output_size -= output - stream->avail_out;
    window->pending = stream->avail_out == 0;
    window->complete = status == Z_STREAM_END;
    return status;
}

static void deflater_end(void *state)
{
    deflateEnd(state);
    free(state);
}

/* A reset fails on a stream that is still zeroed. */
static bool deflater_begin(void **state, int level)
{
    if (!*state) *state = calloc(1, sizeof(z_stream));
    if (deflateReset(*state) == Z_OK)
        return deflateParams(*state, level, Z_DEFAULT_STRATEGY) == Z_OK;
    return deflateInit2(*state, level, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) ==
           Z_OK;
}

static bool deflater_step(void *state, coder_window *window, mt_error *error)
{
    return run(deflate, state, window, window->last) != Z_STREAM_ERROR ||
           mt_fail(error, MT_ERROR_FAILED, "zlib cannot encode the data");
}

static void inflater_end(void *state)
{
    inflateEnd(state);
    free(state);
}

static bool inflater_begin(void **state, int level)
{
    (void)level;
    if (!*state) *state = calloc(1, sizeof(z_stream));
    return inflateReset(*state) == Z_OK || inflateInit2(*state, GZIP_WINDOW) == Z_OK;
}

static bool inflater_step(void *state, coder_window *window, mt_error *error)
{
    z_stream *stream = state;
    switch (run(inflate, stream, window, false)) {
    case Z_STREAM_END: inflateReset(stream); return true; /* another member may follow */
    case Z_OK:
    case Z_BUF_ERROR: return true;
    case Z_MEM_ERROR: return mt_fail(error, MT_ERROR_MEMORY, "out of memory for gzip data");
    default:
        return mt_fail(error, MT_ERROR_ARGUMENT, "the data is damaged or not all gzip: %s",
                       stream->msg ? stream->msg : "no reason given");
    }
}

static size_t deflater_estimate(mt_bytes data) { return data.size + 64; }

/* A member ends with the low 32 bits of its size. */
static size_t inflater_estimate(mt_bytes data)
{
    uint32_t size = 0;
    if (data.size >= sizeof size)
        memcpy(&size, (const char *)data.data + data.size - sizeof size, sizeof size);
    return le32toh(size);
}

static const coder_engine deflater = {"gzip", deflater_begin, deflater_step, deflater_end,
                                      deflater_estimate};
static const coder_engine inflater = {"gzip", inflater_begin, inflater_step, inflater_end,
                                      inflater_estimate};

MT_CLASS(gzip,
         MT_OPTION(int, level, MT_DEFAULT(6), MT_RANGE(0, 9),
                   MT_HELP("1 is the fastest and 9 the smallest; 0 only stores")),
         CODER_LIMIT_OPTION, MT_PRIVATE(void *encoding, *decoding;));

CODER_IMPL(gzip, deflater, inflater);
MT_PLUGIN("gzip", PACKAGE_VERSION);
