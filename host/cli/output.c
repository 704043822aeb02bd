#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "json.h"
#include "process.h"

struct output output;

static bool colours_results, colours_errors;
static _Atomic int write_error;

bool takes_escapes(int descriptor)
{
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

/* A closed pipe must not end a job before its `finally` steps. Unlike SIG_IGN, a handler is not
 * passed on to programs that plugins start. */
static void survive(int number) { (void)number; }

void output_open(void)
{
    /* Otherwise the first file that a plugin opens would receive what is printed. */
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);

    const char *no_colour = getenv("NO_COLOR");
    if (!no_colour || !*no_colour) {
        colours_results = takes_escapes(STDOUT_FILENO);
        colours_errors = takes_escapes(STDERR_FILENO);
    }
    output.stream = stdout;
    output.is_terminal = isatty(STDOUT_FILENO);
    setvbuf(stderr, NULL, _IOLBF, 0);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = survive, .sa_flags = SA_RESTART}, NULL);
}

/* What a plugin itself prints goes to standard error from here on, and cannot spoil the JSON. */
void output_use_json(void)
{
    output.is_json = true;
    FILE *own = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    if (own && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0) output.stream = own;
}

/* A pipe's usual 64 KiB would have its two ends take turns for longer than decoding takes. */
void output_bytes(mt_bytes bytes)
{
    enum { WIDE_PIPE = 1 << 20 };
    if (bytes.size > WIDE_PIPE) (void)fcntl(fileno(output.stream), F_SETPIPE_SZ, WIDE_PIPE);
    if (bytes.size) fwrite(bytes.data, 1, bytes.size, output.stream);
}

bool output_works(void)
{
    if (!write_error && ferror(output.stream)) write_error = errno ? errno : EIO;
    return !write_error;
}

bool output_flush(void)
{
    (void)fflush(output.stream);
    return output_works();
}

status output_close(status result)
{
    if (output_flush()) return result;
    if (write_error != EPIPE)
        return complain(worse(result, STATUS_FAILED), "cannot write to standard output: %s",
                        strerror(write_error));
    if (result == STATUS_FINE) end_by_signal(SIGPIPE);
    return result;
}

void *allocated(void *memory)
{
    if (memory) return memory;
    fputs("mortise: out of memory\n", stderr);
    exit(STATUS_FAILED);
}

/* Declares `text`, made from a variadic function's own arguments. */
#define FORMAT_INTO(text, format)                                \
    char *text;                                                  \
    va_list list;                                                \
    va_start(list, format);                                      \
    allocated(vasprintf(&text, format, list) < 0 ? NULL : text); \
    va_end(list)

char *formatted(const char *format, ...)
{
    FORMAT_INTO(text, format);
    return text;
}

void put_text(FILE *stream, style look, const char *text)
{
    const bool coloured = look != PLAIN && (stream == stderr ? colours_errors : colours_results);
    if (coloured) fprintf(stream, "\033[%dm", (int)look);
    mt_any_print(stream, MT_ANY(text), MT_FORMAT_TEXT);
    if (coloured) fputs("\033[0m", stream);
}

void put(FILE *stream, style look, const char *format, ...)
{
    FORMAT_INTO(text, format);
    put_text(stream, look, text);
    free(text);
}

void end_line(FILE *stream) { putc('\n', stream); }

void put_line(FILE *stream, style look, const char *format, ...)
{
    FORMAT_INTO(text, format);
    put_text(stream, look, text);
    free(text);
    end_line(stream);
}

void put_message(FILE *stream, style look, const char *indent, const char *message)
{
    for (const char *before = "";; before = indent, look = PLAIN) {
        const size_t length = strcspn(message, "\n");
        put_line(stream, look, "%s%.*s", before, (int)length, message);
        message += length + (message[length] == '\n');
        if (!*message) return;
    }
}

status complain(status result, const char *format, ...)
{
    FORMAT_INTO(text, format);
    /* Where both streams go to one place, the results so far come first. */
    output_flush();
    if (output.is_json) {
        json record = json_begin(stderr);
        json_text(&record, "error", text);
        json_end(&record);
    } else {
        put_text(stderr, RED, "mortise: ");
        put_message(stderr, PLAIN, "", text);
    }
    free(text);
    return result;
}

status status_of(int code)
{
    return code == MT_ERROR_BAD_FILE || code == MT_ERROR_MISMATCH || code == MT_ERROR_MEMORY
               ? STATUS_FAILED
               : STATUS_WRONG;
}

status complain_of(const mt_error *error)
{
    return complain(status_of(error->code), "%s", error->message);
}
