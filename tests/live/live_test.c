#include "live.h"

void add_tests(TCase *tests)
{
    add_host_fixture(tests);
    add_scanning_tests(tests);
    add_loading_tests(tests);
    add_library_tests(tests);
    add_reloading_tests(tests);
    add_watching_tests(tests);
    add_limit_tests(tests);
}
