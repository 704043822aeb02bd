#!/bin/bash
# A wrong declaration does not compile, and its first error says what to write. It is tried with
# each of COMPILERS that is installed.
# shellcheck source=tests/contract/common.sh
source "$(dirname "$0")/common.sh"

compilers=()
for name in ${COMPILERS:-gcc clang}; do
    command -v "$name" >/dev/null && compilers+=("$name")
done
((${#compilers[@]})) || skip "no gcc and no clang"

check_syntax() {
    run env LC_ALL=C "$1" -std=c11 -fsyntax-only -I"$contract/../../include" "${@:2}" case.c
}

# write_case CODE
write_case() { printf '#include <mortise/plugin.h>\n%s\n' "$1" >case.c; }

# says CODE PART...: the first error, with the lines that it quotes, has each part.
says() {
    local name
    write_case "$1"
    for name in "${compilers[@]}"; do
        check_syntax "$name"
        assert_status 1
        assert_contains "$(awk '/error: / { errors++ } errors == 1' <<<"$err")" "${@:2}"
    done
}

# compiles CODE
compiles() {
    local name
    write_case "$1"
    for name in "${compilers[@]}"; do
        check_syntax "$name" -Wall -Wextra -Wpedantic -Wshadow -Werror
        assert_status 0
    done
}

# shape METHODS: the declaration of an interface.
shape() { printf '#define shape_METHODS %s\nMT_INTERFACE(shape, "test.shape", 1);\n' "$1"; }

# methods_say METHODS PART...
methods_say() { says "$(shape "$1")" "${@:2}"; }

square="$(shape 'MT_METHOD(double, area) MT_OPTIONAL(void, scale, (double, factor))')
        MT_STRUCT(square);"
area='double square_area(const square *self);'
one_name='a type is one name'
as_pair='write each field or parameter as (type, name)'

a_missing_function_is_named() {
    compiles "$square $area MT_IMPL(square, shape);"
    says "$square MT_IMPL(square, shape);" square_area undeclared
    says "$square $area MT_IMPL(square, shape, scale);" square_scale undeclared
    says "$square $area MT_IMPL(square, shape, scael);" 'no member' scael
}

a_mistyped_function_is_named() {
    local wrong='does not have the signature'
    says "$square float square_area(square *); MT_IMPL(square, shape);" "square_area $wrong"
    says "$square double square_area(void *); MT_IMPL(square, shape);" "square_area $wrong"
    says "$square $area void square_scale(square *, float); MT_IMPL(square, shape, scale);" \
        "square_scale $wrong"
    says "$square void start(square *); MT_CONSTRUCTOR(square, start);" "start $wrong"
}

a_method_that_cannot_be_dispatched_says_why() {
    methods_say 'MT_METHOD(MT_SELF, clone)' 'shape_clone cannot be' 'size of MT_SELF' MT_CONCRETE
    methods_say 'MT_METHOD(bool, equals, (MT_SELF, other))' 'shape_equals cannot be' MT_CONCRETE
    methods_say 'MT_STATIC_METHOD(int, sides)' 'shape_sides cannot be' 'no receiver' MT_CONCRETE
    methods_say 'MT_METHOD(void, log, (mt_str, format), ...)' shape_log variadic MT_CONCRETE
}

a_concrete_function_is_checked_for_each_type() {
    local start
    start="$(shape 'MT_CONCRETE(MT_SELF, clone, (const MT_SELF *))') MT_STRUCT(square);"
    compiles "$start square square_clone(const square *); MT_IMPL(square, shape);"
    says "$start int square_clone(const square *); MT_IMPL(square, shape);" \
        'square_clone does not have the signature'
}

a_description_that_disagrees_is_named() {
    local rect='typedef struct { int width; long height; } rect;'
    says "$rect MT_DESCRIBE(rect, (int, height));" 'rect.height is not of the described type, int'
    says "$rect MT_DESCRIBE(rect, (int, depth));" 'no member' depth
    says 'typedef long ticks; MT_DESCRIBE_ALIAS(ticks, int);' 'ticks is not a typedef of int'
    says 'typedef int file; MT_DESCRIBE_HANDLE(file);' 'file is not a pointer'
    says 'struct rect { int width; }; MT_DESCRIBE(rect, (int, width));' 'needs a typedef'
}

a_partly_described_struct_passes_only_by_pointer() {
    local start='typedef struct { float a; int hidden; double c; } part;
                 MT_DESCRIBE(part, (float, a), (double, c));
                 MT_STRUCT(outer, (part, inner)); MT_ARRAY(row, int, 4);'$'\n'
    compiles "$start$(shape 'MT_METHOD(void, take, (MT_IN(part), value), (MT_OUT(row), more))')"
    says "$start$(shape 'MT_METHOD(void, take, (part, value))')" shape_take 'only by pointer'
    says "$start$(shape 'MT_METHOD(outer, give)')" shape_give 'only by pointer'
    says "$start$(shape 'MT_METHOD(void, take, (row, value))')" shape_take 'only by pointer'
}

a_type_of_several_words_is_explained() {
    methods_say 'MT_METHOD(void, grow, (unsigned long, by))' "shape_grow: $one_name" uint64_t
    methods_say 'MT_METHOD(long long, area)' "shape_area: $one_name"
    methods_say 'MT_METHOD(void, grow, (const char, by))' "shape_grow: $one_name"
    says 'MT_STRUCT(point, (int, x)); MT_STRUCT(line, (struct point, from));' "line: $one_name"
    says 'MT_ALIAS(byte, unsigned char);' "byte: $one_name"
}

a_pointer_or_an_array_is_explained() {
    methods_say 'MT_METHOD(const char *, name)' "shape_name: $one_name" mt_str
    methods_say 'MT_METHOD(void, measure, (double, *area))' "shape_measure: $one_name" MT_OUT
    says 'MT_STRUCT(point, (int, x)); MT_STRUCT(line, (point *, from));' "line: $one_name" MT_IN
    says 'MT_STRUCT(line, (int, v[4]));' "line: $one_name" MT_ARRAY
}

a_missing_comma_is_explained() {
    says 'MT_STRUCT(point, (int x));' "point: $as_pair"
    says 'MT_STRUCT(point, (int, x) (int, y));' "point: $as_pair" 'commas between them'
    methods_say 'MT_METHOD(void, scale (double, factor))' a_comma_follows_the_name
    methods_say 'MT_METHOD(void scale, (double, factor))' 'a comma, then the name'
    methods_say 'MT_METHOD(double area)' 'with a comma after it'
}

a_parameter_list_as_in_c_is_explained() {
    methods_say 'MT_METHOD(double, area, (void))' "shape_area: $as_pair" 'nothing for (void)'
    methods_say 'MT_METHOD(void, scale, double factor)' "shape_scale: $as_pair"
    methods_say 'MT_METHOD(void, move, (int x, int y))' 'shape_move: ' 'with a comma after it'
    methods_say 'MT_METHOD(void, move, (int, x, int, y))' "shape_move: $as_pair"
}

an_undeclared_type_is_named() {
    methods_say 'MT_METHOD(bool, contains, (point, at))' undeclared declared_type_point
}

a_wrong_list_of_methods_is_explained() {
    says 'MT_INTERFACE(shape, "test.shape", 1);' 'define shape_METHODS'
    methods_say $'MT_METHOD(double, area)\nMT_METHOD(int, sides)' 'end in a backslash?'
    methods_say 'MT_METHOD(double, area), MT_METHOD(int, sides)' 'no commas between its entries'
    methods_say 'MT_METHOD(double, area); MT_METHOD(int, sides);' nothing_follows_MT_METHOD
}

a_wrong_enum_or_version_is_explained() {
    says 'MT_ENUM(color, RED, GREEN);' 'color: write each member as (NAME, number)'
    says 'MT_FLAGS(mode, (HUGE, 1ULL << 32));' 'mode: flags have only 32 bits'
    compiles 'MT_FLAGS(mode, (TOP, 1U << 31), (ALL, ~0));'
    says $'#define shape_METHODS\nMT_INTERFACE(shape, "test.shape", 1.5);' 'is a whole number'
}

a_wrong_order_of_implementations_is_explained() {
    local start="$square $area"$'\n#define solid_METHODS MT_REQUIRES(shape)
                 MT_INTERFACE(solid, "test.solid", 1);'
    compiles "$start MT_IMPL(square, shape); MT_IMPL(square, solid);"
    says "$start MT_IMPL(square, solid); MT_IMPL(square, shape);" \
        undeclared an_earlier_MT_IMPL_of_square_for_shape
    says "$start MT_IMPL(shape, square);" undeclared declared_interface_square
}

a_list_past_its_limit_is_explained() {
    methods_say "MT_METHOD(void, wide $(printf ', (int, p%d)' {0..32}))" 'more than 32 parameters'
}

run_tests \
    a_missing_function_is_named \
    a_mistyped_function_is_named \
    a_method_that_cannot_be_dispatched_says_why \
    a_concrete_function_is_checked_for_each_type \
    a_description_that_disagrees_is_named \
    a_partly_described_struct_passes_only_by_pointer \
    a_type_of_several_words_is_explained \
    a_pointer_or_an_array_is_explained \
    a_missing_comma_is_explained \
    a_parameter_list_as_in_c_is_explained \
    an_undeclared_type_is_named \
    a_wrong_list_of_methods_is_explained \
    a_wrong_enum_or_version_is_explained \
    a_wrong_order_of_implementations_is_explained \
    a_list_past_its_limit_is_explained
