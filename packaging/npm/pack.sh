#!/bin/sh
# Wraps the staged files in an npm package. Its commands are the programs
# themselves, so a hook starts no Node, and installing runs no script.
# Usage: pack.sh STAGE VERSION PLATFORM DESTINATION
set -eu
stage=$1 version=$2 platform=$3 destination=$4
here=$(dirname "$0")

os=${platform%-*} cpu=${platform#*-} exe=
case $os in windows) os=win32 exe=.exe ;; esac
case $cpu in amd64) cpu=x64 ;; esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$stage/." "$here/package.json" "$here/index.js" "$here/types.d.ts" "$work/"
(
  cd "$work"
  npm pkg set version="$version" "os[0]=$os" "cpu[0]=$cpu" bin.ecc="bin/ecc$exe" bin.ecc-hook="bin/ecc-hook$exe"
  npm pack --loglevel error >/dev/null
)
mv "$work/ecc-$version.tgz" "$destination/ecc-$version-$platform.npm.tgz"
