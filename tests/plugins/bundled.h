/* What the tests of the bundled plugins share. */
#ifndef TESTS_BUNDLED_H
#define TESTS_BUNDLED_H

#include <stdlib.h>

#include "support/suite.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define BYTES(owned) ((mt_bytes){(owned).data, (owned).size})
#define TEXT(literal) ((mt_bytes){literal, sizeof(literal) - 1})
#define NOTHING ((mt_bytes){NULL, 0})

/* Has scanned the built plugins, once add_host is among a program's fixtures. */
extern mt_host *host;
void add_host(TCase *tests);

/* Bytes of every value, with runs and repeats among them so that they compress. */
mt_owned_bytes random_bytes(uint64_t *seed, size_t size);

/* A length of up to `most`, short ones as likely as long ones. */
size_t random_length(uint64_t *seed, size_t most);

void assert_same(mt_bytes actual, mt_bytes expected);

/* Tests of inputs past 4 GiB take minutes, so they run only where MORTISE_LARGE_TESTS is set. */
bool wants_large_tests(void);

/* More zeros than zlib can count, which take no memory. */
mt_bytes large_zeros(void);

#endif
