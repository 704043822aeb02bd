/* Loading a plugin where it can do no harm by crashing, hanging or exiting. */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include <mortise/mortise.h>

/* Loads the plugin at `path` in a child process, and gives it `seconds` for that.
 * Fails:   with a message that starts with the path. */
bool trial_load(mt_host *host, const char *path, double seconds, mt_error *error);

#endif
