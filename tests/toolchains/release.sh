# shellcheck shell=bash
# Making a release of the working tree, and building it. $release holds origin/, a git repository,
# and the tarball.
# shellcheck source=tests/toolchains/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

release=${RELEASE-}
unset CC CXX CFLAGS CPPFLAGS LDFLAGS PKG_CONFIG_PATH
# shellcheck disable=SC2034 # for the scripts that source this one
core_alone=(--disable-jobs --without-{openssl,zlib,zstd,sqlite,ladspa})

# make_release DIRECTORY: changes that are not committed yet are part of it.
make_release() {
    local file
    release=$1
    needs git autoreconf
    git init -q "$release/origin"
    (cd "$toolchains/../.." && git ls-files --cached --others --exclude-standard |
        while read -r file; do [[ ! -e $file ]] || echo "$file"; done |
        xargs -d '\n' cp --parents -t "$release/origin")
    (
        cd "$release/origin" || exit
        git add .
        git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false \
            commit -qm release
        quietly ./autogen.sh
        quietly ./configure --disable-dependency-tracking
        quietly make dist
        mv mortise-*.tar.gz "$release/mortise.tar.gz"
    ) || exit
}

# configure_release OPTION...: unpacks the tarball into ./source and configures it there.
configure_release() {
    mkdir source
    tar -xf "$release/mortise.tar.gz" -C source --strip-components=1
    quietly env -C source ./configure --disable-dependency-tracking CFLAGS=-O0 "$@"
}

# build ARGUMENT...: runs make in ./source.
build() { ONLY='' quietly make -C source -j2 "$@"; }

# install_release PREFIX: with debugging information, and with no source left.
install_release() {
    configure_release --prefix="$1" CC=gcc CFLAGS='-O0 -g'
    build install
    rm -rf source
}

# describe_abi PREFIX LIBRARY: prints its public functions and types, with no path of this machine.
describe_abi() {
    needs abidw
    abidw --headers-dir "$1/include" --drop-private-types --exported-interfaces-only \
        --drop-undefined-syms --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed \
        --no-parameter-names --type-id-style hash "$1/lib/$2.so"
}

# assert_runs_a_job PREFIX: by the installed command and plugins, with nothing in the environment.
assert_runs_a_job() {
    cat >job.yaml <<'END'
objects:
  packer: {use: zstd, with: {level: 19}}
  store: {use: sqlite_store, with: {path: cache.db}}
  cache: {use: packed_store, with: {inner: $store, codec: $packer}}
steps:
  - {call: packer.encode, args: [{from_file: job.yaml}], save: job.zst}
  - {call: cache.put, args: [key, value]}
  - {call: cache.get, args: [key], expect: value}
END
    quietly env -i "$1/bin/mortise" run job.yaml
    zstd -dc job.zst | cmp - job.yaml
}
