#!/bin/bash
# call and run: what they take, what they print and how they end.
# shellcheck disable=SC2016 # $name is also how a job refers to a value.
# shellcheck source=tests/cli/common.sh
source "$SOURCE_DIR/tests/cli/common.sh"

export MORTISE_PLUGIN_PATH=$scratch/plugins
build "$scratch/plugins/kit.so" kit.c
build "$scratch/plugins/square.so" square.c

# job STEP...: writes job.yaml. Its `finally` makes the file `finished`.
job() {
    printf '%s\n' 'inputs: {n: 1}' 'objects: {k: {use: kit}, r: {use: relay, with: {inner: $k}}}' \
        'finally: [{call: k.mark, args: [finished]}]' steps: "${@/#/- }" >job.yaml
}

# gives OUTPUT WORD...
gives() {
    run mortise call "${@:2}"
    assert_equal "$status $out$err" "0 $1"
}

arguments_go_by_position_or_by_name() {
    gives 5 kit.add 2 3
    gives 6 kit.add b=3 a=2 --with bias=1
    gives true square.contains --with side=2 '{x: 1, y: 0.5}'
    gives "{left: 1, right: CROSS}" kit.same '{left: 1, right: CROSS}'
    gives 6 kit.sum '[1, 2, 3]'
    gives $'3\nrest: 1' kit.divide 7 2
    gives "" square.scale 2
    gives --json kit.text -- --json
}

negative_numbers_are_no_options() {
    gives -12 kit.add -5 -7
    gives -23 kit.add -0x10 --with bias=-2 -5
    gives -0.25 kit.half -.5
    gives -500 kit.half -1e3
    gives -inf kit.half -inf
    gives - kit.text -
}

bytes_and_text_reach_a_pipe_as_they_are() {
    printf 'a\0\377\n\033' >data
    mortise call kit.bytes @data | cmp - data
    mortise call kit.bytes @- < <(cat data) | cmp - data
    mortise call kit.bytes '' | cmp - /dev/null
    mortise call kit.text $'a\tb\n\377\\' | cmp - <(printf 'a\tb\n\377\\\n')
}

# ends STATUS MESSAGE WORD...
ends() {
    run mortise "${@:3}"
    assert_status "$1"
    assert_contains "$err" "$2"
}

the_status_tells_a_mistake_from_a_failure() {
    export ON_LOAD=mark
    ends 2 "did you mean square?" call sqare.area
    ends 2 "did you mean area?" call square.aera
    ends 2 factor call square.scale
    ends 2 much call square.scale much
    ends 2 "did you mean side?" call square.area --with sid=1
    ends 2 missing.yaml run missing.yaml
    [[ ! -e loaded ]]
    ends 1 "no luck" call kit.refuse "no luck"
    job '{call: k.add, args: [1, 1], expect: 3}' '{call: k.mark, args: [later]}'
    ends 1 job.yaml:5: run job.yaml
    [[ -e finished && ! -e later ]]
}

a_job_prints_each_step() {
    head -c 100 /dev/zero >zeros
    job '{call: k.add, args: [$n, 2]}' '{call: k.divide, args: [7, 2]}' \
        '{call: k.refuse, args: [never], expect_error: never}' \
        '{call: k.bytes, args: [{from_file: zeros}], save: copy}'
    run mortise run --set n=40 job.yaml
    assert_equal "$status $out$err" "0 k.add = 42
k.divide = 3
  rest: 1
k.refuse failed: never (as expected)
k.bytes = <100 bytes>
k.mark"
    assert_equal "$(mortise run --json job.yaml | sed 4d)" '{"call": "k.add", "result": 3}
{"call": "k.divide", "result": 3, "outputs": {"rest": 1}}
{"call": "k.refuse", "error": "never"}
{"call": "k.mark"}'
}

json_is_all_that_reaches_standard_output() {
    gives '{"call": "kit.add", "result": 9223372036854775807}' --json kit.add 9223372036854775807 0
    gives '{"call": "kit.half", "result": "NaN"}' --json kit.half nan
    run mortise call --json kit.chatter
    assert_equal "$out $err" '{"call": "kit.chatter"} chatter'
    needs jq
    job '{call: k.ad}'
    run mortise run --json job.yaml
    assert_equal "$status $out$(query '[.file, .line]' "$err")" '2 ["job.yaml",5]'
}

a_trace_shows_calls_between_plugins() {
    job '{call: r.twice, args: [4]}'
    run mortise run --trace job.yaml
    assert_contains "$err" "s    k.add(a: 4, b: 4) = 8" "s  r.twice(value: 4) = 8"
    assert_lacks "$out" k.add
    needs jq
    run mortise call --trace --json kit.add 1 2
    assert_equal "$(query '[.trace, .arguments, .result, .seconds >= 0]' "$err")" \
        '["kit.add",{"a":1,"b":2},3,true]'
}

