/* The contract of a store, for all three. */
#include "stores.h"

enum { MEMORY, SQLITE, PACKED, STORE_COUNT };

/* In the order of strcmp. Some are equal as numbers, patterns or letters; some are not UTF-8. */
static const char *const keys[] = {"",
                                   "\1",
                                   " ",
                                   "%",
                                   "'); DROP TABLE entries; --",
                                   "007",
                                   "1.0",
                                   "7",
                                   "?1",
                                   "A",
                                   "a",
                                   "a\n",
                                   "a ",
                                   "e\xCC\x81",
                                   "\x80",
                                   "\xC3\xA9",
                                   "\xEF\xBB\xBF",
                                   "\xF0\x9F\x98\x80",
                                   "\xFF\xFE"};

static store create(int kind)
{
    if (kind == MEMORY) return create_store("memory_store", NULL);
    if (kind == SQLITE) return create_store("sqlite_store", MT_WITH("path=store.db"));
    assert_ok(
        mt_host_provide_type(host, "inner", "sqlite_store", MT_WITH("path=store.db"), &error));
    assert_ok(mt_host_provide_type(host, "codec", "zstd", NULL, &error));
    return create_store("packed_store", NULL);
}

static void assert_lacks(store map, const char *key)
{
    mt_owned_bytes value;
    assert_fails(store_get(map, key, &value, &error), "not found");
    ck_assert_int_eq(error.code, MT_ERROR_NOT_FOUND);
}

static void assert_keys(store map, const mt_owned_bytes *model)
{
    store_key_list list;
    size_t count = 0;
    assert_ok(store_keys(map, &list, &error));
    for (int i = 0; i < COUNT(keys); i++) {
        if (!model[i].data) continue;
        ck_assert_uint_lt(count, list.size);
        ck_assert_str_eq(list.data[count++], keys[i]);
    }
    ck_assert_uint_eq(count, list.size);
    mt_release(&list);
}

START_TEST(random_calls_agree_with_a_model)
{
    uint64_t seed = 1;
    mt_owned_bytes model[COUNT(keys)] = {0};
    const store map = create(_i);
    assert_keys(map, model);
    for (int round = 0; round < 3000; round++) {
        const size_t at = random_next(&seed) % COUNT(keys), choice = random_next(&seed) % 200;
        if (choice < 60) {
            mt_release(&model[at]);
            model[at] = random_bytes(&seed, random_length(&seed, 20000));
            assert_ok(store_put(map, keys[at], BYTES(model[at]), &error));
        } else if (choice < 90) {
            mt_release(&model[at]);
            assert_ok(store_remove(map, keys[at], &error));
        } else if (choice < 91) {
            assert_ok(store_flush(map, &error));
        } else if (choice < 110) {
            assert_keys(map, model);
        } else if (model[at].data) {
            assert_holds(map, keys[at], BYTES(model[at]));
        } else {
            assert_lacks(map, keys[at]);
        }
    }
    for (int i = 0; i < COUNT(keys); i++) mt_release(&model[i]);
    mt_drop(map);
}
END_TEST

START_TEST(an_empty_value_is_not_a_missing_one)
{
    const store map = create(_i);
    assert_ok(store_flush(map, &error));
    assert_ok(store_put(map, "", NOTHING, &error));
    assert_holds(map, "", NOTHING);
    mt_drop(map);
}
END_TEST

START_TEST(a_long_key_is_kept_whole)
{
    static char key[100000];
    const store map = create(_i);
    memset(key, 'k', sizeof key - 1);
    assert_ok(store_put(map, key, TEXT("long"), &error));
    assert_holds(map, key, TEXT("long"));
    assert_lacks(map, key + 1);
    mt_drop(map);
}
END_TEST

START_TEST(results_outlive_the_store)
{
    const store map = create(_i);
    mt_owned_bytes value;
    store_key_list list;
    assert_ok(store_put(map, "key", TEXT("value"), &error));
    assert_ok(store_get(map, "key", &value, &error) && store_keys(map, &list, &error));
    mt_drop(map);
    assert_same(BYTES(value), TEXT("value"));
    ck_assert_str_eq(list.data[0], "key");
    mt_release(&value);
    mt_release(&list);
}
END_TEST

START_TEST(a_successor_has_the_same_entries)
{
    store old = create(_i);
    store successor;
    for (int i = 0; i < COUNT(keys); i++) assert_ok(store_put(old, keys[i], TEXT("kept"), &error));
    assert_ok(mt_succeed(old, &successor, &error));
    mt_drop(old);
    for (int i = 0; i < COUNT(keys); i++) assert_holds(successor, keys[i], TEXT("kept"));
    mt_drop(successor);
}
END_TEST

START_TEST(memory_store_holds_many_keys_given_in_order)
{
    const store map = create(MEMORY);
    bool ok = true;
    for (int i = 0; ok && i < 200000; i++) {
        char key[16];
        snprintf(key, sizeof key, "%08d", i);
        ok = store_put(map, key, (mt_bytes){key, 8}, &error);
    }
    ck_assert_uint_eq(count_keys(map), 200000);
    assert_holds(map, "00123456", TEXT("00123456"));
    mt_drop(map);
}
END_TEST

START_TEST(packed_store_keeps_values_encoded_and_names_a_bad_one)
{
    const store map = create(PACKED), inner = create(SQLITE);
    mt_owned_bytes value;
    assert_ok(store_put(map, "key", TEXT("value"), &error));
    assert_ok(store_get(inner, "key", &value, &error));
    write_file("value.zst", value.data, value.size);
    mt_release(&value);
    shell("test \"$(zstd -dc value.zst)\" = value");
    assert_ok(store_put(inner, "raw", TEXT("never encoded"), &error));
    assert_fails(store_get(map, "raw", &value, &error), "under the key \"raw\"");
    mt_drop(map);
    mt_drop(inner);
}
END_TEST

void add_tests(TCase *tests)
{
    add_host(tests);
    tcase_add_loop_test(tests, random_calls_agree_with_a_model, 0, STORE_COUNT);
    tcase_add_loop_test(tests, an_empty_value_is_not_a_missing_one, 0, STORE_COUNT);
    tcase_add_loop_test(tests, a_long_key_is_kept_whole, 0, STORE_COUNT);
    tcase_add_loop_test(tests, results_outlive_the_store, 0, STORE_COUNT);
    tcase_add_loop_test(tests, a_successor_has_the_same_entries, 0, STORE_COUNT);
    tcase_add_test(tests, memory_store_holds_many_keys_given_in_order);
    tcase_add_test(tests, packed_store_keeps_values_encoded_and_names_a_bad_one);
}
