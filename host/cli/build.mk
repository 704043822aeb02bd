if WITH_COMMAND
bin_PROGRAMS += mortise
mortise_SOURCES = \
	host/cli/check.c \
	host/cli/clock.h \
	host/cli/command.h \
	host/cli/compiler.c \
	host/cli/compiler.h \
	host/cli/complete.c \
	host/cli/concrete.c \
	host/cli/describe.c \
	host/cli/describe.h \
	host/cli/describe_json.c \
	host/cli/diff.c \
	host/cli/hosting.c \
	host/cli/hosting.h \
	host/cli/inspect.c \
	host/cli/job.c \
	host/cli/job.h \
	host/cli/json.c \
	host/cli/json.h \
	host/cli/list.c \
	host/cli/main.c \
	host/cli/new.c \
	host/cli/options.c \
	host/cli/output.c \
	host/cli/output.h \
	host/cli/process.c \
	host/cli/process.h \
	host/cli/progress.c \
	host/cli/progress.h \
	host/cli/project.c \
	host/cli/project.h \
	host/cli/report.c \
	host/cli/report.h \
	host/cli/signals.c \
	host/cli/signals.h \
	host/cli/skeleton.c \
	host/cli/trial.c \
	host/cli/trial.h \
	host/cli/type_set.c \
	host/cli/type_set.h \
	host/cli/verbs.c \
	host/cli/watch.c
mortise_CPPFLAGS = $(AM_CPPFLAGS) -DINCLUDE_DIRECTORY='"$(includedir)"'
mortise_LDADD = libmortise-job.la libmortise.la

dist_man1_MANS = host/cli/man/mortise.1
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = host/cli/completion/mortise
endif

if WITH_JOBS
dist_man5_MANS = host/cli/man/mortise-job.5
endif
dist_man3_MANS = host/cli/man/mortise.3
