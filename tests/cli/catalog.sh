#!/bin/bash
# list, inspect, check and diff: the verbs that look at plugins.
# shellcheck source=tests/cli/common.sh
source "$SOURCE_DIR/tests/cli/common.sh"

square=$scratch/square.so narrow=$scratch/narrow.so host=$scratch/host kit=$scratch/kit.so
build "$square" square.c
build "$narrow" square.c -DORDINATE=float
build "$host" shape.h
build "$kit" kit.c
build "$scratch/bundled/echo.so" old_digest.c
mismatch="contains(at): field point.y is float at offset 8 in the plugin, double at offset 8 in the host"

list_gives_the_reason_for_each_trouble() {
    mkdir first second third
    cp "$narrow" first/narrow.so
    head -c 3000 "$square" >first/cut.so
    cp "$square" second/square.so
    cp "$kit" third/one.so
    cp "$kit" third/two.so
    ON_LOAD=mark run mortise list -p first -p second -p third --against "$host"
    assert_status 0
    assert_contains "$out" "first/cut.so: refused: " "first/narrow.so: squares 1.0.0" \
        "square implements shape" "$mismatch" "shadowed: first/narrow.so comes first" \
        "ambiguous: third/two.so offers it too" "ambiguous: third/one.so offers it too"
    [[ ! -e loaded ]]

    needs jq
    run mortise list --json -p first -p second -p third --against "$host"
    assert_equal "$(query '[.file, .refused != null, .types[0].status] | join(" ")' | head -n 4)" \
        "first/cut.so true "$'\nfirst/narrow.so false refused\nsecond/square.so false shadowed\nthird/one.so false ambiguous'
}

the_search_path_follows_the_options() {
    mkdir given inherited
    cp "$square" given
    cp "$square" inherited
    cp "$kit" .
    MORTISE_PLUGIN_PATH=inherited run mortise list -p given
    assert_contains "$out" "inherited/square.so" "shadowed: given/square.so comes first"
    assert_lacks "$out" kit.so
}

plugins_are_held_to_the_bundled_interfaces() {
    run mortise check "$scratch/bundled"
    assert_status 1
    assert_contains "$out" "echo does not fit org.mortise.digest 1" "hex(data)"
    run mortise call -p "$scratch/bundled" echo.hex text
    assert_status 1
    assert_contains "$err" "hex(data)"
}

inspect_shows_signatures_options_and_layouts() {
    mkdir plugins
    cp "$kit" plugins
    touch kit
    for subject in plugins/kit.so kit; do
        run mortise inspect -p plugins "$subject"
        assert_status 0
        assert_contains "$out" "plugin kits 2.1" "int bias  offset 0, default 0, from -9 to 9" \
            "implements tools without absent" "interface tools: org.example.tools 1" \
            "int divide(int a, int b, /* out */ int *rest)" "void absent(void)  [optional]" \
            "struct pair: size 8, alignment 4" "mood right  offset 4" "CROSS = 7" \
            "slice numbers of int"
        assert_lacks "$out" $'\e'
    done
    assert_contains "$(mortise inspect "$host")" "bool contains(point at)" "double y  offset 8"
    assert_contains "$(mortise inspect codec)" "interface codec_stream"

    needs jq
    run mortise inspect --json "$kit"
    assert_equal "$(query 'select(.name == "pair") | [.size, .fields[1].offset]')" "[8,4]"
    assert_equal "$(query '.methods[]? | select(.name == "divide") | .parameters[2]')" \
        '{"name":"rest","type":"int","pointer":"out"}'
}

inspect_tells_a_wrong_name_from_a_bad_file() {
    echo text >bad.so
    run mortise inspect bad.so
    assert_status 1
    run mortise inspect missing.so
    assert_status 2
    run mortise inspect -p "$scratch" relai
    assert_status 2
    assert_contains "$err" "did you mean relay?"
}

check_prints_the_whole_refusal() {
    mkdir plugins
    cp "$narrow" plugins/square.so
    for path in plugins plugins/square.so; do
        ON_LOAD=mark run mortise check --load --against "$host" "$path"
        assert_status 1
        assert_equal "$out" $'plugins/square.so: square does not fit org.example.shape 1\n'"  $mismatch"
    done
    [[ ! -e loaded ]]
}

