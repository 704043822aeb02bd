/* Fails each allocation of a host's whole life in turn. A sanitizer build also finds any leak. */
#include <mortise/plugin.h>
#include <unistd.h>

#include "live.h"
#include "support/allocator.h"

/* A type of the host's own, which needs a service. */
MT_CLASS(panel, MT_NEEDS(gauge, source), MT_OPTION(mt_str, title, MT_DEFAULT_TEXT("none")));
static int panel_loads(const panel *self) { return gauge_read(self->source); }
MT_IMPL(panel, tally);

#define expect(right) check_answer(right, #right)
static bool check_answer(bool right, const char *claim)
{
    return right || mt_fail(&error, MT_ERROR_USER, "not so: %s", claim);
}

static bool look(mt_host *own)
{
    if (!mt_host_scan(own, "plugins", &error) || !mt_host_scan_file(own, SECOND, &error) ||
        !mt_host_scan_default(own, &error) || !mt_host_rescan(own, &error))
        return false;
    mt_listing *listing = mt_host_list(own, &error);
    bool listed = listing && expect(listing->file_count >= 3 && listing->files[0].reason &&
                                    listing->files[1].offers->interface_count == 2);
    mt_listing_free(listing);
    return listed && mt_host_expect(own, FIRST, &error) && mt_host_read(own, FOURTH, &error) &&
           mt_host_check(own, "plugins/dial.so", NULL, NULL, &error) &&
           mt_host_class(own, "dial", &error) && mt_host_load(own, "plugins/dial.so", &error);
}

static bool use(mt_host *own, gauge *object)
{
    tally counter;
    mt_owned_str label = {0};
    int value;
    bool used = mt_create(own, gauge, "dial", MT_WITH("offset=3", "unit=volt"), object, &error) &&
                mt_query(*object, tally, &counter, &error) &&
                mt_call(object->object, "loads", MT_NO_ARGS, MT_AT(&value), &error) &&
                mt_call(object->object, "read", MT_NO_ARGS, MT_AT(&value), &error) &&
                gauge_label(*object, &label, &error) &&
                expect(value == 3003 && strcmp(label.data, "volt") == 0);
    mt_release(&label);
    return used;
}

static bool compose(mt_host *own)
{
    gauge made = {0};
    gauge mock = {0};
    tally user = {0};
    mt_object any = {0};
    const mt_options options = {NULL, &(mt_setting){"unit", MT_ANY("ohm")}, 1};
    mt_factory *factory = mt_factory_new(own, gauge, "dial", &options, &error);
    bool composed = factory && mt_make(factory, gauge, &made, &error) &&
                    mt_proxy(own, made, pass_on, NULL, &made, &error) &&
                    mt_mock(own, gauge, pass_on, NULL, &mock, &error) &&
                    mt_host_provide(own, "spare", mock.object, &error) &&
                    mt_host_provide_type(own, "source", "dial", MT_WITH("offset=5"), &error) &&
                    mt_create(own, tally, "panel", NULL, &user, &error) &&
                    mt_object_create(own, "dial", NULL, &any, &error) &&
                    expect(tally_loads(user) == 3005 && gauge_read(made) == 3025);
    mt_object_drop(any);
    mt_drop(user);
    mt_drop(mock);
    mt_drop(made);
    return composed;
}

static void count_replacement(void *count, const mt_change *change)
{
    *(int *)count += change->kind == MT_REPLACED;
}

static bool reload(mt_host *own, gauge old)
{
    gauge new = {0};
    int replaced = 0;
    mt_watch *watch = mt_watch_new(own, &error);
    bool reloaded = watch && mt_watch_file(watch, "notes", &error) &&
                    rename("next.so", "plugins/dial.so") == 0 &&
                    mt_watch_update(watch, count_replacement, &replaced, &error) &&
                    mt_succeed(old, &new, &error) &&
                    expect(replaced == 1 && gauge_read(new) == 3010);
    mt_drop(new);
    mt_watch_free(watch);
    return reloaded;
}

static bool live(unsigned options)
{
    gauge object = {0};
    mt_host *own = mt_host_new(&error);
    if (own) mt_host_configure(own, options);
    bool lived = own && look(own) && use(own, &object) && compose(own) && reload(own, object);
    mt_drop(object);
    mt_host_free(own);
    return lived;
}

START_TEST(each_failed_allocation_gives_an_error_and_leaves_nothing)
{
    long failures = 0;
    size_t descriptors = count_descriptors();
    write_text("plugins/bad.so", "text");
    build_library("plugins/libbias.so", "int bias(void) { return 7; }", "");
    build_dial("biased.so", "",
               "-DEDITION=3 -DUNLOADABLE -DBIAS=bias -Lplugins -lbias -Wl,-rpath,'$ORIGIN'");
    for (long allowed = 0;; allowed++) {
        install(THIRD, "plugins/dial.so");
        overwrite("biased.so", "next.so");
        error = (mt_error){0};
        allowance = allowed;
        bool lived = live(_i ? MT_NO_SHORTCUTS : 0);
        bool was_refused = allowance < 0;
        allowance = -1;
        /* dlopen has its own words for running out. */
        bool explained = error.code == MT_ERROR_MEMORY || strstr(error.message, "cannot load it");
        ck_assert_msg(lived || (was_refused && explained), "allocation %ld: code %d: %s", allowed,
                      error.code, error.message);
        ck_assert_uint_eq(count_descriptors(), descriptors);
        ck_assert_msg(count_copies() == 0, "allocation %ld: %s", allowed, error.message);
        failures += !lived;
        if (!was_refused) break;
    }
    ck_assert_int_gt(failures, 50);
}
END_TEST

void add_tests(TCase *tests)
{
    add_host_fixture(tests);
    tcase_add_loop_test(tests, each_failed_allocation_gives_an_error_and_leaves_nothing, 0, 2);
}
