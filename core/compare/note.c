/* Wording a difference and passing it on. */
#include "compare/comparison.h"

void comparison_note(struct comparison *comparison, bool refuses, const char *format, ...)
{
    const struct compare_request *request = comparison->request;
    mt_error *error = refuses ? comparison->error : NULL;
    comparison->refusals += refuses;
    if ((!request->report && !error) || comparison->refusals > MOST_REFUSALS) return;

    char fact[1536];
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fact, sizeof fact, format, arguments);
    va_end(arguments);
    const char *interface = comparison->interface ? comparison->interface->name : "";
    const char *method = comparison->method ? comparison->method : "";
    const char *parameter = comparison->parameter;
    (void)snprintf(line, sizeof line, "%.128s%s%.128s%s%.128s%s%s%s", interface,
                   *interface && *method ? "." : "", method, parameter ? "(" : "",
                   parameter ? parameter : "", parameter ? ")" : "",
                   *interface || *method ? ": " : "", fact);
    if (request->report) request->report(request->report_data, refuses, line);
    if (error)
        mt_fail(error, MT_ERROR_MISMATCH, "%s\n  %s",
                comparison->refusals > 1 ? error->message : "", line);
}

void comparison_contrast(struct comparison *comparison, bool refuses, const char *subject,
                         const char *offered, const char *wanted)
{
    comparison_note(comparison, refuses, "%s is %s in %s, %s in %s", subject, offered,
                    comparison->request->offered_side, wanted, comparison->request->wanted_side);
}
