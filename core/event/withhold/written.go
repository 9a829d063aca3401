package withhold

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// printers have what they write among their arguments.
	printers = []string{"echo", "printf", "sed", "perl", "awk", "jq", "yq", "Write-Output", "Set-Content", "Add-Content"}
	// writers write to the files among their arguments.
	writers = []string{"tee", "sponge", "dd", "Set-Content", "Add-Content", "Out-File"}
	// editors do so with -i.
	editors = []string{"sed", "perl", "yq"}
	// interpreters run a script that may open any file.
	interpreters = []string{"python", "python3", "node", "bun", "deno", "ruby", "perl", "php"}
	// hosts run a shell command that is one of their arguments.
	hosts = []string{"sh", "bash", "zsh", "ssh", "su", "pwsh", "powershell"}
)

// A cut is a part of a command, and what stands in its place.
type cut struct {
	start, end int
	with       string
}

// A writing is one command, with the folders that it may be in.
type writing struct {
	Files
	command string
	dirs    []string
}

// WithoutWritten returns a command without the text that it writes to ignored files.
func (f Files) WithoutWritten(command, dir string) string {
	words := wordsOf(command)
	w := writing{f, command, f.folders(words, dir)}
	file := parse(command)
	if file == nil {
		if w.seemsToWrite(command) {
			return Mark
		}
		return command
	}
	var cuts []cut
	syntax.Walk(file, func(node syntax.Node) bool {
		statement, isStatement := node.(*syntax.Stmt)
		if !isStatement {
			return true
		}
		if w.writes(statement) {
			cuts = append(cuts, w.content(statement)...)
			return false
		}
		cuts = append(cuts, w.scripts(statement)...)
		return true
	})
	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for _, c := range cuts {
		if c.start >= done && c.start <= c.end && c.end <= len(command) {
			out.WriteString(command[done:c.start] + c.with)
			done = c.end
		}
	}
	return out.String() + command[done:]
}

// seemsToWrite judges text that is not parsed: an ignored path comes after ">" or a program that writes.
func (w writing) seemsToWrite(text string) bool {
	const maxDistance = 3 // words, as in "Set-Content -Path .env"
	words := strings.FieldsFunc(strings.ReplaceAll(text, ">", " tee "), func(r rune) bool { return strings.ContainsRune(" \t\n\"';|()", r) })
	for i, word := range words {
		targets := words[i+1 : min(i+maxDistance, len(words))]
		if slices.Contains(writers, word) && slices.ContainsFunc(targets, func(target string) bool { return w.isNamed(target, w.dirs) }) {
			return true
		}
	}
	return false
}

// writes reports whether a statement, or the end of its pipeline, writes to an ignored file.
func (w writing) writes(statement *syntax.Stmt) bool {
	for _, redirect := range statement.Redirs {
		isOutput := strings.Contains(redirect.Op.String(), ">")
		if isOutput && w.isNamed(argumentOf(redirect.Word).text, w.dirs) {
			return true
		}
	}
	if pipeline, ok := statement.Cmd.(*syntax.BinaryCmd); ok && pipeline.Op == syntax.Pipe {
		return w.writes(pipeline.Y)
	}
	words := callWords(statement)
	isInPlace := slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "-i") || strings.HasPrefix(word, "-pi") || strings.HasPrefix(word, "--in")
	})
	isWriter := runs(words, writers) || isInPlace && runs(words, editors)
	return isWriter && slices.ContainsFunc(words, func(word string) bool { return w.isNamed(strings.TrimPrefix(word, "of="), w.dirs) })
}

// content returns the text that a statement holds for its output: here-documents, and the arguments of echo and its like.
func (w writing) content(statement *syntax.Stmt) []cut {
	var cuts []cut
	for node := range syntax.Preorder(statement) {
		inner, isStatement := node.(*syntax.Stmt)
		if !isStatement {
			continue
		}
		cuts = append(cuts, w.inputs(inner, func(string) bool { return true })...)
		words := callWords(inner)
		program := slices.IndexFunc(words, func(word string) bool { return slices.Contains(printers, path.Base(word)) })
		if program < 0 {
			continue
		}
		for _, word := range inner.Cmd.(*syntax.CallExpr).Args[program+1:] {
			text := argumentOf(word).text
			isFlag := strings.HasPrefix(text, "-") && !strings.ContainsAny(text, "= \n")
			if text != "" && !isFlag && !w.isNamed(text, w.dirs) {
				cuts = append(cuts, wordCut(word))
			}
		}
	}
	return cuts
}

// scripts returns the programs inside a statement that write to an ignored file, such as Python's or another shell's.
func (w writing) scripts(statement *syntax.Stmt) []cut {
	words := callWords(statement)
	var writes func(script string) bool
	switch {
	case runs(words, hosts):
		writes = w.seemsToWrite
	case runs(words, interpreters):
		writes = w.opensToWrite
	default:
		return nil
	}
	cuts := w.inputs(statement, writes)
	for i, word := range statement.Cmd.(*syntax.CallExpr).Args {
		if writes(words[i]) {
			cuts = append(cuts, wordCut(word))
		}
	}
	return cuts
}

// opensToWrite reports whether a script writes something, and has a string that is an ignored path.
func (w writing) opensToWrite(script string) bool {
	if !strings.Contains(strings.ToLower(script), "write") {
		return false
	}
	quoted := strings.FieldsFunc(script, func(r rune) bool { return strings.ContainsRune("\"'`\\", r) })
	return slices.ContainsFunc(quoted, func(text string) bool { return !strings.ContainsAny(text, " \n") && w.isNamed(text, w.dirs) })
}

// inputs returns those of a statement's here-documents and here-strings that are to be withheld.
func (w writing) inputs(statement *syntax.Stmt, isWithheld func(text string) bool) []cut {
	var cuts []cut
	for _, redirect := range statement.Redirs {
		switch {
		case redirect.Op == syntax.WordHdoc && isWithheld(argumentOf(redirect.Word).text):
			cuts = append(cuts, wordCut(redirect.Word))
		case redirect.Hdoc != nil && isWithheld(argumentOf(redirect.Hdoc).text):
			start := int(redirect.Hdoc.Pos().Offset())
			// The parser's end of a here-document is after the line that closes it.
			body := w.command[start:min(int(redirect.Hdoc.End().Offset()), len(w.command))]
			cuts = append(cuts, cut{start, start + max(strings.LastIndexByte(body, '\n'), 0), Mark})
		}
	}
	return cuts
}

// wordCut keeps a command a command, by quoting the mark.
func wordCut(word *syntax.Word) cut {
	return cut{int(word.Pos().Offset()), int(word.End().Offset()), "'" + Mark + "'"}
}

// callWords returns the words of a simple command, and none for any other statement.
func callWords(statement *syntax.Stmt) []string {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall {
		return nil
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = argumentOf(word).text
	}
	return words
}

// runs reports whether one of the programs is among the words, where sudo or docker may have come before it.
func runs(words, programs []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(programs, path.Base(word)) })
}
