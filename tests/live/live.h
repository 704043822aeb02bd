/* What the tests of a changing plugin directory share. */
#ifndef TESTS_LIVE_LIVE_H
#define TESTS_LIVE_LIVE_H

#include "gauge.h"
#include "support/suite.h"

/* The builds of dial.c that make provides. The third and fourth are unloadable. */
#define EDITION_PATH(name) BUILD_DIR "/tests/live/.libs/" #name ".so"
#define FIRST EDITION_PATH(first)
#define SECOND EDITION_PATH(second)
#define THIRD EDITION_PATH(third)
#define FOURTH EDITION_PATH(fourth)
#define MISFITTING EDITION_PATH(misfit)

#define COMPILER "${CC:-cc} -shared -fPIC"

/* Made before each test and freed after it, with an empty directory called plugins. */
extern mt_host *host;
void add_host_fixture(TCase *tests);

/* Copies over the file itself, as cp does; or beside it and then renames. */
void overwrite(const char *from, const char *to);
void install(const char *from, const char *to);

/* Compiles dial.c together with `source`, or `source` alone, with no sanitizer. */
void build_dial(const char *path, const char *source, const char *flags);
void build_library(const char *path, const char *source, const char *flags);

void scan(const char *directory);
gauge create(const char *type);

/* What a new object of the type reads; -1, with `error` set, if there can be none. */
int reading(const char *type);
#define assert_reads(type, expected)                                                        \
    do {                                                                                    \
        int got = reading(type);                                                            \
        ck_assert_msg(got == (expected), "read %d: %s", got, got < 0 ? error.message : ""); \
    } while (0)
#define assert_refused(type, part) assert_fails(reading(type) >= 0, part)

/* How often the initializer of the object's plugin has run on its globals. */
int loads_of(gauge object);

/* A proxy's hook that changes nothing. */
mt_hook pass_on;

size_t count_descriptors(void);
size_t count_copies(void); /* mappings of private copies */

void add_scanning_tests(TCase *tests);
void add_loading_tests(TCase *tests);
void add_library_tests(TCase *tests);
void add_reloading_tests(TCase *tests);
void add_watching_tests(TCase *tests);
void add_limit_tests(TCase *tests);

#endif
