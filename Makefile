# `make` needs Go, a C compiler and git. `make help` lists the other targets.

GOOS     ?= $(shell go env GOOS)
GOARCH   ?= $(shell go env GOARCH)
PLATFORM := $(GOOS)-$(GOARCH)
CROSS    := $(filter-out $(shell go env GOHOSTOS)-$(shell go env GOHOSTARCH),$(PLATFORM))
BUILD    ?= build$(if $(CROSS),/$(PLATFORM))
INCLUDE  ?= $(CURDIR)/build/include
PROGRAMS := ./cli/ecc ./hooks/ecc-hook ./mcp/ecc-mcp

# For another platform, name it: make GOOS=windows GOARCH=amd64. These are Debian's compilers; CC=… names another.
CC_linux-amd64   := x86_64-linux-gnu-gcc
CC_linux-arm64   := aarch64-linux-gnu-gcc
CC_windows-amd64 := x86_64-w64-mingw32-gcc
ifneq ($(CC_$(CROSS)),)
export CC := $(CC_$(CROSS))
endif

SUFFIX_linux   := so
SUFFIX_darwin  := dylib
SUFFIX_windows := dll
EXE     := $(if $(filter windows,$(GOOS)),.exe)
LIBRARY := $(BUILD)/ecc.$(or $(SUFFIX_$(GOOS)),so)

# A SQLite name that ext/forward.c lacks should fail the link, not a user's .load; only the entry point is exported.
# The linker runs in another folder, and Go splits its flags at spaces twice.
LINK_linux := -extldflags \"'-Wl,--no-undefined,--version-script=$(CURDIR)/ext/exports.map'\"
LINK_darwin := -extldflags \"'-Wl,-exported_symbols_list,$(CURDIR)/ext/exports.txt'\"
# Windows has no libgcc_s for the library to load.
LINK_windows := -extldflags -static-libgcc

# The oldest macOS that ONNX Runtime's build supports. Without it, a build needs the builder's own.
export MACOSX_DEPLOYMENT_TARGET := 14.0

export CGO_ENABLED := 1
# Go splits this at spaces, unless they are quoted.
export CGO_CFLAGS  := -O2 $(if $(word 2,$(INCLUDE)),'-I$(INCLUDE)',-I$(INCLUDE))
export GOFLAGS     := -buildvcs=false -trimpath -tags=sqlite_fts5

# Go knows what is out of date, so it is always asked.
.PHONY: all headers library programs test clean help

all: library programs ## Build the library, ecc, ecc-hook and ecc-mcp into build/

library: headers
	go build -buildmode=c-shared -ldflags="-s -w $(LINK_$(GOOS))" -o $(LIBRARY) ./ext

programs: headers
	go build -ldflags='-s -w' -o $(BUILD)/ $(PROGRAMS)

# sqlite-vec includes <sqlite3.h>. go-sqlite3 ships it under another name.
headers:
	@go mod download github.com/mattn/go-sqlite3
	@from=$$(go list -m -f '{{.Dir}}' github.com/mattn/go-sqlite3) && to='$(INCLUDE)' && \
	if ! cmp -s "$$from/sqlite3-binding.h" "$$to/sqlite3.h"; then \
	  mkdir -p "$$to" && \
	  sed 's/sqlite3-binding\.h/sqlite3.h/' "$$from/sqlite3ext.h" > "$$to/sqlite3ext.h" && \
	  cat "$$from/sqlite3-binding.h" > "$$to/sqlite3.h"; \
	fi

test: all ## Run the tests that need no network, model or client
	go test -count=1 ./...

clean: ## Remove build/
	rm -rf build

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/make \1\t\2/p' $(MAKEFILE_LIST) | expand -t 22

include $(wildcard mk/*.mk)
