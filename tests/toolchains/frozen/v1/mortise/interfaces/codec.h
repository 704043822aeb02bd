/* A reversible coding of bytes, such as a compression format. Bundled: gzip and zstd. */
#ifndef MORTISE_INTERFACES_CODEC_H
#define MORTISE_INTERFACES_CODEC_H

#include "../interface.h"

/* One run of a codec over input that comes in pieces of any size. The results, put end to end, are
 * its output; each may be empty, and lasts until the stream's next call.
 *
 * write    takes the next piece.
 * finish   gives the rest. Decoded output is known to be whole and sound only once this succeeds.
 *
 * After `finish` or a failure, every call fails. A stream may outlive its codec. */
#define codec_stream_METHODS                                  \
    MT_METHOD(MT_FALLIBLE(mt_bytes), write, (mt_bytes, data)) \
    MT_METHOD(MT_FALLIBLE(mt_bytes), finish)
MT_INTERFACE(codec_stream, "org.mortise.codec_stream", 1);

/* encode, decode     code all of `data`; give the result to mt_release.
 * encoder, decoder   start a stream; give it to mt_drop.
 *
 * Decoding fails with MT_ERROR_ARGUMENT for input that is damaged, cut short or followed by
 * something else, and with MT_ERROR_LIMIT for more output than the codec allows. */
#define codec_METHODS                                                \
    MT_METHOD(MT_FALLIBLE(mt_owned_bytes), encode, (mt_bytes, data)) \
    MT_METHOD(MT_FALLIBLE(mt_owned_bytes), decode, (mt_bytes, data)) \
    MT_OPTIONAL(MT_FALLIBLE(MT_OWNED(codec_stream)), encoder)        \
    MT_OPTIONAL(MT_FALLIBLE(MT_OWNED(codec_stream)), decoder)
MT_INTERFACE(codec, "org.mortise.codec", 1);

#endif
