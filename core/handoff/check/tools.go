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
	{names: "go test|pytest|unittest|cargo test|cargo nextest|jest|vitest|mocha|playwright test|cypress run|bun test|deno test|" +
		"node --test|rspec|rails test|phpunit|ctest|dotnet test|swift test|mix test|flutter test|dart test|bazel test|zig test|bats|" +
		delegators, role: Test},
	{names: "go build|tsc|vue-tsc|gcc|g++|cc|clang|clang++|javac|rustc", role: Build, silent: true},
	{names: "cargo build|cargo check|dotnet build|swift build|mix compile|cmake --build|ninja|bazel build|zig build|vite build|" +
		"next build|webpack|docker build|docker compose build", role: Build},
	{names: "go vet|staticcheck|eslint|flake8|shellcheck", role: Lint, silent: true},
	{names: "golangci-lint run|cargo clippy|ruff check|mypy|pyright|pylint|rubocop|biome check|biome lint|biome ci|oxlint|next lint|" +
		"svelte-check|phpstan|deno check|deno lint|pre-commit run|terraform validate", role: Lint},
}

// roles tell what a task or script does from a word in its name.
var roles = []tool{
	{names: "test|tests|spec|specs|e2e|coverage", role: Test},
	{names: "lint|vet|typecheck|types|tsc|clippy|eslint|mypy", role: Lint},
	{names: "build|compile|assemble", role: Build},
}

// includedIn names the checks that cannot pass unless another one would.
var includedIn = map[string]prose.Phrases{
	"go build":    "go test|go vet",
	"go test -c":  "go test",
	"cargo build": "cargo test",
	"cargo check": "cargo test|cargo build|cargo clippy",
	"mvn compile": "mvn test|mvn package|mvn verify|mvn install",
	"mvn test":    "mvn package|mvn verify|mvn install",
	"mvn package": "mvn verify|mvn install",
	"mvn verify":  "mvn install",
	"gradle test": "gradle check|gradle build",
}

// Programs.
const (
	shells prose.Phrases = "sh|bash|zsh"
	// launchers only start the command that follows them.
	launchers prose.Phrases = "env|time|nice|nohup|sudo|command|exec|timeout|gtimeout|npx|bunx|uvx|uv run|poetry run|pipenv run|pdm run|" +
		"hatch run|conda run|bundle exec|mise exec|mise x|python -m|coverage run -m|xvfb-run|go tool|cross-env"
	interpreters prose.Phrases = "sh|bash|zsh|python|node|ruby|php|perl|tsx|ts-node|deno run|go run"
	// toolFamilies take options before their subcommand.
	toolFamilies prose.Phrases = "go|cargo"
	// delegators print the summary of the test runner that they start.
	delegators prose.Phrases = "gotestsum|tox|nox|manage.py test|artisan test"
	// scriptRunners all run the scripts of package.json.
	scriptRunners prose.Phrases = "npm|pnpm|yarn|bun"
	taskRunners   prose.Phrases = "make|task|rake|mvn|gradle|turbo|nx|lerna|just|mise run|composer|deno task|" + scriptRunners
	// oneTask are the task runners whose further words are the task's arguments.
	oneTask prose.Phrases = "just|mise|composer|deno"
	// probes look or tidy. Their failure is an answer, not a fault.
	probes prose.Phrases = "ls|ll|cat|head|tail|less|grep|egrep|rg|ag|find|fd|tree|wc|sed|awk|cut|tr|sort|uniq|nl|diff|cmp|file|stat|du|df|" +
		"test|[|true|false|which|type|whereis|pwd|printf|printenv|export|source|.|unset|date|sleep|wait|exit|ps|pgrep|pkill|kill|lsof|" +
		"mkdir|rmdir|rm|cp|mv|ln|touch|chmod|tee|xargs|jq|yq|xxd|od|open|cd|pushd|popd|git|gh|curl|wget|ping|nc|dig|man|tar|unzip|" +
		"realpath|readlink|basename|dirname|uname|whoami|id|mktemp|gofmt|goimports|prettier|black|apply_patch|ecc|sqlite3|echo|read|" +
		"go doc|go list|go env|go version|go fmt|cargo fmt|npm ls|npm list|npm view|npm outdated|npm audit|pip show|pip list|" +
		"docker ps|docker logs|docker inspect|docker compose ps|docker compose logs|kubectl get|kubectl describe|kubectl logs|" +
		"dir|get-content|get-childitem|select-string"
)

// Subcommands, and the words of a task's name.
const (
	runs            prose.Phrases = "run|run-script|run-many|foreach"
	executes        prose.Phrases = "exec|dlx|x"
	proxyVerbs      prose.Phrases = "run|exec|proxy|test|lint"
	packageCommands prose.Phrases = "install|i|ci|add|remove|uninstall|update|upgrade|link|init|create|publish|pack"
	// choreWords mark a task that makes or starts something, whatever else its name says.
	choreWords  prose.Phrases = "generate|gen|deploy|publish|install|setup|clean|seed|serve|start|watch"
	wholeBuilds prose.Phrases = "all|package"
	wholeChecks prose.Phrases = "check|checks|verify|validate|ci"
	fillers     prose.Phrases = "run|all|unit|integration|local"
)

// Options, as they are typed.
const (
	inlineCode     prose.Phrases = "-|-c|-e|-p|-r|--eval|--print"
	launcherValues prose.Phrases = "--with|--extra|--group|--from|--python|--package|-p|-u"
	taskValues     prose.Phrases = "--tests|-x|--exclude-task|-f|-P|-T|-s|--console|--concurrency|--output-logs"
)

// Options, in lower case and without dashes.
const (
	inert     prose.Phrases = "help|version|list|collect-only|co|listtests|no-run|dry-run"
	excluding prose.Phrases = "skip|deselect|ignore|exclude|grep-invert|exclude-task"
	// naming are the filters that choose tests by their names.
	naming    prose.Phrases = "run|k|t|g|grep|example|testnamepattern|test-name-pattern|filter|tests|dtest"
	filtering prose.Phrases = excluding + "|" + naming + "|m|testpathpattern|testpathpatterns|test|package|project|testsuite"
	narrowing prose.Phrases = "short|lf|last-failed|lib|doc|onlychanged|changed|dskiptests|dmaven.test.skip"
	modal     prose.Phrases = "race|release|all-features"
	varying   prose.Phrases = "tags|features|config|c"
	valued    prose.Phrases = "count|timeout|n|j|o|p|parallel|coverprofile|tb|maxfail|reporter|format|out-format|ldflags|bench|benchtime|" +
		"cpu|maxworkers|workers|console|test-reporter|max-warnings"
	nxTargets prose.Phrases = "t|target|targets"
)
