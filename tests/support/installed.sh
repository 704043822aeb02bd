# shellcheck shell=bash
# Sourced after assert.sh: installs the build tree under $installed, and sets the environment so
# that mortise, pkg-config and cc work as they do for a user of that copy.

stage=${scratch:?}/stage
unset MAKEFLAGS MAKELEVEL MFLAGS
# libtool relinks in the build tree as it installs, so tests take turns.
flock "$BUILD_DIR/Makefile" make -s -C "$BUILD_DIR" install DESTDIR="$stage" >"$scratch/install.log" 2>&1 ||
    fail "make install failed:" "$(<"$scratch/install.log")"

PKG_CONFIG_PATH=$(dirname "$(find "$stage" -name mortise.pc)")
sed -i -E "s#^(prefix|exec_prefix|libdir|includedir|plugindir)=/#\\1=$stage/#" "$PKG_CONFIG_PATH"/*.pc
export PKG_CONFIG_PATH
installed=$(pkg-config --variable=prefix mortise)
LD_LIBRARY_PATH=$(pkg-config --variable=libdir mortise)
MORTISE_PLUGIN_PATH=$(pkg-config --variable=plugindir mortise)
export LD_LIBRARY_PATH MORTISE_PLUGIN_PATH

# A sanitized library needs hosts that are built as it was. Plugins are built as users build them.
mkdir "$scratch/bin"
cat >"$scratch/bin/cc" <<END
#!/bin/sh
PATH='$PATH'
case " \$* " in *" -shared "* | *" -c "*) exec $CC "\$@" ;; esac
exec $CC $CFLAGS "\$@"
END
unset CC CFLAGS
chmod +x "$scratch/bin/cc"
PATH=$scratch/bin:$installed/bin:$PATH

# need_plugins NAME...: skips unless configure kept the command and these plugins.
need_plugins() {
    local name
    [[ -x $installed/bin/mortise ]] || skip "the command is not built"
    for name; do [[ -f $MORTISE_PLUGIN_PATH/$name.so ]] || skip "$name is not built"; done
}
