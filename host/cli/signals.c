#include "signals.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "output.h"

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number)
{
    static const char notice[] = "\nmortise: stopping after this step; interrupt again to quit\n";
    interrupted = number;
    if (!output.is_json) (void)!write(STDERR_FILENO, notice, sizeof notice - 1);
}

/* While a plugin runs, the stream is between two records; flushing it needs no lock or memory. */
static void on_crash(int number)
{
    (void)fflush_unlocked(output.stream);
    (void)raise(number);
}

static void on_lost_input(int number)
{
#define REASON "a file was cut short, or could not be read, during the call"
    const char *notice = output.is_json ? "{\"error\": \"" REASON "\"}\n" : "mortise: " REASON "\n";
    (void)number;
    (void)!write(STDERR_FILENO, notice, strlen(notice));
    _exit(STATUS_FAILED);
}

static void handle_once(int number, void (*handler)(int))
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) < 0 || action.sa_handler != SIG_DFL) return;
    action.sa_handler = handler;
    action.sa_flags = (int)(SA_RESTART | SA_RESETHAND);
    sigaction(number, &action, NULL);
}

void signals_guard_job(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) handle_once(crashes[i], on_crash);
    handle_once(SIGINT, on_interrupt);
}

void signals_guard_call(void) { handle_once(SIGBUS, on_lost_input); }

bool signals_interrupted(void) { return interrupted; }
