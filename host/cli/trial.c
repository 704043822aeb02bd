#include "trial.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clock.h"
#include "process.h"

/* The child's own account, as a plugin that calls exit(0) looks like success from outside. It is
 * in shared memory, since a plugin may close a pipe or leave it open in a process of its own. */
typedef struct account {
    bool given, loaded;
    mt_error error;
} account;

static _Noreturn void load(mt_host *host, const char *path, account *word)
{
    /* A group of its own lets the parent end whatever the plugin has started. */
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    const pid_t self = getpid();
    mt_error error = {0};
    const bool loaded = mt_host_scan_file(host, path, &error) && mt_host_load(host, path, &error);
    if (getpid() == self) *word = (account){true, loaded, error};
    _exit(0);
}

/* It leaves the child to be collected, so that its group's number cannot pass to another. */
static bool ends_within(pid_t child, double seconds, const sigset_t *child_signal)
{
    const double deadline = clock_now() + seconds;
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) < 0 || ended.si_pid)
            return true;
        const double left = deadline - clock_now();
        if (left <= 0) return false;
        const struct timespec span = clock_span(left);
        sigtimedwait(child_signal, NULL, &span);
    }
}

static bool judge(pid_t child, const char *path, double seconds, const account *word,
                  mt_error *error)
{
    sigset_t child_signal, before;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, &before);
    const bool ended = ends_within(child, seconds, &child_signal);
    sigprocmask(SIG_SETMASK, &before, NULL);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    const int state = child_finish(child);

    if (word->given)
        return word->loaded || mt_fail(error, word->error.code, "%s", word->error.message);
    if (!ended)
        return mt_fail(error, MT_ERROR_BAD_FILE, "%s: hangs while loading: timed out after %g s",
                       path, seconds);
    if (WIFSIGNALED(state))
        return mt_fail(error, MT_ERROR_BAD_FILE, "%s: crashes while loading: %s (signal %d)", path,
                       strsignal(WTERMSIG(state)), WTERMSIG(state));
    return mt_fail(error, MT_ERROR_BAD_FILE, "%s: exits while loading, with status %d", path,
                   WEXITSTATUS(state));
}

bool trial_load(mt_host *host, const char *path, double seconds, mt_error *error)
{
    account *word =
        mmap(NULL, sizeof *word, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (word == MAP_FAILED) return mt_fail(error, MT_ERROR_SYSTEM, "%s: %s", path, strerror(errno));
    const pid_t child = child_start(SIGKILL, error);
    if (child == 0) load(host, path, word);
    const bool loaded = child > 0 && judge(child, path, seconds, word, error);
    munmap(word, sizeof *word);
    return loaded;
}
