/* Trait objects: cc trait_objects.c $(pkg-config --cflags --libs mortise) */
#include <mortise/mortise.h>
#include <mortise/plugin.h>

#define printable_METHODS MT_METHOD(void, print)
MT_INTERFACE(printable, "org.example.printable", 1);

#define counter_METHODS    \
    MT_REQUIRES(printable) \
    MT_METHOD(void, add, (int, amount))
MT_INTERFACE(counter, "org.example.counter", 1);

/* Any type can implement an interface, and several. */
static void uint8_t_print(const uint8_t *self) { printf("u8: %d\n", *self); }
static void uint8_t_add(uint8_t *self, int amount) { *self = (uint8_t)(*self + amount); }
MT_IMPL(uint8_t, printable);
MT_IMPL(uint8_t, counter);

static void mt_str_print(const mt_str *self) { printf("string: %s\n", *self); }
MT_IMPL(mt_str, printable);

MT_STRUCT(tally, (int, total));
static void tally_print(const tally *self) { printf("tally: %d\n", self->total); }
static void tally_add(tally *self, int amount) { self->total += amount; }
static void tally_finish(tally *self) { printf("dropped at %d\n", self->total); }
MT_DESTRUCTOR(tally, tally_finish);
MT_IMPL(tally, printable);
MT_IMPL(tally, counter);

static void show(printable value) { printable_print(value); }

static bool hold_in_three_ways(mt_host *host, mt_error *error)
{
    counter first;
    mt_factory *tallies = mt_factory_new(host, counter, "tally", MT_WITH("total=40"), error);
    if (!tallies || !mt_make(tallies, counter, &first, error)) return false; /* owned */
    printf("%s is aligned to %zu\n", first.object.table->type_name, first.object.table->align);

    mt_share(&first, error); /* counted */
    counter second = mt_retain(counter, first);
    mt_drop(first);
    counter_add(second, 2);
    show(counter_as_printable(second));
    mt_drop(second);

    tally storage; /* in the caller's own memory */
    if (!mt_make_in(tallies, counter, &storage, sizeof storage, &first, error)) return false;
    mt_drop(first);
    return true;
}

int main(void)
{
    /* A fat pointer to a value on the stack needs no host and no allocation. */
    uint8_t number = 8;
    mt_str text = "Hello";
    show(mt_coerce(uint8_t, printable, &number));
    show(mt_coerce(mt_str, printable, &text));

    mt_error error;
    mt_host *host = mt_host_new(&error);
    bool done = host && hold_in_three_ways(host, &error);
    if (!done) fprintf(stderr, "%s\n", error.message);
    mt_host_free(host);
    return !done;
}
