/* Hosts under several threads, and plugins that call back while they load. It is meant for TSan. */
#include <mortise/plugin.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "live.h"

enum { THREADS = 4, REPLACEMENTS = 2000 };

static mt_factory *factory;
static atomic_bool finished;
static atomic_long rounds, wrong, editions_seen;

static void (*on_event)(bool loading);

__attribute__((visibility("default"))) void dial_event(bool loading)
{
    if (on_event) on_event(loading);
}

/* The object's edition, if every way of calling it agrees. */
static int edition_of(gauge object)
{
    int typed = gauge_read(object);
    int by_name = 0;
    tally counter;
    mt_owned_str label = {0};
    bool right =
        typed % 1000 == 25 && mt_call(object.object, "read", MT_NO_ARGS, MT_AT(&by_name), NULL) &&
        by_name == typed && mt_query(object, tally, &counter, NULL) && tally_loads(counter) == 1 &&
        gauge_label(object, &label, NULL) && strcmp(label.data, "none") == 0;
    mt_release(&label);
    wrong += !right;
    return typed / 1000;
}

static bool renew(long way, gauge old, gauge *new, mt_error *failure)
{
    mt_object any;
    switch (way % 4) {
    case 0: return mt_create(host, gauge, "dial", NULL, new, failure);
    case 1: return mt_make(factory, gauge, new, failure);
    case 2: return mt_succeed(old, new, failure);
    default:
        if (!mt_object_create(host, "dial", NULL, &any, failure)) return false;
        wrong += !mt_object_query(any, gauge, new, NULL) || edition_of(*new) < 1;
        mt_object_drop(any);
        return mt_host_rescan(host, failure) && mt_make(factory, gauge, new, failure);
    }
}

static void *keep_calling(void *first)
{
    gauge object = *(gauge *)first;
    int edition = edition_of(object);
    while (!finished) {
        gauge new;
        mt_error failure;
        bool renewed = renew(rounds++, object, &new, &failure);
        wrong += edition_of(object) != edition;
        if (renewed) {
            mt_drop(object);
            edition = edition_of(object = new);
            editions_seen |= 1 << edition;
        } else if (!strstr(failure.message, "dial")) {
            wrong++;
        }
    }
    mt_drop(object);
    return NULL;
}

static void replace_at_random(uint64_t *seed)
{
    static const char *const files[] = {THIRD, FOURTH, THIRD, FOURTH, FIRST, SECOND, MISFITTING};
    size_t size;
    char *bytes = read_file(files[random_next(seed) % (sizeof files / sizeof *files)], &size);
    size_t kept = random_next(seed) % size;
    switch (random_next(seed) % 6) {
    case 0: write_file("plugins/dial.so", bytes, kept); break;
    case 1: memset(bytes + kept, 0, size - kept); /* fall through */
    case 2: write_file("plugins/dial.so", bytes, size); break;
    case 3: unlink("plugins/dial.so"); /* fall through */
    default:
        write_file("incoming", bytes, size);
        ck_assert_int_eq(rename("incoming", "plugins/dial.so"), 0);
    }
    free(bytes);
}

START_TEST(four_threads_get_right_answers_through_2000_replacements)
{
    pthread_t threads[THREADS];
    gauge objects[THREADS];
    uint64_t seed = 5;
    install(THIRD, "plugins/dial.so");
    scan("plugins");
    assert_ok(factory = mt_factory_new(host, gauge, "dial", NULL, &error));
    mt_watch *watch = mt_watch_new(host, &error);
    for (int i = 0; i < THREADS; i++) {
        objects[i] = create("dial");
        ck_assert_int_eq(pthread_create(&threads[i], NULL, keep_calling, &objects[i]), 0);
    }
    for (int i = 0; i < REPLACEMENTS; i++) {
        replace_at_random(&seed);
        assert_ok(mt_watch_update(watch, NULL, NULL, &error));
        for (long until = rounds + THREADS; rounds < until;) usleep(50);
    }
    finished = true;
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    mt_watch_free(watch);
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_eq(editions_seen, 2 + 4 + 8 + 16);
}
END_TEST

static void *read_from_b(void *value)
{
    gauge object;
    if (mt_create(host, gauge, "b.so/dial", NULL, &object, NULL))
        *(int *)value = gauge_read(object);
    mt_drop(object);
    return NULL;
}

static pthread_t rival;
static int rivals_reading;

/* The pause lets the rival get as far as it can with the plugin that is then asked for here. */
static void use_host_while_loading(bool loading)
{
    ck_assert(loading);
    on_event = NULL;
    ck_assert_int_eq(pthread_create(&rival, NULL, read_from_b, &rivals_reading), 0);
    usleep(100000);
    scan("plugins");
    assert_refused("a.so/dial", "asked for itself while loading");
    assert_reads("b.so/dial", 2025);
}

START_TEST(an_initializer_may_use_the_host_while_another_thread_loads)
{
    install(FIRST, "plugins/a.so");
    install(SECOND, "plugins/b.so");
    scan("plugins");
    on_event = use_host_while_loading;
    alarm(60);
    assert_reads("a.so/dial", 1025);
    pthread_join(rival, NULL);
    ck_assert_int_eq(rivals_reading, 2025);
}
END_TEST

static void scan_while_unloading(bool loading)
{
    ck_assert(!loading);
    on_event = NULL;
    scan("plugins");
}

START_TEST(a_finalizer_may_use_the_host)
{
    install(THIRD, "plugins/dial.so");
    scan("plugins");
    assert_reads("dial", 3025);
    on_event = scan_while_unloading;
    alarm(60);
    install(SECOND, "plugins/dial.so");
    scan("plugins");
    ck_assert(!on_event);
}
END_TEST

MT_CLASS(nest, MT_PRIVATE(int inner_reading;));

static bool nest_start(nest *self, mt_error *failure)
{
    return mt_host_rescan(host, failure) && (self->inner_reading = reading("dial")) > 0;
}
MT_CONSTRUCTOR(nest, nest_start);

static int nest_loads(const nest *self) { return self->inner_reading; }
MT_IMPL(nest, tally);

START_TEST(a_constructor_may_use_the_host)
{
    tally object;
    scan("plugins");
    install(FIRST, "plugins/dial.so");
    alarm(60);
    assert_ok(mt_create(host, tally, "nest", NULL, &object, &error));
    ck_assert_int_eq(tally_loads(object), 1025);
    mt_drop(object);
}
END_TEST

static void *run_own_host(void *unused)
{
    for (int i = 0; i < 50; i++) {
        gauge object = {0};
        mt_host *own = mt_host_new(NULL);
        wrong += !mt_host_scan(own, "plugins", NULL) ||
                 !mt_create(own, gauge, "dial", NULL, &object, NULL) || edition_of(object) != 3;
        mt_drop(object);
        mt_host_free(own);
    }
    return unused;
}

START_TEST(hosts_on_different_threads_share_nothing)
{
    pthread_t threads[THREADS];
    install(THIRD, "plugins/dial.so");
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, run_own_host, NULL);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    ck_assert_int_eq(wrong, 0);
    ck_assert_uint_eq(count_copies(), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    add_host_fixture(tests);
    tcase_add_test(tests, four_threads_get_right_answers_through_2000_replacements);
    tcase_add_test(tests, an_initializer_may_use_the_host_while_another_thread_loads);
    tcase_add_test(tests, a_constructor_may_use_the_host);
    tcase_add_test(tests, a_finalizer_may_use_the_host);
    tcase_add_test(tests, hosts_on_different_threads_share_nothing);
}
