#include "process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(int if_orphaned, mt_error *error)
{
    /* Where our own parent ignores SIGCHLD, children would vanish and leave no state. */
    (void)signal(SIGCHLD, SIG_DFL);
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child < 0) mt_fail(error, MT_ERROR_SYSTEM, "cannot start a process: %s", strerror(errno));
    if (child == 0) prctl(PR_SET_PDEATHSIG, if_orphaned);
    return child;
}

int child_finish(pid_t child)
{
    int state = 0;
    while (waitpid(child, &state, 0) < 0 && errno == EINTR) continue;
    return state;
}

void end_by_signal(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    _exit(128 + number);
}