check_says_what_it_could_not_compare() {
    cp "$square" square.plugin
    ON_LOAD=mark run mortise check --against "$host" square.plugin
    assert_status 0
    assert_equal "$out" "square.plugin: ok"
    [[ ! -e loaded ]]
    run mortise check square.plugin
    assert_status 0
    assert_contains "$out" "no --against" org.example.shape
}

check_goes_on_after_a_failure() {
    mkdir twins
    cp "$square" twins/a.so
    cp "$square" twins/b.so
    mkfifo pipe.so
    run mortise check twins pipe.so "$kit"
    assert_status 1
    assert_contains "$out" "twins/a.so: square is also offered by twins/b.so" pipe.so "kit.so: ok"
    run mortise check missing.so "$kit"
    assert_status 2
    assert_contains "$out" "kit.so: ok"

    needs jq
    run mortise check --json --against "$host" "$narrow" "$square"
    assert_equal "$(query '[.ok, (.findings | length)]')" $'[false,1]\n[true,0]'
}

check_reads_a_job_and_runs_nothing() {
    mkdir plugins
    cp "$narrow" plugins
    printf '%s\n' 'plugins: [plugins]' 'objects: {tile: {use: square}}' 'steps:' \
        '  - call: tile.area' >good.yaml
    sed s/area/aera/ good.yaml >bad.yaml
    ON_LOAD=mark run mortise check good.yaml
    assert_equal "$status $out" "0 good.yaml: ok"
    [[ ! -e loaded ]]
    run mortise check bad.yaml
    assert_status 2
    assert_contains "$out" bad.yaml:4:11: "did you mean area?"
    run mortise check --against "$host" good.yaml
    assert_status 1
    assert_contains "$out" "$mismatch"
}

a_trial_load_reports_how_it_ended() {
    ON_LOAD=mark mortise check --load "$square" >/dev/null
    [[ -e loaded ]]
    ON_LOAD=close mortise check --load "$square" >/dev/null
    for ending in "crash:crashes while loading: Aborted" "exit:exits while loading, with status 0"; do
        ON_LOAD=${ending%%:*} run mortise check --load "$square" "$kit"
        assert_status 1
        assert_contains "$out" "square.so: ${ending#*:}" "kit.so: ok"
    done
    ON_LOAD=hang run mortise check --load --timeout 0.2 "$square"
    assert_status 1
    assert_contains "$out" "square.so: hangs while loading"
}

# changed STATUS PART FLAG...: diffs the host against one built with the flags.
changed() {
    build new shape.h "${@:3}"
    run mortise diff "$host" new
    assert_status "$1"
    assert_contains "$out" "$2"
}

diff_says_whether_each_change_breaks_plugins() {
    changed 0 "no interface has changed"
    changed 0 "fits    scale" -DFACTOR=ratio
    assert_contains "$out" factor ratio
    changed 0 "fits    spin" '-DMORE_METHODS=MT_OPTIONAL(void, spin)'
    changed 1 "breaks  spin" '-DMORE_METHODS=MT_METHOD(void, spin)'
    mortise diff new "$host" >/dev/null
    changed 1 "breaks  contains(at): field point.y is double" -DORDINATE=float
    changed 1 major -DMAJOR=2
    changed 1 "breaks  the interface was removed" '-DSHAPE_ID="org.example.form"'
    assert_contains "$out" "fits    the interface was added"
    run mortise diff "$host" missing
    assert_status 2
    run mortise diff "$BASH" "$host"
    assert_status 2

    needs jq
    run mortise diff --json "$host" new
    assert_equal "$(query '[.id, .breaks]')" $'["org.example.shape",true]\n["org.example.form",false]'
}

run_tests \
    list_gives_the_reason_for_each_trouble \
    the_search_path_follows_the_options \
    plugins_are_held_to_the_bundled_interfaces \
    inspect_shows_signatures_options_and_layouts \
    inspect_tells_a_wrong_name_from_a_bad_file \
    check_prints_the_whole_refusal \
    check_says_what_it_could_not_compare \
    check_goes_on_after_a_failure \
    check_reads_a_job_and_runs_nothing \
    a_trial_load_reports_how_it_ended \
    diff_says_whether_each_change_breaks_plugins
