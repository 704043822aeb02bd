#!/usr/bin/env bash
# Plugins and hosts in C++17, and a plugin in Rust.
# shellcheck source=tests/toolchains/common.sh
source "$(dirname "$0")/common.sh"

c_host=$scratch/host
build_native_host "$fixtures/host.c" "$CC" || exit 99

# assert_terminates HOST PLACE
assert_terminates() {
    run "$1" german Ada "fail=$2" 2>/dev/null
    assert_status $((128 + 6))
    assert_contains "$err" terminat "thrown in $2"
}

assert_exceptions_end_as_documented() {
    assert_prints $'Hallo, Ada (10 bytes, count 1)\ndropped after 1' "$1" german Ada
    assert_prints $'error 1: thrown in greet\ndropped after 0' "$1" german Ada fail=greet
    assert_prints $'error 1: a C++ exception\ndropped after 0' "$1" german ''
    assert_prints 'error 1: german: thrown in constructor' "$1" german Ada fail=constructor
    assert_terminates "$1" count
    assert_terminates "$1" destructor
}

no_exception_leaves_a_plugin_from_clang() {
    needs clang++
    build_plugin german.cpp clang++ -std=c++17 -O1
    assert_exceptions_end_as_documented "$c_host"
}

no_exception_leaves_a_plugin_even_for_a_host_that_would_catch_it() {
    needs g++ "$CXX"
    build_plugin german.cpp g++ -std=c++17
    build_plugin english.c "$CC"
    # The two compilers' sanitizers do not mix.
    [[ $CC == *clang* ]] && CXX=${CC/clang/clang++}
    build_native_host "$fixtures/host.cpp" "$CXX" -std=c++17
    assert_exceptions_end_as_documented ./host
    assert_greets_in_english ./host
}

a_host_compiles_with_clang_and_with_no_exceptions() {
    needs clang++
    clang++ -std=c++17 "${strict[@]}" -I"$SOURCE_DIR/include" -fsyntax-only "$fixtures/host.cpp"
    clang++ -std=c++17 "${strict[@]}" -I"$SOURCE_DIR/include" -fsyntax-only -fno-exceptions \
        -x c++ "$fixtures/french.c"
}

# Every rustc on the path is tried, as a distribution's is often much older than rustup's.
a_plugin_in_rust_works() {
    local rustc
    needs rustc
    mkdir plugins
    for rustc in $(type -ap rustc | xargs stat -L -c '%i %n' | sort -un | cut -d' ' -f2); do
        "$rustc" --version
        "$rustc" --edition 2021 --crate-type cdylib -C panic=abort -D warnings \
            "$fixtures/italian.rs" -o plugins/italian.so
        assert_prints $'Ciao, Ada! (10 bytes, count 1)\ndropped after 1' "$c_host" italian Ada
        assert_prints $'Ciao, Ada!!! (12 bytes, count 1)\ndropped after 1' \
            "$c_host" italian Ada marks=3
        assert_prints $'error 6: the name is empty\ndropped after 0' "$c_host" italian ''
        run "$c_host" italian Ada marks=6
        assert_contains "$out" 'error 6: italian: option marks'
    done
}

the_headers_are_quiet_in_later_standards() {
    local compiler
    needs g++ clang++
    for compiler in g++ clang++; do
        "$compiler" -std=c++2b "${strict[@]}" -I"$SOURCE_DIR/include" -fsyntax-only \
            "$fixtures"/{host,german}.cpp
    done
    for compiler in gcc clang; do
        "$compiler" -std=c2x "${strict[@]}" -I"$SOURCE_DIR/include" -fsyntax-only \
            "$fixtures"/{host,english}.c
    done
}

run_tests the_headers_are_quiet_in_later_standards \
    no_exception_leaves_a_plugin_from_clang \
    no_exception_leaves_a_plugin_even_for_a_host_that_would_catch_it \
    a_host_compiles_with_clang_and_with_no_exceptions a_plugin_in_rust_works
