# Linters, and the tests that need other programs than ecc's own. Linting needs micromamba, python3 and npm.

TOOLS    ?= $(CURDIR)/build/tools
GOLANGCI := $(TOOLS)/golangci/bin/golangci-lint
TAGS     := sqlite_fts5,hosts,clients,models,ui,dist,faults
# A Python whose sqlite3 module can load extensions, as Debian's can and pyenv's often cannot.
export HOST_PYTHON ?= /usr/bin/python3

.PHONY: lint test-hosts demo

lint: headers $(GOLANGCI) $(TOOLS)/python/done node_modules/.package-lock.json ## Lint and type-check every language, with the import rule
	go vet -tags $(TAGS) ./...
	go mod tidy -diff
	$(GOLANGCI) run ./...
	$(TOOLS)/python/bin/ruff check --no-cache .
	git ls-files '*.py' ':!tests' | xargs -r $(TOOLS)/python/bin/mypy --strict --cache-dir build/mypy
	git ls-files '*.sh' .ci/run | xargs $(TOOLS)/python/bin/shellcheck
	npx eslint .
	npx tsc

test-hosts: all node_modules/.package-lock.json ## Run one SQL script in the sqlite3 shell, Python and Node
	go test -count=1 -tags sqlite_fts5,hosts ./tests/hosts

demo: all ## Send a short session through the hooks, then show what the next one is told
	@PATH="$(CURDIR)/build:$$PATH" sh examples/demo.sh

$(GOLANGCI):
	micromamba create -q -y -p '$(TOOLS)/golangci' -c conda-forge golangci-lint=2.12.2

$(TOOLS)/python/done: .ci/requirements.txt
	python3 -m venv $(TOOLS)/python
	$(TOOLS)/python/bin/pip install --quiet --requirement $<
	touch $@

# better-sqlite3 compiles SQLite, which is much quicker without optimisation.
node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
	JOBS=max CFLAGS=-O0 CXXFLAGS=-O0 npm rebuild better-sqlite3

# The programs are built again with counters, so the next make takes a little longer.
COVER := $(CURDIR)/build/cover
.PHONY: cover
cover: library ## Show what make test reaches, in its own process and through the built programs
	rm -rf '$(COVER)' && mkdir '$(COVER)'
	go build -cover -o build/ ./cli/ecc ./hooks/ecc-hook ./mcp/ecc-mcp
	go test -count=1 -coverpkg=./... -exec 'env GOCOVERDIR=$(COVER)' ./... -args '-test.gocoverdir=$(COVER)'
	go tool covdata percent -i '$(COVER)'
	go tool covdata textfmt -i '$(COVER)' -o build/cover.out
	go tool cover -html build/cover.out -o build/cover.html
