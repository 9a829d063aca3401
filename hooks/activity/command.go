package activity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

func (c Call) command() []Event {
	line := commandLine(Field(c.Input, "command", "cmd", "command_line", "CommandLine"))
	if line == "" {
		return c.other()
	}
	if strings.HasPrefix(line, "apply_patch") && strings.Contains(line, patchOpening) {
		return c.patchText(line)
	}
	event := Event{Kind: Command, Text: line, Exit: c.Exit, Output: c.Output, Dir: c.startFolder()}
	if c.Failed && c.Exit == nil {
		event.Exit = new(1)
	}
	switch own, others := countStatements(line); {
	case own > 0 && others == 0:
		return nil
	case own > 0 && !event.Failed():
		event.Output = "" // Part of it is memory that ecc printed.
	}
	return []Event{event}
}

// startFolder is the folder that a command's call names, or else the assistant's own.
func (c Call) startFolder() string {
	named := Field(c.Input, "workdir", "working_directory", "dir_path", "directory", "cwd", "Cwd").Str
	return Slashed(cmp.Or(Resolve(c.Dir, fromURL(named)), c.Dir))
}

// MayChangeFolder reports whether a command line names a way to move its shell. Claude Code
// tells only where its shell is after a command, which is otherwise where the command started.
func MayChangeFolder(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\n;&|({", r) }) {
		if slices.Contains([]string{"cd", "pushd", "popd", "Set-Location"}, word) {
			return true
		}
	}
	return false
}

// commandLine reads a command given as text or as an argument vector, where
// the wrapping shell of ["bash", "-lc", line] is not part of what was asked.
func commandLine(command gjson.Result) string {
	var words []string
	for _, word := range command.Array() {
		words = append(words, word.String())
	}
	if n := len(words); n >= 3 && slices.Contains([]string{"-c", "-lc", "-Command"}, words[n-2]) && isShell(words[0]) {
		words = words[n-1:]
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func isShell(program string) bool {
	name := programName(program)
	return strings.HasSuffix(name, "sh") || name == "powershell"
}

func programName(word string) string {
	return strings.TrimSuffix(baseName(strings.Trim(word, `"'`)), ".exe")
}
