if WITH_COMMAND
TESTS += tests/docs/pages.sh
endif
EXTRA_DIST += tests/docs/pages.sh tests/support/installed.sh tests/fuzz tests/lint dev \
	CHANGELOG.md CONTRIBUTING.md README.md docs
