# shellcheck shell=bash
# What the tests of the command share. Plugins are built as a user would build them.
# shellcheck source=tests/support/assert.sh
source "$SOURCE_DIR/tests/support/assert.sh"

fixtures=$SOURCE_DIR/tests/cli/fixtures
PATH=$BUILD_DIR:$PATH
export LC_ALL=C
# A sanitizer's finding must not pass for the command's own status 1.
export ASAN_OPTIONS=${ASAN_OPTIONS:+$ASAN_OPTIONS:}exitcode=99
# The command warns of a plugin that needs a sanitizer.
plugin_flags="$CFLAGS -O0 -fno-sanitize=all"
ulimit -c 0
unset MORTISE_PLUGIN_PATH NO_COLOR

# build OUTPUT FIXTURE [FLAG]...: a header gives a binary that stands for a host.
build() {
    mkdir -p "$(dirname "$1")"
    # shellcheck disable=SC2086
    $CC $plugin_flags -shared -fPIC -fvisibility=hidden -I"$SOURCE_DIR/include" "${@:3}" \
        -x c "$fixtures/$2" -o "$1" || exit 99
}

needs() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

# query FILTER [TEXT]: applies a jq filter to each line of $out, which must be one JSON object.
query() {
    jq -R -r -c "fromjson | if type == \"object\" then $1 else error end" <<<"${2-$out}"
}

# on_terminal COMMAND: runs a line of shell with a terminal for all its streams.
on_terminal() {
    TERM=xterm SHELL=$BASH script -qec "$1" /dev/null </dev/null
}
