# shellcheck shell=bash
# What every shell test shares. Sourcing it moves into an empty directory that is removed on exit.
#
#     a_missing_file_is_named() {
#         run cat missing
#         assert_status 1
#         assert_contains "$err" missing
#     }
#     run_tests a_missing_file_is_named
#
# Each test runs in a subshell and a directory of its own, below $scratch. It ends at its first
# failed assertion or command.

scratch=$(mktemp -d) || exit 99
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 99

# skip REASON: leaves out the whole script or, from within a test, that test.
skip() {
    echo "skipped: $*"
    exit 77
}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# run COMMAND...: leaves its exit status in $status and what it printed in $out and $err.
run() {
    status=0
    out=$("$@" 2>"$scratch/stderr") || status=$?
    err=$(<"$scratch/stderr")
    last_command=$*
}

assert_status() {
    [[ $status == "$1" ]] || fail "$last_command: status $status, not $1" "$out" "$err"
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
    [[ $1 == "$2" ]] || fail "expected:" "$2" "but got:" "$1"
}

# assert_contains TEXT PART...
assert_contains() {
    local part
    for part in "${@:2}"; do
        [[ $1 == *"$part"* ]] || fail "expected to find:" "$part" "in:" "$1"
    done
}

# assert_lacks TEXT PART...
assert_lacks() {
    local part
    for part in "${@:2}"; do
        [[ $1 != *"$part"* ]] || fail "expected not to find:" "$part" "in:" "$1"
    done
}

# eventually COMMAND...: waits up to 20 seconds for it to succeed.
eventually() {
    local deadline=$((SECONDS + 20))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never succeeded: $*"
        sleep 0.02
    done
}

# run_tests FUNCTION...: runs them, or with ONLY set those whose names contain it. It comes
# last, so that its status is the script's.
run_tests() {
    local test passed=0 failed=0
    for test in "$@"; do
        [[ $test == *"${ONLY-}"* ]] || continue
        # In a condition, the subshell would ignore `set -e`.
        (
            set -eE
            trap '((BASH_SUBSHELL > 1)) || echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
            mkdir "$scratch/$test"
            cd "$scratch/$test"
            "$test"
        )
        case $? in
        0) passed=$((passed + 1)) ;;
        77) ;;
        *) failed=$((failed + 1)) && echo "FAILED: $test" ;;
        esac
    done
    echo "$passed passed, $failed failed"
    ((failed == 0))
}
