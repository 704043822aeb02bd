#!/bin/bash
# An object that goes between binaries with different versions of its interface calls the right
# method, or is refused.
# shellcheck source=tests/contract/common.sh
source "$(dirname "$0")/common.sh"

build_host host "$fixtures/talk_host.c" || exit 1

# singer METHODS [OPTIONAL] and critic METHODS [OPTIONAL]: a plugin with its own version of voice.
singer() { build_plugin singer.so "$fixtures/singer.c" -Dvoice_METHODS="$1" ${2:+"-DLISTED=$2"}; }
critic() { build_plugin critic.so "$fixtures/critic.c" -Dvoice_METHODS="$1" ${2:+"-DALSO=voice_$2"}; }

# hears INJECTED CREATED LENT LENT_BY_NAME
hears() {
    run launch ../host
    assert_status 0
    [[ $out == "$*" ]] || fail "heard $out, not $*" "$err"
}

equal_versions_pass_in_every_way() {
    singer 'ONE TWO'
    critic 'ONE TWO'
    hears 12 12 12 12
}

a_sender_in_another_order_is_rebound_or_refused() {
    singer 'TWO ONE'
    critic 'ONE TWO'
    hears refused 12 refused refused
    assert_contains "$err" 'method 1 is two in the plugin, one in the host'
}

a_receiver_in_another_order_is_rebound_or_refused() {
    singer 'ONE TWO'
    critic 'TWO ONE'
    hears 12 refused refused refused
}

an_added_method_is_absent_where_the_sender_lacks_it() {
    singer 'ONE TWO'
    critic 'ONE TWO THREE' three
    hears 120 120 120 120
}

an_added_method_that_the_host_lacks_is_still_called() {
    singer 'ONE TWO THREE' three
    critic 'ONE TWO THREE' three
    hears 123 120 123 123
}

different_methods_added_in_one_place_are_never_confused() {
    singer 'ONE TWO THREE' three
    critic 'ONE TWO FOUR' four
    hears 120 120 refused refused
    assert_contains "$err" 'method 3 is four in the plugin, three in one already in use'
}

a_method_that_two_plugins_added_differently_is_refused() {
    singer 'ONE TWO THREE' three
    critic 'ONE TWO MT_OPTIONAL(double, three)' three
    hears refused 120 refused refused
    assert_contains "$err" 'three: the result is'
}

interfaces_may_refer_to_each_other() {
    build_host family "$fixtures/family_host.c"
    build_plugin family.so "$fixtures/family.c"
    assert_equal "$(launch ./family)" '30 31'
    build_plugin family.so "$fixtures/family.c" -DAGE=short
    assert_contains "$(launch ./family)" 'person does not fit test.parent 1' \
        'child.papers: field record.age is short'
}

run_tests \
    equal_versions_pass_in_every_way \
    a_sender_in_another_order_is_rebound_or_refused \
    a_receiver_in_another_order_is_rebound_or_refused \
    an_added_method_is_absent_where_the_sender_lacks_it \
    an_added_method_that_the_host_lacks_is_still_called \
    different_methods_added_in_one_place_are_never_confused \
    a_method_that_two_plugins_added_differently_is_refused \
    interfaces_may_refer_to_each_other
