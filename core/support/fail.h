/* Failures that every stage shares. Each returns false. */
#ifndef CORE_SUPPORT_FAIL_H
#define CORE_SUPPORT_FAIL_H

#include <mortise/error.h>

/* mt_fail, in a form that lets the compiler see that it is false. */
#define fail(...) (mt_fail(__VA_ARGS__), false)
#define fail_memory(error) fail(error, MT_ERROR_MEMORY, "out of memory")

/* "cannot ACTION: " and what errno says. */
#define fail_system(error, action) (describe_errno(error, action), false)
void describe_errno(mt_error *error, const char *action);

/* Puts a prefix before the message that is already there. */
#define fail_within(...) (prefix_message(__VA_ARGS__), false)
__attribute__((format(printf, 2, 3))) void prefix_message(mt_error *error, const char *format, ...);

/* Passes on a failure that was caught in an error of our own. */
#define fail_as(error, caught) fail(error, (caught)->code, "%s", (caught)->message)

#endif
