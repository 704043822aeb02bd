#!/bin/bash
# The bundled plugins from the command and from job files.
# shellcheck disable=SC2016 # Job files have references of their own.
# shellcheck source=tests/support/assert.sh
source "$SOURCE_DIR/tests/support/assert.sh"
export MORTISE_PLUGIN_PATH=$BUILD_DIR/plugins/.libs

mortise() { "$BUILD_DIR/mortise" "$@"; }

needs() {
    local plugin
    for plugin; do [[ -e $MORTISE_PLUGIN_PATH/$plugin.so ]] || skip "$plugin is not built"; done
}

every_plugin_fits_and_links_nothing_of_mortise() {
    run mortise check --load "$MORTISE_PLUGIN_PATH"
    assert_status 0
    assert_equal "$err" ""
    run readelf -d "$MORTISE_PLUGIN_PATH"/*.so
    assert_contains "$out" NEEDED
    assert_lacks "$out" libmortise
}

streams_are_not_offered_as_types() {
    needs gzip sha256
    run mortise list
    assert_contains "$out" gzip sha256 memory_store
    assert_lacks "$out" coder sha256_stream
}

only_shared_objects_are_installed_and_they_uninstall() {
    # Installing the libraries too would relink them under the other tests.
    MAKEFLAGS='' make -C "$BUILD_DIR" install-pluginLTLIBRARIES install-data-hook \
        lib_LTLIBRARIES= DESTDIR="$PWD" >log 2>&1
    assert_equal "$(find . -type f ! -name log -printf '%f\n' | sort)" \
        "$(basename -a "$MORTISE_PLUGIN_PATH"/*.so | sort)"
    MAKEFLAGS='' make -C "$BUILD_DIR" uninstall-pluginLTLIBRARIES uninstall-hook \
        DESTDIR="$PWD" >log 2>&1
    assert_equal "$(find . -type f)" ./log
}

sha256_agrees_with_sha256sum() {
    needs sha256
    seq 100000 >numbers
    : >empty
    for file in numbers empty; do
        assert_equal "$(mortise call sha256.hex @$file)  $file" "$(sha256sum $file)"
    done
}

codecs_pipe_to_and_from_their_commands() {
    needs gzip zstd
    seq 100000 >numbers
    : >empty
    for codec in gzip zstd; do
        for file in numbers empty; do
            mortise call $codec.encode --with level=9 @$file >packed
            $codec -d <packed >plain
            cmp plain $file
            $codec <$file | mortise call $codec.decode @- >plain
            cmp plain $file
        done
    done
}

a_bomb_is_refused_with_no_output() {
    needs gzip zstd
    for codec in gzip zstd; do
        head -c 5000000 /dev/zero | $codec >bomb
        run mortise call $codec.decode --with limit=1000000 @bomb
        assert_status 1
        assert_equal "$out" ""
        assert_contains "$err" "limit of 1000000 bytes"
    done
}

a_value_stays_from_one_command_to_the_next() {
    needs sqlite_store
    printf 'a\0b' >value
    mortise call sqlite_store.put --with path=:memory: key @value
    mortise call sqlite_store.get --with path=:memory: key | cmp - value
    run mortise call sqlite_store.get --with path=:memory: other
    assert_status 1
    assert_contains "$err" "not found"
}

a_job_packs_a_file_and_fills_a_cache() {
    needs zstd sqlite_store
    mkdir -p job/plugins
    cp "$MORTISE_PLUGIN_PATH"/*.so job/plugins
    seq 1000 >job/notes.txt
    cat >job/pack.yaml <<'EOF'
plugins: [plugins]
inputs: {source: notes.txt}
objects:
  packer: {use: zstd, with: {level: 19}}
  store:  {use: sqlite_store, with: {path: cache.db}}
  cache:  {use: packed_store, with: {inner: $store, codec: $packer}}
steps:
  - call: packer.encode
    args: {data: {from_file: $source}}
    as: packed
    save: notes.zst
  - call: cache.get
    args: [missing]
    expect_error: not found
finally:
  - call: store.flush
EOF
    MORTISE_PLUGIN_PATH='' mortise run job/pack.yaml >output
    zstd -dc job/notes.zst | cmp - job/notes.txt
    test -s job/cache.db
}

a_job_calls_the_streams_that_it_starts() {
    needs gzip crc32
    printf 123456789 | gzip >digits.gz
    cat >job.yaml <<'EOF'
objects:
  packer: {use: gzip}
  sum: {use: crc32}
steps:
  - {call: packer.decoder, as: decoder}
  - {call: sum.start, as: running}
  - {call: decoder.write, args: [{from_file: digits.gz}], as: piece}
  - {call: decoder.finish, as: rest}
  - {call: running.write, args: [$piece]}
  - {call: running.write, args: [$rest]}
  - {call: running.hex}
EOF
    run mortise run --json job.yaml
    assert_status 0
    assert_contains "$out" '"cbf43926"'
}

a_job_sets_controls_and_processes_sound() {
    needs ladspa
    printf '\1\0\2\0' >in.pcm
    cat >job.yaml <<'EOF'
objects:
  amp:
    use: ladspa
    with: {library: amp, label: amp_stereo, controls: [{name: Gain, value: 2}]}
steps:
  - {call: amp.apply, args: [[0.25, -0.5]], expect: [0.5, -1]}
  - {call: amp.set, args: [Gain, 3]}
  - {call: amp.apply_pcm16, args: [{from_file: in.pcm}], save: out.pcm}
EOF
    mortise run job.yaml >output
    printf '\3\0\6\0' | cmp - out.pcm
}

run_tests every_plugin_fits_and_links_nothing_of_mortise streams_are_not_offered_as_types \
    only_shared_objects_are_installed_and_they_uninstall sha256_agrees_with_sha256sum \
    codecs_pipe_to_and_from_their_commands a_bomb_is_refused_with_no_output \
    a_value_stays_from_one_command_to_the_next a_job_packs_a_file_and_fills_a_cache \
    a_job_calls_the_streams_that_it_starts a_job_sets_controls_and_processes_sound
