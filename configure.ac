AC_INIT([Mortise], [0.1.0], [], [mortise])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux])
AC_CONFIG_SRCDIR([include/mortise/mortise.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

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
AC_CONFIG_FILES([Makefile core/mortise.pc])
AC_OUTPUT
