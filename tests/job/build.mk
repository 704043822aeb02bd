EXTRA_DIST += tests/job/fuzz_job.c tests/job/seeds

if WITH_JOBS
check_LTLIBRARIES += tests/job/gauge.la tests/job/stale_gauge.la
tests_job_gauge_la_SOURCES = tests/job/gauge.c tests/job/gauge.h
tests_job_gauge_la_LDFLAGS = $(FIXTURE_LINK)
tests_job_stale_gauge_la_SOURCES = $(tests_job_gauge_la_SOURCES)
tests_job_stale_gauge_la_CPPFLAGS = $(AM_CPPFLAGS) -DSTALE
tests_job_stale_gauge_la_LDFLAGS = $(FIXTURE_LINK)

check_LTLIBRARIES += tests/job/libharness.la
tests_job_libharness_la_SOURCES = tests/job/harness.c tests/job/harness.h \
	tests/job/specimens.c tests/job/specimens.h
tests_job_libharness_la_CPPFLAGS = $(TEST_CPPFLAGS)
JOB_TEST_LIBS = tests/job/libharness.la libmortise-job.la $(TEST_LIBS)

JOB_TESTS = tests/job/document_test tests/job/files_test tests/job/memory_test \
	tests/job/objects_test tests/job/values_test tests/job/words_test
check_PROGRAMS += $(JOB_TESTS)
TESTS += $(JOB_TESTS)
tests_job_document_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_job_document_test_LDADD = $(JOB_TEST_LIBS)
tests_job_files_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_job_files_test_LDADD = $(JOB_TEST_LIBS)
tests_job_memory_test_SOURCES = tests/job/memory_test.c tests/support/allocator.c
tests_job_memory_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_job_memory_test_LDADD = $(JOB_TEST_LIBS)
tests_job_objects_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_job_objects_test_LDADD = $(JOB_TEST_LIBS)
tests_job_values_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_job_values_test_LDADD = $(JOB_TEST_LIBS)
tests_job_words_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_job_words_test_LDADD = $(JOB_TEST_LIBS)
endif
