# The slower scripts of this folder belong to tests/toolchains/run.
TESTS += tests/toolchains/frozen.sh tests/toolchains/languages.sh tests/toolchains/linkers.sh
EXTRA_DIST += tests/toolchains
