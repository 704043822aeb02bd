EXTRA_DIST += tests/support/assert.sh
