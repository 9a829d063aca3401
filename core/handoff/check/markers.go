package check

import (
	"regexp"
	"sync"
)

// A meaning is what a line of a runner's output tells.
type meaning int

const (
	passes     meaning = iota // the whole run passed
	partPasses                // one part passed, and another may not have
	fails                     // the run failed
	counts                    // the run failed, and the line says how many tests did
	failsTest                 // group "test" failed
	namesTest                 // group "test" failed if the run did: the line is also printed for a warning or a retry
	diagnoses                 // the line is a compiler's or linter's finding
	namesFlaw                 // it is one if the run failed
)

func (m meaning) isCause() bool { return m >= failsTest }

// A marker is a line that only a runner prints. Its groups may name the "place" (a package or a file of tests),
// the "file" of a finding, the "workspace", the "task", and the "class" and "test".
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
		{"go test", partPasses, "ok ", lazy(`^ok\s+(?P<place>\S+)\s+(?:[\d.]+s|\(cached\))(?:$|\s+coverage)`)},
		{"golangci-lint run", passes, "0 issues.", lazy(`^0 issues\.$`)},
		{"golangci-lint run", fails, " issues:", lazy(`^\d+ issues:$`)},
		{"", diagnoses, ".go:", lazy(`^(?:vet: )?(?P<file>\S+\.go):\d+:\d+: `)},

		{"pytest", failsTest, "::", lazy(`^(?:FAILED|ERROR) (?P<place>[^\s:]+)::(?:\S+::)?(?P<test>[^\s\[]+)`)},
		{"pytest", fails, "ERROR ", lazy(`^ERROR (?P<place>\S+\.py)(?:$| - )`)},
		{"pytest", counts, " failed", lazy(`^=* ?[1-9]\d* failed(?:, \d+ \w+)* in [\d.]+s`)},
		{"pytest", fails, " error", lazy(`^=* ?(?:\d+ \w+, )*[1-9]\d* errors? in [\d.]+s`)},
		{"pytest", passes, " passed", lazy(`^=* ?\d+ passed(?:, \d+ \w+)* in [\d.]+s`)},
		{"unittest", failsTest, ": test", lazy(`^(?:FAIL|ERROR): (?P<test>test\w*) \(`)},
		{"unittest", counts, "FAILED (", lazy(`^FAILED \((?:failures|errors)=`)},
		{"mypy", passes, "Success: no issues", lazy(`^Success: no issues found`)},
		{"ruff check", passes, "All checks passed!", lazy(`^All checks passed!$`)},
		{"", diagnoses, ".py:", lazy(`^(?P<file>\S+\.py):\d+:\d+: [A-Z]+\d+ `)},
		{"", fails, "Found ", lazy(`^Found [1-9]\d* errors?(?:\.$| in )`)},

		{"cargo test", failsTest, "... FAILED", lazy(`^test (?P<test>\S+) \.\.\. FAILED`)},
		{"cargo test", failsTest, " stdout ----", lazy(`^---- (?P<test>\S+) stdout ----`)},
		{"cargo test", counts, "test result: FAILED", lazy(`^test result: FAILED`)},
		{"cargo test", partPasses, "test result: ok", lazy(`^test result: ok\. [1-9]`)},
		{"cargo test", fails, "test failed", lazy("^error: (?:doc)?test failed(?:, to rerun pass `-p (?P<workspace>\\S+))?")},
		{"", fails, "error: could", lazy("^error: could not compile(?: `(?P<workspace>[^`]+))?")},
		{"", diagnoses, "error[", lazy(`^error\[E\d+\]: `)},
		{"cargo build", passes, "Finished `", lazy("^Finished `(?:dev|release)` profile")},

		{"tsc", diagnoses, "error TS", lazy(`^(?:\S+(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+: `)},
		{"jest", namesTest, "● ", lazy(`^● (?P<test>.+)$`)},
		{"vitest", failsTest, "FAIL ", lazy(`^FAIL +(?:\S+ +)?(?P<place>\S+\.\w+) > (?P<test>.+)`)},
		{"vitest", fails, "FAIL ", lazy(`^FAIL +(?:\S+ +)?(?P<place>\S+) \[ \S+ \]$`)},
		{"jest", fails, "FAIL ", lazy(`^FAIL +(?:\S+ +)?(?P<place>\S+\.[cm]?[jt]sx?)(?:$| )`)},
		{"jest", counts, " failed", lazy(`^(?:Tests|Test Suites):\s+[1-9]\d* failed`)},
		{"jest", fails, "threshold", lazy(`^Jest: .*coverage threshold .*not met`)},
		{"jest", passes, "Tests:", lazy(`^Tests:\s+(?:\d+ (?:skipped|todo), )*[1-9]\d* passed`)},
		{"vitest", counts, " failed", lazy(`^(?:Tests|Test Files)\s+[1-9]\d* failed`)},
		{"vitest", counts, "Errors  ", lazy(`^Errors  [1-9]\d* errors?$`)},
		{"vitest", passes, "Tests  ", lazy(`^Tests\s+[1-9]\d* passed`)},
		{"bun test", failsTest, "(fail) ", lazy(`^\(fail\) (?P<test>.+?)(?: \[[\d.]+m?s\])?$`)},
		{"bun test", counts, " fail", lazy(`^[1-9]\d* fail$`)},
		{"bun test", fails, "# Unhandled", lazy(`^# Unhandled error between tests`)},
		{"bun test", passes, "0 fail", lazy(`^0 fail$`)},
		{"node --test", namesTest, "✖ ", lazy(`^✖ (?P<test>.+) \([\d.]+ms\)$`)},
		{"node --test", namesTest, "not ok ", lazy(`^not ok \d+ - (?P<test>[^#]+)$`)},
		{"node --test", counts, " fail ", lazy(`^[#ℹ] fail [1-9]\d*$`)},
		{"node --test", counts, " cancelled ", lazy(`^[#ℹ] cancelled [1-9]\d*$`)},
		{"node --test", passes, " fail 0", lazy(`^[#ℹ] fail 0$`)},
		{"mocha", counts, " failing", lazy(`^[1-9]\d* failing$`)},
		{"mocha", partPasses, " passing", lazy(`^[1-9]\d* passing \(\w+\)$`)},
		{"playwright test", namesTest, " › ", lazy(`^(?:\d+\) )?(?:\[[^\]]+\] )?(?:› )?(?P<place>\S+\.[cm]?[jt]sx?):\d+:\d+ › (?P<test>.+?)[ ─]*$`)},
		{"playwright test", counts, " failed", lazy(`^[1-9]\d* failed$`)},
		{"playwright test", partPasses, " passed (", lazy(`^[1-9]\d* passed \([\d.]+m?[smh]\)$`)},
		{"eslint", namesFlaw, " error ", lazy(`^\d+:\d+ +error +\S`)},
		{"eslint", fails, " problem", lazy(`^✖ \d+ problems? \([1-9]`)},
		{"biome check", namesFlaw, " ━", lazy(`^(?:at )?(?P<file>[^\s:]+\.\w+)(?::\d+:\d+)? [a-z]\S* `)},
		{"biome check", fails, " were emitted", lazy(`^[×✖] Some (?:errors|warnings) were emitted`)},
		{"biome check", partPasses, "Checked ", lazy(`^Checked [1-9]\d* files? in \w+\. (?:No fixes applied|Fixed \d+ files?)\.$`)},

		{"mvn", failsTest, "<<< ", lazy(`^(?P<class>[\w.$]+)\.(?P<test>\w+)\S* +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$`)},
		{"mvn", failsTest, "<<< ", lazy(`^(?P<test>\w+)\((?P<class>[\w.$]+)\) +Time elapsed: .*<<< (?:FAILURE|ERROR)!$`)},
		{"mvn", namesTest, "[ERROR]   ", lazy(`^\[ERROR\]   (?P<class>[A-Z][\w$]*)\.(?P<test>\w+)(?::\d+\S*)? (?P<why>.+)`)},
		{"mvn", diagnoses, ":[", lazy(`^\[ERROR\] \S+\.\w+:\[\d+,\d+\] `)},
		{"mvn", counts, "Tests run: ", lazy(`^Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])`)},
		{"mvn", fails, "Failed to execute", lazy(`^Failed to execute goal .*?on project (?P<workspace>[^\s:]+)`)},
		{"mvn", fails, "BUILD FAILURE", lazy(`^BUILD FAILURE`)},
		{"mvn", passes, "BUILD SUCCESS", lazy(`^BUILD SUCCESS$`)},
		{"gradle", fails, "> Task ", lazy(`^> Task (?::(?P<workspace>\S+))?:(?P<task>\w+) FAILED$`)},
		{"gradle", failsTest, " FAILED", lazy(`^(?P<class>[\w.$]+) > (?:.+ > )?(?P<test>.+?)(?:\(.*\))? FAILED$`)},
		{"gradle", counts, " completed, ", lazy(`^\d+ tests? completed, [1-9]\d* failed`)},
		{"gradle", passes, "BUILD SUCCESSFUL", lazy(`^BUILD SUCCESSFUL`)},
		{"", diagnoses, "e: ", lazy(`^e: \S+\.kts?:`)},

		{"phpunit", namesTest, "::", lazy(`^\d+\) (?:[\w\\]+\\)?(?P<class>\w+)::(?P<test>\w+)`)},
		{"phpunit", fails, "S!", lazy(`^(?:FAILURES|ERRORS)!$`)},
		{"phpunit", counts, "Assertions: ", lazy(`^Tests: \d+, Assertions: \d+, (?:Errors|Failures): `)},
		{"phpunit", passes, "OK", lazy(`^OK(?: \([1-9]\d* tests?, |, but )`)},
		{"rspec", failsTest, "rspec ", lazy(`^rspec '?(?P<test>(?P<place>[^\s:\[']+)(?::\d+|\[[\d:]+\]))'? # (?P<title>.+)`)},
		{"rspec", counts, " example", lazy(`^\d+ examples?, (?:[1-9]\d* failures?|.* errors? occurred)`)},
		{"rspec", passes, " example", lazy(`^[1-9]\d* examples?, 0 failures`)},
		{"dotnet test", counts, "Failed! ", lazy(`^Failed! +- Failed:`)},

		{"", diagnoses, "error: ", lazy(`^\S+\.(?:c|cc|cpp|h|hpp|m|java|swift|pyi?):\d+(?::\d+)?: (?:fatal )?error: `)},
		{"", fails, ": *** ", lazy(`^g?make(?:\[\d+\])?: \*\*\* (?:\[(?:\S+ )?(?P<task>[^\s\]]+)\] Error \d+$|[^\[]|\[.*\] [^E])`)},
		{"", fails, "BUILD FAILED", lazy(`^BUILD FAILED`)},
		{"", fails, "ERROR task failed", lazy(`^(?:\[(?P<task>\S+)\] )?.*ERROR task failed$`)},
		{"", fails, "error: script ", lazy(`^error: script "(?P<task>[^"]+?)(?::fix)?" exited with code `)},
		{"", fails, "Lifecycle script", lazy("^npm (?:error|ERR!) Lifecycle script `(?P<task>[^`]+)` failed")},
		{"", fails, "_FIRST_FAIL", lazy(`^ERR_PNPM_RECURSIVE_\w+_FIRST_FAIL(?:[\s\pZ]+(?P<workspace>\S+)@\S+ (?P<task>\S+):)?`)},
		{"", fails, "failed", lazy(`^(?:ELIFECYCLE[\s\pZ]+\w+ failed|error Command failed with exit code |ERROR +run failed: )`)},
		{"", counts, " failed", lazy(`^(?:\d+ passed, )?[1-9]\d* failed(?:$|[,.]| \()`)},
	}
})

