#!/bin/bash
# What fits: each case edits the plugin's side of one interface with sed.
# shellcheck source=tests/contract/common.sh
source "$(dirname "$0")/common.sh"

answers='1 2 2 1 4 5 dial 1 7'
build_host host "$fixtures/gauge_host.c" || exit 1

# try EDIT [OBJECT...]
try() {
    rm -f ran
    sed -E "$1" "$fixtures/gauge.h" >gauge.h
    sed -E "$1" "$fixtures/gauge.c" >gauge.c
    if [[ $1 ]] && cmp -s gauge.h "$fixtures/gauge.h" && cmp -s gauge.c "$fixtures/gauge.c"; then
        fail "$1 changes nothing"
    fi
    build_plugin dial.so gauge.c "${@:2}"
    run launch ../host
}

assert_fits() {
    assert_status 0
    assert_equal "$out" "${1:-$answers}"
    [[ -e ran ]] || fail "the constructor left no mark"
}

assert_refused() {
    assert_status 1
    assert_contains "$out" "$@"
    [[ ! -e ran ]] || fail "the plugin's constructor ran"
}

# fits EDIT [DIFFERENCE]
fits() {
    try "$1"
    assert_fits
    assert_equal "$err" "${2-}"
}

# refused EDIT LINE...
refused() {
    try "$1"
    assert_refused "dial.so: dial does not fit test.gauge 1"$'\n' "${@:2}"
}

a_refusal_names_the_file_the_method_the_field_and_both_sides() {
    try 's/\(double, y\)/(float, y)/'
    assert_refused
    assert_equal "$out" "./dial.so: dial does not fit test.gauge 1
  contains(at): field point.y is float at offset 8 in the plugin, double at offset 8 in the host
  draw(view): field point.y is float at offset 8 in the plugin, double at offset 8 in the host"
}

a_type_of_the_same_representation_fits() {
    fits ''
    fits 's/\bint\b/int32_t/g'
}

reordered_and_added_methods_call_the_right_function() {
    fits '/MT_METHOD\(int, width/{h;d}; /MT_METHOD\(mt_str, label/G' 'the methods are in another order'
    fits 's/MT_METHOD\(int, width\)/MT_METHOD(int, age) &/
          s/^MT_IMPL/static int dial_age(dial *self) { return 9; }\n&/' \
        'age: the method is required in the plugin, absent in the host'
}

an_optional_method_may_be_absent() {
    try 's/gauge, weight/gauge/'
    assert_fits '1 2 2 1 4 5 dial 0 0'
    try 's/gauge, weight/gauge/; s/MT_OPTIONAL.*//'
    assert_fits '1 2 2 1 4 5 dial 0 0'
}

a_required_method_may_be_optional_in_a_plugin_that_has_it() {
    fits 's/MT_METHOD\(int, height/MT_OPTIONAL(int, height/; s/gauge, weight/&, height/'
    refused 's/MT_METHOD\(int, height/MT_OPTIONAL(int, height/' 'height: the method is optional'
}

a_renamed_parameter_fits_and_is_reported() {
    fits 's/\bleft\b/minuend/g' \
        'subtract(left): parameter 1, which was renamed, is minuend in the plugin, left in the host'
}

open_enums_and_flags_may_grow() {
    fits 's/\(GREEN, 1\)/&, (BLUE, 2)/' \
        'paint(ink): member color.BLUE is 2 in the plugin, absent in the host'
    fits 's/, \(THIN, 2\)//' 'paint(pen): member style.THIN is absent in the plugin, 2 in the host'
}

what_is_not_reached_is_ignored() {
    fits 's/\(int, spare\)/(double, other), (char, more)/'
}

a_missing_method_or_another_version_is_refused() {
    refused '/MT_METHOD\(int, height/d' 'height: the method is absent in the plugin, required in the host'
    refused 's/"test.gauge", 1/"test.gauge", 2/' 'the major version is 2 in the plugin, 1 in the host'
}

another_interface_of_the_same_name_is_refused() {
    build_plugin dial.so -x c <(sed 's/test.gauge/test.other/' "$fixtures"/gauge.{h,c} |
        grep -v '"gauge.h"')
    run launch ../host
    assert_contains "$out" 'does not implement gauge (test.gauge 1); it implements test.other'
    [[ ! -e ran ]]
}

