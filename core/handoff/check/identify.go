package check

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/prose"
	"ecc/internal/text"
)

const maxLine = 160 // bytes of a command line kept to name a check

// identify returns the step as the check that the command is, if it is any. A task runner makes one for each task.
func (s step) identify(argv []string) []step {
	isInert := func(arg string) bool { return isOption(arg) && inert.Is(optionName(arg)) }
	if slices.ContainsFunc(argv[1:], isInert) || begins(argv, probes) {
		return []step{s}
	}
	if family, args, ok := cutCommand(argv, toolFamilies); ok {
		args = slices.DeleteFunc(s.locateAll(family, args), func(arg string) bool { return strings.HasPrefix(arg, "+") }) // a toolchain
		argv = append([]string{family}, args...)
	}
	if s.asTool(argv) {
		return []step{s}
	}
	if runner, args, ok := cutCommand(argv, taskRunners); ok {
		return s.asTasks(runner, args)
	}
	if interpreter, args, ok := cutCommand(argv, interpreters); ok {
		s.asInterpreted(interpreter, args)
	} else {
		s.asScript(argv)
	}
	return []step{s}
}

func findTool(argv []string) (found tool, args []string, ok bool) {
	for _, t := range tools {
		if name, args, ok := cutCommand(argv, t.names); ok {
			t.names = prose.Phrases(name)
			return t, args, true
		}
	}
	return tool{}, nil, false
}

// roleOfTool returns "" for a name that is not in tools.
func roleOfTool(name string) Role {
	t, _, _ := findTool(strings.Fields(name))
	return t.role
}

func (s *step) asTool(argv []string) bool {
	t, args, ok := findTool(argv)
	if !ok {
		return false
	}
	s.known, s.silent = true, t.silent
	s.Tool, s.Role = string(t.names), t.role
	if s.Tool == "go test" && slices.Contains(args, "-c") { // it compiles the tests and runs none
		s.Tool, s.Role = "go test -c", Build
		args = keep(args, func(arg string) bool { return arg != "-c" })
	}
	s.read(args)
	return true
}

func (s *step) asInterpreted(interpreter string, args []string) {
	if i := slices.Index(args, "--test"); i >= 0 && (interpreter == "node" || interpreter == "tsx") {
		s.asTool(append([]string{"node"}, args[i:]...))
		return
	}
	for len(args) > 0 && isOption(args[0]) {
		if inlineCode.Is(args[0]) { // an experiment
			return
		}
		args = args[1:]
	}
	if len(args) == 0 || s.asTool(args) {
		return
	}
	s.asScript(args)
}

// asScript takes a program for a check only if its whole name says so, as in "scripts/run-tests.sh".
func (s *step) asScript(argv []string) {
	s.known, s.Tool, s.Role = true, path.Base(argv[0]), Program
	if isScratch := isAbsolute(argv[0]) && strings.Contains(argv[0], "/tmp/"); !isScratch {
		s.Role = roleOfScript(s.Tool)
	}
	switch {
	case s.Role != Program:
		s.Task = true
		s.read(argv[1:])
	case len(argv) > 1 && !strings.ContainsAny(argv[1], "./=") && !isOption(argv[1]):
		s.Tool += " " + text.Clip(argv[1], maxLine)
	}
}

// read sorts a check's arguments into targets, filters and modes.
func (s *step) read(args []string) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !isOption(arg) {
			if !numeric(arg) && !strings.Contains(arg, "=") && arg != "run" && arg != "" {
				s.Targets = append(s.Targets, path.Clean(arg))
			}
			continue
		}
		name := optionName(arg)
		_, value, joined := strings.Cut(arg, "=")
		takesValue := filtering.Is(name) || varying.Is(name) || valued.Is(name)
		if takesValue && !joined && i+1 < len(args) && !isOption(args[i+1]) {
			i++
			value = args[i]
		}
		s.option(name, value)
	}
	isGo := strings.HasPrefix(s.Tool, "go ")
	switch {
	case slices.Contains(s.Targets, "..."), !isGo && slices.Contains(s.Targets, "."):
		s.Targets = nil
	case isGo && len(s.Targets) == 0:
		s.Targets = []string{"."}
	}
}

func (s *step) option(name, value string) {
	isProject := strings.HasSuffix(s.Tool, "tsc") && (name == "p" || name == "project")
	switch {
	case isProject:
		if project := path.Clean(strings.TrimSuffix(value, "tsconfig.json")); project != "." {
			s.Workspaces = with(s.Workspaces, workspaceName(project))
		}
	case filtering.Is(name), narrowing.Is(name):
		s.Filters = append(s.Filters, name+"="+value)
	case modal.Is(name), varying.Is(name):
		s.Modes = append(s.Modes, name+"="+value)
	}
}

// cutCommand matches the program's base name and its first arguments against names.
func cutCommand(argv []string, names prose.Phrases) (name string, args []string, ok bool) {
	const longest = 3
	if len(argv) == 0 {
		return "", nil, false
	}
	words := slices.Clone(argv[:min(longest, len(argv))])
	words[0] = programName(words[0])
	for n := len(words); n > 0; n-- {
		if name = strings.Join(words[:n], " "); names.Is(name) {
			return name, argv[n:], true
		}
	}
	return "", nil, false
}

func begins(argv []string, names prose.Phrases) bool {
	_, _, ok := cutCommand(argv, names)
	return ok
}

// programName returns one name for the spellings of a program: "./gradlew.bat", "python3.12", "vitest@2".
func programName(word string) string {
	name, _, _ := strings.Cut(strings.ToLower(path.Base(word)), "@")
	for _, extension := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, extension)
	}
	switch {
	case name == "mvnw", name == "gradlew":
		return strings.TrimSuffix(name, "w")
	case strings.TrimRight(name, "0123456789.") == "python":
		return "python"
	}
	return name
}

func isOption(arg string) bool { return strings.HasPrefix(arg, "-") }

// optionName returns an option in lower case, without its dashes and its value.
func optionName(option string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(option, "-"), "=")
	return strings.ToLower(name)
}

// numeric reports whether an argument is a number or a duration.
func numeric(arg string) bool {
	return arg != "" && unicode.IsDigit(rune(arg[0])) && strings.Trim(arg, "0123456789.smh") == ""
}

// quote writes a command as one would type it at the top of the checkout.
func quote(argv []string, dir string) string {
	words := make([]string, len(argv))
	for i, arg := range argv {
		words[i] = quoteWord(arg)
	}
	return text.Clip(enter(dir)+strings.Join(words, " "), maxLine)
}

func enter(dir string) string {
	if sameDir(dir, "") {
		return ""
	}
	return "cd " + quoteWord(dir) + " && "
}

func quoteWord(word string) string {
	switch {
	case !strings.ContainsAny(word, " |;&()<>!"):
		return word
	case strings.Contains(word, "'"):
		return `"` + word + `"`
	}
	return "'" + word + "'"
}
