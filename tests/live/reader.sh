# shellcheck shell=bash
# What the shell tests of this folder share: $reader, and a way to build plugins for it.
# shellcheck source=tests/support/assert.sh
source "$SOURCE_DIR/tests/support/assert.sh"

[[ $CFLAGS != *-fsanitize* ]] || skip "a sanitizer needs /proc, and a process to itself"
export MORTISE_PLUGIN_PATH=plugins
libraries=$BUILD_DIR/.libs
reader=$scratch/reader
cp -P "$libraries"/libmortise.so* .
$CC -g -pthread -D_GNU_SOURCE -I"$SOURCE_DIR/include" "$SOURCE_DIR/tests/live/reader.c" -o "$reader" \
    -L. -lmortise -Wl,-rpath,"$scratch" || exit 99

# build_dial PATH FLAG...
build_dial() {
    mkdir -p "$(dirname "$1")"
    $CC -g -shared -fPIC -I"$SOURCE_DIR/include" "$SOURCE_DIR/tests/live/dial.c" -o "$@"
}
