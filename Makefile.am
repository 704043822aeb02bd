# One non-recursive build. Each folder lists its own targets in a build.mk.
ACLOCAL_AMFLAGS = -I build-aux

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow
AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I$(srcdir)/include
AM_CFLAGS = -std=c11 -fvisibility=hidden -pthread $(WARNINGS)
# Each source is compiled once: packaging/build.mk makes the static libraries from the same objects.
AM_LIBTOOLFLAGS = --tag=disable-static
ARFLAGS = cr

lib_LIBRARIES =
lib_LTLIBRARIES =
plugin_LTLIBRARIES =
bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
pkgconfig_DATA =
TESTS =
EXTRA_DIST = LICENSE autogen.sh
CLEANFILES =
DISTCLEANFILES = directories.stamp

include include/build.mk
include core/build.mk
include host/job/build.mk
include host/cli/build.mk
include plugins/build.mk
include packaging/build.mk
include examples/build.mk
include bench/build.mk
include tests/build.mk
