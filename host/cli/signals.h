/* What signals do while a job runs. One that is ignored or handled already is left as it is. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <stdbool.h>

/* The first Ctrl-C is only noted, so that `finally` can run and objects be dropped. A crash first
 * flushes the results so far, which then show how far the job came. */
void signals_guard_job(void);

/* A lone call maps its large inputs. Losing one ends the command with a message, not a crash. */
void signals_guard_call(void);

bool signals_interrupted(void);

#endif
