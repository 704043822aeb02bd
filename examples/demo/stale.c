/* A plugin built from another idea of the digest interface: it takes text, not bytes. */
#include <mortise/plugin.h>
#include <stdlib.h>

#define digest_METHODS MT_METHOD(MT_FALLIBLE(mt_str), hex, (mt_str, data))
MT_INTERFACE(digest, "org.mortise.digest", 1);

MT_STRUCT(stale);

static bool stale_hex(stale *self, mt_str data, mt_str *result, mt_error *error)
{
    (void)self, (void)error;
    *result = data;
    return true;
}

/* A refused plugin never gets this far. */
__attribute__((constructor)) static void end_the_process(void) { abort(); }

MT_IMPL(stale, digest);
MT_PLUGIN("stale", "0.9");
