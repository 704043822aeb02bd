/* SHA-256, from OpenSSL. */
#include <mortise/interfaces/digest.h>
#include <mortise/plugin.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

enum { TEXT_SIZE = 2 * SHA256_DIGEST_LENGTH + 1 };

MT_CLASS(sha256, MT_PRIVATE(char text[TEXT_SIZE];));
MT_CLASS(sha256_stream, MT_PRIVATE(EVP_MD_CTX *context; char text[TEXT_SIZE];));

static bool fail(mt_error *error)
{
    const char *reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    return mt_fail(error, reason ? MT_ERROR_FAILED : MT_ERROR_MEMORY,
                   "OpenSSL cannot compute SHA-256: %s", reason ? reason : "out of memory");
}

static bool spell(const unsigned char *hash, char *text, mt_str *result)
{
    for (size_t i = 0; i < TEXT_SIZE - 1; i++)
        text[i] = "0123456789abcdef"[i % 2 ? hash[i / 2] & 15 : hash[i / 2] >> 4];
    *result = text;
    return true;
}

static bool sha256_hex(sha256 *self, mt_bytes data, mt_str *result, mt_error *error)
{
    unsigned char hash[SHA256_DIGEST_LENGTH];
    if (!EVP_Digest(data.data, data.size, hash, NULL, EVP_sha256(), NULL)) return fail(error);
    return spell(hash, self->text, result);
}

static bool sha256_start(sha256 *self, digest_stream *result, mt_error *error)
{
    return mt_new(self, sha256_stream, digest_stream, result, error) != NULL;
}

static void sha256_stream_close(sha256_stream *self) { EVP_MD_CTX_free(self->context); }

static bool sha256_stream_open(sha256_stream *self, mt_error *error)
{
    self->context = EVP_MD_CTX_new();
    if (self->context && EVP_DigestInit_ex(self->context, EVP_sha256(), NULL)) return true;
    sha256_stream_close(self);
    return fail(error);
}

static bool sha256_stream_write(sha256_stream *self, mt_bytes data, mt_error *error)
{
    return EVP_DigestUpdate(self->context, data.data, data.size) || fail(error);
}

/* Finishing a copy lets the stream go on. */
static bool sha256_stream_hex(sha256_stream *self, mt_str *result, mt_error *error)
{
    unsigned char hash[SHA256_DIGEST_LENGTH];
    EVP_MD_CTX *copy = EVP_MD_CTX_new();
    const bool ok =
        copy && EVP_MD_CTX_copy_ex(copy, self->context) && EVP_DigestFinal_ex(copy, hash, NULL);
    EVP_MD_CTX_free(copy);
    return ok ? spell(hash, self->text, result) : fail(error);
}

MT_INTERNAL(sha256_stream);
MT_CONSTRUCTOR(sha256_stream, sha256_stream_open);
MT_DESTRUCTOR(sha256_stream, sha256_stream_close);
MT_IMPL(sha256_stream, digest_stream);
MT_IMPL(sha256, digest, start);
MT_PLUGIN("sha256", PACKAGE_VERSION);
