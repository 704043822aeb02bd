/* A host: the plugins it has found and everything made from them. Hosts share nothing. */
#ifndef MORTISE_HOST_H
#define MORTISE_HOST_H

#include "interface.h"

MT__BEGIN

typedef struct mt_host mt_host;

#undef MT__SHORTCUTS
#define MT__SHORTCUTS(interface) mt__shortcuts_##interface()

MT__EXPORTED mt_host *mt__host_new(const mt_module *module, mt_error *error);

/* A host that offers the types implemented in the calling binary, statically linked plugins
 * included, and holds plugins to the interfaces declared there. */
MT__INLINE mt_host *mt_host_new(mt_error *error) { return mt__host_new(&mt__module, error); }

/* Frees the host, which may be NULL. Drop its objects and release their results first.
 * Threads: the only one still using the host. */
MT__EXPORTED void mt_host_free(mt_host *host);

enum {
    /* Loads a plugin's own file and not a private copy. Processes then share its pages, but
     * overwriting the file crashes them, and two hosts share the plugin's globals. */
    MT_LOAD_IN_PLACE = 1,
    /* Sends calls by name through libffi even where the interface is compiled in. */
    MT_NO_SHORTCUTS = 2
};

/* Sets the options above. Call it before anything else. */
MT__EXPORTED void mt_host_configure(mt_host *host, unsigned options);

/* Finds the plugins among the `*.so` files of `directory` and runs none of their code. A bad file
 * is recorded and passed over. Scanning again picks up what was added, replaced or removed. Where
 * two directories offer a type, the one that was first scanned wins.
 * Fails:   only if the directory cannot be read, or memory runs out.
 * Threads: any; calls in progress are not blocked. */
MT__EXPORTED bool mt_host_scan(mt_host *host, const char *directory, mt_error *error);

/* The same for one file of any name. */
MT__EXPORTED bool mt_host_scan_file(mt_host *host, const char *path, mt_error *error);

/* Scans each directory in MORTISE_PLUGIN_PATH (ignored in a setuid program), then
 * mt_plugin_directory(). One that does not exist is passed over. */
MT__EXPORTED bool mt_host_scan_default(mt_host *host, mt_error *error);

/* Scans again all that was scanned. What can no longer be read offers nothing. */
MT__EXPORTED bool mt_host_rescan(mt_host *host, mt_error *error);

/* Also holds plugins that are used by name to the interfaces in the ELF file at `path`. They take
 * the place of earlier ones with the same id.
 * Fails:   if the file cannot be read or declares no interface. */
MT__EXPORTED bool mt_host_expect(mt_host *host, const char *path, mt_error *error);

/* Where plugins are installed, and the library's version. */
MT__EXPORTED const char *mt_plugin_directory(void);
MT__EXPORTED const char *mt_version(void);

MT__END

#endif
