#!/usr/bin/env bash
# The private copies must not hide a plugin's source from gdb and Valgrind.
# shellcheck source=tests/live/reader.sh
source "$SOURCE_DIR/tests/live/reader.sh"

# Each plugin has a function of its own on a line of its own, so that a mix-up shows.
for number in 1 2 3; do
    printf "%${number}s" | tr ' ' '\n' >"bias$number.c"
    echo "int bias$number(void) { return $number; }" >>"bias$number.c"
done
# shellcheck disable=SC2016
build_dial plugins/a.so -DBIAS=bias1 bias1.c -Wl,-rpath,'$ORIGIN'
build_dial plugins/b.so -DBIAS=bias2 bias2.c -O1
build_dial next.so -DBIAS=bias3 bias3.c

# debug COMMAND... -- ARGUMENT...
debug() {
    local commands=()
    command -v gdb >/dev/null || skip "no gdb"
    while [[ $1 != -- ]]; do commands+=(-ex "$1") && shift; done
    run timeout 60 gdb -nx -batch -iex 'set debuginfod enabled off' \
        -ex 'set breakpoint pending on' "${commands[@]}" "${@:2}"
    [[ $err != *'ptrace: Operation not permitted'* ]] || skip "tracing is not allowed"
    assert_lacks "$out$err" BFD: "Can't read data" 'Dwarf Error' 'unloaded shared library' SIGTRAP
}

take_plugins() { cp -r "$scratch/plugins" "$scratch/next.so" .; }

breakpoints_set_before_the_load_stop_at_source_lines() {
    take_plugins
    debug 'break bias1' 'break bias2' run bt continue bt continue bt continue -- \
        --args "$reader" a.so/dial b.so/dial a.so/dial
    assert_contains "$out" $'2\tint bias1(void)' $'3\tint bias2(void)' 'dial_read (self=' \
        'exited normally'
    assert_equal "$(grep -c '^#0  bias' <<<"$out")" 3
}

breakpoints_set_after_the_load_stop_at_source_lines() {
    take_plugins
    debug 'break landmark' run 'break bias1.c:2' 'break bias2.c:3' continue up 'print *self' \
        continue continue -- --args "$reader" a.so/dial b.so/dial -landmark a.so/dial b.so/dial
    assert_contains "$out" $'2\tint bias1(void)' $'3\tint bias2(void)' 'offset = 25' \
        'exited normally'
}

a_reloaded_plugin_shows_its_new_source() {
    take_plugins
    debug 'break dial_read' run step continue step continue -- \
        --args "$reader" a.so/dial -replace a.so/dial
    assert_contains "$out" $'2\tint bias1(void)' $'4\tint bias3(void)' 1026 1028 'exited normally'
}

a_crash_shows_its_source_line() {
    take_plugins
    echo 'int crash(void) { return *(volatile int *)0; }' >crash.c
    build_dial plugins/c.so -DBIAS=crash crash.c
    debug run bt -- --args "$reader" a.so/dial b.so/dial c.so/dial
    assert_contains "$out" 'crash () at crash.c:1' 'dial_read (self='
}

attaching_later_finds_the_source_of_each_current_plugin() {
    take_plugins
    "$reader" -traceable a.so/dial b.so/dial -replace a.so/dial -wait >readings &
    trap 'kill $!' EXIT
    eventually grep -q 1028 readings
    debug 'info line bias2' 'info line bias3' 'print bias2()' 'print bias3()' -- -p $!
    assert_contains "$out" 'Line 3 of "bias2.c"' 'Line 4 of "bias3.c"'
    assert_lacks "$out" '(2 locations)'
}

breakpoints_of_a_debugger_that_attached_later_survive_a_reload() {
    take_plugins
    "$reader" -traceable a.so/dial -wait -replace a.so/dial b.so/dial >readings &
    trap 'kill $! 2>/dev/null || true' EXIT
    eventually grep -q 1026 readings
    debug 'break bias1' 'break bias3' 'break bias2' 'set var released = 1' continue continue \
        continue -- -p $!
    assert_contains "$out" $'4\tint bias3(void)' $'3\tint bias2(void)' 'exited normally'
}

valgrind_names_the_line_of_a_fault() {
    command -v valgrind >/dev/null || skip "no valgrind"
    take_plugins
    printf '#include <stdlib.h>\nint past(void) { return ((char *)malloc(4))[4] = 0; }' >past.c
    build_dial plugins/c.so -gdwarf-4 -DBIAS=past past.c
    mkdir temporary
    TMPDIR=$PWD/temporary run valgrind -q "$reader" c.so/dial b.so/dial
    [[ $err != *'debuginfo reader'* ]] || skip "this Valgrind cannot read the compiler's output"
    assert_contains "$err" 'past (past.c:2)'
    assert_equal "$out" $'1025\n1027'
    assert_equal "$(ls temporary)" ''
}

run_tests breakpoints_set_before_the_load_stop_at_source_lines \
    breakpoints_set_after_the_load_stop_at_source_lines a_reloaded_plugin_shows_its_new_source \
    a_crash_shows_its_source_line attaching_later_finds_the_source_of_each_current_plugin \
    breakpoints_of_a_debugger_that_attached_later_survive_a_reload \
    valgrind_names_the_line_of_a_fault
