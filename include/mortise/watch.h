/* Following changes to the directories that a host has scanned. No thread is started. */
#ifndef MORTISE_WATCH_H
#define MORTISE_WATCH_H

#include "host.h"

MT__BEGIN

/* Used by one thread at a time, and freed before its host. */
typedef struct mt_watch mt_watch;

typedef enum mt_change_kind {
    MT_ADDED,
    MT_REPLACED,
    MT_REMOVED,
    MT_REFUSED, /* a new or changed file is no sound plugin, or does not fit */
    MT_TOUCHED  /* a file given to mt_watch_file was written, replaced or removed */
} mt_change_kind;

/* Lasts while the observer runs. */
typedef struct mt_change {
    mt_change_kind kind;
    const char *path;
    const char *reason; /* for MT_REFUSED; otherwise NULL */
} mt_change;

/* May use the host, but not the watch. */
typedef void mt_observer(void *data, const mt_change *change);

/* Rescans, and watches for changes from then on. Later scans join at the next update. */
MT__EXPORTED mt_watch *mt_watch_new(mt_host *host, mt_error *error);
MT__EXPORTED void mt_watch_free(mt_watch *watch);

/* Also watches a file that is no plugin, by its name, so that an editor may replace it. */
MT__EXPORTED bool mt_watch_file(mt_watch *watch, const char *path, mt_error *error);

/* A descriptor that polls as readable when mt_watch_update may have something to do. */
MT__EXPORTED int mt_watch_descriptor(const mt_watch *watch);

/* Rescans if anything happened, and reports each change to `observe`, which may be NULL. It does
 * not wait. A file is looked at when its writer closes it. */
MT__EXPORTED bool mt_watch_update(mt_watch *watch, mt_observer *observe, void *data,
                                  mt_error *error);

MT__END

#endif
