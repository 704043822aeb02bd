/* A host of today that calls the plugin of version 1. It ends at the first untrue claim. */
#include <mortise/mortise.h>
#include <stdlib.h>
#include <string.h>

#include "v1/survey.h"

static mt_error error;

#define require(claim) require_true(claim, #claim)

static void require_true(bool holds, const char *claim)
{
    if (holds) return;
    printf("untrue: %s (last error: %s)\n", claim, error.message);
    exit(EXIT_FAILURE);
}

static void pass_values(survey it)
{
    plot from = {{1.5, -1}, {1, 2, 3}, LEFT, SAND, WALK | BUILD};
    plot to = {0};
    survey_copy(it, &from, &to);
    require(to.corner.east == -0.5 && to.marks[2] == 3 && to.allowed == (WALK | BUILD));
    require(survey_sum(it, (scalars){.i8 = -1, .u64 = 3, .f = 0.5F}) == 42.5);

    ledger book = {.shown = 1, .hidden = 9};
    survey_book(it, &book);
    require(book.shown == 41 && book.hidden == 9);
    require(survey_honours(it, survey_issue(it), &(int){40}));
    require(mt_has(it, generation) && !mt_has(it, absent) && survey_scale(it) == 100);

    series squares;
    require(!survey_squares(it, 0, &squares, &error) && error.code == MT_ERROR_USER + 40);
    require(survey_squares(it, 4, &squares, &error) && squares.size == 4 && squares.data[3] == 9);
    mt_release(&squares);
}

static void pass_objects(survey it)
{
    named hired;
    int visits;
    require(strcmp(named_name(survey_as_named(it)), "helper") == 0);
    require(survey_visit(it, survey_as_named(it), &visits, &error) && visits == 101);
    require(survey_hire(it, &hired, &error) && mt_share(&hired, &error));
    require(!survey_visit(it, hired, &visits, &error));
    require(survey_dismiss(it, hired, &error));
}

int main(void)
{
    survey it;
    survey successor;
    mt_owned_str text;
    int visits;
    mt_host *host = mt_host_new(&error);
    require(host && mt_host_scan(host, "plugins", &error));
    require(mt_host_provide_type(host, "employer", "helper", NULL, &error));
    require(!mt_host_class(host, "apprentice", &error));
    require(!mt_create(host, survey, "surveyor", NULL, &it, &error));
    require(!mt_create(host, survey, "surveyor", MT_WITH("licence=1", "stride=10"), &it, &error));
    require(mt_create(host, survey, "surveyor", MT_WITH("licence=40"), &it, &error));
    pass_values(it);
    pass_objects(it);

    require(mt_succeed(it, &successor, &error) && survey_generation(successor) == 1);
    require(survey_visit(successor, survey_as_named(it), &visits, &error) && visits == 102);
    require(survey_spell(it, "a/b", &text, &error));
    mt_drop(successor);
    mt_drop(it);
    require(text.size == 3 && strcmp(text.data, "a/b") == 0 && text.owner.lease);
    mt_release(&text);
    mt_host_free(host);
    return EXIT_SUCCESS;
}