var (
	colours = lazy(`\x1b\[[0-9;?]*[A-Za-z]`)
	// trouble matches whole words, and not those in a path or an option.
	trouble = lazy(`(?i)(?:^|[\s\[("])(?:\w*(?:error|exception)s?|err!|fail(?:s|ed|ing|ures?)?|panic(?:ked)?|fatal|abort(?:ed)?|cannot|could not|` +
		`not found|no such|no tests|no projects|missing|denied|killed|timed out|usage|segmentation)(?:$|[\s:,!\[\])"]|\.(?:$|\s))|✖|✗|❌|×`)
	noTrouble = lazy(`(?i)\b(?:0|no) (?:errors?|fail\w*)|\b(?:errors?|fail\w*)[:= ]+0\b`)
	mistyped  = lazy(`^npm (?:error|ERR!) (?:Missing script: |No workspaces found)|ERR_PNPM_NO_SCRIPT|^error Command "\S+" not found|` +
		`^error: Script not found |^g?make: \*\*\* (?:No rule to make target \S+\.  Stop|No targets specified)|` +
		`^ERROR: (?:file or directory )?not found: |: error: unrecognized arguments: |^flag provided but not defined: |` +
		`^stat \S+: directory not found$|^(?i:error): (?:no such command: |unrecognized subcommand |unexpected argument |unknown (?:flag|option|command))|` +
		`^(?:Error: )?No test(?:s| files) found|^named files must |^FAIL\s+\./\S+ \[setup failed\]|` +
		`^Task '\S+' not found in |Unknown lifecycle phase|cd:(?:\d+:| \S+:)? [Nn]o such file`)
	notStarted = lazy(`command not found|Command "\S+" not found$|^(?:\S*/)?sh: \d+: \S+: not found$|: No module named \w+$|exec format error|^ssh: |` +
		`Cannot connect to the Docker daemon|^service "\S+" is not running|^Error response from daemon: |^Error from server |` +
		`go\.mod file not found|does not contain main module|^npm (?:error|ERR!) code ENOENT|can't load config`)
	// telling matches a line that says why a test failed.
	telling  = lazy(`^(?i:expected|received|got|actual|left|right|assertion|panic|error|failed asserting)(?:$|[\s:])|^[\w.]+(?:Error|Exception)\b|_test\.go:\d+: `)
	testFile = lazy(`^test_\w+\.py$|_(?:test|spec)\.(?:py|rb|sh)$|\.(?:test|spec)\.\w+$`)
	// volatile matches what differs between two runs of one failure: folders, addresses, positions and times.
	volatile = lazy(`(?:[A-Za-z]:)?[/\\](?:[^\s/\\:]+[/\\])+|0x[0-9a-fA-F]+|\b[0-9a-f]{7,}\b|\(\d+,\d+\):|(?::\d+)+(?::| -)?|\b\d+(?:\.\d+)?(?:[mµn]?s)?\b`)
)
