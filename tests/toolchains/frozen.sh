#!/usr/bin/env bash
# What was made for version 1 still works. Its plugin is rebuilt from the headers of that time.
# shellcheck source=tests/toolchains/common.sh
source "$(dirname "$0")/common.sh"

frozen=$toolchains/frozen/v1
read -ra compiler <<<"$CC ${CFLAGS-} -O0"
compiler+=(-shared -fPIC -I"$frozen")
mkdir plugins
"${compiler[@]}" -MD -MF headers "$frozen/surveyor.c" -o plugins/surveyor.so || exit 99

need_built() {
    local file
    for file; do [[ -f $BUILD_DIR/$file ]] || missing "$file"; done
}

the_plugin_is_built_from_frozen_headers_alone() {
    run grep -o '[^ ]*/mortise/[^ ]*\.h' "$scratch/headers"
    assert_contains "$out" "$frozen/mortise/plugin.h"
    assert_equal "$(grep -vF "$frozen/" <<<"$out")" ''
}

a_host_of_today_calls_the_plugin() {
    ln -s "$scratch/plugins" .
    build_native_host "$toolchains/frozen/host.c" "$CC"
    ./host
}

the_job_runs_on_the_database() {
    needs sqlite3
    need_built mortise plugins/.libs/{sqlite_store,gzip}.so
    ln -s "$scratch/plugins" .
    cp "$frozen/survey.yaml" .
    sqlite3 store.db <"$frozen/store.sql"
    run "$BUILD_DIR/mortise" run -p "$BUILD_DIR/plugins/.libs" survey.yaml
    assert_status 0
    cmp survey.yaml copy.yaml
}

plugins_for_the_bundled_interfaces_still_fit() {
    need_built mortise
    printf '#include "%s"\n' "$frozen"/mortise/interfaces/*.h >then.c
    printf '#include "%s"\n' "$SOURCE_DIR"/include/mortise/interfaces/*.h >now.c
    "${compiler[@]}" then.c -o then.so
    "${compiler[@]}" now.c -o now.so
    run "$BUILD_DIR/mortise" diff then.so now.so
    assert_status 0
}

run_tests the_plugin_is_built_from_frozen_headers_alone a_host_of_today_calls_the_plugin \
    the_job_runs_on_the_database plugins_for_the_bundled_interfaces_still_fit
