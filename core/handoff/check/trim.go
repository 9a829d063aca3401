package check

import (
	"regexp"
	"strconv"
	"strings"
)

// A trim is what pipes and redirections did to a step's output.
type trim struct {
	head, tail int // only so many lines were kept, if not 0
	sieves     []sieve
}

// A sieve is a filter that may have hidden any line.
type sieve struct {
	pattern  string // grep's, in Go's syntax; "" for another filter, or a file
	inverted bool
}

// isCut reports whether an output of so many lines may lack its end, where runners put their summary.
func (t trim) isCut(lines int) bool { return t.head > 0 && lines >= t.head }

// through records a pipe into a filter.
func (t *trim) through(filter []string) {
	const maxSieves = 4 // more than anyone writes
	if len(t.sieves) >= maxSieves {
		t.sieves = []sieve{{}}
	}
	if len(filter) == 0 {
		t.sieves = with(t.sieves, sieve{})
		return
	}
	switch filter[0] {
	case "tee", "cat":
	case "head":
		t.head = lineCount(filter)
	case "tail":
		t.tail = lineCount(filter)
	case "grep", "egrep", "rg":
		t.sieves = with(t.sieves, grep(filter))
	default:
		t.sieves = with(t.sieves, sieve{})
	}
}

func lineCount(filter []string) int {
	const byDefault = 10
	if n, err := strconv.Atoi(strings.TrimLeft(filter[len(filter)-1], "-n")); err == nil {
		return n
	}
	return byDefault
}

// grep reads a plain use of grep: one pattern, and options that only change how it matches or add context.
func grep(argv []string) sieve {
	var options string
	var patterns []string
	for _, arg := range argv[1:] {
		switch {
		case strings.HasPrefix(arg, "-"):
			options += arg
		case !numeric(arg):
			patterns = append(patterns, arg)
		}
	}
	if len(patterns) != 1 || strings.Trim(options, "-EviaABCn0123456789") != "" {
		return sieve{}
	}
	pattern := patterns[0]
	if argv[0] == "grep" && !strings.Contains(options, "E") {
		pattern = strings.NewReplacer(`\|`, "|", "|", `\|`, `\(`, "(", "(", `\(`, `\)`, ")", ")", `\)`).Replace(pattern)
	}
	if strings.Contains(options, "i") {
		pattern = "(?i)" + pattern
	}
	return sieve{pattern: pattern, inverted: strings.Contains(options, "v")}
}

// lets reports whether the line would have come through every sieve.
func (t trim) lets(line string) bool {
	return all(t.sieves, func(s sieve) bool {
		matched, ok := match(s.pattern, line)
		return ok && line != "" && matched != s.inverted
	})
}

// match applies a pattern from a command line. ok is false if it is none that can be read.
func match(pattern, text string) (matched, ok bool) {
	const maxPattern = 1000 // bytes
	if pattern == "" || len(pattern) > maxPattern {
		return false, false
	}
	matched, err := regexp.MatchString(pattern, text)
	return matched, err == nil
}
