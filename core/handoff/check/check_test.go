package check_test

import (
	"cmp"
	"os"
	"strings"
	"testing"

	"ecc/core/handoff/check"
)

// output returns what the real tool printed for a small project.
func output(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func judge(command string, exit *int, output string) check.Report {
	return check.Judge(check.Run{Command: command, Exit: exit, Output: output})
}

var runners = []struct{ name, command, cause string }{
	{"go", "go test ./...", "TestTotal: cart_test.go:3: Total(2, 3) = -1, want 5"},
	{"pytest", "python3 -m pytest", "test_cart.py::test_total - assert -1 == 5"},
	{"cargo", "cargo test", "tests::adds: assertion `left == right` failed left: -1 right: 5"},
	{"tsc", "npx tsc", "error TS2322: Type 'string' is not assignable to type 'number'."},
	{"jest", "npm test", "cart adds prices: Expected: 5 Received: -1"},
	{"vitest", "npx vitest run", "cart adds prices: AssertionError: expected -1 to be 5"},
	{"bun", "bun test", "cart adds prices: error: expect(received).toBe(expected) Expected: 5 Received: -1"},
	{"node", "node --test", "adds prices: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal: -1 !== 5"},
	{"maven", "./mvnw -B clean test", "CartTest#addsPrices: java.lang.AssertionError: expected:<5> but was:<-1>"},
	{"gradle", "./gradlew test", "CartTest.addsPrices: java.lang.AssertionError at CartTest.java:2"},
	{"phpunit", "vendor/bin/phpunit tests", "CartTest::testAddsPrices: Failed asserting that -1 is identical to 5."},
	{"rspec", "bundle exec rspec", "./spec/cart_spec.rb:2: Cart adds prices: expected: 5 got: -1"},
	{"make", "make", "error: ‘c’ undeclared"},
}

func TestRealRunnersByExitCodeAndBySummary(t *testing.T) {
	for _, r := range runners {
		for _, way := range []struct {
			suffix     string
			fail, pass *int
		}{{"", new(1), new(0)}, {" 2>&1 | tail -60", new(0), new(0)}, {"", nil, nil}, {" || true", new(0), new(0)}} {
			command := r.command + way.suffix
			failure := judge(command, way.fail, output(t, r.name+"-fail")).Failure
			if failure == nil || !strings.Contains(failure.Summary(), r.cause) {
				t.Errorf("%s: failure = %+v, want %q", command, failure, r.cause)
				continue
			}
			pass := judge(command, way.pass, output(t, r.name+"-pass"))
			// Neither prints a summary when it passes, and with no exit code it may not have ended.
			unknowable := (r.name == "make" || r.name == "tsc") && way.pass == nil
			if resolved := len(pass.Remaining(failure)) == 0; pass.Failure != nil || resolved == unknowable {
				t.Errorf("%s: passing run gave %+v", command, pass)
			}
		}
	}
}

func TestASignatureSurvivesMovedLinesAndOtherOptions(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range runners {
		first := judge(r.command, new(1), output(t, r.name+"-fail")).Failure
		again := judge(r.command, new(1), output(t, r.name+"-fail-again")).Failure
		signature := first.Causes[0].Signature
		if again.Causes[0].Signature != signature || seen[signature] {
			t.Errorf("%s: %+v, then %+v", r.name, first.Causes, again.Causes)
		}
		seen[signature] = true
	}
	test := judge("go test ./...", new(1), output(t, "go-broken")).Failure
	if !test.Repeats(judge("go vet ./...", new(1), output(t, "govet-fail")).Failure) {
		t.Error("one compile error has two signatures")
	}
	if got := judge("cargo build | tail", new(0), output(t, "cargo-broken")).Failure.Summary(); !strings.Contains(got, "E0425") {
		t.Error(got)
	}
}

func TestWhatIsNoFailure(t *testing.T) {
	for _, c := range []struct {
		command string
		exit    *int
		output  string
	}{
		{"grep -r missing .", new(1), ""},
		{"ls nowhere", new(2), "ls: cannot access 'nowhere': No such file or directory"},
		{"cat old.log", new(0), output(t, "go-fail")},
		{`git commit -m "make go test pass"`, new(1), "nothing to commit"},
		{"npm test", nil, "12 passed, 0 failed"},
		{"go test ./errors", nil, "ok  \tshop/errors\t0.1s"},
		{"go test ./...", new(0), output(t, "go-fail")},
		{"go test ./... && grep x y", new(1), output(t, "go-pass")},
		{"go build ./... && ls out", new(2), "ls: cannot access 'out'"},
		{"go test ./... | grep FAIL", new(1), ""},
		{"pytest", new(130), "KeyboardInterrupt"},
		{"python3 -c 'import yaml'", new(1), "ModuleNotFoundError: No module named 'yaml'"},
		{"frobnicate", new(127), "frobnicate: command not found"},
		{"npm run lint", new(1), "npm error Missing script: \"lint\"\nnpm error\nnpm error To see a list of scripts, run:"},
		{"make lint", new(2), "make: *** No rule to make target 'lint'.  Stop."},
		{"pytest test/", new(4), "ERROR: file or directory not found: test/"},
		{"cargo --version", new(1), ""},
		{"echo 'unclosed", new(2), ""},
	} {
		if got := judge(c.command, c.exit, c.output).Failure; got != nil {
			t.Errorf("%s: %+v", c.command, got)
		}
	}
}

func TestWhichPassResolvesAFailure(t *testing.T) {
	for _, c := range []struct {
		runner, failed, passed string
		want                   bool
	}{
		{"go", "go test ./cart -run TestTotal", "env CI=1 timeout 60 go test -count 1 ./...", true},
		{"go", "go test ./...", "go test ./cart/", true},
		{"go", "go test ./...", "go test -run '^TestTotal$' ./cart", true},
		{"go", "go test ./...", "bash -lc 'make test'", true},
		{"go", "make test", "go test ./...", true},
		{"go", "cd /home/x/shop && go test ./...", "go test ./...", true},
		{"go", "go test ./...", "go test ./errors", false},
		{"go", "go test ./...", "go test -run TestEmpty ./...", false},
		{"go", "go test ./...", "go test -skip TestTotal ./...", false},
		{"go", "go test ./...", "go vet ./...", false},
		{"go", "go test ./...", "go test ./... | head -3", false},
		{"go", "go test -race ./...", "go test ./...", false},
		{"go", "cd api && go test ./...", "cd web && go test ./...", false},
		{"pytest", "pytest -x", "uv run pytest test_cart.py::test_total", true},
		{"pytest", "pytest", "pytest test_cart.py::test_error_message", false},
		{"pytest", "pytest", "pytest -k 'not test_total'", false},
		{"pytest", "pytest", "pytest --collect-only", false},
		{"cargo", "cargo test", "cargo test adds", true},
		{"cargo", "cargo test", "cargo test error_free", false},
		{"jest", "npm run test", "pnpm test", true},
		{"jest", "npx jest", "yarn test", true},
		{"jest", "npm test", "npm test -- other.test.js", false},
		{"jest", "npm test", "npm run lint", false},
		{"make", "make fmt && make lint && make test", "make lint", false},
	} {
		failure := judge(c.failed, new(1), output(t, c.runner+"-fail")).Failure
		if got := len(judge(c.passed, new(0), output(t, c.runner+"-pass")).Remaining(failure)) == 0; got != c.want {
			t.Errorf("%q after %q: resolved = %v", c.passed, c.failed, got)
		}
	}
}

// Whatever shows a failure through a pipe must be able to show that it is over.
func TestAFailureBehindAPipeCanEnd(t *testing.T) {
	const lint, mocha = "✖ 1 problem (1 error, 0 warnings)", "3 passing\n1 failing"
	for _, c := range []struct {
		command, failing, again, output string
		want                            bool
	}{
		{"npm run lint | tail", lint, "", "> eslint .", true},
		{"npm test | tail", mocha, "npm test 2>&1 | tail -3", "4 passing (9ms)", true},
		{"rspec | tail", "3 examples, 1 failure", "", "3 examples, 0 failures", true},
		{"mvn test | tail", "[INFO] BUILD FAILURE", "", "Tests run: 2, Failures: 0, Errors: 0\n[INFO] BUILD SUCCESS", true},
		{"python manage.py test | tail", "FAILED (failures=1)", "", "Ran 2 tests in 0.1s\n\nOK", true},
		{"bun test | tail", "1 pass\n1 fail", "", "2 pass\n0 fail", true},
		{"dotnet test | tail", "Failed!  - Failed:     1", "", "Passed!  - Failed:     0, Passed:     2", true},
		{"go test ./... | grep -E '^(ok|FAIL)'", "FAIL\tshop\t0.1s", "", "ok  \tshop\t0.1s", true},
		{"go test ./... | grep -E '^(ok|FAIL)'", "FAIL\tshop\t0.1s", "go test ./... | grep ^ok", "ok  \tshop/other\t0.1s", false},
		{"npm test | tail", mocha, "", "Error: Cannot find module './cart'", false},
		{"npm test | tail", mocha, "npm test -- other.js | tail", "1 passing", false},
		{"npm test | tail", mocha, "npm test | head -1", "> mocha", false},
		{"npm test | tail", mocha, "timeout 5 npm test | tail", "> mocha", false},
		{"npm test | tail", mocha, "npm test > log; echo started", "started", false},
		{"npm test | tail", mocha, "npm test &", "", false},
	} {
		failure := judge(c.command, new(0), c.failing).Failure
		if failure == nil {
			t.Errorf("%s: %q is no failure", c.command, c.failing)
			continue
		}
		if got := len(judge(cmp.Or(c.again, c.command), new(0), c.output).Remaining(failure)) == 0; got != c.want {
			t.Errorf("%+v: resolved = %v", c, got)
		}
	}
}

func TestAMissingPrerequisiteIsAFailure(t *testing.T) {
	if judge("make", new(2), "make: *** No rule to make target 'cart.c', needed by 'cart'.  Stop.").Failure == nil {
		t.Error("it was taken for a mistyped target")
	}
}

func TestAProgramFailsByItsExitCode(t *testing.T) {
	trace := "Traceback (most recent call last):\n  File \"seed.py\", line 3\n    raise error\nKeyError: 'owner'\n"
	failure := judge("python seed.py --all", new(1), trace).Failure
	if failure == nil || failure.Summary() != "KeyError: 'owner'" {
		t.Fatalf("%+v", failure)
	}
	if len(judge("python3 ./seed.py", new(0), "").Remaining(failure)) > 0 || len(judge("python other.py", new(0), "").Remaining(failure)) == 0 {
		t.Error("only the same program resolves it")
	}
}

func FuzzJudge(f *testing.F) {
	f.Add("cd a && (set -e; go test -run 'A|B' ./... | head -n 5) || make -C", 1, "--- FAIL: TestA\n")
	f.Fuzz(func(t *testing.T, command string, exit int, output string) {
		if failure := judge(command, &exit, output).Failure; failure != nil && (len(failure.Causes) == 0 || len(failure.Suspects) == 0) {
			t.Errorf("a failure without a cause or a check: %+v", failure)
		}
	})
}
