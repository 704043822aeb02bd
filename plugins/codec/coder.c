#include "coder.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LEAST_ROOM = 64 * 1024, HUGE_OUTPUT = 32 * 1024 * 1024 };

static bool out_of_memory(const coder *self, mt_error *error)
{
    return mt_fail(error, MT_ERROR_MEMORY, "out of memory for %s data",
                   self->settings.engine->format);
}

/* Faulting in small pages takes longer than decoding into them. The advice covers all of malloc's
 * mapping, as realloc must copy one that is split. */
static void prefer_huge_pages(uint8_t *memory)
{
    const size_t offset = (uintptr_t)memory % (size_t)getpagesize();
    (void)madvise(memory - offset, offset + malloc_usable_size(memory), MADV_HUGEPAGE);
}

/* One byte past the limit is enough to see that the output does not keep to it. */
static bool reserve(coder *self, size_t room)
{
    const uint64_t allowed = self->settings.limit - self->total;
    const size_t capacity = self->size + (room < allowed ? room : (size_t)allowed) + 1;
    uint8_t *output = capacity > self->size ? realloc(self->output, capacity) : NULL;
    if (!output) return false;
    if (capacity >= HUGE_OUTPUT) prefer_huge_pages(output);
    self->output = output;
    self->capacity = capacity;
    return true;
}

static bool pump(coder *self, mt_bytes data, bool last, mt_error *error)
{
    const coder_engine *engine = self->settings.engine;
    coder_window window = {.input = data.data, .input_size = data.size, .last = last};
    self->size = 0;
    for (bool more = data.size > 0 || (last && !self->complete); more;) {
        if (self->size == self->capacity && !reserve(self, self->size / 2 + LEAST_ROOM))
            return out_of_memory(self, error);
        const size_t room = self->capacity - self->size;
        window.output = (uint8_t *)self->output + self->size;
        window.output_size = room;
        if (!engine->step(self->state, &window, error)) return false;
        const size_t made = room - window.output_size;
        if (made > self->settings.limit - self->total)
            return mt_fail(error, MT_ERROR_LIMIT,
                           "the %s data holds more than the limit of %" PRIu64 " bytes; "
                           "the option `limit` raises it",
                           engine->format, self->settings.limit);
        self->size += made;
        self->total += made;
        self->complete = window.complete;
        more = window.input_size > 0 || (window.pending && !window.complete);
    }
    return self->complete || !last ||
           mt_fail(error, MT_ERROR_ARGUMENT, "the %s data is truncated", engine->format);
}

bool coder_run(coder_settings settings, void **state, mt_bytes data, mt_owned_bytes *result,
               mt_error *error)
{
    coder self = {.settings = settings};
    if (!settings.engine->begin(state, settings.level)) return out_of_memory(&self, error);
    self.state = *state;
    /* Damaged input may claim any size, so a refusal here only means starting small. */
    (void)reserve(&self, settings.engine->estimate(data));
    if (!pump(&self, data, true, error)) {
        free(self.output);
        return false;
    }
    (void)reserve(&self, 0);
    mt_own(result, self.output, self.size, free);
    return true;
}

bool coder_start(coder *self, coder_settings settings)
{
    if (self) self->settings = settings;
    return self != NULL;
}

static bool advance(coder *self, mt_bytes data, bool last, mt_bytes *result, mt_error *error)
{
    if (self->ended)
        return mt_fail(error, MT_ERROR_ARGUMENT, "the %s stream has already finished or failed",
                       self->settings.engine->format);
    self->ended = true;
    if (!self->state && !self->settings.engine->begin(&self->state, self->settings.level))
        return out_of_memory(self, error);
    if (!pump(self, data, last, error)) return false;
    self->ended = last;
    *result = (mt_bytes){self->output, self->size};
    return true;
}

static bool coder_write(coder *self, mt_bytes data, mt_bytes *result, mt_error *error)
{
    return advance(self, data, false, result, error);
}

static bool coder_finish(coder *self, mt_bytes *result, mt_error *error)
{
    return advance(self, (mt_bytes){NULL, 0}, true, result, error);
}

static void coder_close(coder *self)
{
    if (self->state) self->settings.engine->end(self->state);
    free(self->output);
}

MT_INTERNAL(coder);
MT_DESTRUCTOR(coder, coder_close);
MT_IMPL(coder, codec_stream);
