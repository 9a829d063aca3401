package check

import (
	"slices"
	"strings"

	"ecc/core/english/prose"
)

// A wrapper runs a command in a container or on another machine.
type wrapper struct {
	kind     string
	programs prose.Phrases
	verbs    prose.Phrases // one of them comes before the name of the container, if there are any
	letters  string        // the short options that take no value
	script   bool          // a shell reads the command
}

var wrappers = []wrapper{
	{kind: "compose", programs: "docker compose|docker-compose|podman compose|podman-compose", verbs: "exec|run", letters: "itTdPq"},
	{kind: "container", programs: "docker|docker container|podman|nerdctl", verbs: "exec|run", letters: "itdPq"},
	{kind: "pod", programs: "kubectl|oc", verbs: "exec", letters: "itq"},
	{kind: "ssh", programs: "ssh", letters: "46AaCfGgKkMNnqsTtVvXxYy", script: true},
}

const (
	// wrapperSwitches are the wrappers' long options that take no value.
	wrapperSwitches prose.Phrases = "--rm|--no-deps|--build|--init|--privileged|--interactive|--tty|--no-tty|--detach|--stdin|--quiet|" +
		"--quiet-pull|--service-ports|--remove-orphans|--read-only|--use-aliases"
	// wrapperPlaces are the options that lead to another container or folder under the same name.
	wrapperPlaces prose.Phrases = "-w|--workdir|-n|--namespace|--context|-c|--container|-f|--file"
)

// wrapped adds the steps of a command that a wrapper runs, and reports whether it is one.
func (l *commandLine) wrapped(argv []string, s step) bool {
	for _, w := range wrappers {
		_, args, ok := cutCommand(argv, w.programs)
		if !ok {
			continue
		}
		place, command := w.split(args)
		if len(place) == 0 {
			return false
		}
		if options := args[:len(args)-len(command)]; slices.Contains(options, "-d") || slices.Contains(options, "--detach") {
			s = s.detached()
		}
		s.Wrapper = strings.TrimSpace(s.Wrapper + " " + w.kind + " " + strings.Join(place, " "))
		switch {
		case len(command) == 0: // the container's own command, as in "docker compose run tests"
			s.known, s.Task = true, true
			s.Tool, s.Role = w.kind+" "+place[0], roleOfScript(place[0])
			l.steps = append(l.steps, s)
		case w.script:
			l.script(strings.Join(command, " "), s)
		default:
			l.launch(command, s)
		}
		return true
	}
	return false
}

// split returns the words that say where the wrapper runs a command, the name first, and that command.
// place is empty if the arguments ask for something else, such as a list of containers.
func (w wrapper) split(args []string) (place, command []string) {
	var name string
	needsVerb := w.verbs != ""
	for ; len(args) > 0 && command == nil; args = args[1:] {
		switch arg := args[0]; {
		case arg == "--":
		case isOption(arg):
			option, value, joined := strings.Cut(arg, "=")
			if !joined && w.takesValue(option) && len(args) > 1 {
				args = args[1:]
				value = args[0]
			}
			if value != "" && wrapperPlaces.Is(option) {
				place = append(place, value)
			}
		case needsVerb && !w.verbs.Is(arg):
			return nil, nil
		case needsVerb:
			needsVerb = false
		case name == "":
			name = arg
		default:
			command = args
		}
	}
	if name == "" {
		return nil, nil
	}
	slices.Sort(place)
	return append([]string{name}, place...), command
}

func (w wrapper) takesValue(option string) bool {
	if strings.HasPrefix(option, "--") {
		return !wrapperSwitches.Is(strings.ToLower(option))
	}
	return len(option) == 2 && !strings.Contains(w.letters, option[1:])
}
