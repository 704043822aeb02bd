#!/bin/bash
# The largest declarations, awkward names, and types that come from the command line.
# shellcheck source=tests/contract/common.sh
source "$(dirname "$0")/common.sh"

flags+=(-std=gnu11 -Wall -Wextra -Wpedantic -Werror)
build_host host "$fixtures/edges_host.c" || exit 1
answers='1 2 3 4 5 6 14 1.5 127 464 33 64 0 97 0 128 '

declarations_at_the_edges_work_typed_and_by_name() {
    build_plugin edges.so "$fixtures/edges.c" -DNUMBER=double
    assert_equal "$(launch ../host)" "$answers"$'\n'"$answers"
}

optional_methods_in_high_slots_may_be_reordered() {
    build_plugin edges.so "$fixtures/edges.c" -DREORDERED
    assert_equal "$(launch ../host)" "$answers"$'\n'"$answers"
}

a_type_from_a_macro_is_compared_as_what_it_stands_for() {
    build_plugin edges.so "$fixtures/edges.c" -DNUMBER=float
    run launch ../host
    assert_contains "$out" 'edge does not fit test.odd 3' \
        'weigh: the result is float in the plugin, double in the host' \
        'twice(result): the parameter is const float * in the plugin, const double * in the host'
}

run_tests \
    declarations_at_the_edges_work_typed_and_by_name \
    optional_methods_in_high_slots_may_be_reordered \
    a_type_from_a_macro_is_compared_as_what_it_stands_for