a_changed_parameter_or_result_is_refused() {
    refused 's/size_t(,? count)/double\1/' \
        'resize(count): the parameter is double in the plugin, size_t in the host'
    refused 's/size_t(,? count)/uint16_t\1/; s/long(, | dial_)resize/short\1resize/' \
        'resize(count): the parameter is uint16_t in the plugin, size_t in the host' \
        'resize: the result is short in the plugin, long in the host'
    refused 's/int(,? left)/unsigned\1/' 'subtract(left): the parameter is unsigned in the plugin'
    refused 's/\(int, right\)/&, (int, more)/; s/int right/&, int more/' \
        'subtract: the method is int subtract(int left, int right, int more) in the plugin'
}

a_narrower_integer_is_refused_where_it_is_narrower() {
    [[ $(compile -E -P - <<<__SIZEOF_LONG__) == 8 ]] || skip "long is int here"
    refused 's/size_t(,? count)/uint32_t\1/; s/long(, | dial_)resize/int\1resize/' \
        'resize(count): the parameter is uint32_t in the plugin, size_t in the host' \
        'resize: the result is int in the plugin, long in the host'
    fits 's/\blong\b/int64_t/g; s/size_t/uint64_t/'
}

two_swapped_arguments_are_refused() {
    refused 's/\(int, left\), \(int, right\)/(int, right), (int, left)/' \
        'subtract(left): parameter 1 is right in the plugin, left in the host'
    refused 's/\(int, left\), \(int, right\)/(int, right), (int, other)/' \
        'subtract(left): parameter 1 is right in the plugin'
}

a_changed_field_is_refused_at_any_depth() {
    refused 's/\(double, x\)/(int, id), &/' \
        'contains(at): field point.id is int at offset 0 in the plugin, absent in the host'
    refused 's/\(int, depth\)/&, (char, tail)/' \
        'draw(view): field box.tail is char at offset 20 in the plugin, absent in the host'
    refused 's/\(double, x\), \(double, y\)/(double, y), (double, x)/' \
        'draw(view): field point.x is double at offset 8 in the plugin, double at offset 0 in the host'
    refused 's/\(int, depth\)/(float, depth)/' 'draw(view): field box.depth is float at offset 16'
    refused 's/\blit\b/dark/' 'field scene.dark is bool' 'field scene.lit is absent in the plugin'
}

a_packed_struct_is_refused() {
    refused 's/^MT_STRUCT\(box.*/_Pragma("pack(push, 1)") & _Pragma("pack(pop)")/' \
        'draw(view): box is 20 bytes aligned to 1 in the plugin'
}

a_changed_enum_is_refused() {
    refused 's/FEET, 1/FEET, 2/' 'paint(by): member unit.FEET is 2 in the plugin, 1 in the host'
    refused 's/\(FEET, 1\)/&, (MILES, 2)/' 'paint(by): member unit.MILES is 2 in the plugin, absent'
    refused 's/GREEN, 1/GREEN, 2/; s/THIN/WIDE/; s/MT_ENUM/MT_OPEN_ENUM/' \
        'member color.GREEN is 2' 'member style.WIDE is 2' 'unit is an open enum in the plugin'
}

a_changed_name_alias_or_length_is_refused() {
    refused 's/celsius/kelvin/; s/cursor/ticket/; s/float, 4/float, 5/' \
        'warm(to): the parameter is kelvin in the plugin, celsius in the host' \
        'warm(from): the parameter is ticket in the plugin, cursor in the host' \
        'draw(onto): matrix is float[5] in the plugin, float[4] in the host'
    refused 's/celsius, int/celsius, float/; s/MT_HANDLE\(cursor/MT_ALIAS(cursor, mt_pointer/' \
        'celsius is float in the plugin, int in the host' 'cursor is an alias in the plugin, a handle'
}

