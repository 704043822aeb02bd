/* What the parts of the job library share.
 *
 * One body of code walks the document twice. While checking, it builds each literal value and
 * throws it away, follows references by type alone, and goes on past faults. While running, it
 * builds the same values and calls. So a job keeps no plan for its steps, and what is checked
 * cannot drift from what is run.
 *
 * A function that returns false or NULL has reported a fault, unless it takes an mt_error. */
#ifndef JOB_STATE_H
#define JOB_STATE_H

#include <mortise/job.h>
#include <stdatomic.h>
#include <string.h>

#include "node.h"

typedef enum variable_kind { INPUT, OBJECT, PROVIDED, RESULT } variable_kind;

enum { UNTIL_THE_END = INT32_MAX };

/* What a name stands for. Each `as` makes one, even where it repeats a name. */
typedef struct variable {
    mt_any value; /* `data` is NULL while it has no value */
    mt_arena memory;
    struct variable *held_before; /* in the order of creation */
    struct variable *next_due;    /* among those that the present step lets go */
    struct variable *redefined;   /* the next of the same name, or after the last, the first */
    uint32_t step, last_use;
    uint8_t kind;
    bool broken;     /* its definition has a fault, so uses of it are passed over in silence */
    bool entangled;  /* it may point into another object, or another object or a handle into it */
    bool given_away; /* a parameter has taken it over */
    bool due;
} variable;

/* A variable of any kind but RESULT. */
typedef struct definition {
    variable variable;
    const char *name;
    node node;
    struct definition *next;       /* in the order of the file */
    struct definition *waited_for; /* by this one, while its options are read */
    const mt_class *class_of;      /* NULL for a host's object that is offered as one interface */
    mt_object object;
    bool started, finished;
} definition;

typedef struct text_list {
    const char *text, *value;
    struct text_list *next;
} text_list;

struct mt_job {
    mt_host *host;
    unsigned permissions;
    text_list *allowed, *overrides;
    bool has_provided;
    mt_job_fault_callback *on_fault;
    mt_job_step_callback *on_step;
    mt_job_trace_callback *on_trace;
    void *fault_data, *step_data, *trace_data;

    /* What reading leaves. */
    mt_arena memory;
    const char *path; /* NULL for a call from a command line */
    tape document;
    node steps, finally;
    mt_map names; /* each to its present variable */
    definition *objects;
    mt_map named_files;
    text_list *files_named; /* the last one first */
    const char *const *files;
    uint64_t repeats_left;
    size_t suggestion_tries;
    node false_space; /* the place and the name of what only looks like a space, if there is one */
    bool read, sound, takes_standard_input;

    /* The present pass. */
    bool running;
    bool halted;  /* nothing more is done: in this step of a run, or in all of a check */
    bool wrong;   /* some fault is the job's own, and no refusal of a plugin */
    bool unknown; /* the value being checked has a part that only a run gives */
    mt_error first_fault, error;
    uint32_t step;
    definition *making; /* the innermost object whose options are being read */
    unsigned making_depth;
    variable *held, *due;
    mt_arena run_memory;
    mt_map proxies;
    atomic_uint trace_depth;

    /* Until the end of the present step. */
    mt_arena scratch;
    struct loaded_file *loaded;
};

/* fault.c. Each returns false. */
__attribute__((format(printf, 3, 4))) bool job_fault(mt_job *job, node at, const char *format, ...);
/* Reports `job->error`, after "`subject`: " unless that is NULL. */
bool job_report(mt_job *job, node at, const char *subject);
/* The same for a fault after which checking cannot go on. */
bool job_halt(mt_job *job, node at);
bool job_out_of_memory(mt_job *job);
/* Fails unless the job has that permission for `what`. */
bool job_permits(mt_job *job, node at, unsigned permission, const char *what);
void *job_allocate(mt_job *job, mt_arena *arena, size_t size, size_t align);
#define JOB_NEW(job, arena, type) ((type *)job_allocate(job, arena, sizeof(type), _Alignof(type)))

