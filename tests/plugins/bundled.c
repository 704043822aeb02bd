#include "bundled.h"

#include <sys/mman.h>

mt_host *host;

static void open_host(void)
{
    assert_ok(host = mt_host_new(&error));
    assert_ok(mt_host_scan(host, BUILD_DIR "/plugins/.libs", &error));
}

static void close_host(void) { mt_host_free(host); }

void add_host(TCase *tests) { tcase_add_checked_fixture(tests, open_host, close_host); }

mt_owned_bytes random_bytes(uint64_t *seed, size_t size)
{
    uint8_t *data = malloc(size + 1);
    ck_assert(data);
    for (size_t at = 0; at < size;) {
        const size_t back = random_next(seed) % 2 ? random_length(seed, at) : 0;
        for (size_t run = 1 + random_length(seed, 200); run > 0 && at < size; run--, at++)
            data[at] = back ? data[at - back] : (uint8_t)random_next(seed);
    }
    mt_owned_bytes bytes;
    mt_own(&bytes, data, size, free);
    return bytes;
}

size_t random_length(uint64_t *seed, size_t most)
{
    const size_t length = random_next(seed) % (most + 1);
    return length >> random_next(seed) % (size_t)(64 - __builtin_clzll(most | 1));
}

void assert_same(mt_bytes actual, mt_bytes expected)
{
    ck_assert_uint_eq(actual.size, expected.size);
    ck_assert(actual.size == 0 || memcmp(actual.data, expected.data, actual.size) == 0);
}

bool wants_large_tests(void) { return getenv("MORTISE_LARGE_TESTS") != NULL; }

mt_bytes large_zeros(void)
{
    const uint64_t size = ((uint64_t)1 << 32) + 12345;
    void *zeros = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(zeros != MAP_FAILED);
    return (mt_bytes){zeros, (size_t)size};
}
