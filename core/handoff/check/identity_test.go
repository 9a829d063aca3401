package check_test

import (
	"fmt"
	"strings"
	"testing"

	"ecc/core/event"
	"ecc/core/handoff/check"
)

// at runs "folder: command" in that folder.
func at(command string, exit int, output string) check.Report {
	run := check.Run{Command: command, Exit: &exit, Output: output}
	if dir, rest, ok := strings.Cut(command, ": "); ok {
		run.Dir, run.Command = dir, rest
	}
	return check.Judge(run)
}

func TestWrapperWorkspaceAndFolderTellChecksApart(t *testing.T) {
	// The commands of a row are one check. No two rows are.
	rows := [][]string{
		{"pytest", "uv run --with pytest-cov --frozen pytest", "rtk pytest", "doppler run -- python3 -m pytest", "sudo -u app pytest"},
		{"uv run --package billing pytest", "uv run --no-sync --package=billing python -m pytest"},
		{"uv run --package search pytest"},
		{"docker compose exec web pytest", "docker-compose run --rm -e CI=1 web sh -c 'pytest -q'", "docker compose exec -T web uv run pytest"},
		{"docker compose exec worker pytest"},
		{"docker exec -it web pytest", "docker exec -u root web pytest"},
		{"docker run --rm -v $PWD:/app python pytest"},
		{"kubectl exec -n test web -- pytest", "kubectl --namespace=test exec -it web -- pytest"},
		{"kubectl exec -n live web -- pytest"},
		{"ssh -p 2222 builder 'cd app && pytest'", `ssh -t builder "cd app; pytest -q"`},
		{"ssh builder pytest"},
		{"npm test", "pnpm run test", "cd ~/shop && yarn test", "packages/api: cd ../.. && bun run test"},
		{"npm test --workspace=api", "npm -w packages/api test", "pnpm --filter @shop/api test", "yarn workspace api test", "bun --filter api test",
			"packages/api: npm test", "cd packages/api && npm test", "npm --prefix packages/api test", "packages/web: cd packages/api && npm test"},
		{"npm test -w web", "pnpm -F web run test", "packages/api: cd ../web && npm test"},
		{"pnpm --filter api exec tsc", "cd apps/api && npx tsc -p .", "tsc --project apps/api/tsconfig.json"},
		{"npx tsc -p tsconfig.test.json"},
		{"npx tsc"},
		{"turbo run test --filter=api", "pnpm turbo test -F api"},
		{"turbo run test --filter=web"},
		{"nx test api", "npx nx run api:test", "nx run-many -t test -p api"},
		{"nx test web"},
		{"cargo test -p api", "cargo +nightly test --package=api", "cargo test --manifest-path crates/api/Cargo.toml"},
		{"cargo test -p web"},
		{"mvn -pl api test", "./mvnw test -pl :api -q"},
		{"mvn -pl web test"},
		{"./gradlew :api:test", "gradle -p api test"},
		{"./gradlew :web:test"},
		{"go -C api test ./...", "api: go test ./..."},
	}
	for i, row := range rows {
		for _, failed := range row {
			failure := at(failed, 1, "it broke").Failure
			if failure == nil || failure.Suspects[0].Role == check.Program {
				t.Errorf("%s: %+v", failed, failure)
				continue
			}
			for j, other := range rows {
				for _, passed := range other {
					if resolved := len(at(passed, 0, "").Remaining(failure)) == 0; resolved != (i == j) {
						t.Errorf("%q after %q: resolved = %v", passed, failed, resolved)
					}
				}
			}
		}
	}
}

