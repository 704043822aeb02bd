EXTRA_DIST += host/job/libmortise-job.map

if WITH_JOBS
lib_LTLIBRARIES += libmortise-job.la
mortise_HEADERS += include/mortise/job.h
libmortise_job_la_SOURCES = \
	host/job/arguments.c \
	host/job/bounds.h \
	host/job/bytes.c \
	host/job/document.c \
	host/job/expect.c \
	host/job/fault.c \
	host/job/files.c \
	host/job/inputs.c \
	host/job/job.c \
	host/job/keys.c \
	host/job/lend.c \
	host/job/names.c \
	host/job/node.h \
	host/job/object.c \
	host/job/options.c \
	host/job/ownership.c \
	host/job/passes.c \
	host/job/reference.c \
	host/job/save.c \
	host/job/state.h \
	host/job/step.c \
	host/job/syntax.c \
	host/job/tape.c \
	host/job/trace.c \
	host/job/value.c \
	host/job/words.c
libmortise_job_la_CPPFLAGS = $(AM_CPPFLAGS) $(YAML_CFLAGS)
libmortise_job_la_LIBADD = libmortise.la $(YAML_LIBS)
libmortise_job_la_LDFLAGS = -version-info 0:0:0 $(LIBRARY_LINK) \
	-Wl,--version-script=$(srcdir)/host/job/libmortise-job.map
EXTRA_libmortise_job_la_DEPENDENCIES = host/job/libmortise-job.map

dist_pkgdata_DATA = host/job/job.schema.json

pkgconfig_DATA += host/job/mortise-job.pc
endif
