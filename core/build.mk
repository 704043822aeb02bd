lib_LTLIBRARIES += libmortise.la
pkgconfig_DATA += core/mortise.pc
EXTRA_DIST += core/libmortise.map

# A library calls its own functions directly. Its data is left alone, as a host may hold the copy.
LIBRARY_LINK = $(NO_UNDEFINED) -Wl,-Bsymbolic-functions

libmortise_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/core $(FFI_CFLAGS) \
	-DPLUGIN_DIRECTORY='"$(plugindir)"'
libmortise_la_LDFLAGS = -version-info 0:0:0 $(LIBRARY_LINK) \
	-Wl,--version-script=$(srcdir)/core/libmortise.map
EXTRA_libmortise_la_DEPENDENCIES = core/libmortise.map
libmortise_la_LIBADD = $(FFI_LIBS) -ldl -lm
libmortise_la_SOURCES = \
	core/bind/binding.c \
	core/bind/binding.h \
	core/bind/fit.c \
	core/bind/hold.c \
	core/bind/hold.h \
	core/bind/implementor.c \
	core/bind/runtime.c \
	core/bind/runtime.h \
	core/call/call.c \
	core/call/call.h \
	core/call/closure.c \
	core/call/engine.c \
	core/call/engine.h \
	core/call/signature.c \
	core/catalog/catalog.h \
	core/catalog/entry.c \
	core/catalog/examine.c \
	core/catalog/index.c \
	core/catalog/listing.c \
	core/catalog/scan.c \
	core/catalog/select.c \
	core/catalog/watch.c \
	core/compare/compare.c \
	core/compare/compare.h \
	core/compare/comparison.h \
	core/compare/layout.c \
	core/compare/methods.c \
	core/compare/methods.h \
	core/compare/note.c \
	core/load/copy.c \
	core/load/copy.h \
	core/load/libraries.c \
	core/load/libraries.h \
	core/load/load.c \
	core/load/load.h \
	core/load/source.c \
	core/load/source.h \
	core/manifest/decode_interface.c \
	core/manifest/decode_layout.c \
	core/manifest/decode_type.c \
	core/manifest/decoder.h \
	core/manifest/elf_adapt.c \
	core/manifest/elf_file.c \
	core/manifest/elf_file.h \
	core/manifest/elf_links.c \
	core/manifest/elf_parts.h \
	core/manifest/record.c \
	core/manifest/record.h \
	core/manifest/schema.c \
	core/manifest/schema.h \
	core/manifest/summary.c \
	core/manifest/summary.h \
	core/objects/create.c \
	core/objects/factory.c \
	core/objects/host.c \
	core/objects/objects.h \
	core/objects/options.c \
	core/objects/proxy.c \
	core/objects/services.c \
	core/support/arena.c \
	core/support/arena.h \
	core/support/fail.c \
	core/support/fail.h \
	core/support/map.c \
	core/support/map.h \
	core/support/nearest.c \
	core/types/builtin.c \
	core/types/lookup.c \
	core/types/method.c \
	core/types/types.h \
	core/values/assign.c \
	core/values/field.c \
	core/values/number.c \
	core/values/parse.c \
	core/values/print.c \
	core/values/values.h \
	core/values/walk.c \
	core/values/walk.h
