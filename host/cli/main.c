/* Finds the verb and performs it. */
#include <string.h>

#include "command.h"
#include "output.h"

static bool is(const char *word, const char *name) { return strcmp(word, name) == 0; }

static status perform(int count, char **arguments)
{
    mt_error error;
    command self = {0};
    status result = STATUS_FINE;
    const bool understood = command_parse(&self, count, arguments, &error);
    if (command_has(&self, OPTION_JSON)) output_use_json();
    if (!understood)
        result = complain(STATUS_WRONG, "%s\nTry 'mortise %s%s--help'.", error.message,
                          self.verb ? self.verb->name : "", self.verb ? " " : "");
    else if (command_has(&self, OPTION_HELP))
        help_print(output.stream, self.verb);
    else
        result = self.verb->perform(&self);
    mt_arena_free(&self.arena);
    return result;
}

static status help(const char *topic)
{
    mt_error error;
    const verb *about = topic ? verb_find(topic, &error) : NULL;
    if (topic && !about) return complain_of(&error);
    help_print(output.stream, about);
    return STATUS_FINE;
}

static status dispatch(int count, char **arguments)
{
    if (count < 1) {
        help_print(stderr, NULL);
        return STATUS_WRONG;
    }
    const char *first = arguments[0];
    if (is(first, "--help") || is(first, "-h") || is(first, "help")) return help(arguments[1]);
    if (is(first, "--version"))
        put_line(output.stream, PLAIN, "mortise %s", mt_version());
    else if (is(first, "--complete"))
        complete(count - 1, arguments + 1);
    else
        return perform(count, arguments);
    return STATUS_FINE;
}

int main(int argc, char **argv)
{
    output_open();
    return (int)output_close(dispatch(argc - 1, argv + 1));
}
