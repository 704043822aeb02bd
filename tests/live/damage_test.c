/* A plugin cut at each length, and zeroed from each offset. STRIDE=1 in the environment leaves out
 * none. */
#include "live.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const linkers[] = {"bfd", "lld", "mold"};
static const char *const finishes[] = {
    "true", "strip dial.so", "patchelf --set-rpath '/none:$ORIGIN/lib:$ORIGIN' dial.so",
    /* Once the notes have moved, a second change leaves the dynamic section or its strings last. */
    "patchelf --set-rpath '/none:$ORIGIN' dial.so; patchelf --add-needed libm.so.6 dial.so"};
enum { FINISH_COUNT = sizeof finishes / sizeof *finishes };

/* Whether it was accepted. If so, its answers were right. */
static bool try_plugin(const char *damage, size_t offset)
{
    gauge object;
    mt_owned_str label;
    mt_host_free(host);
    host = mt_host_new(&error);
    if (!mt_host_scan(host, "plugins", &error)) ck_abort_msg("%s", error.message);
    if (!mt_create(host, gauge, "dial", NULL, &object, &error)) return false;
    ck_assert_msg(gauge_read(object) == 3032 && gauge_count(object) == 1 &&
                      gauge_width(object, (span){2, 9}) == 7 && loads_of(object) == 1 &&
                      gauge_label(object, &label, &error) && strcmp(label.data, "none") == 0,
                  "wrong when %s at %zu", damage, offset);
    mt_release(&label);
    mt_drop(object);
    return true;
}

START_TEST(a_damaged_plugin_is_refused_or_answers_rightly)
{
    char flags[200];
    size_t size;
    const char *wanted = getenv("STRIDE");
    size_t stride = wanted ? strtoul(wanted, NULL, 10) : 13;
    build_library("plugins/libbias.so", "int bias(void) { return 7; }", "");
    snprintf(flags, sizeof flags,
             "-O1 -fuse-ld=%s -DEDITION=3 -DUNLOADABLE -DBIAS=bias -Lplugins -lbias "
             "-Wl,-rpath,'$ORIGIN'",
             linkers[_i / FINISH_COUNT]);
    build_dial("dial.so", "", flags);
    shell("%s", finishes[_i % FINISH_COUNT]);
    char *bytes = read_file("dial.so", &size);
    write_file("plugins/dial.so", bytes, size);
    free(bytes);
    assert_ok(try_plugin("whole", size));

    /* The end is where the two outcomes meet, so none of it is left out. */
    int file = open("plugins/dial.so", O_WRONLY);
    for (size_t at = size - 1; at < size; at -= size - at < 200 ? 1 : stride) {
        if (ftruncate(file, (off_t)at) != 0) ck_abort();
        try_plugin("cut", at);
        if (ftruncate(file, (off_t)size) != 0) ck_abort();
        try_plugin("zeroed", at);
    }
    close(file);
}
END_TEST

static bool is_installed(const char *program)
{
    char command[60];
    snprintf(command, sizeof command, "command -v %s >/dev/null", program);
    if (system(command) == 0) return true;
    printf("skipped: what needs %s\n", program);
    fflush(stdout);
    return false;
}

void add_tests(TCase *tests)
{
    int usable = is_installed("patchelf") ? FINISH_COUNT : 2;
    add_host_fixture(tests);
    for (int i = 0; i < (int)(sizeof linkers / sizeof *linkers); i++) {
        char program[20];
        snprintf(program, sizeof program, "ld.%s", linkers[i]);
        if (is_installed(program))
            tcase_add_loop_test(tests, a_damaged_plugin_is_refused_or_answers_rightly,
                                i * FINISH_COUNT, i * FINISH_COUNT + usable);
    }
}
