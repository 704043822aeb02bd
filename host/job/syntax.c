/* Says what libyaml could not read, and where. */
#include "state.h"

#include <yaml.h>

/* For a bad character libyaml gives an offset in bytes, and no line. */
static uint64_t place_of_offset(const unsigned char *text, size_t offset, yaml_encoding_t encoding)
{
    const size_t width = encoding == YAML_UTF8_ENCODING ? 1 : 2;
    const size_t high = encoding == YAML_UTF16LE_ENCODING;
    size_t line = 1;
    size_t column = 1;
    size_t at = width == 2 ? 2 : (offset >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    for (unsigned previous = 0; at + width <= offset; at += width) {
        const unsigned unit = width == 1 ? text[at] : text[at + high] * 256U + text[at + 1 - high];
        if (unit == '\r' || unit == '\n') {
            line += unit == '\r' || previous != '\r';
            column = 1;
        } else {
            column += width == 1 ? (unit & 0xC0) != 0x80 : (unit & 0xFC00) != 0xDC00;
        }
        previous = unit;
    }
    return node_place(line, column);
}

bool job_syntax_fault(mt_job *job, const yaml_parser_t *parser, const char *text, const node *word)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) return job_out_of_memory(job);
    node at = {.head = node_place(parser->problem_mark.line + 1, parser->problem_mark.column + 1)};
    if (parser->error == YAML_READER_ERROR) {
        at.head =
            place_of_offset((const unsigned char *)text, parser->problem_offset, parser->encoding);
        mt_fail(&job->error, MT_ERROR_ARGUMENT,
                "%s; a job is text in UTF-8, or in UTF-16 with a byte order mark", parser->problem);
    } else if (parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t') {
        mt_fail(&job->error, MT_ERROR_ARGUMENT, "a tab is used for indentation; YAML needs spaces");
    } else if (parser->context && !word) {
        mt_fail(&job->error, MT_ERROR_ARGUMENT, "%s, %s that starts at line %zu, column %zu",
                parser->problem, parser->context, parser->context_mark.line + 1,
                parser->context_mark.column + 1);
    } else {
        mt_fail(&job->error, MT_ERROR_ARGUMENT, "%s", parser->problem);
    }
    if (!word) return job_halt(job, at);
    return job_fault(job, *word, "%.200s is no YAML value: %s", text, parser->problem);
}
