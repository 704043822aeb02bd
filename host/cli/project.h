/* The files that mortise new writes. */
#ifndef CLI_PROJECT_H
#define CLI_PROJECT_H

#include <mortise/mortise.h>

typedef struct project {
    const char *name; /* of the plugin and its files; make, a shell and C take it as it is */
    const char *type; /* a C identifier */
    /* The header of --interface, as it follows #include; NULL for the sample interface. */
    const char *include;
    const char *header_path;     /* absolute; NULL if the compiler finds the header by itself */
    const mt_manifest *declared; /* by that header */
} project;

typedef void project_writer(FILE *file, const project *self);

project_writer write_makefile, write_include, write_sample_header, write_sample_source;

/* A function for each method of the header's interfaces. */
project_writer write_skeleton;

/* A function for one of mt_type.concrete. Its name starts with `prefix`. */
void write_concrete(FILE *file, const char *prototype, const char *type, const char *prefix);

/* The characters of a C identifier, and those that mean nothing special to make or to a shell. */
#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define PLAIN_CHARACTERS WORD_CHARACTERS "-."

#endif
