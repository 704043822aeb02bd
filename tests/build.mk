# A Check program links $(TEST_LIBS), and finds the trees through SOURCE_DIR and BUILD_DIR. A
# script gets the same two in its environment, with the compiler as CC and its flags as CFLAGS.
TEST_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) -I$(srcdir)/tests \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
TEST_LIBS = tests/libsupport.la libmortise.la $(CHECK_LIBS)
# libtool makes a shared object of a check_ library only if it has an -rpath.
FIXTURE_LINK = -module -avoid-version -shared -rpath /nowhere

TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)' \
	CC='$(CC)' CFLAGS='$(CFLAGS)' CXX='$(CXX)';

if WITH_CHECK
check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = tests/support/suite.c tests/support/suite.h
tests_libsupport_la_CPPFLAGS = $(TEST_CPPFLAGS)

include tests/api/build.mk
include tests/contract/build.mk
include tests/live/build.mk
include tests/toolchains/build.mk
include tests/docs/build.mk
include tests/job/build.mk
include tests/cli/build.mk
include tests/plugins/build.mk
endif
