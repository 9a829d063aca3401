package check

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// throughScriptRunner returns the command that npm or its like starts, as in "pnpm --filter web exec tsc" or
// "yarn jest". It reports false for a script of package.json.
func (s *step) throughScriptRunner(argv []string) ([]string, bool) {
	runner, args, ok := cutCommand(argv, scriptRunners)
	if !ok {
		return nil, false
	}
	located := *s
	args = located.beforeTask(runner, args)
	_, _, isTool := findTool(args)
	switch {
	case len(args) > 1 && executes.Is(args[0]):
		args = located.launched(runner, args[1:])
	case runner == "npm" || !isTool && !begins(args, "turbo|nx|lerna"):
		return nil, false
	}
	*s = located
	return args, true
}

// beforeTask reads a script runner's own options, and returns the arguments from the script's name on.
func (s *step) beforeTask(runner string, args []string) []string {
	for len(args) > 0 {
		n := s.locate(runner, args)
		if n == 0 && !isOption(args[0]) && !runs.Is(args[0]) {
			break
		}
		args = args[max(n, 1):]
	}
	return args
}

// asTasks returns a step for each task that a task runner is given.
func (s step) asTasks(runner string, args []string) []step {
	s.known, s.Task = true, true
	if scriptRunners.Is(runner) {
		s.asPackageScript(runner, args)
		return []step{s}
	}
	runner, _, _ = strings.Cut(runner, " ")
	tasks, options := splitTasks(runner, s.locateAll(runner, args))
	s.Tool, s.Role = runner, Build
	s.read(options)
	var steps []step
	for _, task := range tasks[:min(len(tasks), maxTasks)] {
		one := s
		if workspace, name := cutWorkspace(runner, task); workspace != "" {
			one.Workspaces, task = []string{workspaceName(workspace)}, name
		}
		one.name(runner, strings.TrimPrefix(task, ":"))
		steps = append(steps, one)
	}
	if len(steps) == 0 {
		return []step{s}
	}
	return steps
}

const maxTasks = 8 // of one command

// splitTasks tells the names of tasks from the arguments that go with them.
func splitTasks(runner string, args []string) (tasks, rest []string) {
	for i, arg := range args {
		isValue := i > 0 && isOption(args[i-1]) && taskValues.Is(args[i-1])
		switch {
		case arg == "--":
			return tasks, append(rest, args[i:]...)
		case runner == "nx" && nxTargets.Is(optionName(arg)) && isOption(arg):
			if _, value, joined := strings.Cut(arg, "="); joined {
				tasks = append(tasks, strings.Split(value, ",")...)
			}
		case runner == "nx" && arg == "affected":
			rest = append(rest, "--changed")
		case runner == "gradle" && arg == "-x":
			rest = append(rest, "--exclude-task")
		case isValue, isOption(arg), strings.Contains(arg, "="), numeric(arg):
			rest = append(rest, arg)
		case runs.Is(arg), arg == "clean" && len(args) > 1:
		case runner == "nx" && i == 1 && len(tasks) == 1 && !isOption(args[0]): // "nx test api"
			tasks[0] = arg + ":" + tasks[0]
		case len(tasks) > 0 && oneTask.Is(runner):
			rest = append(rest, arg)
		default:
			tasks = append(tasks, arg)
		}
	}
	return tasks, rest
}

// cutWorkspace splits a task that names its workspace: Gradle's ":api:test", Nx's "api:test", Turborepo's "api#test".
func cutWorkspace(runner, task string) (workspace, name string) {
	i := -1
	switch runner {
	case "gradle":
		i = strings.LastIndex(task, ":")
	case "nx":
		i = strings.Index(task, ":")
	case "turbo":
		i = strings.Index(task, "#")
	}
	return task[:max(i, 0)], task[i+1:]
}

func (s *step) asPackageScript(runner string, args []string) {
	rest := s.beforeTask(runner, args)
	isBuiltIn := len(rest) == 0 || packageCommands.Is(rest[0]) && !slices.Contains(args, "run")
	switch {
	case isBuiltIn:
		s.Tool, s.Role = strings.Join(append([]string{"npm"}, rest[:min(1, len(rest))]...), " "), Program
		s.known = len(rest) > 0 || runner == "yarn"
	case runner == "bun" && slices.ContainsFunc(args[:len(args)-len(rest)], inlineCode.Is):
		s.known = false
	case runner == "bun" && strings.Contains(rest[0], "."):
		s.Task = false
		s.asScript(rest)
	case runner == "bun" && rest[0] == "test" && len(s.Workspaces) == 0 && !slices.Contains(args, "run"):
		s.Task = false
		s.asTool(append([]string{"bun"}, rest...))
	default:
		s.name("npm", rest[0])
		if runner == "npm" || runner == "pnpm" { // they take their own options after the script's name too
			rest = s.locateAll(runner, rest)
		}
		s.read(rest[min(1, len(rest)):])
	}
}

// name makes the step a task. "lint:fix" reports what it cannot mend, so it is the same check as "lint".
func (s *step) name(runner, task string) {
	s.Role = roleOfTask(task)
	if runner == "mvn" && task == "install" {
		s.Role = Build
	}
	if s.Role == Lint {
		task = strings.TrimSuffix(strings.TrimSuffix(task, ":fix"), "-fix")
	}
	s.Tool = runner + " " + task
}

// roleOfTask tells what a task does from the words of its name.
func roleOfTask(name string) Role {
	words := nameWords(name)
	if slices.ContainsFunc(words, choreWords.Is) {
		return Program
	}
	for _, word := range words {
		for _, r := range roles {
			if r.names.Is(word) {
				return r.role
			}
		}
	}
	switch {
	case len(words) > 0 && all(words, wholeBuilds.Is):
		return Build
	case slices.ContainsFunc(words, wholeChecks.Is) && all(words, (wholeChecks+"|"+fillers).Is):
		return Test
	case slices.Contains(words, "check"): // of one thing, such as "format:check"
		return Lint
	}
	return Program
}

// roleOfScript is stricter: "check_endpoint.py" is somebody's experiment, and "check.sh" is the project's check.
func roleOfScript(file string) Role {
	if testFile().MatchString(file) {
		return Test
	}
	name := strings.TrimSuffix(file, path.Ext(file))
	isPlain := all(nameWords(name), func(word string) bool { return fillers.Is(word) || roleOfTask(word) != Program })
	if !isPlain || path.Ext(file) == ".go" {
		return Program
	}
	return roleOfTask(name)
}

// nameWords splits "test:unit" and "compileJava" into words, in lower case.
func nameWords(name string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
