#include "api.h"

#include <stdlib.h>

mt_host *host;

static void start(void)
{
    assert_ok(host = mt_host_new(&error));
    assert_ok(mt_host_scan(host, KIT_DIRECTORY, &error));
}

static void finish(void) { mt_host_free(host); }

mt_object new_knife(enum engine engine)
{
    tool knife;
    mt_host_configure(host, engine == LIBFFI ? MT_NO_SHORTCUTS : 0);
    if (engine == MANIFEST)
        assert_ok(mt_object_create(host, "knife", NULL, &knife.object, &error));
    else
        assert_ok(mt_create(host, tool, "knife", NULL, &knife, &error));
    return knife.object;
}

static int ask_clerk(int question(census))
{
    census clerk;
    assert_ok(mt_create(host, census, "clerk", NULL, &clerk, &error));
    int answer = question(clerk);
    mt_drop(clerk);
    return answer;
}

int objects_alive(void) { return ask_clerk(census_alive); }
int calls_made(void) { return ask_clerk(census_calls); }

const char *printed(mt_any value, mt_format format)
{
    static char text[16384];
    FILE *stream = fmemopen(text, sizeof text, "w");
    text[0] = '\0';
    ck_assert(mt_any_print(stream, value, format));
    fclose(stream);
    return text;
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, finish);
    add_call_tests(tests);
    add_create_tests(tests);
    add_object_tests(tests);
    add_proxy_tests(tests);
    add_text_tests(tests);
    add_value_tests(tests);
}
