package withhold

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// An argument is a word of a command, as the shell reads it.
type argument struct {
	text   string
	isGlob bool
}

// parse returns nil for text that is no shell script.
func parse(command string) *syntax.File {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil
	}
	return file
}

// arguments returns the words of a command that could be paths.
func arguments(command string) []argument {
	file := parse(command)
	if file == nil {
		return nil
	}
	var found []argument
	for node := range syntax.Preorder(file) {
		word, isWord := node.(*syntax.Word)
		if !isWord {
			continue
		}
		a := argumentOf(word)
		if a.text == "" || len(a.text) > maxPathBytes || strings.Contains(a.text, "\n") {
			continue
		}
		for _, text := range alternatives(a.text) {
			found = append(found, argument{text, a.isGlob})
		}
	}
	return found
}

// argumentOf takes a word's quotes off. A variable stays as its name, and a command's output is left out.
func argumentOf(word *syntax.Word) argument {
	var a argument
	var text strings.Builder
	var add func(parts []syntax.WordPart, isQuoted bool)
	add = func(parts []syntax.WordPart, isQuoted bool) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				text.WriteString(strings.ReplaceAll(part.Value, `\ `, " "))
				a.isGlob = a.isGlob || !isQuoted && strings.ContainsAny(part.Value, "*?[")
			case *syntax.SglQuoted:
				text.WriteString(part.Value)
			case *syntax.DblQuoted:
				add(part.Parts, true)
			case *syntax.ParamExp:
				if part.Param != nil {
					text.WriteString("$" + part.Param.Value)
				}
			}
		}
	}
	add(word.Parts, false)
	a.text = text.String()
	return a
}

// alternatives expands the first braces of a word, as in config/{app,secrets}.yml.
func alternatives(word string) []string {
	before, rest, _ := strings.Cut(word, "{")
	list, after, isClosed := strings.Cut(rest, "}")
	if !isClosed || strings.ContainsAny(word, " \"") {
		return []string{word}
	}
	var words []string
	for item := range strings.SplitSeq(list, ",") {
		words = append(words, before+item+after)
	}
	return words
}
