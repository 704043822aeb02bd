cmakedir = $(libdir)/cmake/Mortise
cmake_DATA = packaging/MortiseConfig.cmake packaging/MortiseConfigVersion.cmake
dist_cmake_DATA = packaging/MortisePlugin.cmake

$(libmortise_la_OBJECTS) $(mortise_OBJECTS): directories.stamp

# A static library is one object whose internal names are local, so that none clashes with a
# host's. Names with an underscore in front are the compiler's, which the linker has to merge.
JOIN_OBJECTS = $(CC) $(CFLAGS) -fno-sanitize=all -fPIC -r -nostdlib $(MACHINE_CODE) -o $@.all \
		$$(echo $$objects | sed 's,\([^/ ]*\)\.lo\b,.libs/\1.o,g') && \
	$(OBJCOPY) --wildcard --keep-global-symbol='mt_*' --keep-global-symbol='_*' $@.all $@ && \
	rm $@.all
CLEANFILES += libmortise.o libmortise-job.o

if WITH_STATIC
lib_LIBRARIES += libmortise.a
libmortise_a_SOURCES =
libmortise_a_LIBADD = libmortise.o
libmortise.o: $(libmortise_la_OBJECTS)
	$(AM_V_GEN)objects='$(libmortise_la_OBJECTS)'; $(JOIN_OBJECTS)

if WITH_JOBS
lib_LIBRARIES += libmortise-job.a
libmortise_job_a_SOURCES =
libmortise_job_a_LIBADD = libmortise-job.o
libmortise-job.o: $(libmortise_job_la_OBJECTS)
	$(AM_V_GEN)objects='$(libmortise_job_la_OBJECTS)'; $(JOIN_OBJECTS)
endif
endif

# pkg-config says all that a .la file would. Without one, libtool cannot uninstall its library.
install-exec-hook:
	for library in $(lib_LTLIBRARIES); do rm -f "$(DESTDIR)$(libdir)/$$library"; done

uninstall-local:
	for library in $(lib_LTLIBRARIES:.la=.so); do rm -f "$(DESTDIR)$(libdir)/$$library"*; done
