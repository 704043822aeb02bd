# The benchmark has its own Makefile, as it builds against an installed Mortise.
EXTRA_DIST += bench/Makefile bench/run bench/rows.sh bench/job.awk bench/harness.c bench/harness.h \
	bench/tools.c bench/work.h bench/mortise bench/peers bench/report
