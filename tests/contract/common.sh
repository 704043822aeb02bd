# shellcheck shell=bash
# How these tests compile and run programs. For another toolchain, the environment may set
#
#     CC, CFLAGS    the compiler and its flags
#     MORTISE_LIBS  what links a program with libmortise
#     RUNNER        what runs a program, such as qemu-aarch64

contract=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/support/assert.sh
source "$contract/../support/assert.sh"

# shellcheck disable=SC2034
fixtures=$contract/fixtures
read -ra compiler <<<"${CC:-cc}"
read -ra flags <<<"${CFLAGS-} -O0 -g0"
read -ra libraries <<<"${MORTISE_LIBS:--L$BUILD_DIR/.libs -Wl,-rpath,$BUILD_DIR/.libs -lmortise}"
read -ra runner <<<"${RUNNER-}"
flags+=(-fPIC -fvisibility=hidden -I"$contract/../../include" -I.)

compile() { "${compiler[@]}" "${flags[@]}" "$@"; }

# build_host OUTPUT ARGUMENT... and build_plugin OUTPUT ARGUMENT...
build_host() { compile -o "$@" "${libraries[@]}"; }
build_plugin() { compile -shared -o "$@"; }

launch() { "${runner[@]}" "$@"; }
