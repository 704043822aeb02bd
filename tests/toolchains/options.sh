#!/usr/bin/env bash
# What configure can leave out.
# shellcheck source=tests/toolchains/release.sh
source "$(dirname "$0")/release.sh"

# The suite skips what needs the parts that are left out.
check() { TOOLS_REQUIRED='' build check VERBOSE=1 "$@"; }

the_core_alone_passes_its_tests_with_no_libyaml() {
    mkdir modules
    cp "$(pkg-config --variable=pcfiledir libffi)"/{libffi,check,libsubunit}.pc modules
    configure_release --disable-jobs --without-ladspa --prefix="$PWD/installed" \
        PKG_CONFIG_LIBDIR="$PWD/modules"
    check
    build install
    assert_equal "$(find installed -name '*job*' -o -path '*/bin/*')" ''
    assert_equal "$(cd installed/lib && echo lib*.{a,so} mortise/*)" \
        'libmortise.a libmortise.so mortise/memory_store.so mortise/packed_store.so'
}

# The loader does not look in /usr/local/lib until someone runs ldconfig.
the_job_library_builds_with_no_command_and_finds_the_core_in_usr_local() {
    configure_release --disable-command --disable-static
    check {TESTS,check_PROGRAMS}=tests/job/values_test
    build install DESTDIR="$PWD/stage"
    assert_equal "$(find stage -name '*.a' -o -path '*/bin/*')" ''
    assert_contains "$(readelf -d stage/usr/local/lib/libmortise-job.so)" '[/usr/local/lib]'
    assert_contains "$(PKG_CONFIG_PATH=stage/usr/local/lib/pkgconfig pkg-config --libs mortise)" \
        -rpath,/usr/local/lib
}

impossible_choices_are_explained() {
    run configure_release --disable-shared
    assert_contains "$err" 'shared libraries cannot be left out'
    run env -C source ./configure --disable-jobs --enable-command
    assert_contains "$err" 'the command needs the job library'
}

run_tests the_core_alone_passes_its_tests_with_no_libyaml \
    the_job_library_builds_with_no_command_and_finds_the_core_in_usr_local \
    impossible_choices_are_explained
