#!/bin/bash
# Methods of random signatures give the same bits by every route. SIGNATURES and SEED say how many
# and which.
# shellcheck source=tests/contract/common.sh
source "$(dirname "$0")/common.sh"

random_signatures_arrive_bit_for_bit_by_every_route() {
    local random=$contract/random seed=${SEED:-1} left=${SIGNATURES:-300} batch=100 wrong=0
    compile -o write_signatures "$random/write_signatures.c" "$random/model.c"
    compile -c "$random/probe.c" "$random/call_every_way.c"
    for (( ; left > 0; left -= batch, seed++)); do
        launch ./write_signatures "$seed" $((left < batch ? left : batch))
        build_plugin plugin.so -I"$random" plugin.c probe.o
        build_host host -I"$random" calls.c call_every_way.o probe.o
        launch ./host ./plugin.so || { echo "with SEED=$seed" && wrong=$((wrong + 1)); }
    done
    assert_equal "$wrong" 0
}

run_tests random_signatures_arrive_bit_for_bit_by_every_route