/* document.c. A word's nodes all get `word`'s place; for a file that is NULL. */
bool job_parse(mt_job *job, const char *text, size_t size, const node *word, tape *out);
/* Counts values that an alias or an input repeats. */
bool job_repeat(mt_job *job, node at, uint64_t values);

/* syntax.c */
/* Sets `false_space`, for the first fault that follows it to mention. */
void job_note_false_space(mt_job *job, const char *text, size_t size);
struct yaml_parser_s;
bool job_syntax_fault(mt_job *job, const struct yaml_parser_s *parser, const char *text,
                      const node *word);

/* keys.c */
/* An array of anything that starts with its name. */
typedef struct name_set {
    const void *items;
    size_t count, stride;
    const char *noun;
} name_set;
#define NAME_SET(items, count, noun) ((name_set){items, count, sizeof *(items), noun})
/* Merged entries come last, and yield to an earlier one of the same key. */
typedef bool entry_visitor(mt_job *job, node key, node value, bool merged, void *data);
bool job_check_keys(mt_job *job, node map);
bool job_each_entry(mt_job *job, node map, entry_visitor *visit, void *data);
/* Puts each value of the map in its name's slot; the other slots become absent. */
bool job_sort_entries(mt_job *job, node map, name_set names, node *slots);
/* The index of the name, or `names.count`. */
size_t job_name_index(name_set names, node key);
bool job_unknown_name(mt_job *job, name_set names, node key);
/* Fails unless the node is blank or of that kind, and says that `what` should be. */
bool job_require_kind(mt_job *job, node item, unsigned kind, const char *what);

/* names.c */
/* How many bytes at the start of `text` form a name. */
size_t job_name_length(const char *text);
definition *job_define(mt_job *job, node name, variable_kind kind);
/* The variable that a name means in the present step. */
variable *job_find(mt_job *job, node at, const char *name, size_t length);
/* Gives `value` the name, and moves it into the variable if a later step uses it. */
bool job_keep(mt_job *job, node name, mt_any value);
void job_hold(mt_job *job, variable *held);
/* Ends a step, or a run, and lets go of what it no longer needs. */
void job_end_step(mt_job *job);
void job_end_run(mt_job *job);

/* reference.c */
typedef struct reference {
    variable *variable;
    const char *path; /* what follows the name */
} reference;
bool job_is_reference(node item);
/* Replaces a reference to an input by its value, and describes any other reference in `found`,
 * whose variable is otherwise NULL. */
bool job_resolve(mt_job *job, node *item, reference *found);
/* The value referred to; while checking, its type alone. */
bool job_follow(mt_job *job, node at, reference from, mt_any *value);
bool job_read_reference(mt_job *job, node at, reference from, mt_any target, const char *what);
/* The type at a path such as `corners[2].x`, and the last field on the way there. */
const mt_type *job_type_at(mt_job *job, const mt_type *type, const char *path,
                           const mt_field **last);

/* inputs.c */
bool job_define_inputs(mt_job *job, node inputs);
bool job_input_value(mt_job *job, node *item, const definition *input, const char *path);

/* value.c */
/* Zeroed room for a value, in scratch memory. Its `data` is NULL after a fault. */
mt_any job_room(mt_job *job, const mt_type *type);
/* Fills a zeroed target, which borrows all that it points to until the end of the step, even if
 * its type is an owning one. `what` names it in faults. */
bool job_read_value(mt_job *job, node item, mt_any target, const char *what);
/* Text that is known before the run: a scalar, or an input. It replaces `*item`. */
bool job_read_name(mt_job *job, node *item, const char *what);
/* Replaces a word from a command line by the YAML in it. */
bool job_expand_word(mt_job *job, node *word);
bool job_make_room(mt_job *job, node size, mt_any target, const char *what);

