/* The one place where a plugin's code enters the process. */
#ifndef CORE_LOAD_LOAD_H
#define CORE_LOAD_LOAD_H

#include "load/copy.h"
#include "load/libraries.h"

struct load_request {
    struct place place;
    struct notes checked; /* the manifest that was found to fit */
    bool in_place;
    struct libraries *libraries;
    struct debugger *debugger;
};

struct loaded {
    void *handle;
    mt_module *module;
    char *debug_name; /* the name that debuggers see, or NULL */
    struct debugger *debugger;
    int kept;        /* the copy's descriptor if a debugger needs it, else -1 */
    char *kept_file; /* the copy's path if Valgrind needs it, else NULL */
};

enum load_result { LOAD_FAILED, LOAD_DONE, LOAD_CHANGED /* the file now has another manifest */ };

/* `loaded` starts zeroed. Given again after its code was mapped, it gets the same answer. */
enum load_result plugin_load(const struct load_request *request, struct loaded *loaded,
                             mt_error *error);

/* Stops debuggers from taking the symbols of the file that has replaced it. */
void plugin_disown(struct loaded *loaded);

/* Lets go of a plugin, which may never have loaded. Unless it is to `unload`, it stays mapped. */
void plugin_release(struct loaded *loaded, bool unload);

/* Whether a global symbol of that name is already in the process. */
bool symbol_is_taken(const char *name);

#endif
