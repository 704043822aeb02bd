/* What every Check program shares. suite.c has their main(). */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>
#include <mortise/mortise.h>
#include <string.h>

/* Each program defines this. Every test runs in its own process and its own empty directory. */
void add_tests(TCase *tests);

extern mt_error error;

#define assert_ok(call)                                                  \
    do {                                                                 \
        bool succeeded = (call);                                         \
        ck_assert_msg(succeeded, "%s failed: %s", #call, error.message); \
    } while (0)

#define assert_contains(text, part) \
    ck_assert_msg(strstr((text), (part)), "\"%.2000s\" lacks \"%s\"", (text), (part))

#define assert_fails(call, part)                      \
    do {                                              \
        error.message[0] = '\0';                      \
        bool failed = !(call);                        \
        ck_assert_msg(failed, "%s succeeded", #call); \
        assert_contains(error.message, (part));       \
    } while (0)

/* Runs a shell command and requires that it succeeds. */
__attribute__((format(printf, 1, 2))) void shell(const char *format, ...);

void write_file(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);

/* The whole file with a NUL after it, to be freed. `size` may be NULL. */
char *read_file(const char *path, size_t *size);

/* The next of a repeatable series of random numbers. */
uint64_t random_next(uint64_t *state);

#endif
