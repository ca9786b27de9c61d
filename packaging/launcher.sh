#!/bin/sh
# The tarball's bin/wildkin. The program finds its libraries from its own place, which the loader
# learns from /proc; in a chroot that has none, it must be told.
LD_ORIGIN_PATH=$(dirname "$(readlink -f "$0")")/../libexec
export LD_ORIGIN_PATH
exec "$LD_ORIGIN_PATH/wildkin" "$@"
