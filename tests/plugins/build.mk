PLUGIN_TEST_SOURCES = tests/plugins/bundled.c tests/plugins/bundled.h

if WITH_ZLIB
if WITH_OPENSSL
check_PROGRAMS += tests/plugins/digest_test
TESTS += tests/plugins/digest_test
tests_plugins_digest_test_SOURCES = tests/plugins/digest_test.c $(PLUGIN_TEST_SOURCES)
tests_plugins_digest_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_plugins_digest_test_LDADD = $(TEST_LIBS)
endif

if WITH_ZSTD
check_PROGRAMS += tests/plugins/codec_test
TESTS += tests/plugins/codec_test
tests_plugins_codec_test_SOURCES = tests/plugins/codec_test.c $(PLUGIN_TEST_SOURCES)
tests_plugins_codec_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_plugins_codec_test_LDADD = $(TEST_LIBS)
endif
endif

if WITH_SQLITE
check_PROGRAMS += tests/plugins/sqlite_test
TESTS += tests/plugins/sqlite_test
tests_plugins_sqlite_test_SOURCES = tests/plugins/sqlite_test.c tests/plugins/stores.h \
	$(PLUGIN_TEST_SOURCES)
tests_plugins_sqlite_test_CPPFLAGS = $(TEST_CPPFLAGS) $(SQLITE_CFLAGS)
tests_plugins_sqlite_test_LDADD = $(TEST_LIBS) $(SQLITE_LIBS)

if WITH_ZSTD
check_PROGRAMS += tests/plugins/store_test
TESTS += tests/plugins/store_test
tests_plugins_store_test_SOURCES = tests/plugins/store_test.c tests/plugins/stores.h \
	$(PLUGIN_TEST_SOURCES)
tests_plugins_store_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_plugins_store_test_LDADD = $(TEST_LIBS)
endif
endif

if WITH_LADSPA
check_PROGRAMS += tests/plugins/ladspa_test
TESTS += tests/plugins/ladspa_test
tests_plugins_ladspa_test_SOURCES = tests/plugins/ladspa_test.c $(PLUGIN_TEST_SOURCES)
tests_plugins_ladspa_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_plugins_ladspa_test_LDADD = $(TEST_LIBS)

check_PROGRAMS += tests/plugins/applyplugin_test
TESTS += tests/plugins/applyplugin_test
tests_plugins_applyplugin_test_SOURCES = tests/plugins/applyplugin_test.c $(PLUGIN_TEST_SOURCES)
tests_plugins_applyplugin_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_plugins_applyplugin_test_LDADD = $(TEST_LIBS)

check_LTLIBRARIES += tests/plugins/odd_ladspa.la
tests_plugins_odd_ladspa_la_SOURCES = tests/plugins/odd_ladspa.c
tests_plugins_odd_ladspa_la_LDFLAGS = $(FIXTURE_LINK)
endif

EXTRA_DIST += tests/plugins/command.sh
if WITH_COMMAND
TESTS += tests/plugins/command.sh
endif
