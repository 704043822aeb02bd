/* The host of the shell tests. It takes its arguments in order: a type is created and read, and a
 * word that starts with a hyphen is one of the steps below. */
#include <mortise/mortise.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "gauge.h"

static mt_host *host;
static mt_error error;
static volatile bool released; /* set by the debugger */

static bool read_one(const char *type)
{
    gauge object;
    if (!mt_create(host, gauge, type, NULL, &object, &error)) return false;
    printf("%d\n", gauge_read(object));
    mt_drop(object);
    return fflush(stdout) == 0;
}

__attribute__((noinline, used)) static void landmark(void) { __asm__ volatile(""); }

static bool wait_for_debugger(void)
{
    while (!released) usleep(1000);
    return true;
}

static bool take_step(const char *word)
{
    if (strcmp(word, "-landmark") == 0) return landmark(), true;
    if (strcmp(word, "-wait") == 0) return wait_for_debugger();
    if (strcmp(word, "-traceable") == 0) return prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY), true;
    if (strcmp(word, "-replace") == 0)
        return rename("next.so", "plugins/a.so") == 0 && mt_host_rescan(host, &error);
    return read_one(word);
}

static void *take_steps(void *arguments)
{
    bool going = (host = mt_host_new(&error)) && mt_host_scan_default(host, &error);
    for (char **word = arguments; going && *word; word++) going = take_step(*word);
    if (!going) fprintf(stderr, "%s\n", error.message);
    mt_host_free(host);
    exit(!going);
}

static void *outlive_main(void *arguments)
{
    while (access("/proc/self/fd/1", F_OK) == 0) usleep(1000);
    return take_steps(arguments);
}

int main(int count, char **words)
{
    pthread_t thread;
    if (count < 2 || strcmp(words[1], "-orphaned") != 0) take_steps(words + 1);
    pthread_create(&thread, NULL, outlive_main, words + 2);
    pthread_exit(NULL);
}
