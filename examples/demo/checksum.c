/* Prints the SHA-256 of standard input, through whichever plugin in ./plugins offers it. */
#include <mortise/interfaces/digest.h>
#include <mortise/mortise.h>

static bool print_digest(digest hasher, mt_error *error)
{
    char block[65536];
    digest_stream stream;
    mt_str hex;
    bool going = digest_start(hasher, &stream, error);
    for (size_t size = sizeof block; going && size == sizeof block;) {
        size = fread(block, 1, sizeof block, stdin);
        going = digest_stream_write(stream, (mt_bytes){block, size}, error);
    }
    if (going && ferror(stdin)) going = mt_fail(error, MT_ERROR_SYSTEM, "cannot read the input");
    if (going && (going = digest_stream_hex(stream, &hex, error))) puts(hex);
    mt_drop(stream);
    return going;
}

int main(void)
{
    mt_error error;
    digest hasher = {0};
    mt_host *host = mt_host_new(&error);
    bool done = host && mt_host_scan(host, "plugins", &error) &&
                mt_create(host, digest, "sha256", NULL, &hasher, &error) &&
                print_digest(hasher, &error);
    if (!done) fprintf(stderr, "%s\n", error.message);
    mt_drop(hasher);
    mt_host_free(host);
    return !done;
}
