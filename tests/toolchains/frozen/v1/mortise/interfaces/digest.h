/* A hash or checksum of bytes. Bundled: sha256 and crc32.
 *
 * A digest is lower-case hexadecimal text, which lasts until the object's next call. */
#ifndef MORTISE_INTERFACES_DIGEST_H
#define MORTISE_INTERFACES_DIGEST_H

#include "../interface.h"

/* The digest of input that comes in pieces of any size. A stream may outlive its maker.
 *
 * write   takes the next piece.
 * hex     gives the digest of all that was written so far; more may follow. */
#define digest_stream_METHODS                             \
    MT_METHOD(MT_FALLIBLE(void), write, (mt_bytes, data)) \
    MT_METHOD(MT_FALLIBLE(mt_str), hex)
MT_INTERFACE(digest_stream, "org.mortise.digest_stream", 1);

/* hex     gives the digest of `data`.
 * start   starts a stream; give it to mt_drop. */
#define digest_METHODS                                    \
    MT_METHOD(MT_FALLIBLE(mt_str), hex, (mt_bytes, data)) \
    MT_OPTIONAL(MT_FALLIBLE(MT_OWNED(digest_stream)), start)
MT_INTERFACE(digest, "org.mortise.digest", 1);

#endif
