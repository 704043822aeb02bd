/* judge PLUGIN HOST prints whether each interface of HOST is met by its namesake in PLUGIN. */
#include <mortise/mortise.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments)
{
    mt_error error = {0};
    mt_host *host = count == 3 ? mt_host_new(&error) : NULL;
    const mt_manifest *offered = host ? mt_host_read(host, arguments[1], &error) : NULL;
    const mt_manifest *wanted = offered ? mt_host_read(host, arguments[2], &error) : NULL;
    if (!wanted) puts(error.message);
    for (size_t i = 0; wanted && i < wanted->interface_count; i++)
        for (size_t k = 0; k < offered->interface_count; k++) {
            const mt_type *ours = wanted->interfaces[i];
            const mt_type *theirs = offered->interfaces[k];
            if (strcmp(ours->name, theirs->name) != 0) continue;
            bool fits = mt_type_compare(theirs, "the plugin", ours, "the host", NULL, NULL, NULL);
            printf("%s %s\n", ours->name, fits ? "fits" : "refused");
        }
    mt_host_free(host);
    return wanted ? EXIT_SUCCESS : EXIT_FAILURE;
}
