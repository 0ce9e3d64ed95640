#!/usr/bin/env bash
# Runs a command where programs for linux/arm64 start under qemu-user, which it
# first installs if need be. For tests: GOARCH=arm64 go test -exec "$PWD/scripts/arm64.sh" PACKAGE
#
# salvo starts itself as its worker, so Linux must know to start the emulator. It
# is told in a private namespace, which changes nothing outside and needs Linux 6.7.
set -euo pipefail
if [ "$(uname -m)" = aarch64 ] || [ -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ]; then
	exec "$@"
fi
{ # go test starts several of these at once
	flock 9
	command -v qemu-aarch64 >/dev/null || "$(dirname "$0")/debian.sh" qemu-user
} 9<"$0"
elf='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
exec unshare --user --map-root-user --mount bash -ec '
	mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
	echo "$0" >/proc/sys/fs/binfmt_misc/register
	exec "$@"' ":qemu-aarch64:M::$elf:$mask:$(command -v qemu-aarch64):OP" "$@"
