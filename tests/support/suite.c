#include "suite.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

mt_error error;

void shell(const char *format, ...)
{
    char *command = NULL;
    va_list arguments;
    va_start(arguments, format);
    ck_assert_int_ge(vasprintf(&command, format, arguments), 0);
    va_end(arguments);
    ck_assert_msg(system(command) == 0, "failed: %.2000s", command);
    free(command);
}

void write_file(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot write %s", path);
    ck_assert_uint_eq(fwrite(data, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
}

void write_text(const char *path, const char *text) { write_file(path, text, strlen(text)); }

char *read_file(const char *path, size_t *size)
{
    char *data = NULL;
    size_t length = 0;
    char block[4096];
    FILE *file = fopen(path, "rb");
    FILE *memory = open_memstream(&data, &length);
    ck_assert_msg(file && memory, "cannot read %s", path);
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        fwrite(block, 1, got, memory);
    fclose(file);
    fclose(memory);
    if (size) *size = length;
    return data;
}

/* SplitMix64. */
uint64_t random_next(uint64_t *state)
{
    uint64_t x = *state += 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

static void enter_own_directory(void)
{
    char name[] = "XXXXXX";
    ck_assert(mkdtemp(name) && chdir(name) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int main(void)
{
    char scratch[] = "/tmp/mortise-test-XXXXXX";
    if (!mkdtemp(scratch) || chdir(scratch) != 0) return EXIT_FAILURE;

    Suite *suite = suite_create(program_invocation_short_name);
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, enter_own_directory, NULL);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