func TestAWiderOrSufficientRunResolves(t *testing.T) {
	const inAPI = "test adds ... FAILED\nerror: test failed, to rerun pass `-p api --lib`"
	const notCompiled = "vet: cart/cart_test.go:3:2: undefined: Total"
	for _, c := range []struct {
		failed, output, passed string
		want                   bool
	}{
		{"pnpm --filter api test", "", "pnpm -r test", true},
		{"packages/api: npm test", "", "npm test --workspaces", true},
		{"npm test --workspaces", "", "npm test -w api", false},
		{"cargo test -p api", "", "cargo test", true},
		{"cargo test", inAPI, "cargo test -p api", true},
		{"cargo test", inAPI, "cargo test -p web", false},
		{"mvn -pl api test", "", "mvn clean verify", true},
		{"mvn test", "", "mvn install -DskipTests", false},
		{"./gradlew :api:test", "", "./gradlew build", true},
		{"./gradlew test", "", "./gradlew build -x test", false},
		{"npm run lint", "", "npm run lint:fix", true},
		{"make lint test", "make: *** [Makefile:4: lint] Error 1", "make lint", true},
		{"go vet ./...", notCompiled, "go test ./cart", true},
		{"go vet ./...", "cart/cart.go:3:2: unreachable code", "go test ./...", false},
		{"go test ./...", output(t, "go-broken"), "go vet ./...", true},
		{"web: cd api && npm test", "", "api: npm test", true}, // as capture shortens "cd /shop/api"
		{"mvn test", output(t, "maven-fail"), "mvn test -Dtest=CartTest#addsPrices", true},
		{"mvn test", output(t, "maven-fail"), "mvn test -Dtest=VatTest", false},
		{"gradle test", output(t, "gradle-fail"), "gradle test --tests shop.CartTest", true},
		{"gradle test", output(t, "gradle-fail"), "gradle test --tests CartTest.reportsAnError", false},
		{"npm test", output(t, "vitest-fail"), "npx vitest run -t 'cart adds'", true},
		{"npm test", output(t, "vitest-fail"), "npx vitest run -t reports", false},
		{"rspec", output(t, "rspec-fail"), "rspec spec/cart_spec.rb:2", true},
		{"rspec", output(t, "rspec-fail"), "rspec spec/cart_spec.rb:3", false},
		{"phpunit", output(t, "phpunit-fail"), "phpunit --filter testAddsPrices", true},
	} {
		failure := at(c.failed, 1, c.output).Failure
		if got := len(at(c.passed, 0, "").Remaining(failure)) == 0; got != c.want {
			t.Errorf("%q after %q: resolved = %v", c.passed, c.failed, got)
		}
	}
}

func TestTheSameMessageInAnotherWorkspaceIsAnotherFailure(t *testing.T) {
	api := at("npm test -w api", 1, output(t, "jest-fail")).Failure
	if at("npm test -w web", 1, output(t, "jest-fail")).Failure.Repeats(api) || !at("api: npx jest", 1, output(t, "jest-fail")).Failure.Repeats(api) {
		t.Error("only the same workspace repeats it")
	}
}

func TestOnlyARealCheckHasItsRole(t *testing.T) {
	for role, commands := range map[check.Role][]string{
		check.Test:  {"./scripts/run-tests.sh", "python test_cart.py", "make check", "gradle testDebugUnitTest", "docker compose run --rm tests", "rtk test bun run test"},
		check.Lint:  {"npm run format:check", "pnpm type-check", "npm run check-types"},
		check.Build: {"make", "mvn install", "bun --filter web build", "go test -c ./cart"},
		check.Program: {"npm ci", "pnpm --filter e2e add zod", "go run check_endpoint.go", "python /tmp/test.py", "./verify-backup", "npm run db:seed:test",
			"npm run generate:types", "pip install pytest", "brew install make", "docker compose up", "go install example.com/lint@latest"},
		"": {"rtk grep x src", "rtk proxy git log", "docker compose exec web ls x", "ssh builder 'grep x y'", "uv run --quiet python -c 'x'"},
	} {
		for _, command := range commands {
			var got check.Role
			if failure := at(command, 1, "it broke").Failure; failure != nil {
				got = failure.Suspects[0].Role
			}
			if got != role {
				t.Errorf("%s: role = %q, want %q", command, got, role)
			}
		}
	}
}

