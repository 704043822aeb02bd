/* The one place where a plugin's code enters the process. */
#ifndef CORE_LOAD_LOAD_H
#define CORE_LOAD_LOAD_H

#include "load/libraries.h"

struct load_request {
    struct place place;
    struct notes checked; /* the manifest that was found to fit */
    bool in_place;
    struct libraries *libraries;
};

struct loaded {
    void *handle;
    mt_module *module;
    char *debug_name; /* the name that debuggers see, or NULL */
};

enum load_result { LOAD_FAILED, LOAD_DONE, LOAD_CHANGED /* the file now has another manifest */ };

enum load_result plugin_load(const struct load_request *request, struct loaded *loaded,
                             mt_error *error);

/* Stops debuggers from taking the symbols of the file that has replaced it. */
void plugin_disown(struct loaded *loaded);

void plugin_unload(struct loaded *loaded);

/* Whether a global symbol of that name is already in the process. */
bool symbol_is_taken(const char *name);

/* Whether the library is a sanitizer's run time, which must be in a process from its start. */
bool library_is_sanitizer(const char *name);

#endif
