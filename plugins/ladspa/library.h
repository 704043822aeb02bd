/* Finding a LADSPA plugin in its shared library. */
#ifndef PLUGINS_LIBRARY_H
#define PLUGINS_LIBRARY_H

#include <ladspa.h>
#include <mortise/error.h>

/* Loads the file `path`, or else the library `name` from LADSPA_PATH, and keeps it loaded. `label`
 * may be NULL if the library holds one plugin. */
const LADSPA_Descriptor *library_find(const char *path, const char *name, const char *label,
                                      mt_error *error);

#endif
