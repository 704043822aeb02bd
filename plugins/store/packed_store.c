/* A store that encodes its values and keeps them in another. */
#include <mortise/interfaces/codec.h>
#include <mortise/interfaces/store.h>
#include <mortise/plugin.h>

MT_CLASS(packed_store, MT_NEEDS(store, inner, MT_HELP("holds the keys and the encoded values")),
         MT_NEEDS(codec, codec, MT_HELP("encodes each value")));

static bool packed_store_put(packed_store *self, mt_str key, mt_bytes value, mt_error *error)
{
    mt_owned_bytes packed;
    const bool ok = codec_encode(self->codec, value, &packed, error) &&
                    store_put(self->inner, key, (mt_bytes){packed.data, packed.size}, error);
    mt_release(&packed);
    return ok;
}

static bool packed_store_get(packed_store *self, mt_str key, mt_owned_bytes *value, mt_error *error)
{
    mt_owned_bytes packed;
    if (!store_get(self->inner, key, &packed, error)) return false;
    const bool ok = codec_decode(self->codec, (mt_bytes){packed.data, packed.size}, value, error);
    mt_release(&packed);
    if (!ok && error) mt_fail(error, error->code, "%s, under the key \"%s\"", error->message, key);
    return ok;
}

static bool packed_store_remove(packed_store *self, mt_str key, mt_error *error)
{
    return store_remove(self->inner, key, error);
}

static bool packed_store_keys(packed_store *self, store_key_list *keys, mt_error *error)
{
    return store_keys(self->inner, keys, error);
}

static bool packed_store_flush(packed_store *self, mt_error *error)
{
    return store_flush(self->inner, error);
}

MT_IMPL(packed_store, store);
MT_PLUGIN("packed_store", PACKAGE_VERSION);
