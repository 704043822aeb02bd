#!/bin/bash
# mortise new: each project must build with no warning and pass the check.
# shellcheck source=tests/cli/common.sh
source "$SOURCE_DIR/tests/cli/common.sh"

needs pkg-config
export CPPFLAGS="-I$SOURCE_DIR/include" PKG_CONFIG_PATH=$scratch
sed "s|^includedir=.*|includedir=$SOURCE_DIR/include|; /^Requires/d" "$BUILD_DIR/core/mortise.pc" \
    >"$scratch/mortise.pc"

# builds DIRECTORY [OPTION OF CHECK]...
builds() {
    env -u CPPFLAGS -u MAKEFLAGS CFLAGS="$plugin_flags -Wall -Wextra -Wpedantic -Werror" \
        make -s -C "./$1" >/dev/null
    run mortise check --load "${@:2}" "./$1"
    assert_status 0
    assert_contains "$out" ".so: ok"
    assert_lacks "$out" warning
}

the_sample_project_works_as_it_is() {
    run mortise new hello
    assert_contains "$out" "mortise call -p . hello.greet world"
    builds hello
    assert_equal "$(mortise call -p hello hello.greet world)" "Hello, world!"
    assert_contains "$(<hello/Makefile)" -fvisibility=hidden -z,defs
    make -s -C hello install DESTDIR="$PWD/stage" PLUGIN_DIR=/plugins >/dev/null
    cmp hello/hello.so stage/plugins/hello.so
}

# named NAME TYPE
named() {
    mortise new -- "$1" >/dev/null
    builds "$1"
    assert_equal "$(mortise call -p "./$1" "$2.greet" you)" "Hello, you!"
}

awkward_names_stay_text() {
    named my-plugin my_plugin
    named int my_int
    named free my_free
    named deep/er/3d/ my_3d
    # shellcheck disable=SC2016
    named '-a "b" $(touch hit);é' a_b_touch_hit_
    assert_equal "$(find . -name hit)" ""
}

a_skeleton_has_every_method() {
    build host everything.h
    mortise new point --interface "$fixtures/everything.h" >/dev/null
    builds point --against host
    run mortise inspect point/point.so
    assert_contains "$out" "type my_point" $'implements shape\n' $'implements everything\n'
    assert_lacks "$out" "implements listener"
    run mortise call -p point my_point.list 1 2
    assert_status 1
    assert_contains "$err" "list is not written yet"
}

a_bundled_header_is_found_by_name() {
    mortise new lz4 --interface mortise/interfaces/codec.h >/dev/null
    builds lz4
    assert_equal "$out" "./lz4/lz4.so: ok"
}

the_path_of_a_header_stays_text() {
    # shellcheck disable=SC2016
    local place='it'\''s $(touch hit) \#1; a:b'
    mkdir "$place"
    cp "$fixtures/shape.h" "$place/my shape.h"
    mortise new circle --interface "$place/my shape.h" >/dev/null
    builds circle
    assert_equal "$(find . -name hit)" ""
}

nothing_is_overwritten_or_left_behind() {
    mkdir taken
    echo mine >taken/Makefile
    run mortise new taken
    assert_equal "$status $err $(cat taken/*)" "2 mortise: taken already exists mine"
    echo 'not C' >broken.h
    touch empty.h
    for trouble in "broken.h:cannot compile" "empty.h:declares no interface" "missing.h:missing.h"; do
        run mortise new project --interface "${trouble%%:*}"
        assert_status 2
        assert_contains "$err" "${trouble#*:}"
        [[ ! -e project ]]
    done
}

run_tests \
    the_sample_project_works_as_it_is \
    awkward_names_stay_text \
    a_skeleton_has_every_method \
    a_bundled_header_is_found_by_name \
    the_path_of_a_header_stays_text \
    nothing_is_overwritten_or_left_behind
