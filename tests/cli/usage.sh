#!/bin/bash
# The command line itself: help, mistakes, manual pages and completion.
# shellcheck source=tests/cli/common.sh
source "$SOURCE_DIR/tests/cli/common.sh"

build "$scratch/plugins/kit.so" kit.c
verbs=(list inspect check call run diff new)

every_verb_has_help_with_examples() {
    for verb in "${verbs[@]}"; do
        run mortise "$verb" --help
        assert_status 0
        assert_contains "$out" "Usage: mortise $verb" --json "  mortise $verb "
    done
    run mortise --help
    assert_status 0
    assert_contains "$out" "${verbs[@]}"
}

the_version_is_the_packages() {
    assert_equal "$(mortise --version)" \
        "mortise $(sed -n 's/^Version: //p' "$BUILD_DIR/core/mortise.pc")"
}

# refused MESSAGE WORD...
refused() {
    run mortise "${@:2}"
    assert_status 2
    assert_equal "$out" ""
    assert_contains "$err" "$1"
}

a_wrong_command_line_is_explained() {
    refused Usage:
    refused "did you mean inspect?" inpsect
    refused "options follow the verb" -p plugins list
    refused "did you mean --against?" check --agianst host plugins
    refused "list has no option --watch" list --watch
    refused "diff has no option -p" diff -p plugins old new
    refused "-p needs a value: DIR" list -p
    refused "--against needs a value: BINARY" list --against
    refused "did you mean -p plugins?" list plugins
    refused "diff needs OLD NEW" diff old
    refused "'second' is one too many" run first second
    refused "goes after --" call kit.text -x
    refused "--set takes NAME=VALUE" run --set source job.yaml
    refused "--timeout takes seconds" check --timeout soon .
    refused nowhere list -p nowhere
    refused no_host list --against no_host
}

the_manual_pages_are_clean() {
    needs groff
    for page in mortise.1 mortise.3 mortise-job.5; do
        assert_equal "$(groff -t -man -ww -z "$SOURCE_DIR/host/cli/man/$page" 2>&1)" ""
    done
}

the_manuals_name_every_option() {
    local page options
    page=$(sed 's/\\-/-/g' "$SOURCE_DIR/host/cli/man/mortise.1")
    for verb in "${verbs[@]}"; do
        mapfile -t options < <(mortise --complete "$verb" --)
        assert_contains "$page" "mortise $verb" "${options[@]}"
        assert_contains "$(<"$SOURCE_DIR/docs/command.md")" "mortise $verb" "${options[@]}"
    done
}

# completions WORD...: what Tab offers after these words, which are split at = as bash does it.
completions() {
    # shellcheck source=host/cli/completion/mortise
    source "$SOURCE_DIR/host/cli/completion/mortise"
    COMP_LINE="mortise $*"
    COMP_POINT=${#COMP_LINE}
    read -ra COMP_WORDS <<<"${COMP_LINE//=/ = }"
    [[ $COMP_LINE != *' ' ]] || COMP_WORDS+=("")
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _mortise mortise "${COMP_WORDS[-1]}"
    echo "${COMPREPLY[*]}"
}

completion_knows_types_methods_and_fields() {
    local call=(call -p "$scratch/plugins")
    mkdir folder
    touch file.yaml 'folder/a b'
    assert_equal "$(completions c)" "check call"
    assert_equal "$(completions run --w)" "--watch"
    assert_equal "$(completions "${call[@]}" ki)" "kit."
    assert_equal "$(completions "${call[@]}" kit.a)" "kit.add kit.await"
    assert_equal "$(completions "${call[@]}" kit.add --with '')" "bias="
    assert_equal "$(completions "${call[@]}" --with bias=1 kit.add '')" "a= b="
    assert_equal "$(completions "${call[@]}" kit.bytes @fi)" "@file.yaml"
    assert_equal "$(completions "${call[@]}" kit.bytes value=@folder/)" '@folder/a\ b'
    assert_equal "$(completions inspect -p "$scratch/plugins" rel)" "relay"
    assert_equal "$(completions list -p f)" "folder"
    assert_equal "$(completions run fil)" "file.yaml"
}

run_tests \
    every_verb_has_help_with_examples \
    the_version_is_the_packages \
    a_wrong_command_line_is_explained \
    the_manual_pages_are_clean \
    the_manuals_name_every_option \
    completion_knows_types_methods_and_fields
