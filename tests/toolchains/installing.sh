#!/usr/bin/env bash
# The tarball and a clone install, as a user does it and as a distribution does.
# shellcheck source=tests/toolchains/release.sh
source "$(dirname "$0")/release.sh"

the_tarball_holds_every_file_that_is_not_for_a_checkout() {
    tar -tf "$release/mortise.tar.gz" | cut -d/ -f2- | sort >packed
    git -C "$release/origin" ls-files | grep -v '^\.\|^dev$' | sort >tracked
    assert_equal "$(comm -13 packed tracked)" ''
}

# The other scripts run the whole suite from the tarball, so one program is enough here.
distcheck_passes() {
    configure_release
    build distcheck DISTCHECK_CONFIGURE_FLAGS='CFLAGS=-O0 --disable-dependency-tracking' \
        {TESTS,check_PROGRAMS}=tests/api/api_test check_LTLIBRARIES='tests/api/kit.la tests/libsupport.la'
}

a_clone_installs_under_the_prefix_that_it_was_last_given() {
    git clone -q "file://$release/origin" source
    run source/autogen.sh
    assert_status 0
    assert_lacks "$err" warning
    run env -C source ./configure -q --prefix="$PWD/earlier" CFLAGS=-O0
    assert_equal "$status $err" '0 '
    build
    quietly env -C source ./configure --prefix="$PWD/later" CFLAGS=-O0
    build install
    assert_equal "$(git -C source status --porcelain)" ''
    rm -rf source
    assert_equal "$(grep -rl "$PWD/earlier" later)" ''
    assert_runs_a_job "$PWD/later"
}

the_demo_runs_in_a_clone_whose_path_has_a_space() {
    git clone -q "file://$release/origin" 'my code'
    XDG_CACHE_HOME=$PWD/cache CFLAGS=-O0 run 'my code/dev' demo
    assert_contains "$out$err" 'All three agree with sha256sum'
    assert_equal "$(git -C 'my code' status --porcelain)" ''
}

a_distribution_gets_no_rpath_and_no_la_file_and_can_uninstall() {
    local libdir
    libdir=/usr/lib/$(gcc -print-multiarch)
    configure_release --prefix=/usr --libdir="$libdir"
    build install DESTDIR="$PWD/stage"
    assert_equal "$(find stage -name '*.la')" ''
    assert_equal "$(grep -rl "$PWD" stage)" ''
    run readelf -d stage/usr/bin/mortise "stage$libdir"/{.,mortise}/*.so
    assert_status 0
    assert_contains "$out" '[libmortise.so.0]' '[libmortise-job.so.0]'
    assert_lacks "$out" RPATH RUNPATH
    export PKG_CONFIG_PATH=$PWD/stage$libdir/pkgconfig
    assert_equal "$(pkg-config --libs mortise-job | xargs)" '-lmortise-job -lmortise'
    assert_prints "$libdir/mortise" pkg-config --variable=plugindir mortise
    build uninstall DESTDIR="$PWD/stage"
    assert_equal "$(find stage ! -type d)" ''
}

run_tests the_tarball_holds_every_file_that_is_not_for_a_checkout distcheck_passes \
    a_clone_installs_under_the_prefix_that_it_was_last_given \
    the_demo_runs_in_a_clone_whose_path_has_a_space \
    a_distribution_gets_no_rpath_and_no_la_file_and_can_uninstall
