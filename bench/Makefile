# Builds the benchmark's programs and inputs under build/bench, against the copies of Mortise that
# bench/run installs there. bench/run names the targets that its rows need.
OUT := $(abspath ../build/bench)
BIN := $(OUT)/bin
DATA := $(OUT)/data
CONDA := $(OUT)/conda

# Every function and loop starts a cache line, so that placement does not decide a 1 ns row.
FLAGS = -O2 -g -DNDEBUG -D_GNU_SOURCE -fvisibility=hidden -pthread -falign-functions=64 \
	-falign-loops=64 -Wall -Wextra -Wpedantic -Wshadow
language = $(if $(filter %.c,$1),-std=c11,-std=c++17)
compiler = $(if $(filter %.c,$1),$(CC),$(CXX)) $(call language,$1) $(FLAGS)
includes = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $1))
libraries = $(shell pkg-config --libs $1)
installed = $(shell PKG_CONFIG_PATH=$(OUT)/$1/lib/pkgconfig pkg-config $2) -Wl,-rpath,$(OUT)/$1/lib

# For each peer: a header that shows whether it is there, and how to compile and link with it.
PEERS = entt rttr qt gobject peas gstreamer ltdl libffi-plans
entt_HEADER = entt/meta/meta.hpp
entt_FLAGS = -isystem $(CONDA)/include
# The analyzer takes the zeroed base of a hashed_string for garbage.
entt_TIDY = '--checks=-clang-analyzer-core.*'
rttr_HEADER = rttr/type
rttr_LIBS = -lrttr_core
qt_HEADER = QObject
qt_FLAGS = -fPIC -DQT_NO_DEBUG $(call includes,--silence-errors Qt6Core)
qt_LIBS = $(call libraries,Qt6Core)
gobject_HEADER = glib-object.h
gobject_FLAGS = $(call includes,--silence-errors gobject-2.0)
gobject_LIBS = $(call libraries,gobject-2.0)
peas_HEADER = libpeas/peas.h
peas_FLAGS = $(call includes,--silence-errors libpeas-1.0)
peas_LIBS = $(call libraries,libpeas-1.0)
gstreamer_HEADER = gst/gst.h
gstreamer_FLAGS = $(call includes,--silence-errors gstreamer-1.0)
gstreamer_LIBS = $(call libraries,gstreamer-1.0)
ltdl_HEADER = ltdl.h
ltdl_FLAGS = -DWITH_LTDL
ltdl_LIBS = -lltdl
libffi-plans_HEADER = $(CONDA)/include/ffi.h
libffi-plans_FLAGS = -DWITH_PLANS -isystem $(CONDA)/include
libffi-plans_LIBS = -L$(CONDA)/lib -Wl,-rpath,$(CONDA)/lib -lffi
libffi_FLAGS = $(call includes,libffi)
libffi_LIBS = $(call libraries,libffi)
yaml_FLAGS = $(call includes,yaml-0.1)
yaml_LIBS = $(call libraries,yaml-0.1)
dlopen_LIBS = -ldl

is_there = $(shell echo '#include <$($1_HEADER)>' | \
	$(CXX) -std=c++17 $($1_FLAGS) -xc++ -M - >/dev/null 2>&1 && echo yes)
MISSING = $(strip $(foreach peer,$(PEERS),$(if $(call is_there,$(peer)),,$(peer))))

.PHONY: missing tidy
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

missing:
	@echo $(MISSING)

# A peer's files are named PEER.c or PEER_ROLE.c.
peer_of = $(firstword $(subst _, ,$(basename $(notdir $1))))
tidy_one = clang-tidy --quiet $($(call peer_of,$1)_TIDY) $1 -- $(call language,$1) $(FLAGS) \
	-I../include $($(call peer_of,$1)_FLAGS) || status=1;
tidy:
	@status=0; $(foreach file,$(filter-out $(foreach peer,$(MISSING), \
		$(wildcard peers/$(peer)[._]*)),$(wildcard *.c */*.c */*.cpp)),$(call tidy_one,$(file))) \
		exit $$status

# $(call link,FLAGS) builds the target from the sources, objects and libraries that it depends on.
link = mkdir -p $(@D) && $(call compiler,$<) $(filter %.c %.cpp %.o %.so,$^) $1 -o $@
SHARED = -shared -fPIC
HARNESS = $(OUT)/harness.o harness.h work.h

$(OUT)/harness.o: harness.c harness.h work.h
	$(call link,-c)
$(BIN)/tools: tools.c $(HARNESS)
	$(call link,)

# Mortise

OURS = work.h $(wildcard mortise/*.h $(addprefix $(OUT)/usr/include/mortise/,*.h */*.h))
PLUGIN = $(SHARED) $(call installed,usr,--cflags mortise)
CALLEES = $(DATA)/mortise-callees/callee.so $(DATA)/mortise-callees/wide.so

