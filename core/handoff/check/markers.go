package check

import (
	"regexp"
	"sync"
)

// A meaning is what a line of a runner's output tells.
type meaning int

const (
	passes     meaning = iota // the whole run passed
	partPasses                // one package passed, and another may not have
	fails                     // the run failed
	failsTest                 // group "test" failed
	diagnoses                 // the line is a compiler's or linter's finding
)

// A marker is a line that only a runner prints. Groups named "place" give the package or file.
type marker struct {
	runner  string // empty if several tools print it
	meaning meaning
	hint    string // a pattern is compiled only once a line holds its hint
	pattern func() *regexp.Regexp
}

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// markers are tried in order on each line.
var markers = sync.OnceValue(func() []marker {
	return []marker{
		{"go test", failsTest, "--- FAIL", lazy(`^--- FAIL: (?P<test>[^\s/]+)`)},
		{"go test", fails, "FAIL", lazy(`^FAIL(?:$|\s+(?P<place>\S+)\s+(?:[\d.]+s$|\[\w+ failed\]))`)},
		{"go test", partPasses, "ok ", lazy(`^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?:$|\s+coverage)`)},
		{"golangci-lint run", passes, "0 issues.", lazy(`^0 issues\.$`)},
		{"golangci-lint run", fails, " issues:", lazy(`^\d+ issues:$`)},
		{"", diagnoses, ".go:", lazy(`^(?:vet: )?\S+\.go:\d+:\d+: `)},

		{"pytest", failsTest, "::", lazy(`^(?:FAILED|ERROR) (?P<place>[^\s:]+)::(?:\S+::)?(?P<test>[^\s\[]+)`)},
		{"pytest", fails, " failed", lazy(`^=* ?[1-9]\d* failed(?:, \d+ \w+)* in [\d.]+s`)},
		{"pytest", fails, " error", lazy(`^=* ?(?:\d+ \w+, )*[1-9]\d* errors? in [\d.]+s`)},
		{"pytest", passes, " passed", lazy(`^=* ?\d+ passed(?:, \d+ \w+)* in [\d.]+s`)},
		{"unittest", failsTest, ": test", lazy(`^(?:FAIL|ERROR): (?P<test>test\w*) \(`)},
		{"mypy", passes, "Success: no issues", lazy(`^Success: no issues found`)},
		{"ruff check", passes, "All checks passed!", lazy(`^All checks passed!$`)},
		{"", fails, "Found ", lazy(`^Found [1-9]\d* errors?(?:\.$| in )`)},

		{"cargo test", failsTest, "... FAILED", lazy(`^test (?:\S+::)?(?P<test>\S+) \.\.\. FAILED`)},
		{"cargo test", failsTest, " stdout ----", lazy(`^---- (?:\S+::)?(?P<test>\S+) stdout ----`)},
		{"cargo test", fails, "test result: FAILED", lazy(`^test result: FAILED`)},
		{"cargo test", partPasses, "test result: ok", lazy(`^test result: ok\. [1-9]`)},
		{"", fails, "error: ", lazy(`^error: (?:could not compile|test failed)`)},
		{"", diagnoses, "error[", lazy(`^error\[E\d+\]: `)},
		{"cargo build", passes, "Finished `", lazy("^Finished `(?:dev|release)` profile")},

		{"tsc", diagnoses, "error TS", lazy(`^(?:\S+(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+: `)},
		{"jest", failsTest, "● ", lazy(`^● (?P<test>.+)$`)},
		{"jest", fails, "FAIL ", lazy(`^FAIL (?:\./)?(?P<place>\S+\.[cm]?[jt]sx?)`)},
		{"jest", fails, " failed", lazy(`^(?:Tests|Test Suites):\s+[1-9]\d* failed`)},
		{"jest", passes, "Tests:", lazy(`^Tests:\s+(?:\d+ (?:skipped|todo), )*[1-9]\d* passed`)},
		{"vitest", failsTest, "FAIL  ", lazy(`^FAIL  (?P<place>\S+) > (?P<test>.+)`)},
		{"vitest", fails, " failed", lazy(`^(?:Tests|Test Files)\s+[1-9]\d* failed`)},
		{"vitest", passes, "Tests  ", lazy(`^Tests\s+[1-9]\d* passed`)},
		{"eslint", fails, " problem", lazy(`^✖ \d+ problems? \([1-9]`)},

		{"", diagnoses, "error: ", lazy(`^\S+\.(?:c|cc|cpp|h|hpp|m|java|swift|pyi?):\d+(?::\d+)?: (?:fatal )?error: `)},
		{"", fails, ": *** ", lazy(`^g?make(?:\[\d+\])?: \*\*\* `)},
		{"", fails, "BUILD FAIL", lazy(`^(?:\[INFO\] )?BUILD FAIL`)},
		{"", fails, "ERROR task failed", lazy(`ERROR task failed$`)},
		{"", fails, "FAIL", lazy(`^(?:FAILED \((?:failures|errors)=|FAILURES!$)`)},
		{"dotnet test", fails, "Failed! ", lazy(`^Failed! +- Failed:`)},
		{"", fails, " fail", lazy(`^(?:[1-9]\d* (?:failing\b|failed\b|fail$)|\d+ examples?, [1-9]\d* failures?|\d+ passed, [1-9]\d* failed|[#ℹ] fail [1-9])`)},
	}
})

var (
	colours   = lazy(`\x1b\[[0-9;?]*[A-Za-z]`)
	trouble   = lazy(`(?i)error|fail|exception|panic|fatal|abort|cannot|could not|not found|no such|no tests|missing|denied|killed|timed out|usage:|segmentation|✖|✗|❌`)
	noTrouble = lazy(`(?i)\b(?:0|no) (?:errors?|fail\w*)|\b(?:errors?|fail\w*)[:= ]+0\b`)
	mistyped  = lazy(`^npm (?:error|ERR!) Missing script: |ERR_PNPM_NO_SCRIPT|^error Command "\S+" not found|` +
		`^g?make: \*\*\* No rule to make target \S+\.  Stop|^ERROR: file or directory not found: |: error: unrecognized arguments: |` +
		`^flag provided but not defined: |^stat \S+: directory not found$|^error: no such command: `)
	// volatile matches what differs between two runs of one failure: folders, addresses, positions and times.
	volatile = lazy(`(?:[A-Za-z]:)?[/\\](?:[^\s/\\:]+[/\\])+|0x[0-9a-fA-F]+|\b[0-9a-f]{7,}\b|\(\d+,\d+\):|(?::\d+)+(?::| -)?|\b\d+(?:\.\d+)?(?:[mµn]?s)?\b`)
)
