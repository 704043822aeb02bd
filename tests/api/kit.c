/* The plugin that the API tests use. */
#include <mortise/plugin.h>
#include <stdlib.h>
#include <string.h>

#include "kit.h"

static int alive;
static int calls;

MT_STRUCT(clerk);
static int clerk_alive(clerk *self) { return (void)self, alive; }
static int clerk_calls(clerk *self) { return (void)self, calls; }
MT_IMPL(clerk, census);

MT_CLASS(child, MT_OPTION(mt_str, text, MT_DEFAULT_TEXT("a child")));
static bool child_start(child *self, mt_error *error) { return (void)self, (void)error, ++alive; }
static void child_stop(child *self) { (void)self, alive--; }
static mt_str child_name(const child *self) { return self->text; }
MT_CONSTRUCTOR(child, child_start);
MT_DESTRUCTOR(child, child_stop);
MT_INTERNAL(child);
MT_IMPL(child, named);

MT_CLASS(knife, MT_OPTION(int, base, MT_DEFAULT(100), MT_RANGE(-5, 100)),
         MT_OPTION(mt_str, text, MT_DEFAULT_TEXT("knife")), MT_OPTION(point, origin),
         MT_OPTION(points, path), MT_STATE(int, uses), MT_PRIVATE(_Alignas(64) char scratch[3];));

static bool knife_start(knife *self, mt_error *error)
{
    if (self->base == 13) return mt_fail(error, MT_ERROR_USER + 13, "unlucky");
    return self->base != 14 && ++alive;
}

static void knife_stop(knife *self) { (void)self, alive--; }
static mt_str knife_name(const knife *self) { return self->text; }
static mt_str title_name(const knife *self) { return mt_directory(self); }
static long knife_add(knife *self, long a, int8_t b) { return calls++, self->base + a + b; }
static int knife_paint(knife *self, color with) { return (void)self, calls++, 10 * with; }
static size_t knife_measure(knife *self, mt_bytes data) { return (void)self, data.size; }
static int knife_feel(knife *self, temperature degrees) { return (void)self, calls++, degrees; }
static mt_str knife_greet(knife *self, named whom) { return (void)self, named_name(whom); }
static int knife_a_name_of_more_than_sixteen_bytes(knife *self) { return (void)self, 1; }
static int knife_a_name_of_MORE_than_sixteen_bytes(knife *self) { return (void)self, 2; }
static int knife_present(const knife *self) { return self->base; }

static point knife_move(knife *self, point from, float by)
{
    return (point){self->origin.x + from.x + by, self->origin.y + from.y + by};
}

static void knife_split(knife *self, const point *at, double *x, int *count)
{
    (void)self, calls++;
    *x = at->x;
    ++*count;
}

static void knife_amplify(knife *self, samples data)
{
    for (size_t i = 0; i < data.size; i++) data.data[i] *= (float)self->base;
}

static bool knife_repeat(knife *self, mt_str text, int times, mt_owned_str *result, mt_error *error)
{
    (void)self;
    if (times < 0) return mt_fail(error, MT_ERROR_USER, "cannot repeat %d times", times);
    size_t length = strlen(text) * (size_t)times;
    char *made = calloc(length + 1, 1);
    if (!made) return mt_fail(error, MT_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < length; i++) made[i] = text[i % strlen(text)];
    mt_own(result, made, length, free);
    return true;
}

static bool knife_spawn(knife *self, named *result, mt_error *error)
{
    return mt_new(self, child, named, result, error) != NULL;
}

static bool knife_is_titled(knife *self, named whom)
{
    titled title;
    (void)self;
    return mt_query(whom, titled, &title, NULL);
}

MT_CONSTRUCTOR(knife, knife_start);
MT_DESTRUCTOR(knife, knife_stop);
MT_IMPL(knife, named);
MT_IMPL(knife, tool, present);
MT_IMPL_AS(title, knife, titled);

MT_CLASS(echo, MT_NEEDS(named, source));
static mt_str echo_name(echo *self) { return named_name(self->source); }
MT_IMPL(echo, named);
MT_IMPL(echo, titled);

MT_CLASS(strict_type, MT_OPTION(mt_path, file, MT_REQUIRED, MT_HELP("where to write")));
static mt_str strict_type_name(strict_type *self) { return self->file; }
MT_IMPL(strict_type, named);
MT_NAME(strict_type, strict);

MT_PLUGIN("kit", "1.0");
