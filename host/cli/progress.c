#include "progress.h"

#include <errno.h>
#include <unistd.h>

#include "clock.h"
#include "output.h"

static const double first_delay = 0.5, interval = 0.1;

static void erase_line(progress *self)
{
    if (!self->is_drawn) return;
    fputs("\r\033[K", stderr);
    (void)fflush(stderr);
    self->is_drawn = false;
}

/* The cursor goes back to the margin, where whatever else is printed overwrites the line. */
static void draw(progress *self, double seconds)
{
    fprintf(stderr, "\rstep %zu", self->done + (self->done < self->total || !self->total));
    if (self->total) fprintf(stderr, " of %zu", self->total);
    fprintf(stderr, ", %.1f s\033[K\r", seconds);
    (void)fflush(stderr);
    self->is_drawn = true;
}

static void *paint(void *data)
{
    progress *self = data;
    const double start = clock_now();
    struct timespec next = clock_span(start + first_delay);
    pthread_mutex_lock(&self->lock);
    while (self->is_running) {
        if (pthread_cond_timedwait(&self->stopped, &self->lock, &next) != ETIMEDOUT) continue;
        /* A job in the background leaves the prompt alone. */
        const pid_t foreground = tcgetpgrp(STDERR_FILENO);
        if (foreground < 0 || foreground == getpgrp()) draw(self, clock_now() - start);
        next = clock_span(clock_now() + interval);
    }
    erase_line(self);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

void progress_start(progress *self)
{
    if (!takes_escapes(STDERR_FILENO)) return;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&self->stopped, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&self->lock, NULL);
    self->is_running = true;
    if (pthread_create(&self->painter, NULL, paint, self) != 0) self->is_running = false;
}

void progress_stop(progress *self)
{
    if (!self->is_running) return;
    pthread_mutex_lock(&self->lock);
    self->is_running = false;
    pthread_cond_signal(&self->stopped);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->painter, NULL);
    pthread_cond_destroy(&self->stopped);
    pthread_mutex_destroy(&self->lock);
}

void progress_hide(progress *self, bool erase)
{
    if (!self->is_running) return;
    pthread_mutex_lock(&self->lock);
    if (erase) erase_line(self);
}

void progress_show(progress *self, size_t done, size_t total)
{
    if (!self->is_running) return;
    self->done = done;
    self->total = total;
    pthread_mutex_unlock(&self->lock);
}
