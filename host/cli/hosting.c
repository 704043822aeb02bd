#include "hosting.h"

/* Declaring them in the command is what makes its hosts hold plugins to them. */
#include <mortise/interfaces/audio_effect.h>
#include <mortise/interfaces/codec.h>
#include <mortise/interfaces/digest.h>
#include <mortise/interfaces/store.h>

#include "output.h"

static bool prepare(mt_host *host, const command *self, search_extent extent, mt_error *error)
{
    const words *against = &self->options[OPTION_AGAINST], *given = &self->options[OPTION_PLUGINS];
    for (size_t i = 0; i < against->count; i++)
        if (!mt_host_expect(host, against->items[i], error)) return false;
    for (size_t i = 0; extent >= SEARCH_GIVEN && i < given->count; i++)
        if (!mt_host_scan(host, given->items[i], error)) return false;
    return extent < SEARCH_EVERYWHERE || mt_host_scan_default(host, error);
}

mt_host *hosting_open(const command *self, search_extent extent, mt_error *error)
{
    mt_host *host = mt_host_new(error);
    if (host && prepare(host, self, extent, error)) return host;
    mt_host_free(host);
    return NULL;
}

status hosting_with(const command *self, search_extent extent,
                    status (*use)(const command *self, mt_host *host))
{
    mt_error error;
    mt_host *host = hosting_open(self, extent, &error);
    if (!host) return complain(STATUS_WRONG, "%s", error.message);
    const status result = use(self, host);
    mt_host_free(host);
    return result;
}

void hosting_interfaces(const command *self, mt_host *host, type_set *interfaces)
{
    const words *against = &self->options[OPTION_AGAINST];
    for (size_t i = against->count; i-- > 0;) {
        const mt_manifest *manifest = mt_host_read(host, against->items[i], NULL);
        for (size_t j = 0; manifest && j < manifest->interface_count; j++)
            type_set_add(interfaces, manifest->interfaces[j]);
    }
    type_set_add(interfaces, mt_interface_of(host, audio_effect, NULL));
    type_set_add(interfaces, mt_interface_of(host, codec, NULL));
    type_set_add(interfaces, mt_interface_of(host, codec_stream, NULL));
    type_set_add(interfaces, mt_interface_of(host, digest, NULL));
    type_set_add(interfaces, mt_interface_of(host, digest_stream, NULL));
    type_set_add(interfaces, mt_interface_of(host, store, NULL));
}
