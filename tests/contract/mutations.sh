#!/bin/bash
# Random changes to random interfaces get the right verdict. MUTANTS and SEED say how many and which.
# shellcheck source=tests/contract/common.sh
source "$(dirname "$0")/common.sh"

breaking_changes_are_refused_and_others_fit() {
    local random=$contract/random side
    compile -o write_mutants "$random/write_mutants.c" "$random/model.c"
    build_host judge "$random/judge.c"
    launch ./write_mutants "${SEED:-1}" "${MUTANTS:-400}" >expected
    for side in host plugin; do build_plugin $side.so -I"$random" $side.c; done
    launch ./judge ./plugin.so ./host.so >verdicts
    assert_contains "$(<expected)" ' fits ' ' refused '
    awk 'FILENAME == "verdicts" { got[$1] = $2; next }
         got[$1] != $2 { print "expected:", $0; wrong = 1 }
         END { exit wrong }' verdicts expected
}

run_tests breaking_changes_are_refused_and_others_fit
