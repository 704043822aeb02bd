/* Calls through libffi, in both directions. */
#ifndef CORE_CALL_CALL_H
#define CORE_CALL_CALL_H

#include <mortise/mortise.h>

enum { CALL_MAX_VALUE_SIZE = 64 * 1024 };

/* Makes libffi the method's invoker, unless it has a shortcut. Takes no lock. */
bool engine_install(const mt_method *method, mt_error *error);

/* Frees what this folder made for the method. */
void engine_free(const mt_method *method);

/* Gets a call of a closure. `result` starts zeroed, and `error` is never NULL. */
typedef bool closure_handler(const mt_method *method, void *self, const mt_any *arguments,
                             void *result, mt_error *error);

/* A function with the method's C signature that calls `handler`. A method has one closure, so one
 * handler; callers take turns. */
mt_function closure_of(const mt_method *method, closure_handler *handler, mt_error *error);

#endif
