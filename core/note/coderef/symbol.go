package coderef

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Symbols are found by layout and not by a parser, so that every language is served alike:
// a definition is a line that declares the name, and all that is indented under it.

const (
	maxDeclaration = 1000 // Bytes of a line. A longer one is generated.
	maxDefinitions = 32   // Of one name, as with overloads. With more, the name picks out nothing.
)

// declaring are the words that stand right before a name that is being defined.
var declaring = strings.Fields(`class const def define defmacro defmodule defp enum fn fun func function impl interface let local
	macro message mod module namespace object proc protocol record static struct sub table trait type union val var view`)

// calling are words that stand before a call, where a declaration would have a type.
var calling = strings.Fields("await case defer else for go if match new return switch throw while yield")

// An extent is the lines from start up to but not including end, counted from 0.
type extent struct{ start, end int }

// definitions returns where a file defines a symbol, such as "Total", "Cart.Total" or, in Markdown, a heading.
func definitions(file string, lines []string, symbol string) []extent {
	if path.Ext(file) == ".md" {
		return sections(lines, symbol)
	}
	names := strings.FieldsFunc(symbol, func(r rune) bool { return strings.ContainsRune(".:#()* ", r) })
	if len(names) == 0 {
		return nil
	}
	whole := []extent{{0, len(lines)}}
	name := names[len(names)-1]
	if len(names) == 1 {
		return named(lines, whole, name, "")
	}
	owner := names[len(names)-2]
	if members := named(lines, named(lines, whole, owner, ""), name, ""); len(members) > 0 {
		return members
	}
	return named(lines, whole, name, owner) // Go and C++ name the owner in the member's own line.
}

// named returns the least indented declarations of name or, if there are none, assignments to it.
func named(lines []string, within []extent, name, owner string) []extent {
	for _, defines := range []func(before, after string, below []string) bool{declares, assigns} {
		var starts []int
		for _, e := range within {
			for i := e.start; i < e.end; i++ {
				for before, after := range around(lines[i], name) {
					if !isRemark(before) && hasOwner(before, owner) && defines(strings.TrimSpace(before), after, lines[i+1:]) {
						starts = append(starts, i)
						break
					}
				}
			}
		}
		if len(starts) == 0 {
			continue
		}
		least := indent(lines[slices.MinFunc(starts, func(a, b int) int { return indent(lines[a]) - indent(lines[b]) })])
		starts = slices.DeleteFunc(starts, func(i int) bool { return indent(lines[i]) > least })
		if len(starts) > maxDefinitions {
			return nil
		}
		var found []extent
		for _, start := range starts {
			found = append(found, extent{withAttributes(lines, start), blockEnd(lines, start)})
		}
		return found
	}
	return nil
}

func hasOwner(before, owner string) bool {
	return owner == "" || slices.Contains(words(before), owner)
}

// around yields the text before and after each place in a line where name is a whole word.
func around(line, name string) iter.Seq2[string, string] {
	return func(yield func(before, after string) bool) {
		for from := 0; len(line) <= maxDeclaration; {
			i := strings.Index(line[from:], name)
			if i < 0 {
				return
			}
			before, after := line[:from+i], line[from+i+len(name):]
			last, _ := utf8.DecodeLastRuneInString(before)
			next, _ := utf8.DecodeRuneInString(after)
			if !isWordRune(last) && !isWordRune(next) && !yield(before, after) {
				return
			}
			from += i + 1
		}
	}
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) })
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// declares reports whether a name with this text around it is being declared.
func declares(before, after string, below []string) bool {
	leading := words(strings.ToLower(before))
	hasOwnerPrefix := strings.HasSuffix(before, ".") || strings.HasSuffix(before, ":")
	switch {
	case strings.HasPrefix(before, "func (") && strings.Count(before, "(") == 1:
		return strings.HasSuffix(before, ")")
	case strings.ContainsAny(before, "=\"'`{") || strings.Count(before, "(") != strings.Count(before, ")"):
		return false
	case hasOwnerPrefix && len(leading) > 1 && slices.Contains(declaring, leading[len(leading)-2]): // def self.total
		return true
	case len(leading) > 0 && slices.Contains(declaring, leading[len(leading)-1]):
		return true
	case strings.HasSuffix(before, ".") || len(leading) > 0 && slices.Contains(calling, leading[0]):
		return false
	}
	return hasBody(after, below)
}

