/* Reading the command line. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

/* What getopt_long returns for an option with no letter: this, plus its option_id. */
enum { FIRST_CODE = 256 };

static int code_of(int option)
{
    return option_specs[option].letter ? option_specs[option].letter : FIRST_CODE + option;
}

/* -5, -.5 and -inf are arguments. No option starts like a number. */
static bool is_operand(const char *word)
{
    if (word[0] != '-' || word[1] == '\0' || word[1] == '.') return true;
    char *end;
    (void)strtod(word, &end);
    return end != word && (*end == '\0' || (word[1] >= '0' && word[1] <= '9'));
}

static bool reject_option(const verb *used, const char *word, mt_error *error)
{
    char name[64];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    mt_nearest nearest = {.typed = name};
    for (int option = 0; option < OPTION_COUNT; option++)
        if (verb_takes(used, option)) mt_nearest_offer(&nearest, option_specs[option].name);

    if (nearest.best)
        return mt_fail(error, MT_ERROR_ARGUMENT, "%s has no option %s; did you mean --%s?",
                       used->name, word, nearest.best);
    return mt_fail(error, MT_ERROR_ARGUMENT,
                   "%s has no option %s; an operand that starts with a dash goes after --",
                   used->name, word);
}

static void add_word(words *list, const char *word) { list->items[list->count++] = word; }

static bool read_option(command *self, int count, char **arguments, mt_error *error)
{
    struct option table[OPTION_COUNT + 1] = {0}, *entry = table;
    for (int option = 0; option < OPTION_COUNT; option++)
        if (verb_takes(self->verb, option))
            *entry++ = (struct option){option_specs[option].name,
                                       option_specs[option].value ? required_argument : no_argument,
                                       NULL, code_of(option)};

    const char *word = arguments[optind];
    const int code = getopt_long(count, arguments, "+:hp:", table, NULL);
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (!verb_takes(self->verb, option)) continue;
        if (code == ':' && optopt == code_of(option))
            return mt_fail(error, MT_ERROR_ARGUMENT, "%s needs a value: %s", word,
                           option_specs[option].value);
        if (code == code_of(option)) {
            add_word(&self->options[option], optarg);
            return true;
        }
    }
    return reject_option(self->verb, word, error);
}

static bool count_operands(const command *self, mt_error *error)
{
    const verb *used = self->verb;
    if (self->operands.count < used->least_operands)
        return mt_fail(error, MT_ERROR_ARGUMENT, "%s needs %s", used->name, used->operands);
    if (self->operands.count <= used->most_operands) return true;
    const char *extra = self->operands.items[used->most_operands];
    if (used->most_operands == 0)
        return mt_fail(error, MT_ERROR_ARGUMENT, "%s takes only options; did you mean -p %s?",
                       used->name, extra);
    return mt_fail(error, MT_ERROR_ARGUMENT, "%s takes only %s, so '%s' is one too many",
                   used->name, used->operands, extra);
}

bool command_parse(command *self, int count, char **arguments, mt_error *error)
{
    const size_t room = (size_t)count;
    const char **items = mt_arena_allocate(&self->arena, (OPTION_COUNT + 1) * room * sizeof *items,
                                           _Alignof(const char *), error);
    self->verb = items ? verb_find(arguments[0], error) : NULL;
    if (!self->verb) return false;
    for (size_t option = 0; option < OPTION_COUNT; option++)
        self->options[option].items = items + option * room;
    self->operands.items = items + OPTION_COUNT * room;

    bool options_ended = false;
    while (optind < count) {
        if (options_ended || is_operand(arguments[optind])) {
            add_word(&self->operands, arguments[optind++]);
        } else if (strcmp(arguments[optind], "--") == 0) {
            options_ended = true;
            optind++;
        } else if (!read_option(self, count, arguments, error)) {
            return false;
        }
    }
    return command_has(self, OPTION_HELP) || count_operands(self, error);
}
