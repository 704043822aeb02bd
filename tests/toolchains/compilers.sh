#!/usr/bin/env bash
# The libraries themselves, as each compiler and linker builds them.
# shellcheck source=tests/toolchains/release.sh
source "$(dirname "$0")/release.sh"

# assert_archive_works COMPILER [FLAG]...
assert_archive_works() {
    assert_equal "$(nm -A -g --defined-only source/libmortise.a | awk 'NF == 3 && $3 !~ /^mt_/')" ''
    quietly "$@" -static -DLINKED_IN -Isource/include "$fixtures"/{host,english,french}.c \
        source/libmortise.a -lffi -lm -o host
    assert_greets_in_both ./host
}

gcc_and_mold_build_the_core_with_lto() {
    needs gcc ld.mold
    configure_release "${core_alone[@]}" CC=gcc CFLAGS='-O1 -flto' \
        LDFLAGS='-fuse-ld=mold -Wl,--gc-sections'
    build check {TESTS,check_PROGRAMS}=tests/api/api_test check_LTLIBRARIES=tests/api/kit.la VERBOSE=1
    assert_archive_works clang
}

# The quick tests of this folder run here too, where none of them may be skipped.
clang_and_lld_build_everything_with_lto() {
    local tests=(tests/api/api_test tests/toolchains/{frozen,languages,linkers}.sh)
    needs clang clang++ ld.lld
    configure_release CC=clang CXX=clang++ CFLAGS='-O1 -flto' \
        LDFLAGS='-fuse-ld=lld -Wl,--gc-sections'
    build check TESTS="${tests[*]}" check_PROGRAMS=tests/api/api_test \
        check_LTLIBRARIES=tests/api/kit.la VERBOSE=1
    assert_archive_works gcc
}

clang_builds_the_core_with_sanitizers() {
    needs clang
    configure_release "${core_alone[@]}" CC=clang CFLAGS='-O0 -fsanitize=address,undefined'
    build
    assert_lacks "$(nm --defined-only source/libmortise.a)" __asan_init
}

run_tests gcc_and_mold_build_the_core_with_lto clang_and_lld_build_everything_with_lto \
    clang_builds_the_core_with_sanitizers
