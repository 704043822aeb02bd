/* Child processes and signals. */
#ifndef CLI_PROCESS_H
#define CLI_PROCESS_H

#include <mortise/error.h>
#include <sys/types.h>

/* fork, with nothing left in a buffer to be printed twice. The child gets the signal `if_orphaned`
 * should this process end first.
 * Fails:   with -1. */
pid_t child_start(int if_orphaned, mt_error *error);

/* Waits for the child, and gives its state as waitpid does. */
int child_finish(pid_t child);

/* Ends this process as if the signal had never been handled. */
_Noreturn void end_by_signal(int number);

#endif
