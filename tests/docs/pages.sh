#!/usr/bin/env bash
# Runs the examples of the manual, and of examples/, against an installed copy.
# shellcheck source=tests/support/assert.sh
source "$SOURCE_DIR/tests/support/assert.sh"
# shellcheck source=tests/support/installed.sh
source "$SOURCE_DIR/tests/support/installed.sh"

# expect_output COMMAND EXPECTED, in which a line of three dots stands for any lines.
expect_output() {
    local pattern output
    output=$(bash -c "$1" 2>&1 </dev/null) || true
    pattern=$(printf %s "$2" | sed -Ez 's/[][\\*?(]/\\&/g; s/(^|\n)\.\.\.\n/*/g')
    # shellcheck disable=SC2053 # it is a pattern
    [[ $output == $pattern ]] || fail "$page: $1" "expected:" "$2" "but got:" "$output"
}

# Writes the page's files and runs its console blocks, in the order of the page.
follow_page() {
    local page=$1 line block='' file='' command='' expected=''
    while IFS= read -r line; do
        if [[ $command && ($line == '```' || $line == '$ '*) ]]; then
            expect_output "$command" "$expected"
            command='' expected=''
        fi
        if [[ $line == '```'* && ! $block ]]; then
            read -r block file <<<"${line#'```'}"
            block=${block:-text}
            [[ ! $file ]] || { mkdir -p "$(dirname "$file")" && : >"$file"; }
        elif [[ $line == '```' ]]; then
            block='' file=''
        elif [[ $file ]]; then
            printf '%s\n' "$line" >>"$file"
        elif [[ $block == console && $line == '$ '* ]]; then
            command=${line#'$ '}
        elif [[ $block == console && $command == *\\ ]]; then
            command+=$'\n'$line
        elif [[ $block == console ]]; then
            expected+=$line$'\n'
        fi
    done <"$SOURCE_DIR/$page"
}

# run_example NAME: leaves what it printed in $out.
run_example() {
    local source=$SOURCE_DIR/examples/$1.c flags
    (($(wc -l <"$source") < 100))
    read -ra flags < <(pkg-config --cflags --libs mortise)
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror "$source" "${flags[@]}" -o example
    run ./example
    assert_status 0
}

the_trait_objects_example_dispatches_and_drops() {
    run_example trait_objects
    assert_equal "$out" "u8: 8
string: Hello
tally is aligned to 4
tally: 42
dropped at 42
dropped at 40"
}

the_reflection_example_injects_calls_and_prints() {
    run_example reflection
    assert_equal "$out" 'log: measuring
reading.where is place
reading.degrees is temperature
{where: {name: "Oslo", latitude: 59.9}, degrees: 21}
{"where": {"name": "Oslo", "latitude": 60}, "degrees": 21}
value is temperature, not int
it is no logger'
}

the_interception_example_changes_and_answers_calls() {
    run_example interception
    assert_equal "$out" "withdraw(30)
balance()
left: 68
refused: the bank is closed
left: 1000"
}

the_demo_agrees_with_sha256sum() {
    need_plugins sha256 zstd sqlite_store
    run "$SOURCE_DIR/examples/demo/run" "$installed" "$PWD/demo" "$SOURCE_DIR/README.md"
    assert_status 0
    assert_contains "$out" "hex(data): the parameter is mt_str in the plugin, mt_bytes in the host"
}

pages=()
for page in README.md $(cd "$SOURCE_DIR" && echo docs/*.md); do
    grep -q '^```console' "$SOURCE_DIR/$page" || continue
    pages+=("${page//[^a-zA-Z]/_}_works_as_written")
    eval "${pages[-1]}() { need_plugins sha256 crc32 zstd sqlite_store ladspa; follow_page $page; }"
done

run_tests "${pages[@]}" the_trait_objects_example_dispatches_and_drops \
    the_reflection_example_injects_calls_and_prints \
    the_interception_example_changes_and_answers_calls the_demo_agrees_with_sha256sum
