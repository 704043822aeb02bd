/* The Zstandard format, from libzstd. */
#include <zstd.h>
#include <zstd_errors.h>

#include "coder.h"

/* `status` is an error, or else zero once a frame is whole. */
static bool settle(size_t status, ZSTD_inBuffer input, ZSTD_outBuffer output, coder_window *window,
                   mt_error *error)
{
    if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
        return mt_fail(error, MT_ERROR_MEMORY, "out of memory for zstd data");
    if (ZSTD_isError(status))
        return mt_fail(error, MT_ERROR_ARGUMENT, "the data is damaged or not all zstd: %s",
                       ZSTD_getErrorName(status));
    if (input.pos > 0) window->input += input.pos;
    window->input_size -= input.pos;
    window->output_size -= output.pos;
    window->pending = output.pos == output.size;
    window->complete = status == 0;
    return true;
}

static bool compressor_begin(void **state, int level)
{
    if (!*state) *state = ZSTD_createCCtx();
    if (!*state) return false;
    ZSTD_CCtx_reset(*state, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(*state, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(*state, ZSTD_c_checksumFlag, 1);
    return true;
}

static bool compressor_step(void *state, coder_window *window, mt_error *error)
{
    ZSTD_inBuffer input = {window->input, window->input_size, 0};
    ZSTD_outBuffer output = {window->output, window->output_size, 0};
    const size_t status =
        ZSTD_compressStream2(state, &output, &input, window->last ? ZSTD_e_end : ZSTD_e_continue);
    if (!settle(status, input, output, window, error)) return false;
    window->complete &= window->last;
    return true;
}

static void compressor_end(void *state) { ZSTD_freeCCtx(state); }

/* Given room for all of the output, either direction works in place, with no window to copy. */
static size_t compressor_estimate(mt_bytes data) { return ZSTD_compressBound(data.size); }

static size_t decompressor_estimate(mt_bytes data)
{
    const unsigned long long size = ZSTD_getFrameContentSize(data.data, data.size);
    return size < ZSTD_CONTENTSIZE_ERROR ? (size_t)size : data.size;
}

/* Any window is allowed: no more of it is touched than the limit lets out. */
static bool decompressor_begin(void **state, int level)
{
    (void)level;
    if (!*state) *state = ZSTD_createDCtx();
    if (!*state) return false;
    ZSTD_DCtx_reset(*state, ZSTD_reset_session_only);
    ZSTD_DCtx_setParameter(*state, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return true;
}

static bool decompressor_step(void *state, coder_window *window, mt_error *error)
{
    ZSTD_inBuffer input = {window->input, window->input_size, 0};
    ZSTD_outBuffer output = {window->output, window->output_size, 0};
    const size_t status = ZSTD_decompressStream(state, &output, &input);
    return settle(status, input, output, window, error);
}

static void decompressor_end(void *state) { ZSTD_freeDCtx(state); }

static const coder_engine compressor = {"zstd", compressor_begin, compressor_step, compressor_end,
                                        compressor_estimate};
static const coder_engine decompressor = {"zstd", decompressor_begin, decompressor_step,
                                          decompressor_end, decompressor_estimate};

MT_CLASS(zstd,
         MT_OPTION(int, level, MT_DEFAULT(3), MT_RANGE(-131072, 22),
                   MT_HELP("higher is smaller and slower; below 0 is the command's --fast")),
         CODER_LIMIT_OPTION, MT_PRIVATE(void *encoding, *decoding;));

CODER_IMPL(zstd, compressor, decompressor);
MT_PLUGIN("zstd", PACKAGE_VERSION);
