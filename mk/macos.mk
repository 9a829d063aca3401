# A check that the macOS build compiles and links, made on another system with zig. What it builds is not optimised, and is never run.

ZIG   := $(TOOLS)/zig/ziglang/zig
STUBS := $(TOOLS)/macos
MACOS := build/darwin-arm64

# Without optimisation zig would add a sanitizer, which Go's link lacks. With -buildmode=exe, which
# takes one program at a time, the programs use what was compiled for the library.
MAKE_MACOS = ZIG='$(ZIG)' STUBS='$(STUBS)' $(MAKE) GOOS=darwin GOARCH=arm64 BUILD=$(MACOS) CC="'$(CURDIR)/packaging/macos/cc.sh'" \
  CGO_CFLAGS='-O0 -g0 -fno-sanitize=undefined -I$(INCLUDE)' CGO_LDFLAGS='-L$(STUBS) -F$(STUBS)' \
  GOFLAGS='$(GOFLAGS) -buildmode=exe -gcflags=all=-l'

.PHONY: test-macos

test-macos: headers $(ZIG) ## Compile and link for macOS, and check what the library exports (needs lld-14)
	sh packaging/macos/stubs.sh '$(STUBS)' '$(ZIG)'
	$(MAKE_MACOS) library
	for program in $(PROGRAMS); do $(MAKE_MACOS) programs PROGRAMS=$$program || exit; done
	go test -count=1 -tags sqlite_fts5,dist ./tests/dist/macos

$(ZIG):
	python3 -m pip install -q --target '$(TOOLS)/zig' ziglang==0.17.0
