AC_INIT([Mortise], [0.1.0], [], [mortise])

# configure clears away core dumps with `rm -f core ...`, and here that name is a folder.
rm() {
  if test "$1 $2" = "-f core"; then shift 2; set -- -f "$@"; fi
  command rm "$@"
}

AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux])
AC_CONFIG_SRCDIR([include/mortise/mortise.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_CHECK_TOOL([OBJCOPY], [objcopy])

# libtool also counts /usr/local/lib as the loader's own, though it is not until ldconfig has run.
mortise_loader_path=
for mortise_lib in lib lib32 lib64 "lib/$host_cpu-$host_os" \
    "lib/$($CC -print-multiarch 2>/dev/null)"; do
  mortise_loader_path="$mortise_loader_path /$mortise_lib /usr/$mortise_lib"
done
lt_cv_sys_lib_dlsearch_path_spec=$mortise_loader_path
LT_INIT
AS_IF([test "$enable_shared" != yes],
  [AC_MSG_ERROR([plugins are shared objects, so shared libraries cannot be left out])])
AS_IF([test "$enable_static" = yes && test -z "$OBJCOPY"],
  [AC_MSG_ERROR([the static libraries need objcopy: install binutils, or use --disable-static])])
AM_CONDITIONAL([WITH_STATIC], [test "$enable_static" = yes])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

dnl MORTISE_LINK_FLAG(VARIABLE, flag, the kind of link that it is for)
AC_DEFUN([MORTISE_LINK_FLAG], [
  AC_MSG_CHECKING([whether $CC links with $2])
  mortise_saved_flags=$LDFLAGS
  LDFLAGS="$3 $2"
  AC_LINK_IFELSE([AC_LANG_SOURCE([[int get(int *at); int get(int *at) { return *at; }]])],
    [$1=$2; AC_MSG_RESULT([yes])], [$1=; AC_MSG_RESULT([no])])
  LDFLAGS=$mortise_saved_flags
  AC_SUBST([$1])
])
# clang leaves a sanitizer's runtime out of a shared object.
MORTISE_LINK_FLAG([NO_UNDEFINED], [[-Wl,-z,defs]], [$LDFLAGS -shared -fPIC])
# Under -flto, gcc's partial link gives bytecode, whose symbols objcopy cannot hide.
MORTISE_LINK_FLAG([MACHINE_CODE], [-flinker-output=nolto-rel], [-shared -fPIC])

PKG_CHECK_MODULES([FFI], [libffi])
mortise_saved_libs=$LIBS
LIBS="$FFI_LIBS $LIBS"
AC_CHECK_FUNCS([ffi_call_plan_alloc])
LIBS=$mortise_saved_libs

AC_ARG_ENABLE([jobs],
  [AS_HELP_STRING([--disable-jobs], [build the core alone: no job library, command or libyaml])],
  [], [enable_jobs=yes])
AC_ARG_ENABLE([command], [AS_HELP_STRING([--disable-command], [leave out the mortise command])],
  [], [enable_command=$enable_jobs])
AS_IF([test "$enable_command" = yes && test "$enable_jobs" != yes],
  [AC_MSG_ERROR([the command needs the job library])])
AS_IF([test "$enable_jobs" = yes], [PKG_CHECK_MODULES([YAML], [yaml-0.1])])
AM_CONDITIONAL([WITH_JOBS], [test "$enable_jobs" = yes])
AM_CONDITIONAL([WITH_COMMAND], [test "$enable_command" = yes])

dnl MORTISE_OPTIONAL(NAME, name, what it is for, check that sets mortise_found)
AC_DEFUN([MORTISE_OPTIONAL], [
  AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [leave out $3])], [], [with_$2=auto])
  mortise_found=no
  AS_IF([test "$with_$2" != no], [$4])
  AS_IF([test "$with_$2" = yes && test "$mortise_found" = no],
    [AC_MSG_ERROR([--with-$2 was given, but $2 was not found])])
  AS_IF([test "$mortise_found" = no], [AC_MSG_NOTICE([leaving out $3])])
  AM_CONDITIONAL([WITH_$1], [test "$mortise_found" = yes])
])
AC_DEFUN([MORTISE_MODULE],
  [MORTISE_OPTIONAL([$1], [$2], [$3], [PKG_CHECK_MODULES([$1], [$4], [mortise_found=yes], [:])])])

MORTISE_MODULE([OPENSSL], [openssl], [the sha256 plugin], [libcrypto])
MORTISE_MODULE([ZLIB], [zlib], [the crc32 and gzip plugins], [zlib])
MORTISE_MODULE([ZSTD], [zstd], [the zstd plugin], [libzstd])
MORTISE_MODULE([SQLITE], [sqlite], [the sqlite_store plugin], [sqlite3])
MORTISE_OPTIONAL([LADSPA], [ladspa], [the ladspa plugin],
  [AC_CHECK_HEADER([ladspa.h], [mortise_found=yes])])
MORTISE_MODULE([CHECK], [check], [the tests], [check])

AC_SUBST([plugindir], ['${libdir}/mortise'])

dnl MORTISE_EXPAND(VARIABLE, directory): the directory with no ${prefix} left in it.
AC_DEFUN([MORTISE_EXPAND], [AC_SUBST([$1], [$(
  test "$prefix" = NONE && prefix=$ac_default_prefix
  test "$exec_prefix" = NONE && exec_prefix=$prefix
  eval "mortise_path=\"$$2\""
  eval "echo \"$mortise_path\"")])])
MORTISE_EXPAND([FULL_BINDIR], [bindir])
MORTISE_EXPAND([FULL_INCLUDEDIR], [includedir])
MORTISE_EXPAND([FULL_LIBDIR], [libdir])
AS_CASE(["$mortise_loader_path "], [*" $FULL_LIBDIR "*], [RPATH=], [RPATH=' -Wl,-rpath,${libdir}'])
AC_SUBST([RPATH])

# What has a directory compiled in depends on this file, which changes only when they do.
AC_CONFIG_COMMANDS([directories.stamp],
  [echo "$directories" | cmp -s - directories.stamp || echo "$directories" >directories.stamp],
  [directories='$FULL_LIBDIR $FULL_INCLUDEDIR'])
AC_CONFIG_FILES([Makefile core/mortise.pc host/job/mortise-job.pc
  packaging/MortiseConfig.cmake packaging/MortiseConfigVersion.cmake])
AC_OUTPUT
