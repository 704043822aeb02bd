#!/usr/bin/env bash
# An installed copy serves each way of linking, and has the ABI of the baseline.
# shellcheck source=tests/toolchains/release.sh
source "$(dirname "$0")/release.sh"

installed=$scratch/installed
install_release "$installed"
export PKG_CONFIG_PATH=$installed/lib/pkgconfig

# link OUTPUT 'PKG-CONFIG ARGUMENTS' ARGUMENT...
link() {
    # shellcheck disable=SC2046,SC2086 # both are lists of words
    quietly cc -o "$1" "${@:3}" $(pkg-config --cflags --libs $2)
}

the_tarball_installs_a_command_that_needs_no_environment() { assert_runs_a_job "$installed"; }

pkg_config_is_all_that_a_host_needs() {
    # shellcheck disable=SC2046 # a list of words
    cc -shared -fPIC $(pkg-config --cflags mortise) "$fixtures/english.c" -o english.so
    install -D english.so plugins/english.so
    link host mortise "$fixtures/host.c"
    assert_greets_in_english env -i ./host
    assert_lacks "$(readelf -d english.so)" libmortise
}

the_libraries_define_only_mt_names() {
    local names
    names=$(nm -A --defined-only -D "$installed"/lib/*.so && nm -A --defined-only -g "$installed"/lib/*.a)
    assert_contains "$names" 'mt_host_scan@@MORTISE_0.1' 'mt_job_run@@MORTISE_JOB_0.1' \
        $'mt_host_scan\n' $'mt_job_run\n'
    assert_equal "$(awk 'NF == 3 && $3 !~ /^(mt|MORTISE)_/' <<<"$names")" ''
}

a_static_host_may_use_every_internal_name_itself() {
    nm --defined-only "$installed"/lib/*.a |
        awk '$2 == "t" && $3 ~ /^[a-z]+_[a-z_]+$/ && $3 !~ /^mt_/ { print "char " $3 " = 1;" }' |
        sort -u >names.c
    (($(wc -l <names.c) > 100))
    link runner '--static mortise-job' -static names.c \
        "$fixtures"/{runner,french}.c
    sed 1d "$fixtures/greet.yaml" >greet.yaml
    assert_prints 'done' ./runner greet.yaml
}

two_plugins_link_into_a_fully_static_host() {
    link host '--static mortise' -static -DLINKED_IN "$fixtures"/{host,english,french}.c
    assert_contains "$(readelf -d host)" 'no dynamic section'
    assert_greets_in_both ./host
}

# Nothing refers to a plugin's symbols, so the linker takes it from an archive only when told to.
plugins_link_from_a_whole_archive() {
    cc -c -I"$installed/include" "$fixtures"/{english,french}.c
    ar cr libgreeters.a english.o french.o
    link host mortise -DLINKED_IN "$fixtures/host.c" -Wl,--whole-archive libgreeters.a \
        -Wl,--no-whole-archive
    assert_greets_in_both ./host
}

# write_from_manual FILE...: the blocks of docs/building.md that bear these names.
write_from_manual() {
    local file
    for file; do
        sed -n "/^\`\`\`[a-z]* $file\$/,/^\`\`\`\$/p" "$toolchains/../../docs/building.md" |
            sed '1d; $d' >"$file"
    done
}

# assert_recipe_worked: ./out holds the host, and ./stage the plugin.
assert_recipe_worked() {
    assert_prints 42 env -i out/host "stage$installed/lib/mortise"
    assert_lacks "$(readelf -d out/sage.so)" libmortise
}

the_recipe_for_cmake_works() {
    needs cmake
    write_from_manual oracle.h sage.c host.c CMakeLists.txt
    quietly cmake -B out -DCMAKE_PREFIX_PATH="$installed"
    quietly make -C out install DESTDIR="$PWD/stage"
    assert_recipe_worked
}

the_recipe_for_meson_works() {
    needs meson ninja
    write_from_manual oracle.h sage.c host.c meson.build
    quietly meson setup out
    quietly meson install -C out --destdir "$PWD/stage"
    assert_recipe_worked
}

cmake_finds_a_copy_that_was_moved() {
    needs cmake ninja
    cp -a "$installed" moved
    unset PKG_CONFIG_PATH
    quietly cmake -G Ninja -S "$fixtures" -B . -DCMAKE_PREFIX_PATH="$PWD/moved"
    assert_lacks "$(<build.ninja)" "$installed"
    quietly ninja -j2 install
    [[ -f moved/lib/mortise/english.so ]]
    assert_greets_in_both ./host
    cp "$fixtures/greet.yaml" .
    assert_prints 'done' ./job greet.yaml
    assert_prints 'done' ./job_static greet.yaml
    rm -r plugins
    assert_greets_in_both ./whole
    assert_lacks "$(readelf -d whole job_static)" libmortise
}

cmake_refuses_a_request_for_a_later_version() {
    needs cmake
    printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(later NONE)' \
        'find_package(Mortise 0.999 REQUIRED)' >CMakeLists.txt
    run cmake . -DCMAKE_PREFIX_PATH="$installed"
    assert_contains "$err" "version: $(pkg-config --modversion mortise)"
    assert_status 1
}

# compare_abi BASELINE LIBRARY
compare_abi() {
    describe_abi "$installed" "$2" >now.abi
    run abidiff --no-added-syms "$1" now.abi
}

the_libraries_keep_the_abi_of_the_baseline() {
    local library
    needs abidiff
    for library in libmortise libmortise-job; do
        compare_abi "$toolchains/baseline/$library.abi" "$library"
        assert_status 0
    done
    assert_equal "$(grep "path='/" "$toolchains"/baseline/*)" ''
}

a_struct_that_has_grown_since_the_baseline_is_noticed() {
    needs abidiff
    sed "s/\(name='mt_error' size-in-bits='\)8192/\14096/" "$toolchains/baseline/libmortise.abi" >then.abi
    compare_abi then.abi libmortise
    assert_status 4
    assert_contains "$out" mt_error
}

run_tests the_tarball_installs_a_command_that_needs_no_environment \
    pkg_config_is_all_that_a_host_needs the_libraries_define_only_mt_names \
    a_static_host_may_use_every_internal_name_itself two_plugins_link_into_a_fully_static_host \
    plugins_link_from_a_whole_archive the_recipe_for_cmake_works the_recipe_for_meson_works \
    cmake_finds_a_copy_that_was_moved \
    cmake_refuses_a_request_for_a_later_version the_libraries_keep_the_abi_of_the_baseline \
    a_struct_that_has_grown_since_the_baseline_is_noticed
