package check

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ecc/core/english/prose"
)

const maxLine = 160 // bytes of a command line kept to name a check

// identify fills in which check a simple command is, if it is any.
func (s *step) identify(argv []string, dir string) {
	s.Dir, s.Line = dir, prose.Clip(quote(argv, dir), maxLine)
	argv = unwrap(argv)
	if len(argv) == 0 || slices.ContainsFunc(argv[1:], func(arg string) bool { return arg != optionName(arg) && inert.Is(optionName(arg)) }) {
		return
	}
	if _, _, ok := cutCommand(argv, probes); ok {
		return
	}
	runner, args, isTask := cutCommand(argv, taskRunners)
	if s.asTool(argv) || isTask && scriptRunners.Is(runner) && s.asTool(args) {
		return
	}
	if isTask {
		s.asTask(runner, args)
		return
	}
	if _, script, ok := cutCommand(argv, interpreters); ok {
		if len(script) == 0 || strings.HasPrefix(script[0], "-") { // inline code is an experiment
			return
		}
		if argv = script; s.asTool(argv) {
			return
		}
	}
	s.known, s.Tool, s.Role = true, path.Base(argv[0]), roleOf(path.Base(argv[0]))
	if s.Role != Program {
		s.Task = true
		s.read(argv[1:])
	} else if len(argv) > 1 && !strings.ContainsAny(argv[1], "./=") && !strings.HasPrefix(argv[1], "-") {
		s.Tool += " " + argv[1]
	}
}

func (s *step) asTool(argv []string) bool {
	for _, t := range tools {
		if name, args, ok := cutCommand(argv, t.names); ok {
			s.known, s.Tool, s.Role, s.silent = true, name, t.role, t.silent
			s.read(args)
			return true
		}
	}
	return false
}

func (s *step) asTask(runner string, args []string) {
	runner = strings.TrimSuffix(runner, " run")
	if scriptRunners.Is(runner) {
		runner = "npm"
	}
	s.known, s.Task, s.Tool, s.Role = true, true, runner, Build
	var rest []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case (arg == "-C" || arg == "--prefix" || arg == "--dir") && i+1 < len(args):
			i++
			s.Dir = path.Join(s.Dir, args[i])
		case s.Tool != runner || strings.HasPrefix(arg, "-") || strings.Contains(arg, "=") || numeric(arg):
			rest = append(rest, arg)
		case arg != "clean" && arg != "run" || i == len(args)-1:
			s.Tool, s.Role = runner+" "+arg, roleOf(arg)
		}
	}
	s.read(rest)
}

// read sorts a check's arguments into targets, filters and modes.
func (s *step) read(args []string) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name := optionName(arg)
		if name == arg {
			if !numeric(arg) && !strings.Contains(arg, "=") && arg != "run" {
				s.Targets = append(s.Targets, path.Clean(arg))
			}
			continue
		}
		if name == "p" && !strings.HasPrefix(s.Tool, "go ") && s.Tool != "pytest" {
			name = "package"
		}
		_, value, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) && (filtering.Is(name) || varying.Is(name) || valued.Is(name)) && !strings.HasPrefix(args[i+1], "-") {
			i++
			value = args[i]
		}
		switch {
		case filtering.Is(name), narrowing.Is(name):
			s.Filters = append(s.Filters, name+"="+value)
		case modal.Is(name), varying.Is(name):
			s.Modes = append(s.Modes, name+"="+value)
		}
	}
	goTool := strings.HasPrefix(s.Tool, "go ")
	switch {
	case slices.Contains(s.Targets, "..."), !goTool && slices.Contains(s.Targets, "."):
		s.Targets = nil
	case goTool && len(s.Targets) == 0:
		s.Targets = []string{"."}
	}
}

// unwrap drops launchers with their options and variables: "env CI=1 timeout 60 npx jest" runs jest.
func unwrap(argv []string) []string {
	for {
		_, rest, ok := cutCommand(argv, launchers)
		if !ok {
			return argv
		}
		if len(rest) > 0 && rest[0] == "-v" { // "command -v" only looks a program up
			return nil
		}
		for len(rest) > 0 && (strings.HasPrefix(rest[0], "-") || strings.Contains(rest[0], "=") || numeric(rest[0])) {
			rest = rest[1:]
		}
		argv = rest
	}
}

// cutCommand matches the program's base name and its first arguments against names.
func cutCommand(argv []string, names prose.Phrases) (name string, args []string, ok bool) {
	const longest = 3
	if len(argv) == 0 {
		return "", nil, false
	}
	words := slices.Clone(argv[:min(longest, len(argv))])
	words[0] = strings.TrimSuffix(strings.ToLower(path.Base(words[0])), ".exe")
	if strings.HasPrefix(words[0], "python") {
		words[0] = "python"
	}
	for n := len(words); n > 0; n-- {
		if name = strings.Join(words[:n], " "); names.Is(name) {
			return name, argv[n:], true
		}
	}
	return "", nil, false
}

func roleOf(name string) Role {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && r != '2' }) {
		for _, r := range roles {
			if r.names.Is(word) {
				return r.role
			}
		}
	}
	return Program
}

// optionName returns arg itself unless it is an option.
func optionName(arg string) string {
	if !strings.HasPrefix(arg, "-") {
		return arg
	}
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.ToLower(name)
}

func numeric(arg string) bool {
	return arg != "" && unicode.IsDigit(rune(arg[0])) && strings.Trim(arg, "0123456789.smh") == ""
}

func quote(argv []string, dir string) string {
	var words []string
	if dir != "" && !path.IsAbs(dir) {
		words = []string{"cd", dir, "&&"}
	}
	for _, arg := range argv {
		if strings.ContainsAny(arg, " |;&()") {
			arg = "'" + arg + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
