/* What the parts of api_test share. */
#ifndef TESTS_API_API_H
#define TESTS_API_API_H

#include "kit.h"
#include "support/suite.h"

#define KIT_DIRECTORY BUILD_DIR "/tests/api/.libs"

/* Has scanned the kit, and is freed after the test. */
extern mt_host *host;

/* The three ways in which a call by name is made. */
enum engine { SHORTCUTS, LIBFFI, MANIFEST, ENGINE_COUNT };

/* An owned knife from a host that calls in that way. */
mt_object new_knife(enum engine engine);

int objects_alive(void);
int calls_made(void);

/* The value as text, until the next call. */
const char *printed(mt_any value, mt_format format);

void add_call_tests(TCase *tests);
void add_create_tests(TCase *tests);
void add_object_tests(TCase *tests);
void add_proxy_tests(TCase *tests);
void add_text_tests(TCase *tests);
void add_value_tests(TCase *tests);

#endif
