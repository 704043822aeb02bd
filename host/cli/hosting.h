/* The host that a command line describes. */
#ifndef CLI_HOSTING_H
#define CLI_HOSTING_H

#include "command.h"
#include "type_set.h"

/* Each goes further than the one before. */
typedef enum search_extent {
    SEARCH_NOWHERE, /* it expects the bundled interfaces and those of each --against */
    SEARCH_GIVEN,   /* it has scanned each -p; a job adds the rest in its own order */
    SEARCH_EVERYWHERE
} search_extent;

/* Fails:   always for a fault of the command line. */
mt_host *hosting_open(const command *self, search_extent extent, mt_error *error);

/* Calls `use` with such a host, or else complains. */
status hosting_with(const command *self, search_extent extent,
                    status (*use)(const command *self, mt_host *host));

/* Adds the interfaces that such a host expects, the latest --against first. */
void hosting_interfaces(const command *self, mt_host *host, type_set *interfaces);

#endif
