contract_scripts = \
	tests/contract/edges.sh \
	tests/contract/fits.sh \
	tests/contract/mistakes.sh \
	tests/contract/mutations.sh \
	tests/contract/passing.sh \
	tests/contract/signatures.sh
TESTS += $(contract_scripts)
EXTRA_DIST += $(contract_scripts) tests/contract/common.sh tests/contract/fixtures \
	tests/contract/random
