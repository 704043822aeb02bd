/* Running the user's C compiler, with no shell in between. */
#ifndef CLI_COMPILER_H
#define CLI_COMPILER_H

#include <mortise/error.h>

/* Runs $CC (or cc) with $CPPFLAGS, each split at blanks, and then `arguments`, up to a NULL. It
 * finds Mortise's installed headers.
 * Fails:   if it cannot be run or does not succeed. Its own messages are shown unless `quietly`. */
bool compiler_run(const char *const *arguments, bool quietly, mt_error *error);

#endif
