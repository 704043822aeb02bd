/* libFuzzer's target for the ELF and manifest readers, with decoding and comparison behind them.
 * Built plugins are its seeds. No input is loaded. */
#include <mortise/mortise.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gauge.h"

static void read_finding(void *length, bool refuses, const char *text)
{
    (void)refuses;
    *(size_t *)length += strlen(text);
}

/* Each interface must fit itself; against its neighbour it only has to be survived. */
static void compare_interfaces(const mt_manifest *manifest)
{
    size_t length = 0;
    for (size_t i = 0; i < manifest->interface_count && i < 8; i++) {
        const mt_type *interface = manifest->interfaces[i];
        const mt_type *next = manifest->interfaces[(i + 1) % manifest->interface_count];
        if (!mt_type_compare(interface, "one", interface, "itself", NULL, NULL, NULL)) abort();
        mt_type_compare(interface, "one", next, "the next", read_finding, &length, NULL);
        for (size_t j = 0; j < interface->method_count; j++) {
            char signature[200];
            mt_method_signature(&interface->methods[j], signature, sizeof signature);
        }
    }
}

static void select_offers(mt_host *host)
{
    mt_error error;
    mt_listing *listing = mt_host_list(host, &error);
    if (!listing || listing->file_count != 1) abort();
    for (size_t i = 0; i < listing->files->offer_count && i < 8; i++)
        mt_host_class(host, listing->files->offers[i].type, &error);
    mt_host_class(host, "dial", &error);
    mt_listing_free(listing);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[40];
    size_t length = 0;
    mt_error error;
    int file = memfd_create("input", 0);
    mt_host *host = mt_host_new(&error);
    if (file < 0 || !host || write(file, data, size) != (ssize_t)size) abort();
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    if (!mt_host_scan_file(host, path, &error)) abort();
    select_offers(host);
    mt_host_check(host, path, read_finding, &length, &error);
    const mt_manifest *manifest = mt_host_read(host, path, &error);
    if (manifest) compare_interfaces(manifest);

    mt_host_free(host);
    close(file);
    return 0;
}
