#!/usr/bin/env bash
# Manifests, exports and hooks survive each compiler, linker and tool that rewrites a binary.
# shellcheck source=tests/toolchains/common.sh
source "$(dirname "$0")/common.sh"

# shellcheck disable=SC2054 # the comma is the linker's
collect=(-ffunction-sections -fdata-sections -Wl,--gc-sections)
build_native_host "$fixtures/host.c" "$CC" || exit 99

# each_variant FUNCTION COMPILER LINKER: calls it with each command line.
each_variant() {
    local command=("$2" -std=c11 "-fuse-ld=$3")
    needs "$2" "ld.$3"
    echo "${command[*]}"
    "$1" "${command[@]}" -O0 "${collect[@]}"
    # lld cannot read gcc's bytecode.
    [[ "$2 $3" == 'gcc lld' ]] || "$1" "${command[@]}" -O2 -flto -s "${collect[@]}"
}

try_plugin() {
    build_plugin english.c "$@"
    assert_greets_in_english "$scratch/host"
}

try_host_with_plugins_linked_in() {
    build_host "$fixtures/host.c" "$@" -DLINKED_IN "$fixtures"/{english,french}.c
    assert_greets_in_both ./host
}

tests=()
for compiler in gcc clang; do
    for linker in bfd lld mold; do
        tests+=("a_plugin_from_${compiler}_and_${linker}_works")
        eval "${tests[-1]}() { each_variant try_plugin $compiler $linker; }"
        # These take longer, and a sanitized library would refuse the other compiler's host.
        [[ ${TOOLS_REQUIRED-} ]] || continue
        tests+=("a_host_from_${compiler}_and_${linker}_works")
        eval "${tests[-1]}() { each_variant try_host_with_plugins_linked_in $compiler $linker; }"
    done
done

stripped_binaries_work() {
    needs strip
    build_plugin english.c "$CC"
    strip --strip-all plugins/english.so
    strip --strip-all "$scratch/host" -o host
    assert_greets_in_english ./host
}

binaries_work_after_patchelf_has_moved_their_notes() {
    needs patchelf
    build_plugin english.c "$CC"
    cp "$scratch/host" .
    patchelf --add-rpath "/$(printf 'long%.0s' {1..500})" host plugins/english.so
    patchelf --add-needed libm.so.6 --set-soname libenglish.so plugins/english.so
    assert_greets_in_english ./host
}

run_tests "${tests[@]}" stripped_binaries_work binaries_work_after_patchelf_has_moved_their_notes
