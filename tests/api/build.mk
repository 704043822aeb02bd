check_LTLIBRARIES += tests/api/kit.la
tests_api_kit_la_SOURCES = tests/api/kit.c tests/api/kit.h
tests_api_kit_la_LDFLAGS = $(FIXTURE_LINK)

check_PROGRAMS += tests/api/api_test
TESTS += tests/api/api_test
tests_api_api_test_SOURCES = \
	tests/api/api.h \
	tests/api/api_test.c \
	tests/api/calls.c \
	tests/api/creation.c \
	tests/api/objects.c \
	tests/api/proxies.c \
	tests/api/text.c \
	tests/api/values.c
tests_api_api_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_api_api_test_LDADD = $(TEST_LIBS)

check_PROGRAMS += tests/api/allocation_test
TESTS += tests/api/allocation_test
tests_api_allocation_test_SOURCES = tests/api/allocation_test.c tests/support/allocator.c
tests_api_allocation_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_api_allocation_test_LDADD = $(TEST_LIBS)
