#!/bin/sh
# The C compiler of `make test-macos`. zig's own linker ignores a list of exports, so LLVM's links the library.
# ZIG is the program, and STUBS the folder that stubs.sh filled.
set -eu
case " $* " in
  *--compress-debug-sections*) exit 1 ;; # Go asks whether the linker has this. Only zig's does.
  *" -dynamiclib "*) exec "$ZIG" clang -target arm64-apple-macos"$MACOSX_DEPLOYMENT_TARGET" -fuse-ld=lld -B/usr/lib/llvm-14/bin -L"$STUBS/system" "$@" ;;
  *) exec "$ZIG" cc -target aarch64-macos."$MACOSX_DEPLOYMENT_TARGET" "$@" ;;
esac
