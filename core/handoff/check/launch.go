package check

import (
	"slices"
	"strings"
)

// launch adds the steps of a simple command, looking through whatever only starts another command.
func (l *commandLine) launch(argv []string, s step) {
	if s.depth++; len(argv) == 0 || s.depth > maxDepth {
		l.steps = append(l.steps, s)
		return
	}
	if script, ok := shellScript(argv); ok {
		l.script(script, s)
		return
	}
	if l.wrapped(argv, s) {
		return
	}
	if launcher, args, ok := cutCommand(argv, launchers); ok {
		l.launch(s.launched(launcher, args), s)
		return
	}
	if rest, ok := s.throughScriptRunner(argv); ok {
		l.launch(rest, s)
		return
	}
	if rest, ok := behindProxy(argv); ok {
		s.proxied = true
		l.launch(rest, s)
		return
	}
	l.steps = append(l.steps, s.identify(argv)...)
}

// shellScript returns the script of "bash -lc script" and the like.
func shellScript(argv []string) (string, bool) {
	_, args, ok := cutCommand(argv, shells)
	for i := 0; ok && i+1 < len(args) && isOption(args[i]); i++ {
		if !strings.HasPrefix(args[i], "--") && strings.HasSuffix(args[i], "c") {
			return args[i+1], true
		}
	}
	return "", false
}

// launched returns the command among a launcher's arguments. Whether an option takes a value is mostly unknown, so
// a word after an option is the command if it is a known one, or if no known one follows.
func (s *step) launched(launcher string, args []string) []string {
	if launcher == "command" && slices.Contains(args, "-v") { // it only looks a program up
		return nil
	}
	s.unfinished = s.unfinished || strings.HasSuffix(launcher, "timeout")
	var guess []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if n := s.locate(launcher, args[i:]); n > 0 {
			i += n - 1
			continue
		}
		switch {
		case isOption(arg) && launcherValues.Is(arg):
			i++
		case isOption(arg), strings.Contains(arg, "="), numeric(arg):
		case isKnown(args[i:]):
			return args[i:]
		case i+1 < len(args) && args[i+1] == "--" && guess == nil: // "mise exec node@22 -- npm test"
		default:
			if guess == nil {
				guess = args[i:]
			}
			if i == 0 || !isOption(args[i-1]) {
				return guess
			}
		}
	}
	return guess
}

// behindProxy returns the command that an unknown program starts, as in "rtk grep x" or "doppler run -- pytest".
// It must be a known command, and follow the program's name, a verb such as "run", or "--".
func behindProxy(argv []string) ([]string, bool) {
	if len(argv) < 2 || isKnown(argv) {
		return nil, false
	}
	if i := slices.Index(argv, "--"); i > 0 && startsWork(argv[i+1:]) {
		return argv[i+1:], true
	}
	args := argv[1:]
	for len(args) > 0 && isOption(args[0]) {
		args = args[1:]
	}
	if len(args) > 1 && proxyVerbs.Is(args[0]) && isKnown(args[1:]) {
		return args[1:], true
	}
	return args, isKnown(args)
}

// isKnown reports whether the words begin with a command that this package has a name for.
func isKnown(argv []string) bool { return startsWork(argv) || begins(argv, probes) }

func startsWork(argv []string) bool {
	_, _, isTool := findTool(argv)
	return isTool || begins(argv, launchers) || begins(argv, taskRunners) || begins(argv, interpreters) ||
		begins(argv, toolFamilies) || slices.ContainsFunc(wrappers, func(w wrapper) bool { return begins(argv, w.programs) })
}