/* bytes.c */
bool job_read_bytes(mt_job *job, node item, mt_any target, const char *what);
/* Points a target of text or bytes at `size` bytes, which for text have a NUL after them. */
bool job_store_bytes(mt_job *job, node at, mt_any target, mt_bytes bytes, const char *what);
bool job_read_path(mt_job *job, node item, const char **path, const char *what);
/* The bytes of a value of text or bytes, or a slice's elements and their count. */
mt_bytes job_span(mt_any value);

/* ownership.c */
enum { NEEDS_COPY = 1, NEEDS_OBJECT = 2 };
/* Whether a callee may write or keep something inside a value of this type, and what. */
unsigned job_type_needs(const mt_type *type);
/* Replaces all the memory behind a value by copies in the arena, which nobody has to release. */
bool job_copy_behind(mt_job *job, mt_any value, mt_arena *arena);
/* Makes each owned part of a value from job_read_value really its own. */
bool job_make_owned(mt_job *job, mt_any value);

/* object.c */
bool job_define_objects(mt_job *job, node objects);
/* Checks or creates an object, unless that is done already. */
bool job_make_object(mt_job *job, definition *object, node at);
/* An object that is written where it is used. It is not made yet. */
variable *job_inline_object(mt_job *job, node item, const char *what);

/* lend.c */
/* The interface of a borrowed or owned object; NULL for any other type. */
const mt_type *job_interface_in(const mt_type *type);
/* Fills an MT_OWNED target. The variable that it returns keeps the object until the call. */
variable *job_give_object(mt_job *job, node item, mt_any target, const char *what);
bool job_lend_object(mt_job *job, node at, reference from, mt_any target, const char *what);

/* options.c */
bool job_read_options(mt_job *job, node at, node with, const mt_type *type, mt_options *options);

/* step.c */
bool job_step(mt_job *job, node item);

/* arguments.c */
typedef struct arguments {
    mt_any values[MT_MAX_PARAMETERS];
    variable *gifts[MT_MAX_PARAMETERS]; /* objects that MT_OWNED parameters take over */
} arguments;
uint32_t job_outputs(const mt_method *method);
/* Whether the callee takes over something in this argument, so that it is gone afterwards. */
bool job_is_taken(const mt_parameter *parameter);
bool job_read_arguments(mt_job *job, node call, node given, const mt_method *method,
                        arguments *out);
/* The last thing before the call, after which the callee owns what it is to own. */
bool job_hand_over(mt_job *job, const mt_method *method, arguments *given);

/* expect.c */
bool job_expect(mt_job *job, node expected, node within, mt_any actual, const char *what);

/* files.c */
typedef struct loaded_file {
    char *data; /* writable and with a NUL after it, unless the file was mapped */
    size_t size, mapped;
    struct loaded_file *next;
} loaded_file;
/* Reads until the end, or until there is more than `limit`. A NULL path is standard input. */
bool job_load(const char *path, size_t limit, bool may_map, loaded_file *file, mt_error *error);
void job_unload(loaded_file *file);
/* `name` as seen from the working directory, in scratch memory. */
const char *job_resolve_path(mt_job *job, const char *name);
bool job_note_file(mt_job *job, const char *path, bool saved);
bool job_list_files(mt_job *job);

/* save.c */
bool job_save(const char *path, mt_any value, mt_error *error);

/* trace.c */
/* Fills in a call's place in the job, and what its method tells. */
mt_job_call job_describe_call(const mt_job *job, const char *name, const mt_method *method,
                              const mt_any *values);
double job_trace_begin(mt_job *job);
void job_trace_end(mt_job *job, mt_job_call call, double began);
/* When tracing, replaces an object by a proxy that lasts until the end of the run. */
bool job_trace_object(mt_job *job, node at, const char *name, mt_object *object);

/* passes.c: checks `job->document`. */
void job_check(mt_job *job);

/* words.c: writes `job->document`. */
bool job_write_call(mt_job *job, const char *call, const char *const *options,
                    const char *const *words);

#endif
