/* The plugin of these tests. EDITION tells its builds apart, and the fourth cannot migrate. */
#include <mortise/plugin.h>
#include <stdlib.h>
#include <string.h>

#include "gauge.h"

#ifndef EDITION
#define EDITION 1
#endif

/* BIAS names a function from elsewhere whose result is added to each reading. */
#ifdef BIAS
int BIAS(void);
#else
#define BIAS() 0
#endif

/* A test that defines this is called while the plugin is being loaded and unloaded. */
extern void dial_event(bool loading) __attribute__((weak, visibility("default")));

/* In writable data, which is what a file with a zeroed tail loses first. */
static volatile int base = 1000 * EDITION;
static int loads;

__attribute__((constructor)) static void initialize(void)
{
    loads++;
    if (dial_event) dial_event(true);
}

__attribute__((destructor)) static void finalize(void)
{
    if (dial_event) dial_event(false);
}

#if EDITION == 1
MT_CLASS(dial, MT_OPTION(int, offset, MT_DEFAULT(25)), MT_OPTION(mt_str, unit),
         MT_STATE(int, calls), MT_OPTION(int, grade), MT_PRIVATE(int secret;));
#else
MT_CLASS(dial, MT_STATE(int, calls), MT_OPTION(double, grade, MT_DEFAULT(0.5)),
         MT_OPTION(mt_str, unit), MT_OPTION(int, offset, MT_DEFAULT(25)), MT_PRIVATE(int secret;));
#endif

static bool dial_migrate(dial *self, const mt_predecessor *old, mt_error *error)
{
    if (EDITION == 4) return mt_fail(error, MT_ERROR_FAILED, "%s is too old", old->version);
    self->secret = old->same_layout ? ((const dial *)old->self)->secret : -1;
    return true;
}
MT_MIGRATOR(dial, dial_migrate);

static int dial_read(const dial *self) { return base + self->offset + BIAS(); }

static int dial_count(dial *self) { return ++self->calls; }

/* It also remembers the width, for the next call to add. */
static int dial_width(dial *self, span range)
{
    int before = self->secret;
    self->secret = (int)range.to - range.from;
    return before + self->secret;
}

/* Code of the plugin's own, so that releasing a label needs it mapped. */
static void label_free(void *text) { free(text); }

static bool dial_label(const dial *self, mt_owned_str *result, mt_error *error)
{
    char *text = strdup(self->unit ? self->unit : "none");
    if (!text) return mt_fail(error, MT_ERROR_MEMORY, "out of memory");
    mt_own(result, text, strlen(text), label_free);
    return true;
}

static int dial_loads(const dial *self)
{
    (void)self;
    return loads;
}

MT_IMPL(dial, gauge);
MT_IMPL(dial, tally);

#ifdef UNLOADABLE
MT_UNLOADABLE;
#endif
MT_PLUGIN("dials00000", "1.0");
