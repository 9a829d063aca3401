# Installing and packaging. Both need python3 with pip, to fetch ONNX Runtime; packaging also needs npm.

PREFIX ?= /usr/local

VERSION := $(shell sed -n 's/^const Version = "\(.*\)"$$/\1/p' version.go)
NAME    := ecc-$(VERSION)-$(PLATFORM)
DIST    := build/dist
WHEEL   := build/tools/wheel

# STAGE holds what is installed. Every package is this one tree in another wrapper.
STAGE  := $(BUILD)/stage/$(NAME)
SHELLS := share/bash-completion/completions/ecc share/zsh/site-functions/_ecc share/fish/vendor_completions.d/ecc.fish
# Windows keeps libraries with programs. Elsewhere the runtime has a folder that no other program searches.
STAGED_LIBRARY = $(if $(EXE),bin,lib)/$(notdir $(LIBRARY))
STAGED_RUNTIME = $(if $(EXE),bin,lib/ecc)/$(notdir $(ONNX_RUNTIME))
FILES          = bin/ecc$(EXE) bin/ecc-hook$(EXE) bin/ecc-mcp$(EXE) $(STAGED_LIBRARY) $(STAGED_RUNTIME) $(SHELLS) share/doc/ecc/NOTICES.txt

# Not every shell expands the ~ in PREFIX=~/.local.
TARGET     = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
NATIVE_ECC = $(if $(CROSS),env -u GOOS -u GOARCH -u CC go run ./cli/ecc,$(BUILD)/ecc)
CHECKSUMS  = cd $(DIST) && shasum -a 256 ecc-* > SHA256SUMS

# The platforms that Debian on x86-64 builds.
PLATFORMS := $(addprefix packages-,linux-amd64 linux-arm64 windows-amd64)

.PHONY: stage install uninstall packages dist dist-all $(PLATFORMS) test-dist

stage: all onnx-runtime
	rm -rf $(STAGE)
	mkdir -p $(addprefix $(STAGE)/,$(sort $(dir $(FILES))))
	cp $(BUILD)/ecc$(EXE) $(BUILD)/ecc-hook$(EXE) $(BUILD)/ecc-mcp$(EXE) $(STAGE)/bin/
	cp $(LIBRARY) $(STAGE)/$(STAGED_LIBRARY)
	cp $(ONNX_RUNTIME) $(STAGE)/$(STAGED_RUNTIME)
	$(NATIVE_ECC) completion bash > $(STAGE)/$(word 1,$(SHELLS))
	$(NATIVE_ECC) completion zsh > $(STAGE)/$(word 2,$(SHELLS))
	$(NATIVE_ECC) completion fish > $(STAGE)/$(word 3,$(SHELLS))
	sh packaging/notices.sh $(BUILD)/onnxruntime > $(STAGE)/share/doc/ecc/NOTICES.txt
	chmod -R a+rX $(STAGE)

# A file is moved into place, because hooks may be running the old one.
install: stage ## Install into PREFIX/bin, lib and share (PREFIX is /usr/local)
	@for file in $(FILES); do \
	  to='$(TARGET)'/$$file && echo "$$to" && mkdir -p "$${to%/*}" && \
	  cp $(STAGE)/$$file "$$to.new" && mv -f "$$to.new" "$$to" || exit; \
	done

uninstall: ## Remove what make install put in PREFIX
	cd '$(TARGET)' && rm -f $(FILES) && rm -rf share/doc/ecc lib/ecc

dist: packages ## Build the archive, the wheel and the npm package into build/dist
	$(CHECKSUMS)

dist-all: headers $(WHEEL) ## The same for Linux on x86-64 and arm64, and for Windows
	$(MAKE) -j 3 $(PLATFORMS)
	$(CHECKSUMS)

$(PLATFORMS): packages-%:
	$(MAKE) packages GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*))

# The archive lists no folder, or unpacking it would change the modes of those in the prefix.
packages: stage $(WHEEL)
	mkdir -p $(DIST)
	$(if $(EXE),python3 -m zipfile -c $(DIST)/$(NAME).zip $(STAGE),tar -czf $(DIST)/$(NAME).tar.gz --numeric-owner -C $(dir $(STAGE)) $(addprefix $(NAME)/,$(FILES)))
	PYTHONPATH=$(WHEEL) sh packaging/python/pack.sh $(STAGE) $(VERSION) $(PLATFORM) $(DIST)
	sh packaging/npm/pack.sh $(STAGE) $(VERSION) $(PLATFORM) $(DIST)

$(WHEEL):
	python3 -m pip install -q --target $@ wheel==0.45.1

$(BUILD)/example: headers
	go build -ldflags='-s -w' -o $@ ./examples/go

test-dist: dist-all models node_modules/.package-lock.json ## Install each package and a clone, and run the main job and the examples
	INCLUDE='$(INCLUDE)' go test -count=1 -tags=sqlite_fts5,dist -timeout 20m ./tests/dist
