#!/bin/sh
# Generates configure. Only a clone needs it; a tarball comes with it.
set -eu
cd "$(dirname "$0")"
mkdir -p build-aux
exec autoreconf --install
