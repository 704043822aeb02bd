/* Everything that the command prints. Text is escaped on its way, so none can steer a terminal. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "command.h"

#define PRINTF_LIKE(format) __attribute__((__format__(printf, format, (format) + 1)))

/* Where results go. Trouble that ends a verb goes to standard error. */
extern struct output {
    FILE *stream;
    bool is_json, is_terminal;
} output;

void output_open(void);
void output_use_json(void);

void output_bytes(mt_bytes bytes);

/* Whether all writes have succeeded so far. Ask soon after one, while errno holds its cause. */
bool output_works(void);
bool output_flush(void);

/* Flushes, and gives the exit status that `result` then comes to. If the reader has gone, the
 * process ends by SIGPIPE, as other filters do. */
status output_close(status result);

/* Whether a terminal that follows escape codes is behind the descriptor. */
bool takes_escapes(int descriptor);

/* The numbers are a terminal's own. */
typedef enum style { PLAIN = 0, BOLD = 1, FAINT = 2, RED = 31, GREEN = 32, YELLOW = 33 } style;

/* These escape newlines too, so that a name cannot pass for a line of its own. */
void put_text(FILE *stream, style look, const char *text);
PRINTF_LIKE(3) void put(FILE *stream, style look, const char *format, ...);
PRINTF_LIKE(3) void put_line(FILE *stream, style look, const char *format, ...);
void end_line(FILE *stream);

/* A message and a newline. Its first line has the style, and the others start with `indent`. */
void put_message(FILE *stream, style look, const char *indent, const char *message);

/* Prints on standard error, and returns `result`. */
PRINTF_LIKE(2) status complain(status result, const char *format, ...);

/* What an error's code means for the exit status, if nothing has been called yet. */
status status_of(int code);

/* complain, for such an error. */
status complain_of(const mt_error *error);

/* These end the process when memory runs out. The text is the caller's, to free. */
void *allocated(void *memory);
PRINTF_LIKE(1) char *formatted(const char *format, ...);

#endif
