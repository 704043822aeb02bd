contract_scripts = \
	tests/contract/signatures.sh
TESTS += $(contract_scripts)
EXTRA_DIST += $(contract_scripts) tests/contract/common.sh tests/contract/random
