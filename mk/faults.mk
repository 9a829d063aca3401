# Faults, fuzzing and speed.

FUZZ_TIME ?= 2m
BENCH_DIR ?= $(CURDIR)/build/bench

.PHONY: test-faults test-race fuzz bench bench-push

test-faults: all ## Test full and read-only disks, limits, and 1,000 kills (Linux; needs strace)
	go test -count=1 -tags sqlite_fts5,faults -exec 'unshare --map-root-user --mount' ./tests/faults
	go test -count=1 ./tests -run TestKilledWritersLoseNothing -kills 1000

test-race: all ## Run the tests that call ecc in their own process under the race detector
	go test -count=1 -race -skip 'TestScripts|TestDoc' ./tests ./sql/... ./internal/background ./core/model/...

# By default Go spends a minute shrinking each new input, which with large seeds leaves no time to fuzz.
fuzz: headers ## Run every fuzz target for FUZZ_TIME
	set -e; git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | sed 's|/[^/]*:func | |' | while read -r dir name; do \
	  echo "$$dir $$name"; go test "./$$dir" -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 20x; done

BENCH_RUN = $(BUILD)/bench-tool -data '$(DATA)' -work '$(BENCH_DIR)' -bin $(BUILD) -engrim '$(TOOLS)/engrim/bin/engrim' $(BENCH)

bench: models $(TOOLS)/engrim/bin/engrim ## Time the hooks and recall on the real sessions in DATA; BENCH takes more flags
	go build -o $(BUILD)/bench-tool ./tests/bench
	mkdir -p '$(BENCH_DIR)/models' && cp -R '$(MODELS)/static' '$(BENCH_DIR)/models/'
	for step in prepare growth processes warm; do ECC_MODELS_DIR='$(BENCH_DIR)/models' $(BENCH_RUN) $$step || exit; done
	ECC_MODELS_DIR='$(MODELS)' ECC_ONNX_RUNTIME='$(abspath $(BUILD))' $(BENCH_RUN) warm

bench-push: programs ## Time the push of one new session, at 10,000 and at 100,000 events
	go run ./tests/bench -work '$(BENCH_DIR)' -bin '$(BUILD)' push

$(TOOLS)/engrim/bin/engrim:
	python3 -m venv $(TOOLS)/engrim
	$(TOOLS)/engrim/bin/pip install --quiet --no-deps engrim==1.1.0
