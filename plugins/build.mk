interfacesdir = $(mortisedir)/interfaces
interfaces_HEADERS = \
	include/mortise/interfaces/audio_effect.h \
	include/mortise/interfaces/codec.h \
	include/mortise/interfaces/digest.h \
	include/mortise/interfaces/store.h

# A plugin links its own library and nothing of Mortise.
PLUGIN_LINK = -module -avoid-version -shared $(NO_UNDEFINED)
CODER = plugins/codec/coder.c plugins/codec/coder.h
STORE_RESULTS = plugins/store/results.c plugins/store/results.h

plugin_LTLIBRARIES += plugins/memory_store.la plugins/packed_store.la
plugins_memory_store_la_SOURCES = plugins/store/memory_store.c $(STORE_RESULTS)
plugins_memory_store_la_LDFLAGS = $(PLUGIN_LINK)
plugins_packed_store_la_SOURCES = plugins/store/packed_store.c
plugins_packed_store_la_LDFLAGS = $(PLUGIN_LINK)

if WITH_SQLITE
plugin_LTLIBRARIES += plugins/sqlite_store.la
plugins_sqlite_store_la_SOURCES = plugins/store/sqlite_store.c \
	plugins/store/database.c plugins/store/database.h $(STORE_RESULTS)
plugins_sqlite_store_la_CPPFLAGS = $(AM_CPPFLAGS) $(SQLITE_CFLAGS)
plugins_sqlite_store_la_LDFLAGS = $(PLUGIN_LINK)
plugins_sqlite_store_la_LIBADD = $(SQLITE_LIBS)
endif

if WITH_OPENSSL
plugin_LTLIBRARIES += plugins/sha256.la
plugins_sha256_la_SOURCES = plugins/digest/sha256.c
plugins_sha256_la_CPPFLAGS = $(AM_CPPFLAGS) $(OPENSSL_CFLAGS)
plugins_sha256_la_LDFLAGS = $(PLUGIN_LINK)
plugins_sha256_la_LIBADD = $(OPENSSL_LIBS)
endif

if WITH_ZLIB
plugin_LTLIBRARIES += plugins/crc32.la plugins/gzip.la
plugins_crc32_la_SOURCES = plugins/digest/crc32.c
plugins_crc32_la_CPPFLAGS = $(AM_CPPFLAGS) $(ZLIB_CFLAGS)
plugins_crc32_la_LDFLAGS = $(PLUGIN_LINK)
plugins_crc32_la_LIBADD = $(ZLIB_LIBS)
plugins_gzip_la_SOURCES = plugins/codec/gzip.c $(CODER)
plugins_gzip_la_CPPFLAGS = $(AM_CPPFLAGS) $(ZLIB_CFLAGS)
plugins_gzip_la_LDFLAGS = $(PLUGIN_LINK)
plugins_gzip_la_LIBADD = $(ZLIB_LIBS)
endif

if WITH_ZSTD
plugin_LTLIBRARIES += plugins/zstd.la
plugins_zstd_la_SOURCES = plugins/codec/zstd.c $(CODER)
plugins_zstd_la_CPPFLAGS = $(AM_CPPFLAGS) $(ZSTD_CFLAGS)
plugins_zstd_la_LDFLAGS = $(PLUGIN_LINK)
plugins_zstd_la_LIBADD = $(ZSTD_LIBS)
endif

if WITH_LADSPA
plugin_LTLIBRARIES += plugins/ladspa.la
plugins_ladspa_la_SOURCES = plugins/ladspa/effect.c \
	plugins/ladspa/controls.c plugins/ladspa/controls.h \
	plugins/ladspa/library.c plugins/ladspa/library.h
plugins_ladspa_la_LDFLAGS = $(PLUGIN_LINK)
plugins_ladspa_la_LIBADD = -ldl -lm
endif

# Nothing links a plugin, so libtool's .la files are not kept. Its uninstall needs them, though.
install-data-hook:
	for plugin in $(plugin_LTLIBRARIES); do \
		rm -f "$(DESTDIR)$(plugindir)/$${plugin##*/}"; \
	done

uninstall-hook:
	for plugin in $(plugin_LTLIBRARIES:.la=.so); do \
		rm -f "$(DESTDIR)$(plugindir)/$${plugin##*/}"; \
	done