$(BIN)/mortise-%: mortise/%.c $(HARNESS) $(OURS) | $(CALLEES)
	$(call link,$(call installed,usr,--cflags --libs $(if $(filter jobs,$*),mortise-job) mortise))
$(BIN)/mortise-plans: mortise/manifest.c $(HARNESS) $(OURS) | $(CALLEES)
	$(call link,$(call installed,usr-plans,--cflags --libs mortise))
$(DATA)/mortise-callees/%.so: mortise/%.c $(OURS)
	$(call link,$(PLUGIN))
$(DATA)/mortise/plugin00000.so: mortise/tiny.c $(OURS)
	$(call link,$(PLUGIN) -s)
$(DATA)/mortise/second.so: mortise/tiny.c $(OURS)
	$(call link,$(PLUGIN) -s -DSECOND_EDITION)

# What a plugin's author would type. The rows time these commands, and measure what they make.
AUTHOR = -O2 -fvisibility=hidden $(SHARED)
$(DATA)/mortise-wide.flags: mortise/wide.c $(OURS)
	mkdir -p $(@D) && echo $(AUTHOR) $(call installed,usr,--cflags mortise) $(abspath $<) >$@
$(DATA)/plain-wide.flags: peers/plain_wide.c work.h
	mkdir -p $(@D) && echo $(AUTHOR) $(abspath $<) >$@
$(DATA)/%-wide.so: $(DATA)/%-wide.flags
	$(CC) @$< -o $@

$(DATA)/job-%.yaml: job.awk
	mkdir -p $(@D) && awk -v steps=$* -f $< >$@

# Real data of a fixed size: the system's shared libraries, as often as it takes.
$(DATA)/large:
	mkdir -p $(@D) && while find /usr/lib -name '*.so*' -type f -readable -print0 | sort -z | \
		xargs -0 cat; do :; done | head -c 500000000 >$@
$(DATA)/large.sha256: $(DATA)/large
	sha256sum <$< | head -c 64 >$@
$(DATA)/large.zst: $(DATA)/large
	zstd -c $< >$@
$(DATA)/large.gz: $(DATA)/large
	gzip -c $< >$@

# The peers

THEIRS = work.h $(wildcard peers/*.h peers/*.hpp)
source = $(wildcard peers/$1.c peers/$1.cpp)
with = $($1_FLAGS) $($1_LIBS)
callee = $(OUT)/lib/$1_callee.so

$(BIN)/%: $$(call source,$$*) $(HARNESS) $(THEIRS)
	$(call link,$(call with,$*))
$(BIN)/ltdl: peers/dlopen.c $(HARNESS) $(THEIRS)
	$(call link,$(call with,ltdl))
$(BIN)/libffi-plans: peers/libffi.c $(HARNESS) $(THEIRS)
	$(call link,$(call with,libffi-plans))
$(call callee,%): $$(call source,$$*_callee) $(THEIRS)
	$(call link,$(SHARED) $(call with,$*))

$(addprefix $(BIN)/,plain cxx entt rttr qt gobject): $(BIN)/%: $(call callee,%)
$(BIN)/libffi $(BIN)/libffi-plans: $(call callee,plain)
$(BIN)/entt: $(call callee,cxx)
$(BIN)/peas: $(call callee,gobject)
$(call callee,qt): $(OUT)/moc/qt_callee.cpp

$(OUT)/moc/%.cpp: peers/%.hpp work.h
	mkdir -p $(@D) && $(shell pkg-config --variable=libexecdir Qt6Core)/moc $(abspath $<) -o $@

$(DATA)/plain/plugin00000.so: peers/plain_tiny.c $(THEIRS)
	$(call link,$(SHARED) -s)
$(DATA)/plain/second.so: peers/plain_tiny.c $(THEIRS)
	$(call link,$(SHARED) -s -DSECOND_EDITION)
$(DATA)/qt/plugin00000.so: $(OUT)/moc/qt_tiny.cpp $(THEIRS)
	$(call link,$(SHARED) -s $(call with,qt))
$(DATA)/peas/libplugin00000.so: peers/peas_tiny.c $(call callee,gobject) $(THEIRS)
	$(call link,$(SHARED) -s $(call with,peas))
$(DATA)/gstreamer/plugin00000.so: peers/gstreamer_tiny.c $(THEIRS)
	$(call link,$(SHARED) -s $(call with,gstreamer))

# data/KIND/plugins-COUNT is a directory of that many distinct plugins.
define stamp
rm -rf $@ $@.new && mkdir $@.new
$(BIN)/tools stamp $@.new $(lastword $(subst -, ,$@)) $^ >/dev/null && mv $@.new $@
endef
$(DATA)/peas/plugins-%: $(DATA)/peas/libplugin00000.so peers/plugin00000.plugin | $(BIN)/tools
	$(stamp)
$(foreach kind,mortise plain qt gstreamer,$(eval \
	$(DATA)/$(kind)/plugins-%: $(DATA)/$(kind)/plugin00000.so | $(BIN)/tools; $$(stamp)))
