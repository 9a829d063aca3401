package checkout

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ecc/core/event"
	"ecc/internal/project"
)

// Programs, by what they can do to a file. Any other is taken to write the files that it is given.
const (
	// readers change none.
	readers = "[ basename bat cat cd cmp cut diff dirname du ecc echo egrep false file get-childitem get-content grep head jq less ls " +
		"mkdir nl printf pushd pwd readlink realpath rg select-string sleep stat tail test tr tree true wc which"
	// runners write files that their command line need not name.
	runners = ". bash bun dash deno eval fish node patch perl php powershell pwsh py python ruby sh source tar unzip xargs zsh"
	// Git's other subcommands read, or bring what was written and reviewed elsewhere.
	gitWriters = "checkout mv restore rm"
	gitRunners = "am apply clean revert stash"
)

// A reach is the files that an assistant's call could have written or deleted.
type reach struct {
	paths []string // Files, folders and patterns, as the call spelled them.
	any   bool     // It ran code, or computed a path.
}

func reachOf(c call) (r reach) {
	switch c.Kind {
	case event.Edit:
		r.paths = []string{c.Path}
	case event.Tool:
		r.add(c.Path + " " + c.Text)
		r.paths = slices.DeleteFunc(r.paths, func(name string) bool { return !strings.Contains(name, "memory") })
	case event.Command:
		r.addScript(c.Text)
	}
	return r
}

func (r *reach) addScript(line string) {
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil { // It is clipped, or for another kind of shell.
		r.add(line)
		r.any = true
		return
	}
	source := func(word *syntax.Word) string {
		from, to := int(word.Pos().Offset()), int(word.End().Offset())
		return line[min(from, len(line)):min(max(from, to), len(line))]
	}
	for node := range syntax.Preorder(script) {
		switch node := node.(type) {
		case *syntax.Redirect:
			if slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, node.Op) {
				r.addOperands(source(node.Word))
			}
		case *syntax.CallExpr:
			var words []string
			for _, word := range node.Args {
				words = append(words, source(word))
			}
			r.addProgram(words)
		}
	}
}

func (r *reach) addProgram(words []string) {
	if len(words) == 0 {
		return
	}
	name, operands := programName(words[0]), words[1:]
	hasFlag := func(prefixes ...string) bool {
		return slices.ContainsFunc(operands, func(word string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
		})
	}
	isOneOf := func(list string) func(string) bool {
		return func(word string) bool { return slices.Contains(strings.Fields(list), programName(word)) }
	}
	switch {
	case isOneOf(readers)(name), name == "sed" && !slices.ContainsFunc(operands, isInPlaceFlag):
	case name == "find":
		r.any = r.any || hasFlag("-delete", "-exec", "-ok", "-fprint")
	case name == "git":
		subcommand := gitSubcommand(operands)
		r.any = r.any || isOneOf(gitRunners)(subcommand)
		if isOneOf(gitWriters)(subcommand) {
			r.addOperands(operands...)
		}
	default:
		isScript := strings.ContainsAny(words[0], `/\$`)
		r.any = r.any || isScript || isOneOf(runners)(name) || slices.ContainsFunc(operands, isOneOf(runners[len(". "):]))
		r.addOperands(operands...)
	}
}

// programName returns "python" for "/usr/bin/python3.12".
func programName(word string) string {
	name := strings.TrimSuffix(path.Base(strings.ToLower(strings.Trim(word, `"'`))), ".exe")
	if name == "." {
		return name
	}
	return strings.TrimRight(name, "0123456789.")
}

func isInPlaceFlag(word string) bool {
	isShort := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
	return strings.HasPrefix(word, "--in-place") || isShort && strings.ContainsAny(word, "iI")
}

func gitSubcommand(words []string) string {
	for i := 0; i < len(words); i++ {
		if words[i] == "-C" || words[i] == "-c" {
			i++
		} else if !strings.HasPrefix(words[i], "-") {
			return words[i]
		}
	}
	return ""
}

func (r *reach) addOperands(words ...string) {
	unquote := strings.NewReplacer(`"`, "", "'", "", `\ `, " ")
	for _, word := range words {
		r.any = r.any || strings.ContainsAny(word, "$`{")
		r.paths = append(r.paths, unquote.Replace(word))
		r.add(word)
	}
}

// add takes every word of a text, which may be code, for a path.
func (r *reach) add(text string) {
	r.paths = append(r.paths, strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" \t\n\"'`<>|&;(),=", c) })...)
}

// A grade is how plainly a call points at a file.
type grade int

const (
	unreached grade = iota
	swept           // by code, a pattern or a folder that takes in much else
	named           // by its own name, or that of a folder of notes
)

// grade tells how the call reaches the file at name, a slash-separated path inside base.
// The folder that a command ran in is not needed, since a path may match from any level.
func (r reach) grade(base, name string) (best grade) {
	if r.any {
		best = swept
	}
	inside := parts(name)
	full := slices.Concat(parts(base), inside)
	for _, spelled := range r.paths {
		pattern := parts(spelled)
		if len(pattern) == 0 && spelled != "" {
			best = max(best, swept)
		}
		for end := max(len(full)-len(inside), len(pattern)); end <= len(full) && len(pattern) > 0; end++ {
			if !slices.EqualFunc(pattern, full[end-len(pattern):end], matches) {
				continue
			}
			best = max(best, swept)
			namesPart := slices.ContainsFunc(pattern, func(part string) bool { return slices.Contains(inside, part) })
			isCommonWord := len(pattern) == 1 && end < len(full) && pattern[0] != project.Folder
			if namesPart && !isCommonWord {
				return named
			}
		}
	}
	return best
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // A bad pattern may be a plain name.
	return matched || pattern == name
}

// parts splits a path, in lower case, and leaves out its start as far as that could stand for any folder.
func parts(name string) []string {
	var kept []string
	for part := range strings.FieldsFuncSeq(strings.ToLower(name), func(c rune) bool { return c == '/' || c == '\\' }) {
		switch {
		case part == ".":
		case part == "..", part == "~", part == "**", strings.Contains(part, "$"):
			kept = nil
		case part == project.Folder:
			kept = []string{part}
		default:
			kept = append(kept, part)
		}
	}
	return kept
}

// isNearNotes reports whether the call could reach some note file. It spares most calls a look at the folder.
func (r reach) isNearNotes() bool {
	return r.any || slices.ContainsFunc(r.paths, func(name string) bool {
		name = strings.ToLower(name)
		isWide := len(parts(name)) == 0 || strings.ContainsAny(name, "*?[")
		return isWide || strings.HasSuffix(name, ".md") || strings.Contains(name, "memory") || strings.Contains(name, project.Folder) || name == "archive"
	})
}
