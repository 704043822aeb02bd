/* How every failure is reported, by the library and by plugins. */
#ifndef MORTISE_ERROR_H
#define MORTISE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

#include "macros/compiler.h"

/* Plugins may use these, and their own codes from MT_ERROR_USER upwards. */
enum {
    MT_OK = 0,
    MT_ERROR_FAILED = 1,    /* anything that no other code describes */
    MT_ERROR_MEMORY = 2,    /* an allocation failed */
    MT_ERROR_SYSTEM = 3,    /* the operating system refused */
    MT_ERROR_NOT_FOUND = 4, /* no such type, method, field, service or key */
    MT_ERROR_AMBIGUOUS = 5, /* a name has several meanings */
    MT_ERROR_ARGUMENT = 6,  /* a wrong count, type, range or spelling */
    MT_ERROR_BAD_FILE = 7,  /* the file is not a sound plugin */
    MT_ERROR_MISMATCH = 8,  /* the plugin does not fit */
    MT_ERROR_ABSENT = 9,    /* an optional method is not there */
    MT_ERROR_LIMIT = 10,    /* the input is past a stated limit */
    MT_ERROR_STOPPED = 11,  /* the caller asked for it */
    MT_ERROR_USER = 1000
};

/* Frozen. The message is inline, so nobody frees it; a longer one is cut. */
typedef struct mt_error {
    int code;
    char message[1020];
} mt_error;

/* Fills `error`, which may be NULL, and returns false: `return mt_fail(error, ...);`.
 * An argument may be the error's own message. */
__attribute__((format(printf, 3, 4))) MT__INLINE bool mt_fail(mt_error *error, int code,
                                                              const char *format, ...)
{
    if (error) {
        char message[sizeof error->message];
        va_list arguments;
        va_start(arguments, format);
        message[0] = '\0';
        (void)__builtin_vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        __builtin_memcpy(error->message, message, __builtin_strlen(message) + 1);
        error->code = code;
    }
    return false;
}

#endif
