#include "live.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

mt_host *host;

static void start_host(void)
{
    ck_assert_int_eq(mkdir("plugins", 0755), 0);
    assert_ok(host = mt_host_new(&error));
}

static void end_host(void) { mt_host_free(host); }

void add_host_fixture(TCase *tests) { tcase_add_checked_fixture(tests, start_host, end_host); }

void overwrite(const char *from, const char *to)
{
    size_t size;
    char *bytes = read_file(from, &size);
    write_file(to, bytes, size);
    free(bytes);
}

void install(const char *from, const char *to)
{
    overwrite(from, "incoming");
    ck_assert_int_eq(rename("incoming", to), 0);
}

void build_library(const char *path, const char *source, const char *flags)
{
    write_text("extra.c", source);
    shell(COMPILER " extra.c -o %s %s", path, flags);
}

void build_dial(const char *path, const char *source, const char *flags)
{
    write_text("extra.c", source);
    shell(COMPILER " -I'%s/include' '%s/tests/live/dial.c' extra.c -o %s %s", SOURCE_DIR,
          SOURCE_DIR, path, flags);
}

void scan(const char *directory) { assert_ok(mt_host_scan(host, directory, &error)); }

gauge create(const char *type)
{
    gauge object;
    assert_ok(mt_create(host, gauge, type, NULL, &object, &error));
    return object;
}

int reading(const char *type)
{
    gauge object;
    if (!mt_create(host, gauge, type, NULL, &object, &error)) return -1;
    int value = gauge_read(object);
    mt_drop(object);
    return value;
}

int loads_of(gauge object)
{
    tally counter;
    assert_ok(mt_query(object, tally, &counter, &error));
    return tally_loads(counter);
}

bool pass_on(mt_invocation *call, void *data)
{
    (void)data;
    return mt_proceed(call);
}

size_t count_descriptors(void)
{
    glob_t found;
    ck_assert_int_eq(glob("/proc/self/fd/*", 0, NULL, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

size_t count_copies(void)
{
    size_t count = 0;
    char *maps = read_file("/proc/self/maps", NULL);
    for (const char *at = maps; (at = strstr(at, "/memfd:mortise")); at++) count++;
    free(maps);
    return count;
}
