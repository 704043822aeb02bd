CLI_TESTS = tests/cli/usage.sh tests/cli/catalog.sh tests/cli/calls.sh tests/cli/new.sh

if WITH_COMMAND
TESTS += $(CLI_TESTS)
endif

EXTRA_DIST += $(CLI_TESTS) tests/support/assert.sh tests/cli/common.sh tests/cli/fixtures
