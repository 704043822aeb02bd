/* A line on the terminal that shows how far a long job has come. A thread draws it, so that its
 * clock also runs during one long step. Until it is started, a zeroed one does nothing. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct progress {
    pthread_t painter;
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    bool is_running, is_drawn;
    size_t done, total;
} progress;

/* Does nothing unless standard error is a terminal. */
void progress_start(progress *self);
void progress_stop(progress *self);

/* A step's output goes between these two. `erase` is for output to the same terminal. */
void progress_hide(progress *self, bool erase);
void progress_show(progress *self, size_t done, size_t total);

#endif
