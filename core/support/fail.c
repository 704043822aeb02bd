#include "support/fail.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void describe_errno(mt_error *error, const char *action)
{
    mt_fail(error, errno == ENOMEM ? MT_ERROR_MEMORY : MT_ERROR_SYSTEM, "cannot %s: %s", action,
            strerror(errno));
}

void prefix_message(mt_error *error, const char *format, ...)
{
    if (!error) return;
    char prefix[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    mt_fail(error, error->code, "%s%s", prefix, error->message);
}
