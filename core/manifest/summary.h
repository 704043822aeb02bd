/* As much of a manifest as a scan needs: the plugin's name and what it offers. */
#ifndef CORE_MANIFEST_SUMMARY_H
#define CORE_MANIFEST_SUMMARY_H

#include "manifest/record.h"

struct summary {
    const char *plugin, *version; /* NULL unless there is exactly one */
    bool several_plugins, unloadable;
    mt_offer *offers;
    size_t offer_count;
};

/* The summary points into `notes` and `arena`. */
bool summary_read(struct summary *summary, struct notes notes, mt_arena *arena, mt_error *error);

/* Fails unless the summary is that of one plugin. */
bool summary_is_plugin(const struct summary *summary, mt_error *error);

#endif
