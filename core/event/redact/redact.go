// Package redact removes what must never reach the disk: text marked <private>,
// and secrets. Every writer passes its text through Text or Clipped.
package redact

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"ecc/internal/text"
)

const (
	privateMark = "[private]"
	secretMark  = "[redacted]"
)

// Text returns s without private text, secrets or terminal control sequences.
// Redacting twice changes nothing more.
func Text(s string) string { return secrets(blocks(s)) }

// Clipped is Text for what may be huge. It keeps about limit bytes, from the
// start and the end, and marks the cut.
func Clipped(s string, limit int) string {
	s = blocks(s)
	if len(s) > limit {
		head, tail := s[:limit/2], s[len(s)-limit/2:]
		// A word that the cut went through goes too: half a token matches no pattern.
		head = strings.ToValidUTF8(strings.TrimRightFunc(head, inASCIIWord), "")
		tail = strings.ToValidUTF8(strings.TrimLeftFunc(tail, inASCIIWord), "")
		s = fmt.Sprintf("%s\n[… %d bytes clipped …]\n%s", head, len(s)-len(head)-len(tail), tail)
	}
	return secrets(s)
}

func inASCIIWord(r rune) bool { return r > ' ' && r < unicode.MaxASCII && r != '"' && r != ',' }

var (
	privateTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(?i:/?private)\s*>`) })
	privateKey = sync.OnceValue(func() *regexp.Regexp {
		// The second form is a key whose end was cut off.
		return regexp.MustCompile(`-----BEGIN[ A-Z0-9]*PRIVATE KEY[ A-Z]*-----` +
			`(?:(?s:.*?)-----END[ A-Z0-9]*PRIVATE KEY[ A-Z]*-----|(?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})+)`)
	})
)

// blocks removes what can span many lines, so it must run before any clipping.
func blocks(s string) string {
	s = text.Printable(s)
	if strings.Contains(s, "<") && strings.Contains(strings.ToLower(s), "<private") {
		s = private(s)
	}
	if strings.Contains(s, "PRIVATE KEY") {
		s = privateKey().ReplaceAllString(s, secretMark)
	}
	return s
}

// private removes <private> elements, nested ones too. One left open hides the rest.
func private(s string) string {
	var out strings.Builder
	depth, from := 0, 0
	for _, tag := range privateTag().FindAllStringIndex(s, -1) {
		switch closing := s[tag[0]+1] == '/'; {
		case !closing:
			if depth++; depth == 1 {
				out.WriteString(s[from:tag[0]] + privateMark)
			}
		case depth > 0:
			depth--
			from = tag[1]
		}
	}
	if depth == 0 {
		out.WriteString(s[from:])
	}
	return out.String()
}

// IsBlank reports whether nothing of s is left but the mark for private text.
func IsBlank(s string) bool { return strings.TrimSpace(strings.ReplaceAll(s, privateMark, "")) == "" }