// hasBody reports whether parameters and then a body follow, as they do for a function in C or a method in Java.
func hasBody(after string, below []string) bool {
	const headerLines = 24
	if after = strings.TrimSpace(after); !strings.HasPrefix(after, "(") && !strings.HasPrefix(after, "<") {
		return false
	}
	header := after + "\n" + strings.Join(below[:min(len(below), headerLines)], "\n")
	depth := 0
	for i, r := range header {
		switch r {
		case '(':
			depth++
		case ')':
			if depth--; depth > 0 {
				continue
			}
			rest, next, _ := strings.Cut(header[i+1:], "\n")
			rest, _, _ = strings.Cut(rest, ";")
			return strings.Contains(rest, "{") || strings.HasPrefix(strings.TrimSpace(next), "{")
		}
	}
	return false
}

// assigns reports whether a name opens its line and is given a value, as a constant, a key or a target of make is.
func assigns(before, after string, _ []string) bool {
	after = strings.TrimLeft(after, "\"' \t?")
	return strings.Trim(before, `"'`) == "" && (strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":"))
}

// isRemark reports whether a line is a comment, or a directive other than #define.
func isRemark(line string) bool {
	line = strings.TrimSpace(line)
	return hasPrefix(line, "//", "/*", "* ", "--") || strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "#define")
}

func hasPrefix(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// withAttributes returns the first of the decorators and attributes above a line, or the line itself.
func withAttributes(lines []string, start int) int {
	for start > 0 && hasPrefix(strings.TrimSpace(lines[start-1]), "@", "#[") {
		start--
	}
	return start
}

// blockEnd returns where the block that a line opens has ended.
func blockEnd(lines []string, start int) int {
	own, end := indent(lines[start]), start+1
	braces := 0 // While one is open, a line at the margin is a label or the like.
	quote := ""
	for i := start; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		closes := hasPrefix(line, "}", ")", "]", "end ") || line == "end"
		switch {
		case quote != "":
			quote, end = openQuote(line, quote), i+1
			continue
		case i == start, line != "" && indent(lines[i]) > own:
		case line == "", isRemark(line):
			continue
		case closes && indent(lines[i]) == own:
			braces = 0
		case hasPrefix(line, "{", "rescue", "ensure ") && indent(lines[i]) == own, line == "where", line == "ensure":
		case braces == 0:
			return end
		}
		end = i + 1
		if isRemark(line) {
			continue
		}
		if strings.HasPrefix(line, "}") {
			braces = max(braces-1, 0)
		}
		if strings.HasSuffix(line, "{") {
			braces++
		}
		quote = openQuote(line, "")
	}
	return end
}

// openQuote returns the mark of the string that goes on after this line, given the one that was open before it.
func openQuote(line, open string) string {
	for i := 0; i < len(line); i++ {
		rest := line[i:]
		switch {
		case rest[0] == '\\' && open != "`":
			i++
		case open != "":
			if strings.HasPrefix(rest, open) {
				i += len(open) - 1
				open = ""
			}
		case hasPrefix(rest, "//", "# "):
			return ""
		case hasPrefix(rest, `"""`, "'''"):
			open = rest[:3]
			i += 2
		case hasPrefix(rest, `"`, "'", "`"):
			open = rest[:1]
		}
	}
	if open == `"` || open == "'" {
		return "" // It was an apostrophe or the like.
	}
	return open
}

// sections returns the part of a Markdown file under the first heading that has the letters of anchor.
func sections(lines []string, anchor string) []extent {
	letters := func(text string) string { return strings.Join(words(strings.ToLower(text)), "") }
	start, own, inFence := -1, 0, false
	for i, line := range lines {
		if strings.HasPrefix(line, "```") {
			inFence = !inFence
		}
		level := len(line) - len(strings.TrimLeft(line, "#"))
		switch {
		case inFence || level == 0:
		case start >= 0 && level <= own:
			return []extent{{start, i}}
		case start < 0 && letters(line) == letters(anchor):
			start, own = i, level
		}
	}
	if start < 0 {
		return nil
	}
	return []extent{{start, len(lines)}}
}
