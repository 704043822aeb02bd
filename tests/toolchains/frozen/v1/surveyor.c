/* A plugin as version 1 builds it. Every later host has to load it. */
#include <mortise/plugin.h>
#include <stdlib.h>
#include <string.h>

#include "survey.h"

MT_CLASS(helper, MT_OPTION(mt_str, title, MT_DEFAULT_TEXT("helper")));
static mt_str helper_name(const helper *self) { return self->title; }
MT_IMPL(helper, named);

MT_CLASS(apprentice, MT_OPTION(mt_str, title, MT_DEFAULT_TEXT("apprentice")));
static mt_str apprentice_name(const apprentice *self) { return self->title; }
MT_IMPL(apprentice, named);
MT_INTERNAL(apprentice);

MT_CLASS(surveyor, MT_OPTION(int, stride, MT_DEFAULT(2), MT_RANGE(1, 9), MT_HELP("of a move")),
         MT_OPTION(int, licence, MT_REQUIRED), MT_NEEDS(named, employer), MT_STATE(int, visits),
         MT_PRIVATE(int *generation;));

static bool surveyor_open(surveyor *self, mt_error *error)
{
    if (!mt_directory(self)) return mt_fail(error, MT_ERROR_FAILED, "no directory");
    self->generation = calloc(1, sizeof *self->generation);
    return self->generation || mt_fail(error, MT_ERROR_MEMORY, "out of memory");
}

static void surveyor_close(surveyor *self) { free(self->generation); }

static bool surveyor_migrate(surveyor *self, const mt_predecessor *old, mt_error *error)
{
    if (!old->same_layout || old->size != sizeof *self || strcmp(old->version, "1.0") != 0)
        return mt_fail(error, MT_ERROR_MISMATCH, "another layout");
    *self->generation = *((const surveyor *)old->self)->generation + 1;
    return true;
}

static mt_str surveyor_name(const surveyor *self) { return named_name(self->employer); }
static int surveyor_generation(const surveyor *self) { return *self->generation; }
static int surveyor_unit(const surveyor *self) { return self->stride; }
static ticket surveyor_issue(surveyor *self) { return (ticket)self; }
static void surveyor_book(surveyor *self, ledger *into) { into->shown += self->licence; }

static double surveyor_sum(const surveyor *self, scalars all)
{
    int64_t whole = all.b + all.c + all.s + all.i + all.l + all.i8 + all.i16 + all.i32 + all.i64;
    uint64_t natural = all.u + all.z + all.u8 + all.u16 + all.u32 + all.u64;
    return self->licence + (double)whole + (double)natural + all.f + all.d;
}

static spot surveyor_move(const surveyor *self, spot from, side towards)
{
    return (spot){from.east + (int)towards * surveyor_unit(self), from.floor};
}

static void surveyor_copy(const surveyor *self, const plot *from, plot *to)
{
    *to = *from;
    to->corner = surveyor_move(self, from->corner, from->bank);
}

static float surveyor_fill(const surveyor *self, readings from, blanks to)
{
    for (size_t i = 0; i < to.size; i++) to.data[i] = (int)from.data[i] * self->stride;
    return from.data[from.size - 1];
}

static size_t surveyor_blit(const surveyor *self, mt_bytes from, mt_buffer to)
{
    (void)self;
    memcpy(to.data, from.data, to.size);
    return from.size - to.size;
}

static bool surveyor_honours(surveyor *self, ticket given, mt_pointer native)
{
    return given == (ticket)self && *(int *)native == self->licence;
}

static bool surveyor_squares(surveyor *self, int count, series *result, mt_error *error)
{
    if (count < 1) return mt_fail(error, MT_ERROR_USER + self->licence, "too few: %d", count);
    uint64_t *items = calloc((size_t)count, sizeof *items);
    if (!items) return mt_fail(error, MT_ERROR_MEMORY, "out of memory");
    for (uint64_t i = 0; i < (uint64_t)count; i++) items[i] = i * i;
    mt_own(result, items, (size_t)count, free);
    return true;
}

static bool surveyor_duplicate(surveyor *self, mt_bytes bytes, mt_owned_bytes *result,
                               mt_error *error)
{
    (void)self;
    void *copy = malloc(bytes.size + 1);
    if (!copy) return mt_fail(error, MT_ERROR_MEMORY, "out of memory");
    mt_own(result, memcpy(copy, bytes.data, bytes.size), bytes.size, free);
    return true;
}

static bool surveyor_spell(surveyor *self, mt_path file, mt_owned_str *result, mt_error *error)
{
    mt_owned_bytes copy = {0};
    if (!surveyor_duplicate(self, (mt_bytes){file, strlen(file) + 1}, &copy, error)) return false;
    *result = (mt_owned_str){copy.data, copy.size - 1, copy.owner};
    return true;
}

static bool surveyor_hire(surveyor *self, named *result, mt_error *error)
{
    return mt_new(self, apprentice, named, result, error) != NULL;
}

static bool surveyor_dismiss(surveyor *self, named whom, mt_error *error)
{
    bool known = strcmp(named_name(whom), "apprentice") == 0;
    mt_drop(whom);
    return known || mt_fail(error, MT_ERROR_NOT_FOUND, "not hired by %d", self->licence);
}

/* The second query is answered from the host's cache. */
static bool surveyor_visit(surveyor *self, named whom, int *result, mt_error *error)
{
    survey other;
    named kept = mt_retain(named, whom);
    bool found = true;
    for (int i = 0; found && i < 2; i++) found = mt_query(kept, survey, &other, error);
    if (found) *result = survey_scale(other) + ++self->visits;
    mt_drop(kept);
    return found;
}

MT_CONSTRUCTOR(surveyor, surveyor_open);
MT_DESTRUCTOR(surveyor, surveyor_close);
MT_MIGRATOR(surveyor, surveyor_migrate);
MT_IMPL(surveyor, named);
MT_IMPL(surveyor, survey, generation);
MT_PLUGIN("surveyors", "1.0");
MT_UNLOADABLE;
