#!/usr/bin/env bash
# Builds the Dockerfile as localhost/salvo with no container registry: its three
# bases are made here, from Debian's packages and this machine's Go and
# micromamba. Needs root, and installs buildah and debootstrap if need be.
set -euo pipefail
cd "$(dirname "$0")/.."
for tool in go micromamba; do
	command -v $tool >/dev/null || { echo "$0 needs $tool" >&2; exit 2; }
done
[ "$(id -u)" = 0 ] || { echo "$0 needs root" >&2; exit 2; }
for tool in buildah debootstrap; do
	command -v $tool >/dev/null || scripts/debian.sh $tool
done
export STORAGE_DRIVER=vfs BUILDAH_ISOLATION=chroot

if ! buildah inspect --type image localhost/salvo-base >/dev/null 2>&1; then
	root=$(mktemp -d)
	chmod 755 "$root"
	debootstrap --variant=minbase bookworm "$root" >/dev/null
	rm -f "$root"/var/cache/apt/archives/*.deb
	base=$(buildah from scratch)
	buildah add --quiet "$base" "$root" /
	buildah commit --quiet --rm "$base" localhost/salvo-base
	rm -rf --one-file-system "$root"
fi

certificates=/etc/ssl/certs/ca-certificates.crt
tools=$(buildah from --pull-never localhost/salvo-base)
buildah add --quiet "$tools" "$(go env GOROOT)" /usr/local/go
buildah add --quiet "$tools" "$(readlink -f "$(command -v micromamba)")" /usr/local/bin/micromamba
buildah add --quiet "$tools" $certificates $certificates
buildah config --env PATH=/usr/local/go/bin:/usr/local/bin:/usr/bin:/bin --env GOPROXY="$(go env GOPROXY)" \
	--env GOMODCACHE=/cache/modules --env GOCACHE=/cache/build "$tools"
buildah commit --quiet --rm "$tools" localhost/salvo-tools
trap 'buildah rmi localhost/salvo-tools >/dev/null' EXIT

buildah build --pull-never --tag localhost/salvo \
	--volume "$(go env GOMODCACHE):/cache/modules" --volume "$(go env GOCACHE):/cache/build" \
	--build-arg GO_IMAGE=localhost/salvo-tools --build-arg MAMBA_IMAGE=localhost/salvo-tools \
	--build-arg BASE_IMAGE=localhost/salvo-base --build-arg VERSION="${1:-devel}" .
