#!/bin/sh
# Usage, as root: with-arm.sh COMMAND...
#
# Runs a command where ARM programs work. It has mounts and processes of its own, which the kernel
# removes when the command ends, even if it fails.
set -eu
if [ $$ != 1 ]; then
    exec unshare --mount --pid --mount-proc --kill-child sh "$0" "$@"
fi
formats=/proc/sys/fs/binfmt_misc
if [ "$(uname -m)" != aarch64 ]; then
    mount -t binfmt_misc none $formats
    # A PC that was started by systemd has done this already.
    [ -e $formats/qemu-aarch64 ] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >$formats/register
fi
# This is a Pi's processor. The emulator's default signs every pointer, and is five times slower.
export QEMU_CPU=cortex-a53
"$@"