func TestACheckThatCouldNotStartIsOnlyAProgram(t *testing.T) {
	for _, report := range []check.Report{
		at("npm run typecheck", 127, "sh: 1: tsc: not found"),
		at("python -m pytest", 1, "/usr/bin/python: No module named pytest"),
		at("docker compose exec web pytest", 1, `service "web" is not running`),
	} {
		if report.Failure == nil || report.Failure.Suspects[0].Role != check.Program {
			t.Errorf("%+v", report.Failure)
		}
	}
}

func TestWhatHiddenResultsProve(t *testing.T) {
	failure := at("go test ./...", 1, output(t, "go-fail")).Failure
	for _, c := range []struct {
		command string
		exit    *int
		output  string
		want    bool
	}{
		{"source .env && go test ./... | tail", new(0), event.Withheld, false},
		{"source .env && go test ./...", new(0), event.Withheld, true},
		{"go test ./...", nil, "", false},
		{"go test ./...", nil, "ok  \tshop/errors\t0.1s", false},
		{"timeout 5 go test ./...", new(124), "ok  \tshop/errors\t0.1s", false},
		{"go test ./... | grep -v ^ok | head", new(0), "", true},
		{"go test ./... | grep FAIL", new(1), "", true},
		{"go test ./... | grep panic", new(1), "", false},
		{`go test ./... >log; echo "exit=$?"`, new(0), "exit=0", true},
		{`go test ./... >log; echo "exit=$?"`, new(0), "exit=1", false},
		{`go test ./... >log && echo fine || echo failed`, new(0), "fine", true},
		{`go test ./... | wc -l && echo fine`, new(0), "7\nfine", false},
		{"git stash && go test ./... && git stash pop", new(0), output(t, "go-pass"), false},
		{"rtk go test ./...", new(0), output(t, "go-fail"), false},
	} {
		if got := len(judge(c.command, c.exit, c.output).Remaining(failure)) == 0; got != c.want {
			t.Errorf("%s, printing %q: resolved = %v", c.command, c.output, got)
		}
	}
}

func TestTheCheckThatFailedIsBlamed(t *testing.T) {
	for _, c := range []struct{ command, output, want string }{
		{"bun run test && bun run lint", "error: logged by a test\n2 pass\n0 fail\nbad indent\nerror: script \"lint\" exited with code 1", "bun run lint"},
		{"go test ./... | tail; golangci-lint run | tail", "ok  \tshop\t0.1s\ncart.go:3:2: unused\n1 issues:", "golangci-lint run"},
		{"go test ./cart | tail; go test ./vat | tail", "ok  \tshop/cart\t0.1s\nFAIL\tshop/vat\t0.1s", "go test ./vat"},
		{"api: npm run lint && npm test", "it broke", "cd api && npm run lint && npm test"},
	} {
		failure := at(c.command, 1, c.output).Failure
		if failure == nil || failure.Command() != c.want || strings.Contains(failure.Summary(), "logged") {
			t.Errorf("%s: %+v", c.command, failure)
		}
	}
}

func TestAGroupIsNoFailingTest(t *testing.T) {
	for _, name := range []string{"node", "node-tap", "maven", "bun"} {
		if causes := at("make test", 1, output(t, name+"-fail")).Failure.Causes; len(causes) != 1 || !strings.Contains(causes[0].Text, "-1") {
			t.Errorf("%s: %+v", name, causes)
		}
	}
}

func TestHugeInputLeavesASmallFailure(t *testing.T) {
	var text strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&text, "--- FAIL: Test%d\nFAIL\tshop/p%d\t0.1s\n", i, i)
	}
	text.WriteString("cart.go:1:1: " + strings.Repeat("/a", 1<<20))
	failure := at("go test ./...", 1, text.String()).Failure
	if size := len(fmt.Sprint(*failure)); size > 4000 || len(failure.Causes)+failure.More != 20001 {
		t.Errorf("%d bytes, and %d more causes", size, failure.More)
	}
}
