// Package text makes stored text safe to keep and to show.
package text

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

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
