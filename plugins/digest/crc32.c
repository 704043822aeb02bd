/* The CRC-32 of gzip, zip and PNG, from zlib. */
#include <mortise/interfaces/digest.h>
#include <mortise/plugin.h>
#include <stdio.h>
#include <zlib.h>

MT_CLASS(crc32_stream, MT_PRIVATE(uint32_t sum; char text[9];));
MT_CLASS(crc32_digest, MT_PRIVATE(crc32_stream stream;));

static bool crc32_stream_write(crc32_stream *self, mt_bytes data, mt_error *error)
{
    (void)error;
    /* zlib takes a null pointer as a request to start again. */
    if (data.size > 0) self->sum = (uint32_t)crc32_z(self->sum, data.data, data.size);
    return true;
}

static bool crc32_stream_hex(crc32_stream *self, mt_str *result, mt_error *error)
{
    (void)error;
    (void)snprintf(self->text, sizeof self->text, "%08x", self->sum);
    *result = self->text;
    return true;
}

static bool crc32_digest_hex(crc32_digest *self, mt_bytes data, mt_str *result, mt_error *error)
{
    self->stream.sum = 0;
    return crc32_stream_write(&self->stream, data, error) &&
           crc32_stream_hex(&self->stream, result, error);
}

static bool crc32_digest_start(crc32_digest *self, digest_stream *result, mt_error *error)
{
    return mt_new(self, crc32_stream, digest_stream, result, error) != NULL;
}

MT_INTERNAL(crc32_stream);
MT_IMPL(crc32_stream, digest_stream);
MT_IMPL(crc32_digest, digest, start);
MT_NAME(crc32_digest, crc32);
MT_PLUGIN("crc32", PACKAGE_VERSION);
