mortisedir = $(includedir)/mortise
mortise_HEADERS = \
	include/mortise/abi.h \
	include/mortise/any.h \
	include/mortise/call.h \
	include/mortise/catalog.h \
	include/mortise/create.h \
	include/mortise/data.h \
	include/mortise/declare.h \
	include/mortise/error.h \
	include/mortise/host.h \
	include/mortise/interface.h \
	include/mortise/mortise.h \
	include/mortise/object.h \
	include/mortise/plugin.h \
	include/mortise/proxy.h \
	include/mortise/support.h \
	include/mortise/type.h \
	include/mortise/watch.h

macrosdir = $(mortisedir)/macros
macros_HEADERS = \
	include/mortise/macros/aspects.h \
	include/mortise/macros/class.h \
	include/mortise/macros/compiler.h \
	include/mortise/macros/each.h \
	include/mortise/macros/export.h \
	include/mortise/macros/literal.h \
	include/mortise/macros/methods.h \
	include/mortise/macros/record.h \
	include/mortise/macros/types.h
