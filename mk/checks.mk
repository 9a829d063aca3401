# Linters, and the tests that need other programs than ecc's own.

TOOLS ?= $(CURDIR)/build/tools
TAGS  := sqlite_fts5,hosts,clients,models,ui,dist,faults
# A Python whose sqlite3 module can load extensions, as Debian's can and pyenv's often cannot.
export HOST_PYTHON ?= /usr/bin/python3

.PHONY: lint test-hosts demo

lint: headers $(TOOLS)/golangci-lint $(TOOLS)/python/done node_modules/.package-lock.json ## Lint and type-check every language, with the import rule
	go vet -tags $(TAGS) ./...
	go mod tidy -diff
	$(TOOLS)/golangci-lint run ./...
	$(TOOLS)/python/bin/ruff check --no-cache .
	git ls-files '*.py' ':!tests' | xargs -r $(TOOLS)/python/bin/mypy --strict --cache-dir build/mypy
	git ls-files '*.sh' .ci/run | xargs $(TOOLS)/python/bin/shellcheck
	npx eslint .
	npx tsc

test-hosts: all node_modules/.package-lock.json ## Run one SQL script in the sqlite3 shell, Python and Node
	go test -count=1 -tags sqlite_fts5,hosts ./tests/hosts

demo: all ## Send a short session through the hooks, then show what the next one is told
	@PATH="$(CURDIR)/build:$$PATH" sh examples/demo.sh

$(TOOLS)/golangci-lint:
	GOBIN=$(TOOLS) GOFLAGS= go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(TOOLS)/python/done: .ci/requirements.txt
	python3 -m venv $(TOOLS)/python
	$(TOOLS)/python/bin/pip install --quiet --requirement $<
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts
	JOBS=max npm rebuild better-sqlite3
