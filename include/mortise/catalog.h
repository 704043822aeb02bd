/* Looking at plugins. Only mt_host_load runs any of their code. */
#ifndef MORTISE_CATALOG_H
#define MORTISE_CATALOG_H

#include "type.h"

MT__BEGIN

/* A type that a file offers. */
typedef struct mt_offer {
    const char *type;
    const char *const *interfaces; /* their names in C */
    size_t interface_count;
    const char *shadowed_by;  /* NULL, or the earlier file that wins this name */
    const char *clashes_with; /* NULL, or a file of the same directory that offers it too */
} mt_offer;

typedef struct mt_file {
    const char *path;   /* the directory as it was given, and the file's name */
    const char *reason; /* why it is no sound plugin; NULL if it is one */
    const char *plugin, *version;
    const mt_offer *offers;
    size_t offer_count;
    uint64_t revision; /* changes when the file does */
} mt_file;

typedef struct mt_listing {
    const mt_file *files; /* by directory, then by the bytes of the name */
    size_t file_count;
} mt_listing;

/* What the scans have found so far. The listing is the caller's, to free. Whether a sound plugin
 * also fits is for mt_host_class or mt_host_check to say. */
MT__EXPORTED mt_listing *mt_host_list(mt_host *host, mt_error *error);
MT__EXPORTED void mt_listing_free(mt_listing *listing);

/* The class that mt_object_create would use.
 * Fails:   with MT_ERROR_NOT_FOUND or MT_ERROR_AMBIGUOUS for the name; MT_ERROR_BAD_FILE, which
 *          also covers an unknown name when a refused file claims it; or MT_ERROR_MISMATCH. */
MT__EXPORTED const mt_class *mt_host_class(mt_host *host, const char *type, mt_error *error);

/* All that an ELF file declares. */
typedef struct mt_manifest {
    const char *plugin, *version; /* NULL if it is no plugin */
    bool unloadable;
    const mt_class *const *classes; /* those that it offers */
    size_t class_count;
    const mt_type *const *interfaces;
    size_t interface_count;
} mt_manifest;

/* Reads a plugin, a host or any other linked ELF file, without offering its types. */
MT__EXPORTED const mt_manifest *mt_host_read(mt_host *host, const char *path, mt_error *error);

/* Checks all that can be known of the plugin at `path` without running it: the file, its
 * declarations and defaults, and its fit with the interfaces that the host expects. Each finding
 * goes to `report`, which may be NULL: whole refusals, which may span lines, and warnings.
 * Fails:   with the first refusal. */
MT__EXPORTED bool mt_host_check(mt_host *host, const char *path, mt_reporter *report, void *data,
                                mt_error *error);

/* Checks and loads a file that was scanned, named as in its mt_file, and creates nothing. */
MT__EXPORTED bool mt_host_load(mt_host *host, const char *path, mt_error *error);

MT__END

#endif
