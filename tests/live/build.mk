EXTRA_DIST += tests/live/fuzz_manifest.c tests/live/reader.c tests/live/reader.sh \
	tests/live/confined.sh tests/live/debuggers.sh
TESTS += tests/live/confined.sh tests/live/debuggers.sh

check_LTLIBRARIES += tests/live/first.la tests/live/second.la tests/live/third.la \
	tests/live/fourth.la tests/live/misfit.la
tests_live_first_la_SOURCES = tests/live/dial.c
tests_live_first_la_LDFLAGS = $(FIXTURE_LINK)
tests_live_second_la_SOURCES = tests/live/dial.c
tests_live_second_la_CPPFLAGS = $(AM_CPPFLAGS) -DEDITION=2
tests_live_second_la_LDFLAGS = $(FIXTURE_LINK)
tests_live_third_la_SOURCES = tests/live/dial.c
tests_live_third_la_CPPFLAGS = $(AM_CPPFLAGS) -DEDITION=3 -DUNLOADABLE
tests_live_third_la_LDFLAGS = $(FIXTURE_LINK)
tests_live_fourth_la_SOURCES = tests/live/dial.c
tests_live_fourth_la_CPPFLAGS = $(AM_CPPFLAGS) -DEDITION=4 -DUNLOADABLE
tests_live_fourth_la_LDFLAGS = $(FIXTURE_LINK)
tests_live_misfit_la_SOURCES = tests/live/dial.c
tests_live_misfit_la_CPPFLAGS = $(AM_CPPFLAGS) -DEDITION=5 -DMISFIT
tests_live_misfit_la_LDFLAGS = $(FIXTURE_LINK)

check_LTLIBRARIES += tests/live/liblive.la
tests_live_liblive_la_SOURCES = tests/live/gauge.h tests/live/live.c tests/live/live.h
tests_live_liblive_la_CPPFLAGS = $(TEST_CPPFLAGS)
LIVE_LIBS = tests/live/liblive.la $(TEST_LIBS) -ldl -lm

LIVE_TESTS = tests/live/damage_test tests/live/live_test tests/live/memory_test \
	tests/live/threads_test
check_PROGRAMS += $(LIVE_TESTS)
TESTS += $(LIVE_TESTS)
tests_live_damage_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_live_damage_test_LDADD = $(LIVE_LIBS)
tests_live_live_test_SOURCES = \
	tests/live/libraries.c \
	tests/live/limits.c \
	tests/live/live_test.c \
	tests/live/loading.c \
	tests/live/reloading.c \
	tests/live/scanning.c \
	tests/live/watching.c
tests_live_live_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_live_live_test_LDADD = $(LIVE_LIBS)
tests_live_memory_test_SOURCES = tests/support/allocator.c tests/support/allocator.h \
	tests/live/memory_test.c
tests_live_memory_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_live_memory_test_LDADD = $(LIVE_LIBS)
tests_live_threads_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_live_threads_test_LDADD = $(LIVE_LIBS)
tests_live_threads_test_LDFLAGS = -export-dynamic
