# `make` needs Go, a C compiler and git. `make help` lists the other targets.

GOOS    ?= $(shell go env GOOS)
BUILD   ?= build
INCLUDE ?= $(CURDIR)/build/include

SUFFIX_linux   := so
SUFFIX_darwin  := dylib
SUFFIX_windows := dll
EXE     := $(if $(filter windows,$(GOOS)),.exe)
LIBRARY := $(BUILD)/ecc.$(or $(SUFFIX_$(GOOS)),so)

# A SQLite name that ext/forward.c lacks should fail the link, not a user's .load; only the entry point is exported.
LINK_linux := -extldflags=-Wl,--no-undefined,--version-script=exports.map

export CGO_ENABLED := 1
export CGO_CFLAGS  := -O2 -I$(INCLUDE)
export GOFLAGS     := -buildvcs=false -trimpath -tags=sqlite_fts5

# Go knows what is out of date, so it is always asked.
.PHONY: all headers library programs test clean help

all: library programs ## Build the library, ecc and ecc-hook into build/

library: headers
	LIBRARY_PATH="$$PWD/ext" go build -buildmode=c-shared -ldflags='-s -w $(LINK_$(GOOS))' -o $(LIBRARY) ./ext

programs: headers
	go build -ldflags='-s -w' -o $(BUILD)/ ./cli/ecc $(wildcard ./hooks/ecc-hook)

# sqlite-vec includes <sqlite3.h>. go-sqlite3 ships it under another name.
headers: $(INCLUDE)/sqlite3ext.h
$(INCLUDE)/sqlite3ext.h:
	go mod download github.com/mattn/go-sqlite3
	mkdir -p '$(INCLUDE)'
	from=$$(go list -m -f '{{.Dir}}' github.com/mattn/go-sqlite3) && \
	  cat "$$from/sqlite3-binding.h" > '$(INCLUDE)/sqlite3.h' && \
	  sed 's/sqlite3-binding\.h/sqlite3.h/' "$$from/sqlite3ext.h" > '$@'

test: all ## Run the tests that need no network, model or client
	go test -count=1 ./...

clean: ## Remove build/
	rm -rf build

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/make \1\t\2/p' $(MAKEFILE_LIST) | expand -t 22

include $(wildcard mk/*.mk)
