#!/bin/sh
# Writes the stubs that a linker needs in place of Apple's SDK, for the system libraries that zig
# does not describe. Each lists the names that Go's own sources import from that library.
# Usage: stubs.sh FOLDER ZIG
set -eu
folder=$1 zig=$2 source=$(go env GOROOT)/src

# stub FILE INSTALLED-PATH
stub() {
  names=$(grep -rhF "\"$2\"" "$source/crypto/x509" "$source/internal/syscall" |
    awk '$1 == "//go:cgo_import_dynamic" { print "_" $3 }' | sort -u | paste -s -d , -)
  mkdir -p "$(dirname "$1")"
  cat >"$1" <<END
--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos ]
install-name: '$2'
exports:
  - targets: [ arm64-macos ]
    symbols: [ ${names:?Go imports nothing from $2} ]
...
END
}

stub "$folder/libresolv.tbd" /usr/lib/libresolv.9.dylib
for name in CoreFoundation Security; do
  stub "$folder/$name.framework/$name.tbd" "/System/Library/Frameworks/$name.framework/Versions/A/$name"
done

# LLVM's linker gets zig's description of the C library, with arm64 in place of a variant that it does not know.
mkdir -p "$folder/system"
for name in System pthread m dl; do
  sed 's/arm64e\.x1-/arm64-/g' "${zig%/*}/lib/libc/darwin/libSystem.tbd" >"$folder/system/lib$name.tbd"
done
