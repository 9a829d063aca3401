package check

import "ecc/core/english/prose"

// A tool is a family of commands that are checks.
type tool struct {
	names  prose.Phrases // the program and its subcommand
	role   Role
	silent bool // prints nothing when it passes
}

// tools are the checks known by name. Any other task of a task runner is known by the words in roles.
var tools = []tool{
	{names: "go test|gotestsum|pytest|unittest|tox|nox|cargo test|cargo nextest|jest|vitest|mocha|playwright test|cypress run|" +
		"bun test|deno test|node --test|rspec|rails test|phpunit|ctest|dotnet test|swift test|mix test|flutter test|dart test|" +
		"bazel test|zig test|manage.py test|bats", role: Test},
	{names: "go build|go install|tsc|vue-tsc|gcc|g++|cc|clang|clang++|javac|rustc", role: Build, silent: true},
	{names: "cargo build|cargo check|dotnet build|swift build|mix compile|cmake --build|ninja|bazel build|zig build|vite build|" +
		"next build|webpack|docker build", role: Build},
	{names: "go vet|staticcheck|eslint|flake8|shellcheck", role: Lint, silent: true},
	{names: "golangci-lint run|cargo clippy|ruff check|mypy|pyright|pylint|rubocop|biome check|pre-commit run|terraform validate", role: Lint},
}

// roles tell what a task or script does from a word in its name.
var roles = []tool{
	{names: "test|tests|spec|specs|e2e|check|verify|ci|coverage", role: Test},
	{names: "lint|vet|typecheck|types|clippy", role: Lint},
	{names: "build|compile|all|package|assemble", role: Build},
}

// builtBy names the tests that cannot pass unless a build does.
var builtBy = map[string]string{"go build": "go test", "cargo build": "cargo test", "cargo check": "cargo test"}

const (
	shells prose.Phrases = "sh|bash|zsh"
	// launchers only start the command that follows them.
	launchers prose.Phrases = "env|time|nice|sudo|command|exec|timeout|npx|bunx|uvx|npm exec|pnpm exec|pnpm dlx|yarn exec|yarn dlx|uv run|" +
		"poetry run|pipenv run|pdm run|hatch run|bundle exec|mise exec|mise x|python -m|coverage run -m|xvfb-run|go tool"
	interpreters prose.Phrases = "sh|bash|zsh|python|node|ruby|php|perl|tsx|ts-node|deno run|go run"
	taskRunners  prose.Phrases = "make|just|task|rake|mise run|mvn|mvnw|gradle|gradlew|turbo run|turbo|nx|npm|npm run|pnpm|pnpm run|yarn|yarn run|bun run"
	// scriptRunners all run the scripts of package.json.
	scriptRunners prose.Phrases = "npm|pnpm|yarn|bun"
	// probes look or tidy. Their failure is an answer, not a fault.
	probes prose.Phrases = "ls|ll|cat|head|tail|less|grep|egrep|rg|ag|find|fd|tree|wc|sed|awk|cut|tr|sort|uniq|nl|diff|cmp|file|stat|du|df|" +
		"test|[|true|false|which|type|whereis|pwd|printf|printenv|export|source|.|unset|date|sleep|wait|exit|ps|pgrep|pkill|kill|lsof|" +
		"mkdir|rmdir|rm|cp|mv|ln|touch|chmod|tee|xargs|jq|yq|xxd|od|open|cd|pushd|popd|git|gh|curl|wget|ping|nc|dig|man|tar|unzip|" +
		"realpath|readlink|basename|dirname|uname|whoami|id|mktemp|gofmt|goimports|prettier|black|apply_patch|ecc|sqlite3|" +
		"go doc|go list|go env|go version|go fmt|cargo fmt|npm ls|npm list|npm view|npm outdated|npm audit|pip show|pip list|" +
		"docker ps|docker logs|docker inspect|kubectl get|kubectl describe|kubectl logs|dir|get-content|get-childitem|select-string"

	// Options are compared in lower case, without dashes.
	inert     prose.Phrases = "help|version|list|collect-only|co|listtests|no-run|dry-run"
	excluding prose.Phrases = "skip|deselect|ignore|exclude"
	filtering prose.Phrases = excluding + "|run|k|m|t|g|grep|testnamepattern|testpathpattern|filter|test|tests|package|project|dtest"
	narrowing prose.Phrases = "short|lf|last-failed|lib|doc|onlychanged|changed|dskiptests"
	modal     prose.Phrases = "race|release|all-features"
	varying   prose.Phrases = "tags|features|config|c"
	valued    prose.Phrases = "count|timeout|n|j|o|p|parallel|coverprofile|tb|maxfail|reporter|format|out-format|ldflags|bench|benchtime|cpu|maxworkers"
)
