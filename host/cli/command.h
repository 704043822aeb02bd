/* The mortise command: what a command line asks for, and the verbs that answer it. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <mortise/mortise.h>

/* Where several apply, the greatest is the exit status. */
typedef enum status {
    STATUS_FINE = 0,
    STATUS_FAILED = 1, /* a plugin was refused, or a call or an expectation failed */
    STATUS_WRONG = 2   /* the command line or the job file is wrong, and nothing was called */
} status;

static inline status worse(status one, status other) { return one > other ? one : other; }

typedef enum option_id {
    OPTION_PLUGINS,
    OPTION_AGAINST,
    OPTION_WITH,
    OPTION_SET,
    OPTION_LOAD,
    OPTION_TIMEOUT,
    OPTION_WATCH,
    OPTION_TRACE,
    OPTION_INTERFACE,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT
} option_id;

typedef struct option_spec {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what it takes, or NULL */
    const char *help;
} option_spec;

extern const option_spec option_specs[OPTION_COUNT];

/* A NULL follows the last item. */
typedef struct words {
    const char **items;
    size_t count;
} words;

typedef struct command command;

typedef struct verb {
    const char *name;
    status (*perform)(const command *self);
    unsigned options; /* a bit for each option_id */
    size_t least_operands, most_operands;
    const char *operands, *summary, *details;
} verb;

/* Ends with a zeroed one. */
extern const verb verbs[];

struct command {
    const verb *verb;
    words options[OPTION_COUNT]; /* each use of an option, with its value */
    words operands;
    mt_arena arena;
};

static inline bool verb_takes(const verb *self, int option) { return self->options >> option & 1; }

static inline bool command_has(const command *self, option_id option)
{
    return self->options[option].count > 0;
}

/* The last value that was given for an option, or NULL. */
static inline const char *command_value(const command *self, option_id option)
{
    const words *given = &self->options[option];
    return given->count ? given->items[given->count - 1] : NULL;
}

/* Reads the words of a command line from the verb on. The caller frees `self->arena`. */
bool command_parse(command *self, int count, char **arguments, mt_error *error);

const verb *verb_find(const char *name, mt_error *error);

/* The help of one verb or, for NULL, of the whole command. */
void help_print(FILE *stream, const verb *about);

status verb_list(const command *self);
status verb_inspect(const command *self);
status verb_check(const command *self);
status verb_call(const command *self);
status verb_run(const command *self);
status verb_diff(const command *self);
status verb_new(const command *self);

/* Prints what could stand for the last of the words, which start at the verb. */
void complete(int count, char **arguments);

#endif
