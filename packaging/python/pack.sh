#!/bin/sh
# Wraps the staged files in a wheel. pip installs the programs as they are, so a
# hook starts no Python, and they find lib/ beside bin/ as in any other install.
# Usage: pack.sh STAGE VERSION PLATFORM DESTINATION
set -eu
stage=$1 version=$2 platform=$3 destination=$4
here=$(dirname "$0")

# manylinux prints the tag for the newest glibc that any staged file needs.
manylinux() {
  minor=$(find "$stage/bin" "$stage/lib" -type f -exec readelf -V {} + | sed -n 's/.*Name: GLIBC_2\.\([0-9]*\).*/\1/p' | sort -n | tail -n 1)
  echo "manylinux_2_${minor:?readelf found no glibc version}"
}

case $platform in
  linux-amd64) tag=$(manylinux)_x86_64 ;;
  linux-arm64) tag=$(manylinux)_aarch64 ;;
  windows-amd64) tag=win_amd64 ;;
  darwin-arm64) tag=macosx_${MACOSX_DEPLOYMENT_TARGET%.*}_0_arm64 ;;
  *) echo "pack.sh: no wheel tag is known for $platform" >&2 && exit 1 ;;
esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
info=$work/ecc-$version.dist-info data=$work/ecc-$version.data
mkdir "$info" "$data" "$work/ecc"
cp "$here/ecc/__init__.py" "$here/ecc/py.typed" "$work/ecc/"
cp -R "$stage" "$data/data"
mv "$data/data/bin" "$data/scripts"
sed "s/@VERSION@/$version/" "$here/METADATA" >"$info/METADATA"
printf 'Wheel-Version: 1.0\nGenerator: ecc\nRoot-Is-Purelib: false\nTag: py3-none-%s\n' "$tag" >"$info/WHEEL"
python3 -m wheel pack --dest-dir "$destination" "$work"
