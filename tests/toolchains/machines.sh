#!/usr/bin/env bash
# The core suite and the random signatures on AArch64, on 32-bit x86, with musl and with a
# libffi that has call plans.
# shellcheck source=tests/toolchains/release.sh
source "$(dirname "$0")/release.sh"

targets=$toolchains/../../build/targets

# choose_libraries ARCHITECTURE TRIPLET: sets $lib and $include to Debian's for that machine.
choose_libraries() {
    lib=$(realpath -e "$targets/$1/usr/lib/$2") || missing "build/targets/$1"
    include="-I$lib/../../include -I$lib/../../include/$2"
}

# try_machine COMPILER RUNNER FFI_LIBS MORE_CHECK_LIBS CONFIGURE_OPTION...
try_machine() {
    local runner
    read -ra runner <<<"$2"
    needs "$1" "${runner[0]}"
    configure_release "${core_alone[@]}" CC="$1" LDFLAGS="-Wl,-rpath,$lib -Wl,-rpath,$PWD/source/.libs" \
        {FFI,CHECK}_CFLAGS="$include" FFI_LIBS="$3" CHECK_LIBS="-L$lib -lcheck_pic -l:libsubunit.a $4" \
        "${@:5}"
    build CFLAGS='-O0 -Werror' all tests/api/api_test tests/api/kit.la
    quietly timeout -s KILL 120 "${runner[@]}" source/tests/api/.libs/api_test
    grep '^100%: Checks: [1-9]' "$scratch/log"

    # The static library, so that it is tried on each machine as well.
    ONLY='' CC=$1 RUNNER=$2 MORTISE_LIBS="$PWD/source/libmortise.a $3 -Wl,-rpath,$lib -lm" \
        bash source/tests/contract/signatures.sh
}

the_core_works_on_aarch64() {
    choose_libraries arm64 aarch64-linux-gnu
    try_machine aarch64-linux-gnu-gcc 'qemu-aarch64 -L /usr/aarch64-linux-gnu' "-L$lib -lffi" -lm \
        --host=aarch64-linux-gnu
}

# The path keeps the cross loader from taking the C library in /lib32, with which fork never ends.
the_core_works_on_i386() {
    local system=/usr/i686-linux-gnu
    choose_libraries i386 i386-linux-gnu
    try_machine i686-linux-gnu-gcc "qemu-i386 -L $system -E LD_LIBRARY_PATH=$system/lib" \
        "-L$lib -lffi" -lm --host=i686-linux-gnu
}

# Debian has no libffi or Check for musl, but their static libraries for glibc nearly fit.
the_core_works_with_musl() {
    needs musl-gcc
    choose_libraries amd64 x86_64-linux-gnu
    musl-gcc -c -fPIC "$fixtures/glibc_names.c"
    try_machine musl-gcc env "-L$lib -l:libffi_pic.a" "$PWD/glibc_names.o" --host=x86_64-linux-musl
}

the_core_works_with_call_plans() {
    local plans
    plans=$(realpath -e "$targets/plans") || skip "libffi 3.7 is installed only by micromamba"
    choose_libraries amd64 x86_64-linux-gnu
    try_machine gcc env "-L$plans/lib -l:libffi.a" -lm FFI_CFLAGS="-I$plans/include"
    nm source/libmortise.a | grep -w ffi_call_plan_invoke
}

run_tests the_core_works_on_aarch64 the_core_works_on_i386 the_core_works_with_musl \
    the_core_works_with_call_plans