random_text_stays_text_everywhere() {
    needs jq
    local text pieces=('"' "\\" $'\e[2J' $'\n' $'\r' $'\a' $'\xff' $'\xc2\x9b' %s %n é a ' ')
    RANDOM=7
    mkdir odd
    for round in {1..8}; do
        text=
        for _ in {1..12}; do
            text+=${pieces[RANDOM % ${#pieces[@]}]}
        done
        echo junk >"odd/$round$text.so"
        run mortise call --json kit.text "$text"
        assert_equal "$(query '.result + "."')" "${text//$'\xff'/$'\xef\xbf\xbd'}."
        run mortise call kit.refuse "$text"
        assert_lacks "$err" $'\e' $'\r' $'\a' $'\xff' $'\xc2\x9b'
    done
    for words in "list -p" check; do
        # shellcheck disable=SC2086
        run mortise $words odd
        assert_lacks "$out" $'\e' $'\r' $'\a' $'\xff' $'\xc2\x9b'
        # shellcheck disable=SC2086
        run mortise $words odd --json
        assert_equal "$(query '.file[:4]' | grep -c odd/)" 8
    done
}

a_failed_write_is_an_error() {
    for words in --help list "call kit.add 1 2" "call --json kit.add 1 2"; do
        run bash -c "mortise $words >/dev/full"
        assert_status 1
        assert_contains "$err" "cannot write to standard output: No space left on device"
    done
}

a_closed_pipe_is_quiet_and_finally_runs() {
    job '{call: k.add, args: [1, 1]}'
    yes -- '- {call: k.add, args: [1000000, 1]}' | head -n 20000 >>job.yaml
    echo '- {call: k.mark, args: [last]}' >>job.yaml
    run bash -o pipefail -c 'mortise run job.yaml | head -n 1'
    assert_equal "$status $out$err" "141 k.add = 2"
    [[ -e finished && ! -e last ]]
}

an_interrupted_job_still_runs_finally() {
    job '{call: k.await, args: [go]}' '{call: k.mark, args: [later]}'
    env --default-signal=INT mortise run job.yaml >out 2>err &
    eventually test -e awaiting
    kill -INT $!
    touch go
    wait $! && status=0 || status=$?
    assert_equal "$status $(<out)" $'130 k.await\nk.mark'
    [[ -e finished && ! -e later ]]
}

results_before_a_crash_are_not_lost() {
    job '{call: k.add, args: [1, 1]}' '{call: k.crash}'
    run mortise run job.yaml
    assert_equal "$status $out" "134 k.add = 2"
}

only_a_terminal_gets_colour() {
    needs script
    assert_contains "$(on_terminal 'mortise list')" $'\e[1m  kit'
    assert_contains "$(on_terminal 'mortise lits')" $'\e[31mmortise:'
    assert_lacks "$(on_terminal 'NO_COLOR=1 mortise list; TERM=dumb mortise list; mortise list | cat')" $'\e'
    printf 'a\033[2Jb' >data
    out=$(on_terminal 'mortise call kit.bytes @data; mortise call kit.text "$(<data)"')
    assert_contains "$out" "[2Jb"
    assert_lacks "$out" $'\e'
}

a_long_job_shows_its_progress_on_a_terminal() {
    needs script
    job '{call: k.add, args: [1, 1]}' '{call: k.await, args: [go]}'
    on_terminal 'NO_COLOR=1 mortise run job.yaml' >screen &
    eventually grep -qs 'step 2 of 3' screen
    touch go
    wait $!
    assert_contains "$(<screen)" $'\r\e[Kk.await'
}

rounds() { (($(grep -c 'waiting for a change' log) >= $1)); }

a_watched_job_runs_after_each_change() {
    build doubled.so square.c -DSIDES=2
    mkdir plugins
    cp "$scratch/plugins/square.so" plugins
    printf '%s\n' 'plugins: [plugins]' 'objects: {t: {use: square, with: {side: 3}}, k: {use: kit}}' \
        'steps: [{call: t.area}]' >first
    cp first job.yaml
    touch log
    mortise run --watch job.yaml >log 2>&1 &
    trap 'kill $!' EXIT
    eventually rounds 1
    cp doubled.so plugins/square.so
    eventually grep -q 't.area = 18' log
    sed -i s/t.area/t.aera/ job.yaml
    eventually grep -q 'did you mean area' log
    sed -i s/t.aera/k.crash/ job.yaml
    eventually grep -q 'the job crashed: Aborted' log
    sed 's/side: 3/side: 5/' first >job.yaml
    eventually grep -q 't.area = 50' log
    assert_contains "$(<log)" "t.area = 9" "plugins/square.so changed"
}

a_watched_job_waits_for_its_plugin_directory() {
    printf '%s\n' 'plugins: [not/yet]' 'objects: {t: {use: square, with: {side: 3}}}' \
        'steps: [{call: t.area}]' >job.yaml
    touch log
    mortise run --watch job.yaml >log 2>&1 &
    trap 'kill $!' EXIT
    eventually rounds 1
    mkdir -p not/yet
    cp "$scratch/plugins/square.so" not/yet
    eventually grep -q 't.area = 9' log
}

an_input_that_is_cut_during_a_call_is_an_error() {
    head -c 4000000 /dev/zero >large
    ASAN_OPTIONS+=:handle_sigbus=0 run mortise call kit.cut large @large
    assert_status 1
    assert_contains "$err" 'a file was cut short'
}

run_tests \
    arguments_go_by_position_or_by_name \
    negative_numbers_are_no_options \
    bytes_and_text_reach_a_pipe_as_they_are \
    the_status_tells_a_mistake_from_a_failure \
    a_job_prints_each_step \
    json_is_all_that_reaches_standard_output \
    a_trace_shows_calls_between_plugins \
    random_text_stays_text_everywhere \
    a_failed_write_is_an_error \
    a_closed_pipe_is_quiet_and_finally_runs \
    an_interrupted_job_still_runs_finally \
    results_before_a_crash_are_not_lost \
    only_a_terminal_gets_colour \
    a_long_job_shows_its_progress_on_a_terminal \
    a_watched_job_runs_after_each_change \
    a_watched_job_waits_for_its_plugin_directory \
    an_input_that_is_cut_during_a_call_is_an_error
