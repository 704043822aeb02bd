# shellcheck shell=bash
# What these tests share. Under `run`, TOOLS_REQUIRED is set and a missing tool is a failure.
toolchains=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
fixtures=$toolchains/fixtures
# shellcheck source=tests/support/assert.sh
source "$toolchains/../support/assert.sh"

export LC_ALL=C
unset MAKEFLAGS MAKELEVEL MORTISE_PLUGIN_PATH LD_LIBRARY_PATH
ulimit -c 0
strict=(-Wall -Wextra -Wpedantic -Wshadow -Werror)

missing() {
    [[ ! ${TOOLS_REQUIRED-} ]] || fail "$1 is missing: run tests/toolchains/install"
    skip "$1 is missing"
}

needs() {
    local tool
    for tool; do command -v "$tool" >/dev/null || missing "$tool"; done
}

# quietly COMMAND...: shows what it printed only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || fail "failed: $*" "$(tail -n 60 "$scratch/log")"
}

# build_plugin SOURCE COMPILER [FLAG]...: a fixture becomes plugins/NAME.so.
build_plugin() {
    mkdir -p plugins
    "${@:2}" "${strict[@]}" -shared -fPIC -I"$SOURCE_DIR/include" "$fixtures/$1" \
        -o "plugins/${1%.*}.so"
}

# build_host SOURCE COMPILER [FLAG]...: it becomes ./host, linked with the library under test.
build_host() {
    "${@:2}" "${strict[@]}" -I"$SOURCE_DIR/include" "$1" -o host \
        -L"$BUILD_DIR/.libs" -Wl,-rpath,"$BUILD_DIR/.libs" -lmortise
}

# The same by the compiler that built the library, which a sanitizer insists on.
build_native_host() {
    local compiler
    read -ra compiler <<<"$2 ${CFLAGS-} -O0"
    build_host "$1" "${compiler[@]}" "${@:3}"
}

# assert_prints EXPECTED COMMAND...
assert_prints() {
    run "${@:2}"
    [[ $out == "$1" ]] || fail "${*:2}: expected:" "$1" "but got:" "$out" "$err"
}

# assert_greets_in_english HOST...: the default, both hooks and both kinds of call worked.
assert_greets_in_english() {
    assert_prints $'Hello, Ada! (11 bytes, count 1)\ndropped after 1' "$@" english Ada
    assert_status 0
}

assert_greets_in_both() {
    assert_greets_in_english "$@"
    assert_prints 'Bonjour (7 bytes, count 1)' "$@" french Ada
}
