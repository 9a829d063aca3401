package activity

import (
	"path"
	"slices"
	"strings"
)

// filePrograms say which files a program reads or changes, given its arguments.
var filePrograms = map[string]func(s *script, arguments []string){
	"cat":    onOperands(Read),
	"less":   onOperands(Read),
	"nl":     onOperands(Read, "-b", "-n", "-s", "-v", "-w"),
	"head":   onOperands(Read, "-n", "-c"),
	"tail":   onOperands(Read, "-n", "-c"),
	"touch":  onOperands(Edit, "-d", "-r", "-t"),
	"tee":    (*script).tee,
	"sed":    (*script).sed,
	"perl":   (*script).perl,
	"rm":     (*script).remove,
	"mv":     (*script).rename,
	"cp":     (*script).copy,
	"git":    (*script).git,
	"echo":   func(*script, []string) {},
	"printf": func(*script, []string) {},
	"mkdir":  func(*script, []string) {},
}

func onOperands(kind string, valued ...string) func(*script, []string) {
	return func(s *script, arguments []string) { s.add(kind, operands(arguments, valued...)...) }
}

// operands returns the arguments that are neither options nor the values of those that are named.
func operands(arguments []string, valued ...string) (found []string) {
	for i := 0; i < len(arguments); i++ {
		switch argument := arguments[i]; {
		case argument == "--":
			return append(found, arguments[i+1:]...)
		case slices.Contains(valued, argument):
			i++
		case argument != "" && argument[0] != '-' && argument[0] != '+':
			found = append(found, argument)
		}
	}
	return found
}

// hasOption reports whether one of the letters is given as an option, alone or with others.
func hasOption(arguments []string, letters string) bool {
	return slices.ContainsFunc(arguments, func(argument string) bool {
		options, isOption := strings.CutPrefix(argument, "-")
		options, _, _ = strings.Cut(options, ".")
		return isOption && !strings.HasPrefix(options, "-") && strings.ContainsAny(options, letters)
	})
}

// withExtension keeps the names that look like a file's, for a program that takes folders too.
func withExtension(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		base := path.Base(name)
		return len(path.Ext(base)) < 2 || path.Ext(base) == base || strings.ContainsAny(name, "*:")
	})
}

func (s *script) tee(arguments []string) {
	if !s.relays {
		s.add(Edit, operands(arguments)...)
	}
}

func (s *script) sed(arguments []string) {
	scripts := []string{"-e", "-f", "--expression"}
	files := operands(arguments, scripts...)
	if len(files) > 0 && !slices.ContainsFunc(arguments, func(a string) bool { return slices.Contains(scripts, a) }) {
		files = files[1:]
	}
	if hasOption(arguments, "i") || slices.Contains(arguments, "--in-place") {
		s.add(Edit, files...)
	} else {
		s.add(Read, files...)
	}
}

func (s *script) perl(arguments []string) {
	options := slices.DeleteFunc(slices.Clone(arguments), func(a string) bool { return strings.HasPrefix(a, "-M") || strings.HasPrefix(a, "-I") })
	if files := operands(arguments); hasOption(options, "i") && len(files) > 0 {
		s.add(Edit, files[1:]...)
	} else {
		s.runsOther()
	}
}

func (s *script) remove(arguments []string) {
	if !hasOption(arguments, "rR") && !slices.Contains(arguments, "--recursive") {
		s.add(Edit, withExtension(operands(arguments))...)
	}
}

func (s *script) rename(arguments []string) {
	if files := operands(arguments); len(files) > 1 && !hasOption(arguments, "t") {
		s.add(Edit, withExtension(files[:len(files)-1])...)
		s.copy(arguments)
	}
}

func (s *script) copy(arguments []string) {
	files := operands(arguments)
	if len(files) < 2 || hasOption(arguments, "rRat") {
		return
	}
	target := files[len(files)-1]
	if len(files) == 2 && !strings.HasSuffix(target, "/") {
		s.add(Edit, withExtension(files[1:])...)
		return
	}
	for _, source := range withExtension(files[:len(files)-1]) {
		if target != unknown {
			s.add(Edit, path.Join(target, path.Base(source)))
		}
	}
}

func (s *script) git(arguments []string) {
	s.runsOther()
	if len(arguments) == 0 {
		return
	}
	first := len(s.files)
	switch rest := arguments[1:]; arguments[0] {
	case "rm":
		s.remove(rest)
	case "mv":
		s.rename(rest)
	case "commit":
		s.commits = true
	case "add":
		if !hasOption(rest, "n") && !slices.Contains(rest, "--dry-run") {
			s.add(Edit, withExtension(operands(rest))...)
		}
		for i := first; i < len(s.files); i++ {
			s.files[i].Item = StagedItem
		}
	}
}