a_change_of_ownership_is_refused() {
    refused 's/\(listener, ear/(MT_OWNED(listener), ear/; s/mt_str/mt_owned_str/g
             s/MT_SLICE/MT_OWNED_SLICE/' \
        'watch(ear): the parameter is MT_OWNED(listener) in the plugin, listener in the host' \
        'label: the result is mt_owned_str in the plugin, mt_str in the host' \
        'mix(input): samples is an owned slice of float in the plugin, a read-only slice'
}

wrong_direction_or_constness_is_refused() {
    refused 's/MT_OUT/MT_INOUT/; s/MT_IN\(/MT_OUT(/; s/const scene/scene/
             s/mt_bytes/mt_buffer/; s/MT_SLICE/MT_WRITABLE_SLICE/' \
        'draw(onto): the parameter is /* in-out */ matrix * in the plugin, /* out */ matrix * in' \
        'draw(view): the parameter is /* out */ scene * in the plugin, const scene * in the host' \
        'mix(raw): the parameter is mt_buffer in the plugin, mt_bytes in the host' \
        'mix(input): samples is a writable slice of float in the plugin'
}

a_method_that_became_fallible_is_refused() {
    refused 's/MT_METHOD\(int, width/MT_METHOD(MT_FALLIBLE(int), width/
             s/int dial_width\(dial \*self/bool dial_width(dial *self, int *result, mt_error *error/' \
        'width: the method is bool width(int *result, mt_error *error) in the plugin, int width(void)'
}

a_passed_interface_must_keep_its_positions() {
    refused 's/void, hear/void, swap/; s/void, leave/void, hear/; s/swap/leave/' \
        'listener' 'method 1 is leave in the plugin'
    refused 's/MT_METHOD\(void, leave\)/& MT_METHOD(void, wave)/' \
        'listener.wave: the method is required in the plugin, absent in the host'
    refused 's/void, leave/int, leave/' 'listener.leave: the result is int in the plugin'
    fits 's/MT_METHOD\(void, leave\)/& MT_OPTIONAL(void, wave)/'
    fits 's/MT_METHOD\(void, leave\)//'
}

# second_file EDIT [FLAG...]: second.o, which includes an edited header.
second_file() {
    sed -E "$1" "$fixtures/gauge.h" >second.c
    compile -c "${@:2}" second.c
}

repeated_records_that_agree_are_merged() {
    second_file 's/, /,/g'
    try '' second.o
    assert_fits
}

records_from_c_and_cxx_agree() {
    second_file '' -x c++ -std=c++17 -fno-exceptions || skip "no C++ compiler"
    try '' second.o
    assert_fits
}

records_that_disagree_refuse_the_file_only_if_reached() {
    second_file 's/\(int, depth\)/(float, depth)/'
    try '' second.o
    assert_refused 'dial.so: ' 'the type box is declared differently in two source files'
    second_file '/MT_METHOD\(int, height/d'
    try '' second.o
    assert_refused 'gauge is declared differently in two source files'
    second_file 's/\(int, spare\)/(double, spare)/'
    try '' second.o
    assert_fits
}

run_tests \
    a_refusal_names_the_file_the_method_the_field_and_both_sides \
    a_type_of_the_same_representation_fits \
    reordered_and_added_methods_call_the_right_function \
    an_optional_method_may_be_absent \
    a_required_method_may_be_optional_in_a_plugin_that_has_it \
    a_renamed_parameter_fits_and_is_reported \
    open_enums_and_flags_may_grow \
    what_is_not_reached_is_ignored \
    a_missing_method_or_another_version_is_refused \
    another_interface_of_the_same_name_is_refused \
    a_changed_parameter_or_result_is_refused \
    a_narrower_integer_is_refused_where_it_is_narrower \
    two_swapped_arguments_are_refused \
    a_changed_field_is_refused_at_any_depth \
    a_packed_struct_is_refused \
    a_changed_enum_is_refused \
    a_changed_name_alias_or_length_is_refused \
    a_change_of_ownership_is_refused \
    wrong_direction_or_constness_is_refused \
    a_method_that_became_fallible_is_refused \
    a_passed_interface_must_keep_its_positions \
    repeated_records_that_agree_are_merged \
    records_from_c_and_cxx_agree \
    records_that_disagree_refuse_the_file_only_if_reached
