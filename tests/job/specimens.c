/* `glass` gives back what it is given; a `tally` counts, and passes each addition to its `next`. */
#include "specimens.h"

#include <mortise/plugin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char journal[256];
int live_bytes, most_live_bytes;

static void record(char event, const char *name)
{
    const size_t length = strlen(journal);
    (void)snprintf(journal + length, sizeof journal - length, "%c%s", event, name);
}

MT_CLASS(tally, MT_OPTION(label, name, MT_DEFAULT_TEXT("?")),
         MT_OPTION(int, start, MT_RANGE(0, 100)), MT_OPTION(counter, next),
         MT_OPTION(point, origin), MT_OPTION(mt_path, log), MT_STATE(int, calls));

static bool tally_open(tally *self, mt_error *error)
{
    if (self->start == 13) return mt_fail(error, MT_ERROR_USER, "unlucky start");
    record('+', self->name);
    return true;
}

static void tally_close(tally *self) { record('-', self->name); }

static int tally_add(tally *self, int by)
{
    if (self->next.object.table) counter_add(self->next, by);
    return self->start = (int)((unsigned)self->start + (unsigned)by);
}

static mt_str tally_name(const tally *self) { return self->log ? self->log : self->name; }
static mt_str formal_name(const tally *self) { return self->origin.y > 0 ? "above" : "formal"; }

MT_CONSTRUCTOR(tally, tally_open);
MT_DESTRUCTOR(tally, tally_close);
MT_IMPL(tally, counter);
MT_IMPL_AS(formal, tally, named);

MT_CLASS(relay, MT_NEEDS(mirror, maker), MT_OPTION(int, step, MT_REQUIRED));

static mt_str relay_name(relay *self) { return mirror_text(self->maker, "relay"); }

static int relay_add(relay *self, int by)
{
    counter made;
    if (!mirror_spawn(self->maker, "r", &made, NULL)) return -1;
    counter_add(made, by);
    const int total = counter_add(made, self->step);
    mt_drop(made);
    return total;
}

MT_IMPL(relay, counter);

struct cursor_state {
    int position;
};

MT_CLASS(glass, MT_PRIVATE(char text[256]; struct cursor_state cursor;));

#define SAME(type, method) \
    static type glass_##method(const glass *self, type value) { return (void)self, value; }
SAME(mt_path, path)
SAME(uint8_t, byte)
SAME(int64_t, large)
SAME(float, single)
SAME(color, tint)
SAME(weather, sky)
SAME(rights, mode)
SAME(celsius, warmth)
SAME(meters, length)
SAME(point, spot)
SAME(numbers, list)
SAME(words, hoard)
SAME(letter, post)

/* The next call overwrites the result. */
static mt_str glass_text(glass *self, mt_str value)
{
    (void)snprintf(self->text, sizeof self->text, "%s", value);
    return self->text;
}

static void free_bytes(void *data)
{
    live_bytes--;
    free(data);
}

static mt_owned_bytes glass_bytes(const glass *self, mt_bytes value)
{
    (void)self;
    mt_owned_bytes result = {0};
    char *copy = malloc(value.size + 1);
    if (!copy) return result;
    if (value.size) memcpy(copy, value.data, value.size);
    if (++live_bytes > most_live_bytes) most_live_bytes = live_bytes;
    mt_own(&result, copy, value.size, free_bytes);
    return result;
}

static double glass_sum(const glass *self, double a, double b) { return (void)self, a + b; }
static parcel glass_pack(const glass *self, const parcel *value) { return (void)self, *value; }
static source glass_any_source(const glass *self) { return (void)self, (source){"somewhere"}; }

static mt_str glass_first_file(const glass *self, sources value)
{
    return (void)self, value.size ? value.data[0].file : NULL;
}

static int glass_divide(const glass *self, int a, int *rest, int b)
{
    (void)self;
    *rest = b > 0 ? a % b : 0;
    return b > 0 ? a / b : 0;
}

static void glass_swap(const glass *self, point *value)
{
    (void)self;
    *value = (point){value->y, value->x};
}

static size_t glass_shout(const glass *self, mt_buffer value)
{
    if (value.size) *(char *)value.data = '!';
    return (void)self, value.size;
}

static void glass_increment(const glass *self, writable_numbers value)
{
    (void)self;
    for (size_t i = 0; i < value.size; i++) value.data[i] += value.data[i] < 1000;
}

static cursor glass_open(glass *self) { return &self->cursor; }
static int glass_advance(const glass *self, cursor at) { return (void)self, ++at->position; }

static bool glass_spawn(glass *self, mt_str name, counter *result, mt_error *error)
{
    tally *made = mt_new(self, tally, counter, result, error);
    if (made) (void)snprintf(made->name, sizeof made->name, "%s", name);
    return made != NULL;
}

static int glass_bump(const glass *self, counter other)
{
    return (void)self, counter_add(other, 1);
}

static int glass_consume(const glass *self, counter other)
{
    const int total = glass_bump(self, other);
    mt_drop(other);
    return total;
}

static void glass_poke(const glass *self, mt_pointer address) { (void)self, (void)address; }

static bool glass_fail(const glass *self, mt_str message, int *result, mt_error *error)
{
    (void)self;
    *result = 0;
    return !*message || mt_fail(error, MT_ERROR_USER, "%s", message);
}

MT_IMPL(glass, mirror);
