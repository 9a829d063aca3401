// Package text makes stored text safe to keep and to show.
package text

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text. A byte order mark picks the encoding and is dropped.
func Decode(data []byte) string {
	// The decoder replaces what it cannot read, so it has no error to give.
	decoded, _, _ := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
	return string(decoded)
}

var terminalSequence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\))`)
})

// Printable returns s as valid UTF-8 without terminal sequences, direction
// overrides or control characters, except line feeds and tabs.
func Printable(s string) string {
	if strings.Contains(s, "\x1b") {
		s = terminalSequence().ReplaceAllString(s, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\t':
			return r
		case r == '\r':
			return '\n'
		case r == 0:
			return ' '
		case unicode.IsControl(r), r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return -1
		}
		return r
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Line returns s as one printable line of at most limit characters, ending in … if it was cut.
func Line(s string, limit int) string {
	if !isPlainLine(s) {
		s = strings.Join(strings.Fields(Printable(s)), " ")
	}
	switch {
	case utf8.RuneCountInString(s) <= limit:
		return s
	case limit <= 0:
		return ""
	}
	return strings.TrimSpace(string([]rune(s)[:limit-1])) + "…"
}

// isPlainLine reports whether s is visible ASCII with single spaces between its words, as most of a brief is.
func isPlainLine(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return !strings.Contains(s, "  ") && strings.TrimSpace(s) == s
}
